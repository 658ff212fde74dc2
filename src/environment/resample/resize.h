// Resizing a cube or a panorama with a box filter weighted by solid angle, which conserves flux.
#ifndef ENVIRONMENT_RESAMPLE_RESIZE_H
#define ENVIRONMENT_RESAMPLE_RESIZE_H

#include "environment/environment.h"

typedef struct resize_plan {
    bool is_cube; // Heights are then of one face.
    // All of a cube, or any band of a panorama. A panorama's bands are added to what `to` holds.
    const float_rows *from;
    int from_width, from_height;
    double rotation_rad; // For a panorama.
    float scale;
    const float_rows *to; // Likewise a whole cube, or a band of a panorama.
    int to_width, to_height;
} resize_plan;

// Both are false when memory runs out.
bool resize(burnish_context *context, const resize_plan *plan);
bool cube_resize(burnish_context *context, const cube *from, float scale, const cube *out);

// `strips` has room for four floats for each of from_width + MAX_LANES.
DECLARE_KERNEL(void, resize_row, (const resize_plan *plan, int face, int y, float *strips));

#endif
