#include "render/cpu/tile.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/cpu/crowd.h"
#include "render/cpu/listing.h"

#define MAX_VEILS_PER_PIXEL 2048 // Over one tile, whose veils then take 128 MiB.

tile *tile_create(const canvas *image, isa set)
{
    tile *t = ALLOC(tile, 1);
    if (!t)
        return NULL;
    memset(&t->attributes, 0, sizeof *t - offsetof(tile, attributes));
    t->image = image;
    t->isa = set;
    size_t light_count = (size_t)image->plan->lit.light_count;
    t->lights = ALLOC(int32_t, light_count + MAX_LANES);
    t->incoming = ALLOC(burnish_incoming_light, image->plan->desc.shader ? light_count : 0);
    size_t room = SAMPLES * TILE_PIXELS + MAX_LANES;
    if (t->lights && t->incoming && ARRAY_RESERVE(t->places, room) &&
        ARRAY_RESERVE(t->owners, room) && ARRAY_RESERVE(t->order, 2 * room) &&
        ARRAY_RESERVE(t->sequence, room))
        return t;
    tile_destroy(t);
    return NULL;
}

void tile_destroy(tile *t)
{
    if (!t)
        return;
    void *blocks[] = {t->sources.items, t->triangles.items, t->runs.items,    t->places.items,
                      t->owners.items,  t->veils.items,     t->order.items,   t->stack.items,
                      t->lights,        t->incoming,        t->sequence.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    free(t);
}

static const draw *draw_of(const tile *t, size_t run_index)
{
    return &t->image->plan->draws[t->runs.items[run_index].draw];
}

static uint32_t first_triangle(const tile *t, size_t run_index)
{
    return run_index ? t->runs.items[run_index - 1].end_triangle : 0;
}

// The first run of a pass, or of a later one.
static size_t start_of_pass(const tile *t, draw_pass pass)
{
    size_t index = t->runs.count;
    while (index > 0 && draw_of(t, index - 1)->shader->pass >= pass)
        index--;
    return index;
}

// Puts the fragments in the order of their draws, and so of their programs.
static void sort_fragments(tile *t, size_t run_count)
{
    run *runs = t->runs.items;
    uint32_t count = (uint32_t)t->places.count;
    for (size_t i = 0; i < run_count; i++)
        runs[i].first_fragment = runs[i].end_fragment = 0;
    if (run_count == 1) {
        runs[0].end_fragment = count;
        return;
    }
    int32_t *places = memcpy(t->order.items, t->places.items, count * sizeof *places);
    int32_t *owners = memcpy(places + count, t->owners.items, count * sizeof *owners);
    for (uint32_t i = 0; i < count; i++)
        runs[t->triangles.items[owners[i]].run].end_fragment++;
    for (uint32_t i = 0, total = 0; i < run_count; i++) {
        runs[i].first_fragment = total;
        total += runs[i].end_fragment;
        runs[i].end_fragment = runs[i].first_fragment;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = runs[t->triangles.items[owners[i]].run].end_fragment++;
        t->places.items[slot] = places[i];
        t->owners.items[slot] = owners[i];
    }
}

typedef enum batch_task {
    TASK_CUT_OUT,
    TASK_CUT_OUT_AND_DEPOSIT,
    TASK_SHADE,
    TASK_DIM,
} batch_task;

// `end` is just past the batch's last fragment.
static void flush(tile *t, const program *shader, batch_task task, uint32_t end)
{
    int count = t->attributes.count;
    if (count && task == TASK_SHADE && t->image->passes)
        PICK_KERNEL(t->isa, write_passes)(t, shader, end - count);
    else if (count && task == TASK_SHADE)
        PICK_KERNEL(t->isa, shade_batch)(t, shader, end - count);
    else if (count && task == TASK_DIM)
        PICK_KERNEL(t->isa, dim_samples)(t, shader, end - count);
    else if (count)
        PICK_KERNEL(t->isa, cut_out)(t, shader, end - count);
    if (count && task == TASK_CUT_OUT_AND_DEPOSIT)
        PICK_KERNEL(t->isa, deposit)(t, end - count, count);
    t->attributes.count = 0;
}

// Works through the fragments of runs [first, end). A batch spans the draws of one program.
static void process(tile *t, size_t first, size_t end, batch_task task)
{
    attribute_set wanted = task == TASK_SHADE ? ATTRIBUTES_FOR_SHADING : ATTRIBUTES_FOR_OPACITY;
    for (size_t i = first; i < end; i++) {
        const run *part = &t->runs.items[i];
        const draw *item = draw_of(t, i);
        placement place;
        if (part->first_fragment < part->end_fragment)
            place = view_place(&t->image->camera, item->to_world);
        for (uint32_t at = part->first_fragment; at < part->end_fragment;) {
            int count = (int)MIN(part->end_fragment - at, (uint32_t)(BATCH - t->attributes.count));
            PICK_KERNEL(t->isa, interpolate)(t, item, &place, wanted, at, count);
            at += count;
            if (t->attributes.count == BATCH)
                flush(t, item->shader, task, at);
        }
        if (i + 1 == end || draw_of(t, i + 1)->shader != item->shader)
            flush(t, item->shader, task, part->end_fragment);
    }
}

// Runs [first, end) into the samples.
static bool draw_solid(tile *t, draw_pass pass, size_t first, size_t end)
{
    if (!order_crowd(t, pass, first_triangle(t, first), first_triangle(t, end)))
        return false;
    PICK_KERNEL(t->isa, raster_solid)(t);
    return true;
}

// A little at a time, so that each leaf of a bush hides what comes after it before that is tested.
static bool draw_masked(tile *t, size_t first, size_t end)
{
    if (!order_crowd(t, PASS_MASKED, first_triangle(t, first), first_triangle(t, end)))
        return false;
    const tile_triangle *triangles = t->triangles.items;
    for (const uint32_t *next = t->sequence.items, *last = next + t->sequence.count; next < last;) {
        uint32_t i = triangles[*next].run;
        t->places.count = t->owners.count = 0;
        for (; next < last && triangles[*next].run == i && t->places.count < BATCH; next++)
            PICK_KERNEL(t->isa, raster_whole_fragments)(t, *next);
        t->runs.items[i].first_fragment = 0;
        t->runs.items[i].end_fragment = (uint32_t)t->places.count;
        process(t, i, i + 1, TASK_CUT_OUT_AND_DEPOSIT);
    }
    return true;
}

static burnish_status emit_veils(tile *t, size_t run_index, burnish_error *error)
{
    run *part = &t->runs.items[run_index];
    part->first_fragment = (uint32_t)t->places.count;
    for (uint32_t i = first_triangle(t, run_index); i < part->end_triangle; i++) {
        if (!ARRAY_RESERVE(t->places, TILE_PIXELS + MAX_LANES) ||
            !ARRAY_RESERVE(t->owners, TILE_PIXELS + MAX_LANES))
            return FAIL_MEMORY(error);
        PICK_KERNEL(t->isa, raster_fragments)(t, i);
        if (t->places.count > MAX_VEILS_PER_PIXEL * TILE_PIXELS)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "blended and glass surfaces lie more than %d deep in part of the view, "
                        "which is the limit",
                        MAX_VEILS_PER_PIXEL);
    }
    part->end_fragment = (uint32_t)t->places.count;
    return BURNISH_OK;
}

