#include "render/gl/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/gl/gpu.h"

// Parts of the names of the drivers that run on the CPU.
static const char *const software_names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};

static const gl_api *enter(const burnish_gpu *gpu)
{
    if (gpu->own)
        headless_make_current(gpu->own);
    api_reset(&gpu->gl);
    return &gpu->gl;
}

burnish_status burnish_gpu_create(burnish_context *context, const burnish_gpu_desc *desc,
                                  burnish_gpu **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context);
    burnish_gpu *gpu = ALLOC_ZEROED(burnish_gpu, 1);
    if (!gpu)
        return FAIL_MEMORY(error);
    burnish_gpu_desc how = desc ? *desc : (burnish_gpu_desc){0};
    burnish_status status = how.find_function ? BURNISH_OK : headless_open(&gpu->own, &how, error);
    if (status == BURNISH_OK)
        status = api_load(how.find_function, &gpu->gl, error);
    if (status != BURNISH_OK) {
        headless_close(gpu->own);
        free(gpu);
        return status;
    }
    gpu->context = context;
    snprintf(gpu->name, sizeof gpu->name, "%s", gpu->gl.GetString(GL_RENDERER));
    for (size_t i = 0; i < COUNT_OF(software_names); i++)
        gpu->is_software |= strstr(gpu->name, software_names[i]) != NULL;
    *out = gpu;
    return BURNISH_OK;
}

static void drop_scene(burnish_gpu *gpu)
{
    if (gpu->lights.holds_probes)
        lights_invalidate(&gpu->lights);
    for (size_t i = 0; i < COUNT_OF(gpu->materials); i++)
        materials_clear(&gpu->gl, &gpu->materials[i]);
    resident_clear(&gpu->gl, &gpu->resident);
}

void burnish_gpu_destroy(burnish_gpu *gpu)
{
    if (!gpu)
        return;
    const gl_api *gl = enter(gpu);
    for (pending_frame *frame = gpu->queue; frame < gpu->queue + BURNISH_GPU_QUEUE; frame++) {
        gl->DeleteQueries(MAX_LAPS, frame->timer.queries);
        buffer_destroy(gl, &frame->pixels);
    }
    gl->DeleteTextures(2, (GLuint[]){gpu->color.texture, gpu->refraction_source.texture});
    workspace_destroy(gl, &gpu->space);
    draws_destroy(gl, &gpu->draws);
    lights_destroy(gl, &gpu->lights);
    shadows_destroy(gl, &gpu->shadows);
    drop_scene(gpu);
    shader_cache_destroy(gl, &gpu->shaders);
    headless_close(gpu->own);
    free(gpu);
}

const char *burnish_gpu_name(const burnish_gpu *gpu)
{
    return gpu ? gpu->name : NULL;
}

bool burnish_gpu_is_software(const burnish_gpu *gpu)
{
    return gpu && gpu->is_software;
}

burnish_status burnish_gpu_set_scene(burnish_gpu *gpu, const burnish_scene *scene,
                                     burnish_error *error)
{
    REQUIRE(gpu);
    const gl_api *gl = enter(gpu);
    drop_scene(gpu);
    burnish_status status = scene ? resident_load(gl, scene, &gpu->resident, error) : BURNISH_OK;
    if (status != BURNISH_OK)
        resident_clear(gl, &gpu->resident);
    return status;
}

static burnish_status check_scene(const burnish_gpu *gpu, burnish_error *error)
{
    return gpu->resident.scene ? BURNISH_OK
                               : FAIL(error, BURNISH_ERROR_ARGUMENT,
                                      "the GPU has no scene; call burnish_gpu_set_scene() first");
}

burnish_status burnish_gpu_update_pose(burnish_gpu *gpu, burnish_error *error)
{
    REQUIRE(gpu);
    TRY(check_scene(gpu, error));
    burnish_status status = resident_update_pose(enter(gpu), &gpu->resident, error);
    if (status != BURNISH_OK)
        burnish_gpu_set_scene(gpu, NULL, NULL);
    return status;
}

// The first frame that reads each of its maps uploads it.
burnish_status burnish_gpu_set_ibl(burnish_gpu *gpu, const burnish_ibl *ibl, burnish_error *error)
{
    REQUIRE(gpu);
    lights_invalidate(&gpu->lights);
    gpu->ibl = ibl && ibl_lookup_maps(gpu->context, ibl) ? ibl : NULL;
    return gpu->ibl == ibl ? BURNISH_OK : FAIL_MEMORY(error);
}

// After drawing.
static burnish_status leave(burnish_gpu *gpu, burnish_status status, burnish_error *error)
{
    if (status == BURNISH_OK)
        status = api_check(&gpu->gl, error);
    if (status == BURNISH_ERROR_MEMORY) // A buffer that could not grow has lost its storage.
        workspace_destroy(&gpu->gl, &gpu->space);
    api_reset(&gpu->gl);
    return status;
}

burnish_status gpu_render_passes(burnish_context *context, burnish_gpu *gpu,
                                 const burnish_camera *camera, const burnish_image *targets,
                                 burnish_error *error)
{
    TRY(check_scene(gpu, error));
    pass_view view;
    TRY(pass_view_create(context, gpu->resident.scene, camera, targets, &view, error));
    prepared_scene scene;
    burnish_status status =
        prepared_scene_create(gpu->resident.scene, PREPARE_FOR_PASSES, &scene, error);
    if (status == BURNISH_OK) {
        enter(gpu);
        status = leave(gpu, gl_draw_passes(context, gpu, &scene, &view, error), error);
    }
    prepared_scene_destroy(&scene);
    return status;
}

