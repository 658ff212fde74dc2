// An environment in another layout. Every step resamples by area, and so keeps the light.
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

// Shows `visit` the image from the top down, `band_rows` at a time.
burnish_status conversion_run(burnish_context *context, const conversion *plan, int band_rows,
                              band_visitor visit, void *data, burnish_error *error);

#endif
