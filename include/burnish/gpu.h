// Drawing a scene on a GPU, through OpenGL 4.5. The images are those of burnish_render().
//
// No GL library is linked: one is loaded when a device is created. A device belongs to the thread
// that created it.
#ifndef BURNISH_GPU_H
#define BURNISH_GPU_H

#include "burnish/render.h"

#define BURNISH_GPU_QUEUE 2 // Frames that may be submitted and not yet collected.

typedef struct burnish_gpu burnish_gpu;

typedef void (*burnish_gl_function)(void);

typedef struct burnish_gpu_desc {
    // NULL opens a device of Burnish's own through EGL, with no window: hardware if there is any.
    // Otherwise the caller's current context is used, and this finds its functions, as
    // glfwGetProcAddress does. That context must be current in every later call, and any call may
    // change its bindings and its state.
    burnish_gl_function (*find_function)(const char *name);
    BURNISH_RESERVED(8);
} burnish_gpu_desc;

// Fails with BURNISH_ERROR_UNSUPPORTED where there is no OpenGL 4.5. `desc` may be NULL. `context`
// must outlast the device. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_gpu_create(burnish_context *context,
                                              const burnish_gpu_desc *desc, burnish_gpu **out,
                                              burnish_error *error);
BURNISH_API void burnish_gpu_destroy(burnish_gpu *gpu);

BURNISH_API const char *burnish_gpu_name(const burnish_gpu *gpu);
// True for a driver that runs on the CPU, such as llvmpipe. burnish_render() is then faster.
BURNISH_API bool burnish_gpu_is_software(const burnish_gpu *gpu);

// Copies a scene's meshes, textures and probes to the device, in place of the last scene's. The
// scene is borrowed for the frames that follow. Lights may be added to it; after any other change,
// set it again. NULL leaves the device with no scene, as does a failure.
BURNISH_API burnish_status burnish_gpu_set_scene(burnish_gpu *gpu, const burnish_scene *scene,
                                                 burnish_error *error);
// After burnish_scene_pose(): copies the meshes that deform, and nothing else.
BURNISH_API burnish_status burnish_gpu_update_pose(burnish_gpu *gpu, burnish_error *error);
// Borrows a bake for the frames that follow, whose `desc->ibl` must be this one, or NULL.
BURNISH_API burnish_status burnish_gpu_set_ibl(burnish_gpu *gpu, const burnish_ibl *ibl,
                                               burnish_error *error);

// Starts a frame of the size and format of `shape`, whose pixels are not used, and returns without
// waiting for it. `desc` may be NULL, and may not have a `shader`. Its `times` must last until
// the frame is collected, which fills them in.
BURNISH_API burnish_status burnish_gpu_submit(burnish_gpu *gpu, const burnish_render_desc *desc,
                                              const burnish_image *shape, burnish_error *error);
// Waits for the oldest submitted frame and copies it to `target`, of the same size and format.
// Submit the next frame first, and it draws while this one is encoded.
BURNISH_API burnish_status burnish_gpu_collect(burnish_gpu *gpu, const burnish_image *target,
                                               burnish_error *error);

// Submits and collects one frame. The queue must be empty.
BURNISH_API burnish_status burnish_gpu_render(burnish_gpu *gpu, const burnish_render_desc *desc,
                                              const burnish_image *target, burnish_error *error);

// As burnish_render_passes(). It waits for the result, and leaves the queue as it is.
BURNISH_API burnish_status
burnish_gpu_render_passes(burnish_gpu *gpu, const burnish_camera *camera,
                          const burnish_image targets[BURNISH_PASS_COUNT], burnish_error *error);

// Draws a frame of the size and format of `shape`, whose pixels are not used, and reads nothing
// back. It is for a device in the caller's context; see `find_function`. *texture_name, which is 0
// on failure, names a GL_TEXTURE_2D that the device owns: sample or blit it before the next frame,
// which may give another name. It is GL_RGBA8 or GL_RGBA32F and holds what the image would, so the
// top row is row 0 and bytes are already sRGB. `desc` is as for burnish_gpu_submit(), but its
// `times` are not filled in.
BURNISH_API burnish_status burnish_gpu_draw(burnish_gpu *gpu, const burnish_render_desc *desc,
                                            const burnish_image *shape, unsigned *texture_name,
                                            burnish_error *error);

#endif
