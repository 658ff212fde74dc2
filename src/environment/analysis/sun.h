// Sun extraction: finding an environment's sun, and replacing it with a directional light.
//
// The sun is the radiance, in a small cone about the brightest pixel, that exceeds the sky around
// that cone. Removing it clamps those pixels to the sky, so the light gains exactly the flux that
// the maps lose.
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
    dvec3 moment; // The sum of each pixel's direction times its flux.
} sun;

burnish_status sun_find(burnish_context *context, const burnish_environment *environment,
                        const radiance_stats *stats, sun *out, burnish_error *error);

// Clamps the sun's pixels in `band`, which holds a copy of the environment's pixels.
void sun_remove(const sun *found, const burnish_environment *environment, const float_rows *band);

// The directional light, rotated and scaled like the bake. Its intensity is 0 if there is no sun.
burnish_light sun_light(const sun *found, double rotation_rad, float scale);

#endif