burnish_status burnish_gpu_render_passes(burnish_gpu *gpu, const burnish_camera *camera,
                                         const burnish_image targets[BURNISH_PASS_COUNT],
                                         burnish_error *error)
{
    REQUIRE(gpu, targets);
    return gpu_render_passes(gpu->context, gpu, camera, targets, error);
}

// Leaves the image in gpu->color, and the host's time in `frame`.
static burnish_status draw_color(burnish_context *context, burnish_gpu *gpu,
                                 burnish_render_desc desc, pending_frame *frame,
                                 burnish_error *error)
{
    TRY(check_scene(gpu, error));
    burnish_image placeholder = {frame->shape.width, frame->shape.height, frame->shape.format,
                                 frame, 0};
    TRY(target_check(&placeholder, &frame->shape, error));
    if (frame->shape.row_bytes * (size_t)frame->shape.height > INT32_MAX)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "the image takes 2 GiB or more, which OpenGL cannot read back; use the CPU");
    if (desc.ibl && desc.ibl != gpu->ibl)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the GPU does not hold this ibl; call burnish_gpu_set_ibl() first");
    if (desc.shader)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "only the CPU can call a C shader");
    double start = clock_ms();
    frame_view view;
    prepared_scene scene = {0};
    const burnish_image *shape = &frame->shape;
    burnish_status status =
        view_create(context, gpu->resident.scene, &desc, shape->width, shape->height, &view, error);
    if (status == BURNISH_OK)
        status = prepared_scene_create(gpu->resident.scene, PREPARE_FOR_COLOR, &scene, error);
    frame->plan_ms = clock_ms() - start;
    if (status == BURNISH_OK) {
        timer_start(enter(gpu), &frame->timer, desc.times);
        status = gl_draw_color(context, gpu, &scene, &view, shape, &frame->timer, error);
        status = leave(gpu, status, error);
    }
    prepared_scene_destroy(&scene);
    view_destroy(&view);
    return status;
}

burnish_status burnish_gpu_draw(burnish_gpu *gpu, const burnish_render_desc *desc,
                                const burnish_image *shape, unsigned *texture_name,
                                burnish_error *error)
{
    CLEAR_OUT(texture_name);
    REQUIRE(gpu, shape);
    burnish_render_desc untimed = desc ? *desc : (burnish_render_desc){0};
    untimed.times = NULL;
    burnish_status status =
        draw_color(gpu->context, gpu, untimed, &(pending_frame){.shape = *shape}, error);
    *texture_name = status == BURNISH_OK ? gpu->color.texture : 0;
    return status;
}

burnish_status gpu_submit(burnish_context *context, burnish_gpu *gpu,
                          const burnish_render_desc *desc, const burnish_image *shape,
                          burnish_error *error)
{
    if (gpu->pending_count == BURNISH_GPU_QUEUE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "%d frames are waiting; call burnish_gpu_collect() first", BURNISH_GPU_QUEUE);
    pending_frame *frame = &gpu->queue[(gpu->oldest + gpu->pending_count) % BURNISH_GPU_QUEUE];
    frame->shape = *shape;
    TRY(draw_color(context, gpu, desc ? *desc : (burnish_render_desc){0}, frame, error));

    const gl_api *gl = &gpu->gl;
    read_back_start(gl, gpu->color.texture, 0, shape, &frame->pixels);
    burnish_status status = api_check(gl, error);
    if (status == BURNISH_OK)
        gpu->pending_count++;
    else
        buffer_destroy(gl, &frame->pixels);
    return status;
}

burnish_status burnish_gpu_submit(burnish_gpu *gpu, const burnish_render_desc *desc,
                                  const burnish_image *shape, burnish_error *error)
{
    REQUIRE(gpu, shape);
    return gpu_submit(gpu->context, gpu, desc, shape, error);
}

burnish_status burnish_gpu_collect(burnish_gpu *gpu, const burnish_image *target,
                                   burnish_error *error)
{
    REQUIRE(gpu, target);
    const pending_frame *frame = &gpu->queue[gpu->oldest];
    burnish_image image;
    TRY(target_check(target, &image, error));
    if (!gpu->pending_count || target->width != frame->shape.width ||
        target->height != frame->shape.height || target->format != frame->shape.format)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "no frame of this size and format is the next to be collected");
    gpu->oldest = (gpu->oldest + 1) % BURNISH_GPU_QUEUE;
    gpu->pending_count--;

    const gl_api *gl = enter(gpu);
    read_back_finish(gl, &frame->pixels, &image);
    timer_report(gl, &frame->timer, frame->plan_ms);
    return api_check(gl, error);
}

burnish_status burnish_gpu_render(burnish_gpu *gpu, const burnish_render_desc *desc,
                                  const burnish_image *target, burnish_error *error)
{
    REQUIRE(gpu, target);
    TRY(target_check(target, &(burnish_image){0}, error));
    if (gpu->pending_count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "a frame is waiting; call burnish_gpu_collect() first");
    TRY(burnish_gpu_submit(gpu, desc, target, error));
    return burnish_gpu_collect(gpu, target, error);
}
