#include "render/gl/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "render/cpu/forecast.h"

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
    *out = NULL;
    burnish_gpu *gpu = ALLOC_ZEROED(burnish_gpu, 1);
    if (!gpu)
        return FAIL_MEMORY(error);
    bool adopts = desc && desc->find_function;
    burnish_status status = adopts ? BURNISH_OK : headless_open(&gpu->own, error);
    if (status == BURNISH_OK)
        status = api_load(adopts ? desc->find_function : headless_describe(gpu->own).find_function,
                          &gpu->gl, error);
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
        lights_forget(&gpu->lights);
    for (size_t i = 0; i < COUNT_OF(gpu->materials); i++)
        materials_clear(&gpu->gl, &gpu->materials[i]);
    resident_clear(&gpu->gl, &gpu->held);
}

void burnish_gpu_destroy(burnish_gpu *gpu)
{
    if (!gpu)
        return;
    const gl_api *gl = enter(gpu);
    for (pending_frame *frame = gpu->queue; frame < gpu->queue + BURNISH_GPU_QUEUE; frame++) {
        gl->DeleteQueries(MAX_LAPS, frame->watch.queries);
        buffer_destroy(gl, &frame->pixels);
    }
    gl->DeleteTextures(2, (GLuint[]){gpu->picture.texture, gpu->backdrop.texture});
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
    return gpu->name;
}

bool burnish_gpu_is_software(const burnish_gpu *gpu)
{
    return gpu->is_software;
}

burnish_status burnish_gpu_set_scene(burnish_gpu *gpu, const burnish_scene *scene,
                                     burnish_error *error)
{
    const gl_api *gl = enter(gpu);
    drop_scene(gpu);
    burnish_status status = scene ? resident_load(gl, scene, &gpu->held, error) : BURNISH_OK;
    if (status != BURNISH_OK)
        resident_clear(gl, &gpu->held);
    return status;
}

static burnish_status check_scene(const burnish_gpu *gpu, burnish_error *error)
{
    return gpu->held.scene ? BURNISH_OK
                           : FAIL(error, BURNISH_ERROR_ARGUMENT,
                                  "the GPU has no scene; call burnish_gpu_set_scene() first");
}

burnish_status burnish_gpu_update_pose(burnish_gpu *gpu, burnish_error *error)
{
    TRY(check_scene(gpu, error));
    burnish_status status = resident_update_pose(enter(gpu), &gpu->held, error);
    if (status != BURNISH_OK)
        burnish_gpu_set_scene(gpu, NULL, NULL);
    return status;
}

// The first frame that reads each of its maps uploads it.
burnish_status burnish_gpu_set_ibl(burnish_gpu *gpu, const burnish_ibl *ibl, burnish_error *error)
{
    lights_forget(&gpu->lights);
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

burnish_status burnish_gpu_render_passes(burnish_gpu *gpu, const burnish_camera *camera,
                                         const burnish_image targets[BURNISH_PASS_COUNT],
                                         burnish_error *error)
{
    TRY(check_scene(gpu, error));
    burnish_image images[BURNISH_PASS_COUNT];
    frame_plan plan;
    burnish_status status =
        plan_create_passes(gpu->context, gpu->held.scene, camera, targets, images, &plan, error);
    if (status == BURNISH_OK)
        status = forecast_plan(gpu->context, &plan, error);
    if (status == BURNISH_OK) {
        enter(gpu);
        status = leave(gpu, gl_draw_passes(gpu, &plan, images, error), error);
    }
    plan_destroy(&plan);
    return status;
}

// Leaves the picture in gpu->picture, and the plan's time in `frame`.
static burnish_status draw_picture(burnish_gpu *gpu, burnish_render_desc desc, pending_frame *frame,
                                   burnish_error *error)
{
    TRY(check_scene(gpu, error));
    burnish_image stand_in = {frame->shape.width, frame->shape.height, frame->shape.format, frame,
                              0};
    TRY(target_check(&stand_in, &frame->shape, error));
    if (frame->shape.row_bytes * (size_t)frame->shape.height > INT32_MAX)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "the image takes 2 GiB or more, which OpenGL cannot read back; use the CPU");
    if (desc.ibl && desc.ibl != gpu->ibl)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the GPU does not hold this ibl; call burnish_gpu_set_ibl() first");
    if (desc.shader)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "only the CPU can call a C shader");
    double start = clock_ms();
    frame_plan plan;
    burnish_status status = plan_create(gpu->context, gpu->held.scene, &desc, frame->shape.width,
                                        frame->shape.height, &plan, error);
    if (status == BURNISH_OK)
        status = forecast_plan(gpu->context, &plan, error);
    frame->plan_ms = clock_ms() - start;
    if (status == BURNISH_OK) {
        const gl_api *gl = enter(gpu);
        stopwatch_start(gl, &frame->watch, desc.times);
        status = leave(gpu, gl_draw_frame(gpu, &plan, &frame->shape, &frame->watch, error), error);
    }
    plan_destroy(&plan);
    return status;
}

burnish_status burnish_gpu_draw(burnish_gpu *gpu, const burnish_render_desc *desc,
                                const burnish_image *shape, unsigned *texture_name,
                                burnish_error *error)
{
    burnish_render_desc untimed = desc ? *desc : (burnish_render_desc){0};
    untimed.times = NULL;
    burnish_status status = draw_picture(gpu, untimed, &(pending_frame){.shape = *shape}, error);
    *texture_name = status == BURNISH_OK ? gpu->picture.texture : 0;
    return status;
}

burnish_status burnish_gpu_submit(burnish_gpu *gpu, const burnish_render_desc *desc,
                                  const burnish_image *shape, burnish_error *error)
{
    if (gpu->pending_count == BURNISH_GPU_QUEUE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "%d frames are waiting; call burnish_gpu_collect() first", BURNISH_GPU_QUEUE);
    pending_frame *frame = &gpu->queue[(gpu->oldest + gpu->pending_count) % BURNISH_GPU_QUEUE];
    frame->shape = *shape;
    TRY(draw_picture(gpu, desc ? *desc : (burnish_render_desc){0}, frame, error));

    const gl_api *gl = &gpu->gl;
    read_back_start(gl, gpu->picture.texture, 0, shape, &frame->pixels);
    burnish_status status = api_check(gl, error);
    if (status == BURNISH_OK)
        gpu->pending_count++;
    else
        buffer_destroy(gl, &frame->pixels);
    return status;
}

burnish_status burnish_gpu_collect(burnish_gpu *gpu, const burnish_image *target,
                                   burnish_error *error)
{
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
    stopwatch_report(gl, &frame->watch, frame->plan_ms);
    return api_check(gl, error);
}

burnish_status burnish_gpu_render(burnish_gpu *gpu, const burnish_render_desc *desc,
                                  const burnish_image *target, burnish_error *error)
{
    TRY(target_check(target, &(burnish_image){0}, error));
    if (gpu->pending_count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "a frame is waiting; call burnish_gpu_collect() first");
    TRY(burnish_gpu_submit(gpu, desc, target, error));
    return burnish_gpu_collect(gpu, target, error);
}
