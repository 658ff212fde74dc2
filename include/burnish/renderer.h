// A renderer: one scene under one environment, drawn on the CPU or on a GPU. It keeps the pose, the
// shadows and the device's copies from frame to frame, and makes each again only when the scene or
// the frame calls for it.
//
// One thread uses a renderer at a time. On a GPU, that is always the thread that created it.
#ifndef BURNISH_RENDERER_H
#define BURNISH_RENDERER_H

#include "burnish/gpu.h"

typedef struct burnish_renderer burnish_renderer;

typedef enum burnish_device {
    BURNISH_DEVICE_CPU,
    BURNISH_DEVICE_GPU,  // Any OpenGL 4.5, with a warning if its driver runs on the CPU.
    BURNISH_DEVICE_AUTO, // A GPU if there is one in hardware, and otherwise the CPU.
} burnish_device;

// The name of each burnish_device, then NULL.
BURNISH_API const char *burnish_device_name(int index);

typedef struct burnish_renderer_desc {
    burnish_device device;
    burnish_gpu_desc gpu;
    BURNISH_RESERVED(16);
} burnish_renderer_desc;

// `desc` may be NULL. `context` must outlast the renderer; later calls take it, or a context that
// is derived from it. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_renderer_create(burnish_context *context,
                                                   const burnish_renderer_desc *desc,
                                                   burnish_renderer **out, burnish_error *error);
BURNISH_API void burnish_renderer_destroy(burnish_renderer *renderer);

// The GPU's name, or NULL on the CPU.
BURNISH_API const char *burnish_renderer_gpu_name(const burnish_renderer *renderer);

// These two borrow their object until it is replaced, by another or by NULL. Changes to the scene
// show in the next frame. Without a bake, only the scene's lights and probes shine.
BURNISH_API burnish_status burnish_renderer_set_scene(burnish_renderer *renderer,
                                                      burnish_scene *scene, burnish_error *error);
BURNISH_API burnish_status burnish_renderer_set_ibl(burnish_renderer *renderer,
                                                    const burnish_ibl *ibl, burnish_error *error);

// Turns shadows on, or off with NULL. A frame with a `ground` has them either way. An `image_size`
// of 0 follows each frame's size.
BURNISH_API burnish_status burnish_renderer_set_shadows(burnish_renderer *renderer,
                                                        const burnish_shadows_desc *desc,
                                                        burnish_error *error);

// As burnish_scene_pose(), unless the scene is still in the pose that this last gave it.
BURNISH_API burnish_status burnish_renderer_pose(burnish_context *context,
                                                 burnish_renderer *renderer, double time_s,
                                                 burnish_error *error);

// Makes the copies and the shadows that a frame of this size needs. Drawing does so by itself: this
// is for a caller who wants that time spent beforehand.
BURNISH_API burnish_status burnish_renderer_prepare(burnish_context *context,
                                                    burnish_renderer *renderer,
                                                    const burnish_render_desc *desc, int width,
                                                    int height, burnish_error *error);

// As burnish_render(), with the renderer's own bake and shadows in place of those of `desc`.
BURNISH_API burnish_status burnish_renderer_draw(burnish_context *context,
                                                 burnish_renderer *renderer,
                                                 const burnish_render_desc *desc,
                                                 const burnish_image *target, burnish_error *error);

// The same, but a GPU may still be drawing when it returns, while the caller encodes an earlier
// frame. The pixels and `desc->times` are filled in by the time that the next frame has been
// submitted, or burnish_renderer_wait() has returned. After a failure no frame is left waiting.
BURNISH_API burnish_status burnish_renderer_submit(burnish_context *context,
                                                   burnish_renderer *renderer,
                                                   const burnish_render_desc *desc,
                                                   const burnish_image *target,
                                                   burnish_error *error);
BURNISH_API burnish_status burnish_renderer_wait(burnish_renderer *renderer, burnish_error *error);

// As burnish_render_passes().
BURNISH_API burnish_status burnish_renderer_draw_passes(
    burnish_context *context, burnish_renderer *renderer, const burnish_camera *camera,
    const burnish_image targets[BURNISH_PASS_COUNT], burnish_error *error);

#endif
