#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/cpu/frame.h"

burnish_status burnish_render(burnish_context *context, const burnish_scene *scene,
                              const burnish_render_desc *desc, const burnish_image *target,
                              burnish_error *error)
{
    burnish_image image;
    TRY(target_check(target, &image, error));
    double start = clock_ms();
    frame_plan plan;
    burnish_status status = plan_create(context, scene, desc ? desc : &(burnish_render_desc){0},
                                        image.width, image.height, &plan, error);
    burnish_render_times times = {.plan = clock_ms() - start};
    if (status == BURNISH_OK)
        status = cpu_render(context, &plan, &image, &times, error);
    plan_destroy(&plan);
    if (desc && desc->times)
        *desc->times = times;
    return status;
}

burnish_status burnish_render_passes(burnish_context *context, const burnish_scene *scene,
                                     const burnish_camera *camera,
                                     const burnish_image targets[BURNISH_PASS_COUNT],
                                     burnish_error *error)
{
    burnish_image images[BURNISH_PASS_COUNT];
    frame_plan plan;
    burnish_status status =
        plan_create_passes(context, scene, camera, targets, images, &plan, error);
    if (status == BURNISH_OK)
        status = cpu_render_passes(context, &plan, images, error);
    plan_destroy(&plan);
    return status;
}