static burnish_status draw_blended(tile *t, size_t first, burnish_error *error)
{
    t->places.count = t->owners.count = 0;
    for (size_t i = first; i < t->runs.count; i++) {
        TRY(emit_veils(t, i, error));
        if (draw_of(t, i)->shader->alpha_cutoff > 0) // Glass can be masked too.
            process(t, i, i + 1, TASK_CUT_OUT);
    }
    t->has_veils = t->places.count > 0;
    if (!t->has_veils)
        return BURNISH_OK;
    if (t->image->depths.words) {
        PICK_KERNEL(t->isa, clear_dimming)(t);
        process(t, first, t->runs.count, TASK_DIM);
        return BURNISH_OK;
    }
    if (!ARRAY_RESERVE(t->veils, t->places.count) || !ARRAY_RESERVE(t->order, t->places.count))
        return FAIL_MEMORY(error);
    process(t, first, t->runs.count, TASK_SHADE);
    return PICK_KERNEL(t->isa, blend_veils)(t) ? BURNISH_OK : FAIL_MEMORY(error);
}

// The glass that refracts, or with `only_dense` that of it which has no holes and is not blended.
static bool draw_glass(tile *t, size_t blended, bool only_dense, bool *has_any)
{
    *has_any = false;
    for (size_t first = blended, end; first < t->runs.count; first = end) {
        const program *shader = draw_of(t, first)->shader;
        for (end = first + 1; end < t->runs.count && draw_of(t, end)->shader == shader;)
            end++;
        if (!shader->refracts || (only_dense && (shader->is_blended || shader->alpha_cutoff > 0)))
            continue;
        if (!draw_solid(t, PASS_BLENDED, first, end))
            return false;
        *has_any = true;
    }
    return true;
}

