#include "render/cpu/frame.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/cpu/forecast.h"
#include "render/cpu/tile.h"

#define PROGRESS_AFTER_MS 300 // A quicker frame shows no progress.

typedef struct tile_work {
    burnish_context *context;
    const canvas *image;
    tile *tiles[BURNISH_MAX_THREADS]; // Each worker's, made when it first needs one.
    size_t count;
    atomic_size_t done;
    double start_ms;
} tile_work;

static bool shows_progress(const canvas *image)
{
    return !image->depths.words && image->triangles.is_complete;
}

static void report_progress(tile_work *work)
{
    size_t done = atomic_fetch_add(&work->done, 1) + 1;
    bool is_new_percent = done * 100 / work->count != (done - 1) * 100 / work->count;
    if (is_new_percent && done < work->count && clock_ms() - work->start_ms > PROGRESS_AFTER_MS)
        context_progress(work->context, "rendering", (float)done / (float)work->count);
}

static burnish_status tile_job(void *data, size_t index, int worker, burnish_error *error)
{
    tile_work *work = data;
    const burnish_context_desc *caller = &work->context->desc;
    if (caller->should_stop && caller->should_stop(caller->user))
        return FAIL(error, BURNISH_ERROR_STOPPED, "the frame was stopped");
    if (!work->tiles[worker])
        work->tiles[worker] = tile_create(work->image, work->context->isa);
    if (!work->tiles[worker])
        return FAIL_MEMORY(error);
    TRY(tile_draw(work->tiles[worker], (uint32_t)index, error));
    if (caller->on_progress && shows_progress(work->image))
        report_progress(work);
    return BURNISH_OK;
}

static burnish_status draw_tiles(burnish_context *context, const canvas *image,
                                 burnish_render_times *times, burnish_error *error)
{
    tile_work work = {context, image, .count = image->triangles.tile_count, .start_ms = clock_ms()};
    burnish_status status = jobs_try(context->jobs, work.count, tile_job, &work, error);
    double elapsed = clock_ms() - work.start_ms, busy[STAGE_COUNT] = {0}, total = 0;
    if (elapsed > PROGRESS_AFTER_MS && shows_progress(image))
        context_progress(context, "rendering", 1);
    for (int worker = 0; worker < context->threads; worker++) {
        for (int stage = 0; work.tiles[worker] && stage < STAGE_COUNT; stage++) {
            busy[stage] += work.tiles[worker]->stage_ms[stage];
            total += work.tiles[worker]->stage_ms[stage];
        }
        tile_destroy(work.tiles[worker]);
    }
    if (total > 0) {
        times->raster += elapsed * busy[STAGE_RASTER] / total;
        times->shade += elapsed * busy[STAGE_SHADE] / total;
        times->resolve += elapsed * busy[STAGE_RESOLVE] / total;
    }
    return status;
}

static burnish_status draw_rounds(burnish_context *context, canvas *image,
                                  burnish_render_times *times, burnish_error *error)
{
    bins *sorted = &image->triangles;
    double start = clock_ms();
    bins_begin(context, image->plan, &image->camera, image->is_backdrop, sorted);
    TRY(forecast_overdraw(sorted, error));
    for (;;) {
        TRY(bins_fill(context, sorted, error));
        times->geometry += clock_ms() - start;
        TRY(draw_tiles(context, image, times, error));
        if (sorted->is_complete)
            return BURNISH_OK;
        start = clock_ms();
        bins_drop_hidden(context, sorted);
    }
}

burnish_status cpu_draw(burnish_context *context, canvas *image, burnish_render_times *times,
                        burnish_error *error)
{
    burnish_status status = draw_rounds(context, image, times, error);
    bins_destroy(&image->triangles);
    return status;
}

burnish_status cpu_render(burnish_context *context, const frame_plan *plan,
                          const burnish_image *target, burnish_render_times *times,
                          burnish_error *error)
{
    backdrop behind = {0};
    burnish_status status = BURNISH_OK;
    if (plan->needs_backdrop) {
        TRY(backdrop_create(&plan->camera, &behind, error));
        canvas first = {plan, behind.shape.camera, backdrop_image(&behind), .is_backdrop = true};
        status = cpu_draw(context, &first, times, error);
        if (status == BURNISH_OK)
            backdrop_blur(context, &behind);
    }
    canvas picture = {plan, plan->camera, *target, .behind = behind.texels ? &behind : NULL};
    if (status == BURNISH_OK)
        status = cpu_draw(context, &picture, times, error);
    free(behind.texels);
    return status;
}

burnish_status cpu_render_passes(burnish_context *context, const frame_plan *plan,
                                 const burnish_image images[BURNISH_PASS_COUNT],
                                 burnish_error *error)
{
    canvas data = {plan, plan->camera, .passes = images};
    data.camera.center_x += ((float)sample_cell_x[0] + 0.5f) / 4 - 0.5f;
    data.camera.center_y += ((float)sample_cell_y[0] + 0.5f) / 4 - 0.5f;
    return cpu_draw(context, &data, &(burnish_render_times){0}, error);
}
