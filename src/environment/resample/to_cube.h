// An environment as a cube, resampled by area: level 0 of a bake, and a sharp skybox.
#ifndef ENVIRONMENT_RESAMPLE_TO_CUBE_H
#define ENVIRONMENT_RESAMPLE_TO_CUBE_H

#include "environment/resample/panorama_cube.h"

typedef struct mirror {
    const burnish_environment *environment;
    double rotation_rad;
    float scale;
    const cube *out;
    cube larger; // Made first, if `out` is too small to make directly.
    panorama_cube rings;
} mirror;

// mirror_add() is for each band of environment_each_band(); the last completes `out`. Each is false
// when memory runs out. mirror_end() also accepts a zeroed mirror, or one that failed.
bool mirror_begin(const burnish_environment *environment, double rotation_rad, float scale,
                  const cube *out, mirror *work);
bool mirror_add(burnish_context *context, const mirror *work, const float_rows *band);
void mirror_end(mirror *work);

#endif
