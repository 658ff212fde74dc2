// The renderer object: brings the pose, the GPU's copies and the shadows up to date, and draws.
#include "burnish/renderer.h"

#include <stdlib.h>

#include "render/gl/gpu.h"
#include "render/view/view.h"
#include "scene/scene.h"

// All that decides the shadows, beyond the scene and the bake that they were made from.
typedef struct shadow_key {
    uint64_t revision;
    float env_rotation_rad;
    burnish_shadows_desc desc;
} shadow_key;

struct burnish_renderer {
    burnish_scene *scene;
    const burnish_ibl *ibl;
    bool is_posed; // At `time_s`, as of the scene's `posed_revision`.
    double time_s;
    uint64_t posed_revision;

    bool casts_shadows;
    burnish_shadows_desc shadows_desc;
    burnish_shadows *shadows;
    shadow_key shadows_key;

    burnish_gpu *gpu; // NULL on the CPU.
    bool is_uploaded; // As of the scene's two revisions below.
    uint64_t uploaded_revision, uploaded_resource_revision;
    burnish_image in_flight; // The target of the frame that the GPU is drawing, if it has pixels.
};

static const char *const device_names[] = {"cpu", "gpu", "auto"};

const char *burnish_device_name(int index)
{
    return IS_INDEX_OF(index, device_names) ? device_names[index] : NULL;
}

static burnish_status open_gpu(burnish_context *context, const burnish_renderer_desc *desc,
                               burnish_gpu **out, burnish_error *error)
{
    if (desc->device == BURNISH_DEVICE_GPU) {
        TRY(burnish_gpu_create(context, &desc->gpu, out, error));
        if (burnish_gpu_is_software(*out))
            context_warn(context, "%s is not a GPU; --device cpu is faster",
                         burnish_gpu_name(*out));
    } else if (desc->device == BURNISH_DEVICE_AUTO &&
               burnish_gpu_create(context, &desc->gpu, out, NULL) == BURNISH_OK &&
               burnish_gpu_is_software(*out)) {
        burnish_gpu_destroy(*out);
        *out = NULL;
    }
    return BURNISH_OK;
}

burnish_status burnish_renderer_create(burnish_context *context, const burnish_renderer_desc *desc,
                                       burnish_renderer **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context);
    burnish_renderer_desc settings = desc ? *desc : (burnish_renderer_desc){0};
    if (!IS_INDEX_OF(settings.device, device_names))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "device %d is unknown", (int)settings.device);
    burnish_gpu *gpu = NULL;
    TRY(open_gpu(context, &settings, &gpu, error));
    *out = memory_copy(&(burnish_renderer){.gpu = gpu}, 1, sizeof **out);
    if (*out)
        return BURNISH_OK;
    burnish_gpu_destroy(gpu);
    return FAIL_MEMORY(error);
}

static void drop_shadows(burnish_renderer *renderer)
{
    burnish_shadows_destroy(renderer->shadows);
    renderer->shadows = NULL;
}

void burnish_renderer_destroy(burnish_renderer *renderer)
{
    if (!renderer)
        return;
    burnish_gpu_destroy(renderer->gpu);
    drop_shadows(renderer);
    free(renderer);
}

const char *burnish_renderer_gpu_name(const burnish_renderer *renderer)
{
    return renderer ? burnish_gpu_name(renderer->gpu) : NULL;
}

burnish_status burnish_renderer_set_scene(burnish_renderer *renderer, burnish_scene *scene,
                                          burnish_error *error)
{
    REQUIRE(renderer);
    drop_shadows(renderer);
    renderer->scene = scene;
    renderer->is_posed = renderer->is_uploaded = false;
    return renderer->gpu ? burnish_gpu_set_scene(renderer->gpu, NULL, error) : BURNISH_OK;
}

burnish_status burnish_renderer_set_ibl(burnish_renderer *renderer, const burnish_ibl *ibl,
                                        burnish_error *error)
{
    REQUIRE(renderer);
    drop_shadows(renderer);
    renderer->ibl = ibl;
    return renderer->gpu ? burnish_gpu_set_ibl(renderer->gpu, ibl, error) : BURNISH_OK;
}

burnish_status burnish_renderer_set_shadows(burnish_renderer *renderer,
                                            const burnish_shadows_desc *desc, burnish_error *error)
{
    REQUIRE(renderer);
    renderer->casts_shadows = desc != NULL;
    renderer->shadows_desc = desc ? *desc : (burnish_shadows_desc){0};
    return BURNISH_OK;
}

static burnish_status check_scene(const burnish_renderer *renderer, burnish_error *error)
{
    if (!renderer->scene)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the renderer has no scene; call burnish_renderer_set_scene() first");
    return BURNISH_OK;
}

burnish_status burnish_renderer_pose(burnish_context *context, burnish_renderer *renderer,
                                     double time_s, burnish_error *error)
{
    REQUIRE(context, renderer);
    TRY(check_scene(renderer, error));
    if (renderer->is_posed && renderer->time_s == time_s &&
        renderer->posed_revision == renderer->scene->revision)
        return BURNISH_OK;
    burnish_status status = burnish_scene_pose(context, renderer->scene, time_s, error);
    renderer->is_posed = status == BURNISH_OK;
    renderer->time_s = time_s;
    renderer->posed_revision = renderer->scene->revision;
    return status;
}

