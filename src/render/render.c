// burnish_render() and burnish_render_passes(): one frame on the CPU, with nothing kept.
#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/raster/color.h"
#include "render/raster/passes.h"

burnish_status burnish_render(burnish_context *context, const burnish_scene *scene,
                              const burnish_render_desc *desc, const burnish_image *target,
                              burnish_error *error)
{
    REQUIRE(context, scene, target);
    burnish_image image;
    TRY(target_check(target, &image, error));
    double start = clock_ms();
    frame_view view;
    prepared_scene prepared = {0};
    burnish_status status =
        view_create(context, scene, desc, image.width, image.height, &view, error);
    if (status == BURNISH_OK)
        status = prepared_scene_create(scene, PREPARE_FOR_COLOR, &prepared, error);
    if (view.desc.times)
        *view.desc.times = (burnish_render_times){.plan = clock_ms() - start};
    if (status == BURNISH_OK)
        status = raster_draw_color(context, &prepared, &view, &image, error);
    prepared_scene_destroy(&prepared);
    view_destroy(&view);
    return status;
}

burnish_status burnish_render_passes(burnish_context *context, const burnish_scene *scene,
                                     const burnish_camera *camera,
                                     const burnish_image targets[BURNISH_PASS_COUNT],
                                     burnish_error *error)
{
    REQUIRE(context, scene, targets);
    pass_view view;
    TRY(pass_view_create(context, scene, camera, targets, &view, error));
    prepared_scene prepared;
    burnish_status status = prepared_scene_create(scene, PREPARE_FOR_PASSES, &prepared, error);
    if (status == BURNISH_OK)
        status = raster_draw_passes(context, &prepared, &view, error);
    prepared_scene_destroy(&prepared);
    return status;
}
