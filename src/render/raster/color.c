#include "render/raster/color.h"

#include <stdlib.h>
#include <string.h>

#include "render/raster/coverage/coverage.h"
#include "render/raster/raster.h"

#define MANY_SAMPLES 16384 // With more, a whole batch would run long past the time limit.

static burnish_status shade_runs(tile *t, const color_target *target, size_t first, size_t end,
                                 burnish_error *error)
{
    const burnish_render_desc *desc = &target->view->desc;
    unsigned wanted = INTERPOLATE_NORMAL | (desc->debug || desc->shader ? INTERPOLATE_UNUSED : 0) |
                      (desc->shadows ? INTERPOLATE_GEOMETRIC_NORMAL : 0);
    t->batch.max_count = target->view->lit.samples > MANY_SAMPLES ? MAX_LANES : BATCH;
    return tile_run_batches(t, first, end, wanted, PICK_KERNEL(t->isa, shade_batch), target, error);
}

static burnish_status shade_tile(tile *t, const color_target *target, burnish_error *error)
{
    size_t light_count = (size_t)target->view->lit.light_count;
    if (!ARRAY_RESERVE(t->lights, light_count + MAX_LANES) ||
        !ARRAY_RESERVE(t->incoming, target->view->desc.shader ? light_count : 0))
        return FAIL_MEMORY(error);
    PICK_KERNEL(t->isa, collect_fragments)(t, false);
    tile_sort_fragments(t);
    t->keeps_samples = t->first_transparent < t->runs.count;
    if (!t->keeps_samples)
        memset(t->tone_mapped, 0, sizeof t->tone_mapped);
    tile_end_stage(t, STAGE_RASTER);
    TRY(shade_runs(t, target, 0, t->first_transparent, error));

    TRY(rasterize_transparent(t, error));
    if (!t->has_transparent)
        return BURNISH_OK;
    if (!ARRAY_RESERVE(t->transparent, t->fragments.count) ||
        !ARRAY_RESERVE(t->order, t->fragments.count))
        return FAIL_MEMORY(error);
    TRY(shade_runs(t, target, t->first_transparent, t->runs.count, error));
    return PICK_KERNEL(t->isa, composite_transparent)(t, error);
}

static burnish_status finish_tile(tile *t, const void *target, burnish_error *error)
{
    if (!t->is_empty) {
        TRY(shade_tile(t, target, error));
        tile_end_stage(t, STAGE_SHADE);
    }
    PICK_KERNEL(t->isa, resolve)(t, target);
    tile_end_stage(t, STAGE_RESOLVE);
    return BURNISH_OK;
}

// Draws the refraction source and then the image, which `pass` describes.
static burnish_status draw_with_refraction(burnish_context *context, raster_pass pass,
                                           color_target target, refraction_source *source,
                                           burnish_error *error)
{
    TRY(refraction_source_create(pass.scene->source, &pass.camera, &pass.memory, source, error));
    raster_pass behind = pass;
    behind.camera = source->shape.camera;
    behind.is_refraction_source = true;
    behind.find_visible = find_visible_behind_glass;
    burnish_image first_level = {behind.camera.width, behind.camera.height, BURNISH_PIXELS_RGBA32F,
                                 source->texels, behind.camera.width * sizeof *source->texels};
    behind.target =
        &(color_target){target.view, first_level, BURNISH_BACKGROUND_TRANSPARENT, .exposure = 1};
    TRY(raster_run(context, &behind, error));
    refraction_source_blur(context, source);

    target.refraction = source;
    pass.find_visible = find_visible_before_glass;
    pass.target = &target;
    return raster_run(context, &pass, error);
}

burnish_status raster_draw_color(burnish_context *context, const prepared_scene *scene,
                                 const frame_view *view, const burnish_image *image,
                                 burnish_error *error)
{
    color_target target = {view, *image, view->desc.background, .exposure = view->exposure};
    raster_pass pass = {scene,
                        view->camera,
                        .memory = scene->memory_left,
                        .find_visible = find_visible,
                        .finish_tile = finish_tile,
                        .target = &target,
                        .reports_progress = true,
                        .times = view->desc.times};
    if (view->desc.shadows)
        TRY(take_memory(scene->source, &pass.memory,
                        view->desc.shadows->word_count * sizeof(uint32_t), "shadows", error));
    if (!scene->has_refraction || !view->shows_refraction)
        return raster_run(context, &pass, error);
    refraction_source source = {0};
    burnish_status status = draw_with_refraction(context, pass, target, &source, error);
    free(source.texels);
    return status;
}