// Leaves the nearest opaque or masked triangle in each sample. Glass that shows the backdrop hides
// what lies straight behind it, and leaves only its depth.
static bool fill_samples(tile *t, size_t blended)
{
    size_t masked = start_of_pass(t, PASS_MASKED);
    bool has_glass = false;
    PICK_KERNEL(t->isa, clear_samples)(t);
    t->is_peeled = false;
    if (t->image->is_backdrop && !draw_glass(t, blended, false, &has_glass))
        return false;
    if (has_glass)
        PICK_KERNEL(t->isa, peel_samples)(t);
    if (!draw_solid(t, PASS_OPAQUE, 0, masked) || !draw_masked(t, masked, blended))
        return false;
    if (!t->image->behind)
        return true;
    if (!draw_glass(t, blended, true, &has_glass))
        return false;
    if (has_glass)
        PICK_KERNEL(t->isa, vacate_samples)(t, first_triangle(t, blended));
    return true;
}

static void clear_passes(const tile *t)
{
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        const burnish_image *target = &t->image->passes[pass];
        for (int y = t->y; target->pixels && y < MIN(t->y + TILE_SIDE, target->height); y++)
            memset((char *)target->pixels + y * target->row_bytes + 16 * (size_t)t->x, 0,
                   16 * (size_t)MIN(TILE_SIDE, target->width - t->x));
    }
}

// Charges the time since *mark to a stage.
static void end_stage(tile *t, tile_stage stage, double *mark)
{
    double now = t->image->plan->desc.times ? clock_ms() : 0;
    if (stage < STAGE_COUNT)
        t->stage_ms[stage] += now - *mark;
    *mark = now;
}

burnish_status tile_draw(tile *t, uint32_t index, burnish_error *error)
{
    double mark = 0;
    end_stage(t, STAGE_COUNT, &mark);
    t->x = (int)(index % t->image->triangles.tiles_across) * TILE_SIDE;
    t->y = (int)(index / t->image->triangles.tiles_across) * TILE_SIDE;
    if (!list_triangles(t, index))
        return FAIL_MEMORY(error);
    t->is_empty = !t->runs.count;
    size_t blended = start_of_pass(t, PASS_BLENDED);
    if (!t->is_empty && !fill_samples(t, blended))
        return FAIL_MEMORY(error);
    if (!t->image->triangles.is_complete) {
        if (!t->is_empty)
            mark_seen(t, index, first_triangle(t, blended));
        end_stage(t, STAGE_RASTER, &mark);
        return BURNISH_OK;
    }
    if (t->image->passes)
        clear_passes(t);
    if (!t->is_empty) {
        if (!t->image->depths.words) {
            PICK_KERNEL(t->isa, collect_fragments)(t);
            sort_fragments(t, blended);
            t->keeps_samples = blended < t->runs.count;
            if (!t->keeps_samples)
                memset(t->developed, 0, sizeof t->developed);
            end_stage(t, STAGE_RASTER, &mark);
            process(t, 0, blended, TASK_SHADE);
        }
        TRY(draw_blended(t, blended, error));
        end_stage(t, STAGE_SHADE, &mark);
    }
    if (t->image->depths.words)
        PICK_KERNEL(t->isa, store_depths)(t);
    else if (!t->image->passes)
        PICK_KERNEL(t->isa, resolve)(t);
    end_stage(t, STAGE_RESOLVE, &mark);
    return BURNISH_OK;
}
