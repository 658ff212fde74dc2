// Resizing a cube or a panorama by area, which keeps its light.
#ifndef ENVIRONMENT_RESAMPLE_RESIZE_H
#define ENVIRONMENT_RESAMPLE_RESIZE_H

#include "environment/environment.h"

typedef struct resizing {
    bool is_cube; // Heights are then of one face.
    // All of a cube, or any band of a panorama. A panorama's bands are added to what `to` holds.
    const float_rows *from;
    int from_width, from_height;
    double rotation_rad; // For a panorama.
    float scale;
    const float_rows *to; // The same.
    int to_width, to_height;
} resizing;

// Both are false when memory runs out.
bool resize(burnish_context *context, const resizing *plan);
bool cube_resize(burnish_context *context, const cube *from, float scale, const cube *out);

// `strips` has room for four floats for each of from_width + MAX_LANES.
DECLARE_KERNEL(void, resize_row, (const resizing *plan, int face, int y, float *strips));

#endif
