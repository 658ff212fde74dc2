// Drawing a tile's triangles into its samples, phase by phase.
#include "render/raster/coverage/coverage.h"

#define TRIANGLES_PER_POLL 16384

// Runs [first, end), as if they were opaque.
static burnish_status draw_opaque(tile *t, draw_phase phase, size_t first, size_t end,
                                  burnish_error *error)
{
    if (!sort_front_to_back(t, phase, first_triangle(t, first), first_triangle(t, end)))
        return FAIL_MEMORY(error);
    const int32_t *next = (const int32_t *)t->sequence.items;
    int left = (int)t->sequence.count;
    for (; left > TRIANGLES_PER_POLL; left -= TRIANGLES_PER_POLL, next += TRIANGLES_PER_POLL) {
        PICK_KERNEL(t->isa, rasterize_opaque)(t, next, TRIANGLES_PER_POLL);
        TRY(context_poll(t->context, error));
    }
    PICK_KERNEL(t->isa, rasterize_opaque)(t, next, left);
    return BURNISH_OK;
}

static void alpha_and_depth_test(tile *t, const void *target)
{
    PICK_KERNEL(t->isa, alpha_test)(t, target);
    PICK_KERNEL(t->isa, depth_test_fragments)(t, target);
}

// A batch at a time, so that each leaf of a bush occludes later ones before they are alpha-tested.
static burnish_status draw_masked(tile *t, burnish_error *error)
{
    if (!sort_front_to_back(t, PHASE_MASKED, first_triangle(t, t->first_masked),
                            first_triangle(t, t->first_transparent)))
        return FAIL_MEMORY(error);
    const tile_triangle *triangles = t->triangles.items;
    for (const uint32_t *next = t->sequence.items, *last = next + t->sequence.count; next < last;) {
        uint32_t i = triangles[*next].run;
        t->fragments.count = t->fragment_triangles.count = 0;
        for (; next < last && triangles[*next].run == i && t->fragments.count < BATCH; next++)
            PICK_KERNEL(t->isa, rasterize_whole_fragments)(t, *next);
        t->runs.items[i].first_fragment = 0;
        t->runs.items[i].end_fragment = (uint32_t)t->fragments.count;
        TRY(tile_run_batches(t, i, i + 1, 0, alpha_and_depth_test, NULL, error));
    }
    return BURNISH_OK;
}

static burnish_status draw_opaque_and_masked(tile *t, burnish_error *error)
{
    TRY(draw_opaque(t, PHASE_OPAQUE, 0, t->first_masked, error));
    return draw_masked(t, error);
}

// The refracting surfaces; with `only_solid`, those that are neither masked nor blended.
static burnish_status draw_glass(tile *t, bool only_solid, bool *has_any, burnish_error *error)
{
    *has_any = false;
    for (size_t first = t->first_transparent, end; first < t->runs.count; first = end) {
        const compiled_material *compiled = draw_of(t, first)->material;
        for (end = first + 1; end < t->runs.count && draw_of(t, end)->material == compiled;)
            end++;
        bool has_holes = compiled->is_blended || compiled->alpha_cutoff > 0;
        if (!compiled->refracts || (only_solid && has_holes))
            continue;
        TRY(draw_opaque(t, PHASE_TRANSPARENT, first, end, error));
        *has_any = true;
    }
    return BURNISH_OK;
}

burnish_status find_visible(tile *t, burnish_error *error)
{
    PICK_KERNEL(t->isa, clear_samples)(t);
    return draw_opaque_and_masked(t, error);
}

burnish_status find_visible_behind_glass(tile *t, burnish_error *error)
{
    bool has_glass;
    PICK_KERNEL(t->isa, clear_samples)(t);
    TRY(draw_glass(t, false, &has_glass, error));
    if (has_glass)
        PICK_KERNEL(t->isa, peel_samples)(t);
    return draw_opaque_and_masked(t, error);
}

burnish_status find_visible_before_glass(tile *t, burnish_error *error)
{
    bool has_glass;
    TRY(find_visible(t, error));
    TRY(draw_glass(t, true, &has_glass, error));
    if (has_glass)
        PICK_KERNEL(t->isa, discard_triangles)(t, first_triangle(t, t->first_transparent));
    return BURNISH_OK;
}

burnish_status rasterize_transparent(tile *t, burnish_error *error)
{
    t->fragments.count = t->fragment_triangles.count = 0;
    for (size_t i = t->first_transparent; i < t->runs.count; i++) {
        run *each = &t->runs.items[i];
        each->first_fragment = (uint32_t)t->fragments.count;
        for (uint32_t triangle = first_triangle(t, i); triangle < each->end_triangle; triangle++) {
            if (!ARRAY_RESERVE(t->fragments, TILE_PIXELS + MAX_LANES) ||
                !ARRAY_RESERVE(t->fragment_triangles, TILE_PIXELS + MAX_LANES))
                return FAIL_MEMORY(error);
            PICK_KERNEL(t->isa, rasterize_fragments)(t, triangle);
            TRY(tile_check_memory(t, 0, error));
        }
        each->end_fragment = (uint32_t)t->fragments.count;
        if (draw_of(t, i)->material->alpha_cutoff > 0) // Glass can be masked too.
            TRY(tile_run_batches(t, i, i + 1, 0, PICK_KERNEL(t->isa, alpha_test), NULL, error));
    }
    t->has_transparent = t->fragments.count > 0;
    return BURNISH_OK;
}
