// Between the frame's bins and one tile's list of triangles.
#include "base/macros.h"
#include "render/raster/coverage/coverage.h"

#define MAX_TRIANGLES (INT32_MAX / TRIANGLE_WORDS) // Their words are indexed by lanes.
#define AHEAD 16                                   // Triangles that are fetched before their turn.

// Appends members [first, end) of a group.
static bool list_entries(tile *t, const bin_group *group, uint32_t first, uint32_t end)
{
    uint32_t before = (uint32_t)t->sources.count, count = before;
    if (t->sources.count + (end - first) > MAX_TRIANGLES ||
        !ARRAY_RESERVE(t->sources, end - first) || // NOLINT(bugprone-sizeof-expression)
        !ARRAY_RESERVE(t->triangles, end - first))
        return false;
    const screen_triangle *all = group->triangles.items;
    for (uint32_t i = first; i < end; i++) {
        __builtin_prefetch(&all[group->tile_lists[MIN(i + AHEAD, end - 1)]].draw);
        const screen_triangle *source = &all[group->tile_lists[i]];
        bool continues = t->runs.count && t->runs.items[t->runs.count - 1].draw == source->draw;
        if (!continues && !ARRAY_PUSH(t->runs, (run){.draw = source->draw}))
            return false;
        t->sources.items[count] = source;
        t->triangles.items[count].primitive = source->primitive;
        t->triangles.items[count].run = (uint32_t)t->runs.count - 1;
        t->runs.items[t->runs.count - 1].end_triangle = ++count;
    }
    t->sources.count = t->triangles.count = count;
    PICK_KERNEL(t->isa, find_depth_planes)(t, before);
    return true;
}

// The first run of a phase, or of a later one.
static size_t start_of_phase(const tile *t, draw_phase phase)
{
    size_t index = t->runs.count;
    while (index > 0 && draw_of(t, index - 1)->material->phase >= phase)
        index--;
    return index;
}

bool list_triangles(tile *t, uint32_t index)
{
    const bins *binned = t->binned;
    t->index = index;
    t->x = (int)(index % binned->tiles_across) * TILE_SIDE;
    t->y = (int)(index / binned->tiles_across) * TILE_SIDE;
    t->sources.count = t->triangles.count = t->runs.count = 0;
    for (const bin_group *group = binned->groups; group < binned->groups + binned->group_count;
         group++) {
        uint32_t first = group->starts[index], end = group->starts[index + 1];
        if (first < end && !list_entries(t, group, first, end))
            return false;
    }
    t->is_empty = !t->runs.count;
    t->first_masked = start_of_phase(t, PHASE_MASKED);
    t->first_transparent = start_of_phase(t, PHASE_TRANSPARENT);
    return true;
}

burnish_status mark_visible(tile *t, const void *target, burnish_error *error)
{
    (void)target, (void)error;
    // The sources are not needed again, so NULL marks a visible one.
    for (size_t at = 0; !t->is_empty && at < COUNT_OF(t->triangle); at++)
        if (t->triangle[at] != NO_TRIANGLE)
            t->sources.items[t->triangle[at]] = NULL;
    const bins *binned = t->binned;
    uint32_t listed = 0, transparent = first_triangle(t, t->first_transparent);
    for (const bin_group *group = binned->groups; group < binned->groups + binned->group_count;
         group++)
        for (uint32_t i = group->starts[t->index]; i < group->starts[t->index + 1]; i++, listed++)
            if (listed >= transparent || !t->sources.items[listed])
                atomic_store_explicit(&group->is_visible[group->tile_lists[i]], true,
                                      memory_order_relaxed);
    tile_end_stage(t, STAGE_RASTER);
    return BURNISH_OK;
}