static burnish_status upload_scene(burnish_renderer *renderer, burnish_error *error)
{
    TRY(check_scene(renderer, error));
    const burnish_scene *scene = renderer->scene;
    if (!renderer->gpu)
        return BURNISH_OK;
    burnish_status status = BURNISH_OK;
    if (!renderer->is_uploaded || renderer->uploaded_resource_revision != scene->resource_revision)
        status = burnish_gpu_set_scene(renderer->gpu, scene, error);
    else if (renderer->uploaded_revision != scene->revision)
        status = burnish_gpu_update_pose(renderer->gpu, error);
    renderer->is_uploaded = status == BURNISH_OK;
    renderer->uploaded_revision = scene->revision;
    renderer->uploaded_resource_revision = scene->resource_revision;
    return status;
}

static bool shadows_serve(const shadow_key *made, const shadow_key *wanted, bool is_draft)
{
    return made->revision == wanted->revision &&
           made->env_rotation_rad == wanted->env_rotation_rad &&
           (is_draft || made->desc.image_size == wanted->desc.image_size) &&
           made->desc.has_ground_height == wanted->desc.has_ground_height &&
           made->desc.ground_height == wanted->desc.ground_height;
}

static burnish_status update_shadows(burnish_context *context, burnish_renderer *renderer,
                                     const burnish_render_desc *desc, int image_size,
                                     burnish_error *error)
{
    shadow_key key = {renderer->scene->revision, desc->env_rotation_rad, renderer->shadows_desc};
    if (key.desc.image_size == 0)
        key.desc.image_size = image_size;
    bool is_wanted = renderer->casts_shadows || desc->ground;
    if (!is_wanted || !shadows_serve(&renderer->shadows_key, &key, desc->is_draft))
        drop_shadows(renderer);
    if (!is_wanted || renderer->shadows)
        return BURNISH_OK;
    renderer->shadows_key = key;
    return burnish_shadows_create(context, renderer->scene, renderer->ibl, key.env_rotation_rad,
                                  &key.desc, &renderer->shadows, error);
}

burnish_status burnish_renderer_prepare(burnish_context *context, burnish_renderer *renderer,
                                        const burnish_render_desc *desc, int width, int height,
                                        burnish_error *error)
{
    REQUIRE(context, renderer);
    TRY(upload_scene(renderer, error));
    return update_shadows(context, renderer, desc ? desc : &(burnish_render_desc){0},
                          MAX(width, height), error);
}

static burnish_status start_frame(burnish_context *context, burnish_renderer *renderer,
                                  const burnish_render_desc *desc, const burnish_image *target,
                                  burnish_error *error)
{
    REQUIRE(context, target);
    burnish_render_desc frame = desc ? *desc : (burnish_render_desc){0};
    TRY(target_check(target, &(burnish_image){0}, error));
    TRY(burnish_renderer_prepare(context, renderer, &frame, target->width, target->height, error));
    frame.ibl = renderer->ibl;
    frame.shadows = renderer->shadows;
    if (!renderer->gpu)
        return burnish_render(context, renderer->scene, &frame, target, error);
    return gpu_submit(context, renderer->gpu, &frame, target, error);
}

burnish_status burnish_renderer_submit(burnish_context *context, burnish_renderer *renderer,
                                       const burnish_render_desc *desc, const burnish_image *target,
                                       burnish_error *error)
{
    REQUIRE(renderer);
    burnish_status started = start_frame(context, renderer, desc, target, error);
    burnish_status earlier = burnish_renderer_wait(renderer, started == BURNISH_OK ? error : NULL);
    TRY(started);
    if (renderer->gpu)
        renderer->in_flight = *target;
    if (earlier != BURNISH_OK)
        burnish_renderer_wait(renderer, NULL);
    return earlier;
}

burnish_status burnish_renderer_wait(burnish_renderer *renderer, burnish_error *error)
{
    REQUIRE(renderer);
    burnish_image target = renderer->in_flight;
    renderer->in_flight = (burnish_image){0};
    return target.pixels ? burnish_gpu_collect(renderer->gpu, &target, error) : BURNISH_OK;
}

burnish_status burnish_renderer_draw(burnish_context *context, burnish_renderer *renderer,
                                     const burnish_render_desc *desc, const burnish_image *target,
                                     burnish_error *error)
{
    REQUIRE(context, renderer, target);
    TRY(burnish_renderer_submit(context, renderer, desc, target, error));
    return burnish_renderer_wait(renderer, error);
}

burnish_status burnish_renderer_draw_passes(burnish_context *context, burnish_renderer *renderer,
                                            const burnish_camera *camera,
                                            const burnish_image targets[BURNISH_PASS_COUNT],
                                            burnish_error *error)
{
    REQUIRE(context, renderer, targets);
    TRY(upload_scene(renderer, error));
    if (!renderer->gpu)
        return burnish_render_passes(context, renderer->scene, camera, targets, error);
    return gpu_render_passes(context, renderer->gpu, camera, targets, error);
}
