// Draws frames on a thread of its own, with the CPU or the GPU.
#ifndef CLI_VIEW_RENDER_THREAD_H
#define CLI_VIEW_RENDER_THREAD_H

#include <stdatomic.h>

#include "view/orbit.h"
#include "view/worker.h"

#define PANES 2 // Left and right of the divider.

typedef struct pane {
    bool is_drawn;
    burnish_integrator integrator;
    int samples;
    burnish_image image;
} pane;

typedef struct frame_request {
    burnish_render_job_desc job; // Describes the image.
    burnish_scene *scene;
    const burnish_ibl *ibl;
    bool is_new_scene, is_new_ibl; // Since the last frame. The render thread clears these.
    int divisor;                   // Above 1 for a draft, whose sides are this many times shorter.
    pane panes[PANES];             // Their images are resized as needed.
} frame_request;

typedef struct frame_result {
    burnish_error error;
    orbit camera;
    double ms;          // All of it, with posing and shadows.
    double pixel_ms;    // The part of drawing that a smaller image saves...
    double geometry_ms; // ...and the part that takes as long at any size.
} frame_result;

// Zero is safe to destroy.
typedef struct render_thread {
    burnish_device device;
    worker thread;
    atomic_bool should_stop; // Ends a frame early, with BURNISH_ERROR_STOPPED.
    frame_request request;
    frame_result result;
    char gpu_name[128]; // Empty for the CPU. The first job sets it.

    burnish_context *context;
    burnish_renderer *renderer;
} render_thread;

// Starts the first job, which opens the device.
bool render_thread_create(render_thread *out, burnish_device device, int threads,
                          burnish_error *error);
void render_thread_destroy(render_thread *self);

// Starts the job that carries out `request`.
void render_thread_start(render_thread *self);

#endif
