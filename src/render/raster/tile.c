#include "render/raster/tile.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/platform/clock.h"

#define MAX_FRAGMENTS (INT32_MAX / 4 / FRAGMENT_WORDS) // Lanes hold the offsets of their bytes.

tile *tile_create(const burnish_context *context, const bins *binned)
{
    tile *t = ALLOC(tile, 1);
    if (!t)
        return NULL;
    memset(&t->batch, 0, sizeof *t - offsetof(tile, batch));
    t->context = context;
    t->isa = context->isa;
    t->binned = binned;
    t->batch.max_count = BATCH;
    size_t room = SAMPLES * TILE_PIXELS + MAX_LANES;
    if (ARRAY_RESERVE(t->fragments, room) && ARRAY_RESERVE(t->fragment_triangles, room) &&
        ARRAY_RESERVE(t->order, 2 * room) && ARRAY_RESERVE(t->sequence, room))
        return t;
    tile_destroy(t);
    return NULL;
}

void tile_destroy(tile *t)
{
    if (!t)
        return;
    void *blocks[] = {t->sources.items,     t->triangles.items, t->sequence.items,
                      t->runs.items,        t->fragments.items, t->fragment_triangles.items,
                      t->transparent.items, t->order.items,     t->stack.items,
                      t->lights.items,      t->incoming.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    free(t);
}

void tile_sort_fragments(tile *t)
{
    const size_t run_count = t->first_transparent;
    run *runs = t->runs.items;
    uint32_t count = (uint32_t)t->fragments.count;
    for (size_t i = 0; i < run_count; i++)
        runs[i].first_fragment = runs[i].end_fragment = 0;
    if (run_count == 1) {
        runs[0].end_fragment = count;
        return;
    }
    int32_t *fragments = memcpy(t->order.items, t->fragments.items, count * sizeof *fragments);
    int32_t *fragment_triangles =
        memcpy(fragments + count, t->fragment_triangles.items, count * sizeof *fragment_triangles);
    for (uint32_t i = 0; i < count; i++)
        runs[t->triangles.items[fragment_triangles[i]].run].end_fragment++;
    for (uint32_t i = 0, total = 0; i < run_count; i++) {
        runs[i].first_fragment = total;
        total += runs[i].end_fragment;
        runs[i].end_fragment = runs[i].first_fragment;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = runs[t->triangles.items[fragment_triangles[i]].run].end_fragment++;
        t->fragments.items[slot] = fragments[i];
        t->fragment_triangles.items[slot] = fragment_triangles[i];
    }
}

// A batch spans the draws of one material.
burnish_status tile_run_batches(tile *t, size_t first, size_t end, unsigned wanted,
                                batch_function function, const void *target, burnish_error *error)
{
    fragment_batch *batch = &t->batch;
    batch->surface.count = 0;
    for (size_t i = first; i < end; i++) {
        const draw *item = draw_of(t, i);
        const bool ends_material = i + 1 == end || draw_of(t, i + 1)->material != item->material;
        uint32_t at = t->runs.items[i].first_fragment, last = t->runs.items[i].end_fragment;
        do {
            int count = (int)MIN(last - at, (uint32_t)(batch->max_count - batch->surface.count));
            if (count)
                PICK_KERNEL(t->isa, interpolate_fragments)(t, item, wanted, at, count);
            at += count;
            if (batch->surface.count == batch->max_count ||
                (ends_material && batch->surface.count)) {
                TRY(context_poll(t->context, error));
                batch->material = item->material;
                batch->first = at - batch->surface.count;
                function(t, target);
                batch->surface.count = 0;
            }
        } while (at < last);
    }
    return BURNISH_OK;
}

burnish_status tile_check_memory(const tile *t, size_t more, burnish_error *error)
{
    if (t->fragments.count > MAX_FRAGMENTS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "transparent surfaces lie more than %d deep in part of the view, which is the "
                    "limit",
                    MAX_FRAGMENTS / TILE_PIXELS);
    size_t bytes = t->fragments.count * FRAGMENT_BYTES + more;
    return take_memory(t->binned->scene->source, &(size_t){t->memory}, bytes,
                       "transparent surfaces", error);
}

void tile_end_stage(tile *t, tile_stage stage)
{
    if (!t->stage_ms)
        return;
    double now = clock_ms();
    t->stage_ms[stage] += now - t->mark_ms;
    t->mark_ms = now;
}
