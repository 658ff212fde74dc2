// What the CPU's and the GPU's fragment shading have in common.
#ifndef RENDER_RASTER_SHADE_FRAGMENT_GLSL_H
#define RENDER_RASTER_SHADE_FRAGMENT_GLSL_H

#include "render/surface/hit.glsl.h"
#include "render/view/camera.glsl.h"

// A fragment's radiance is clamped to this, which leaves room for the exposure.
#define MAX_RADIANCE 1e18f

// A pixel's noise is its x and y times these, in 32 bits: the R2 sequence (Roberts 2018), and
// another pairing of its constants.
#define NOISE_FIRST(x, y) (((x)*3242174889u + (y)*2447445414u) >> 8)
#define NOISE_SECOND(x, y) (((x)*2654435769u + (y)*3242174889u) >> 8)
#define NOISE_SCALE (1.0f / 16777216.0f)

// For a fragment at (x, y) on the screen.
SHADING hit fragment_hit(camera_rays camera, real x, real y, real view_depth, interpolated at,
                         bool needs_tangent, int integrator)
{
    vec3 position = ray_point(camera, x, y, view_depth);
    return hit_of(position, scale(normalized(ray_direction(camera, x, y)), -1.0f), at,
                  needs_tangent, integrator == INTEGRATOR_SPLIT_SUM);
}

#endif
