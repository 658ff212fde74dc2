// Converting an environment to another layout. Every step is a box filter weighted by solid angle,
// and so conserves flux.
#ifndef ENVIRONMENT_RESAMPLE_CONVERT_H
#define ENVIRONMENT_RESAMPLE_CONVERT_H

#include "environment/environment.h"

typedef struct conversion {
    const burnish_environment *from;
    burnish_layout layout;
    int width, height; // The cube layout has its faces stacked.
    double rotation_rad;
    float scale;
} conversion;

burnish_status conversion_plan(const burnish_environment *from, const burnish_convert_desc *desc,
                               conversion *out, burnish_error *error);

// Calls `visit` with the result from the top down, `band_rows` rows at a time.
burnish_status conversion_run(burnish_context *context, const conversion *plan, int band_rows,
                              band_visitor visit, void *data, burnish_error *error);

#endif
