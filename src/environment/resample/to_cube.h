// Resampling an environment to a cube by area, for level 0 of a bake and for a sharp skybox.
#ifndef ENVIRONMENT_RESAMPLE_TO_CUBE_H
#define ENVIRONMENT_RESAMPLE_TO_CUBE_H

#include "environment/resample/panorama_cube.h"

// The caller sets the fields down to `out`, and zeroes the rest.
typedef struct cube_resampler {
    const burnish_environment *environment;
    double rotation_rad;
    float scale;
    const cube *out;
    cube larger; // Made first, if `out` is too small to make directly.
    panorama_cube rings;
} cube_resampler;

// Call cube_resampler_add() for each band of environment_each_band(); the last completes `out`.
// It is false when memory runs out. Call cube_resampler_end() in any case.
bool cube_resampler_add(burnish_context *context, cube_resampler *work, const float_rows *band);
void cube_resampler_end(cube_resampler *work);

#endif
