#include "render/raster/raster.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/raster/coverage/coverage.h"

#define PROGRESS_AFTER_MS 300             // A quicker frame shows no progress.
#define MAX_KEPT_BYTES ((size_t)20 << 20) // By a worker, from one tile to the next.

typedef struct budget_work {
    budgeted_job job;
    void *data;
    size_t first, memory_each;
    bool *is_done;
} budget_work;

static burnish_status budget_job(void *data, size_t index, int worker, burnish_error *error)
{
    const budget_work *work = data;
    index += work->first;
    if (!work->is_done[index])
        TRY(work->job(work->data, index, worker, work->memory_each, error));
    work->is_done[index] = true;
    return BURNISH_OK;
}

burnish_status run_within_memory(burnish_context *context, size_t count, budgeted_job job,
                                 void *data, size_t memory, burnish_error *error)
{
    budget_work work = {job, data, 0, memory / (size_t)context->threads, ALLOC_ZEROED(bool, count)};
    burnish_status status = work.is_done ? BURNISH_OK : FAIL_MEMORY(error);
    while (status == BURNISH_OK) {
        burnish_error refusal;
        status = jobs_try(context->jobs, count - work.first, budget_job, &work, &refusal);
        if (status != BURNISH_ERROR_LIMIT || context->threads == 1) {
            if (status != BURNISH_OK && error)
                *error = refusal;
            break;
        }
        while (work.is_done[work.first])
            work.first++;
        status = job(data, work.first++, 0, memory, error);
    }
    free(work.is_done);
    return status;
}

// One walk over all the tiles.
typedef struct tile_work {
    burnish_context *context;
    const raster_pass *pass;
    const bins *binned;
    // What becomes of a tile once its visible triangles are known.
    burnish_status (*finish)(tile *t, const void *target, burnish_error *error);
    bool reports_progress;
    tile *tiles[BURNISH_MAX_THREADS]; // Each worker's, made when it first needs one.
    double stage_ms[BURNISH_MAX_THREADS][STAGE_COUNT];
    atomic_size_t done;
    double start_ms;
} tile_work;

static void report_progress(tile_work *work)
{
    size_t done = atomic_fetch_add(&work->done, 1) + 1, count = work->binned->tile_count;
    bool is_new_percent = done * 100 / count != (done - 1) * 100 / count;
    if (is_new_percent && done < count && clock_ms() - work->start_ms > PROGRESS_AFTER_MS)
        context_progress(work->context, "rendering", (float)done / (float)count);
}

static burnish_status draw_tile(const tile_work *work, tile *t, uint32_t index,
                                burnish_error *error)
{
    TRY(context_poll(work->context, error));
    t->mark_ms = t->stage_ms ? clock_ms() : 0;
    if (!list_triangles(t, index))
        return FAIL_MEMORY(error);
    if (!t->is_empty)
        TRY(work->pass->find_visible(t, error));
    return work->finish(t, work->pass->target, error);
}

static burnish_status tile_job(void *data, size_t index, int worker, size_t memory,
                               burnish_error *error)
{
    tile_work *work = data;
    if (!work->tiles[worker])
        work->tiles[worker] = tile_create(work->context, work->binned);
    tile *t = work->tiles[worker];
    if (!t)
        return FAIL_MEMORY(error);
    t->memory = memory;
    t->stage_ms = work->pass->times ? work->stage_ms[worker] : NULL;
    burnish_status status = draw_tile(work, t, (uint32_t)index, error);
    // What idle workers keep comes on top of a tile that is drawn alone, so it must stay small.
    size_t max_kept = MIN(work->pass->memory / 4 / (size_t)work->context->threads, MAX_KEPT_BYTES);
    if (t->fragments.count * FRAGMENT_BYTES > max_kept) {
        tile_destroy(t);
        work->tiles[worker] = NULL;
    }
    if (status == BURNISH_OK && work->reports_progress)
        report_progress(work);
    return status;
}

static burnish_status draw_tiles(tile_work *work, burnish_error *error)
{
    work->start_ms = clock_ms();
    burnish_status status =
        run_within_memory(work->context, work->binned->tile_count, tile_job, work,
                          work->pass->memory - work->binned->transparent_bytes, error);
    double elapsed = clock_ms() - work->start_ms, busy[STAGE_COUNT] = {0}, total = 0;
    if (elapsed > PROGRESS_AFTER_MS && work->reports_progress)
        context_progress(work->context, "rendering", 1);
    for (int worker = 0; worker < work->context->threads; worker++) {
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            busy[stage] += work->stage_ms[worker][stage];
            total += work->stage_ms[worker][stage];
        }
        tile_destroy(work->tiles[worker]);
    }
    if (work->pass->times && total > 0) {
        work->pass->times->raster += elapsed * busy[STAGE_RASTER] / total;
        work->pass->times->shade += elapsed * busy[STAGE_SHADE] / total;
        work->pass->times->resolve += elapsed * busy[STAGE_RESOLVE] / total;
    }
    return status;
}

static burnish_status bin_and_draw(burnish_context *context, const raster_pass *pass, bins *binned,
                                   burnish_error *error)
{
    for (;;) {
        double start = clock_ms();
        TRY(bins_fill(binned, error));
        if (pass->times)
            pass->times->geometry += clock_ms() - start;
        if (binned->is_complete)
            break;
        // The bins are full, so occlusion culling makes room.
        TRY(draw_tiles(&(tile_work){context, pass, binned, .finish = mark_visible}, error));
        bins_drop_occluded(binned);
    }
    return draw_tiles(&(tile_work){context, pass, binned, pass->finish_tile,
                                   .reports_progress = pass->reports_progress},
                      error);
}

burnish_status raster_run(burnish_context *context, const raster_pass *pass, burnish_error *error)
{
    bins binned = {context, pass->scene, pass->camera, pass->is_refraction_source,
                   .memory = pass->memory};
    bins_begin(&binned);
    burnish_status status = bin_and_draw(context, pass, &binned, error);
    bins_destroy(&binned);
    return status;
}
