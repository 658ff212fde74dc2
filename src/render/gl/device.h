// The GPU back end.
//
// An image is drawn in bands. Rasterizing leaves a depth and a primitive's id in each sample, and
// a list of the blended fragments in each pixel (raster.c). Compute shaders then gather the
// fragments into batches, shade those program by program, and resolve the samples (compute.c).
#ifndef RENDER_GL_DEVICE_H
#define RENDER_GL_DEVICE_H

#include "render/gl/draws.h"
#include "render/gl/egl.h"
#include "render/gl/lights.h"
#include "render/gl/shadows.h"
#include "render/gl/stopwatch.h"
#include "render/gl/workspace.h"

// A texture that shaders draw into. Zero is empty.
typedef struct gl_image {
    GLuint texture;
    GLenum format;
    int width, height;
} gl_image;

// A frame on its way back.
typedef struct pending_frame {
    burnish_image shape;
    gl_buffer pixels;
    stopwatch watch;
    double plan_ms;
} pending_frame;

struct burnish_gpu {
    burnish_context *context;
    headless *own; // NULL if the context is the caller's.
    gl_api gl;
    char name[128];
    bool is_software;

    shader_cache shaders;
    resident_scene held;
    const burnish_ibl *ibl;
    material_table materials[2]; // For pictures, and for passes.
    light_store lights;
    shadow_store shadows;
    draw_list draws;
    workspace space;
    gl_image picture, backdrop;

    pending_frame queue[BURNISH_GPU_QUEUE];
    int oldest, pending_count;
};

// One image in the making: the picture itself, or the backdrop that its glass shows.
typedef struct gl_view {
    burnish_gpu *gpu;
    const frame_plan *plan;
    stopwatch *watch;
    viewport camera;
    material_table *materials;
    const gl_image *target;
    const burnish_image *passes; // If not NULL, they take the place of the target.
    bool is_backdrop;            // See render/backdrop.h. It has no background and no exposure.

    // Of the present band.
    frame_record frame;
    int tiles_across, tiles_down; // From frame.first_tile.
    uint32_t node_count;
} gl_view;

// Draws into gpu->picture.
burnish_status gl_draw_frame(burnish_gpu *gpu, const frame_plan *plan, const burnish_image *shape,
                             stopwatch *watch, burnish_error *error);

burnish_status gl_draw_passes(burnish_gpu *gpu, const frame_plan *plan,
                              const burnish_image images[BURNISH_PASS_COUNT], burnish_error *error);

// Sets `node_count`. If that is over frame.node_capacity, the band must be drawn again.
burnish_status gl_raster_band(gl_view *view, burnish_error *error);
// Shades what was rasterized.
burnish_status gl_shade_band(gl_view *view, burnish_error *error);
burnish_status gl_resolve_band(const gl_view *view, burnish_error *error);
burnish_status gl_blur_backdrop(gl_view *view, burnish_error *error);

// Uploads and binds view->frame.
void gl_bind_frame(const gl_view *view);

#endif
