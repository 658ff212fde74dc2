// The GPU back end.
//
// An image is drawn in bands. Rasterizing leaves a depth and a primitive's id in each sample, and a
// list of the transparent fragments in each pixel (raster.c). Compute shaders then gather the
// fragments into batches, shade those material by material, and resolve the samples (compute.c).
#ifndef RENDER_GL_DEVICE_H
#define RENDER_GL_DEVICE_H

#include "render/gl/api/egl.h"
#include "render/gl/api/timer.h"
#include "render/gl/resources/draws.h"
#include "render/gl/resources/lights.h"
#include "render/gl/resources/shadows.h"
#include "render/gl/resources/workspace.h"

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
    gpu_timer timer;
    double plan_ms;
} pending_frame;

struct burnish_gpu {
    burnish_context *context;
    headless *own; // NULL if the context is the caller's.
    gl_api gl;
    char name[128];
    bool is_software;

    shader_cache shaders;
    resident_scene resident;
    const burnish_ibl *ibl;
    material_table materials[2]; // For color, and for passes.
    light_store lights;
    shadow_store shadows;
    draw_list draws;
    workspace space;
    gl_image color, refraction_source;

    pending_frame queue[BURNISH_GPU_QUEUE];
    int oldest, pending_count;
};

// One image in the making: the color image, its refraction source, or the data passes.
typedef struct gl_pass {
    burnish_context *context;
    burnish_gpu *gpu;
    const prepared_scene *scene;
    viewport camera;
    material_table *materials;
    gpu_timer *timer;

    // For the color image and its refraction source.
    const frame_view *view;
    const gl_image *target;
    bool is_refraction_source, reads_refraction_source;

    const burnish_image *passes; // For the data passes.

    // Of the present band.
    frame_record frame;
    int tiles_across, tiles_down; // From frame.first_tile.
    uint32_t node_count;
} gl_pass;

// Draws into gpu->color.
burnish_status gl_draw_color(burnish_context *context, burnish_gpu *gpu,
                             const prepared_scene *scene, const frame_view *view,
                             const burnish_image *shape, gpu_timer *timer, burnish_error *error);

burnish_status gl_draw_passes(burnish_context *context, burnish_gpu *gpu,
                              const prepared_scene *scene, const pass_view *view,
                              burnish_error *error);

// Sets `node_count`. If that is over frame.node_capacity, the band must be drawn again.
burnish_status gl_raster_band(gl_pass *pass, burnish_error *error);
// Shades what was rasterized.
burnish_status gl_shade_band(gl_pass *pass, burnish_error *error);
burnish_status gl_resolve_band(const gl_pass *pass, burnish_error *error);
burnish_status gl_blur_refraction_source(gl_pass *pass, burnish_error *error);

// Uploads and binds pass->frame.
void gl_bind_frame(const gl_pass *pass);

#endif
