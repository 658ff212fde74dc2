// Draws frames on a thread of its own, with the CPU or the GPU.
#ifndef CLI_VIEW_PAINTER_H
#define CLI_VIEW_PAINTER_H

#include <stdatomic.h>

#include "picture/picture.h"
#include "view/orbit.h"
#include "view/worker.h"

#define PANES 2 // Left and right of the divider.

typedef struct pane {
    bool is_drawn;
    burnish_integrator integrator;
    int samples;
    burnish_image image;
} pane;

typedef struct frame_order {
    picture_settings settings;
    bool is_chart;
    burnish_scene *scene;
    const burnish_ibl *ibl;
    bool is_new_scene, is_new_light; // Since the last frame. The painter clears these.
    int divisor;                     // Of the sides, for a draft.
    pane panes[PANES];               // Their images are resized as needed.
} frame_order;

typedef struct frame_result {
    burnish_error error;
    orbit seen;
    double ms;          // All of it, with posing and shadows.
    double pixel_ms;    // The part of drawing that a smaller image saves...
    double geometry_ms; // ...and the part that it hardly does.
} frame_result;

// Zero is safe to destroy.
typedef struct painter {
    bool tries_gpu, needs_gpu; // Set these first. A GPU that is only tried must be hardware.
    worker thread;
    atomic_bool should_stop; // Ends a frame on the CPU early, with BURNISH_ERROR_STOPPED.
    frame_order order;
    frame_result result;
    char gpu_name[128]; // Empty for the CPU. The first job sets it.

    burnish_context *context;
    burnish_gpu *gpu;
    double posed_time_s;
    burnish_shadows *shadows;
    float shadow_rotation_deg;
    image_size shadow_size;
} painter;

// Starts the first job, which opens the device.
bool painter_create(painter *out, int threads, burnish_error *error);
void painter_destroy(painter *self);

// Starts the job that carries out `order`.
void painter_start(painter *self);

#endif
