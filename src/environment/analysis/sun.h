// Finding an environment's sun, and taking it out.
//
// The sun is whatever light, in a small cone about the strongest pixel, is above the sky around
// that cone. Taking it out lowers those pixels to the sky, so what the maps lose the light gains
// exactly.
#ifndef ENVIRONMENT_ANALYSIS_SUN_H
#define ENVIRONMENT_ANALYSIS_SUN_H

#include "burnish/light.h"
#include "environment/analysis/statistics.h"

typedef struct sun {
    bool is_found;
    dvec3 axis;
    double radius_rad;
    float sky[3];
    double flux[3];
    dvec3 moment; // The sum of each pixel's direction times what it gives.
} sun;

burnish_status sun_find(burnish_context *context, const burnish_environment *environment,
                        const survey *range, sun *out, burnish_error *error);

// `band` holds a copy of the environment's pixels.
void sun_remove(const sun *found, const burnish_environment *environment, const float_rows *band);

// Turned and scaled as a bake does. Its intensity is 0 if there is no sun.
burnish_light sun_light(const sun *found, double rotation_rad, float scale);

#endif
