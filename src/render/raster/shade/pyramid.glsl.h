// The refraction source is a Gaussian pyramid. This file needs no prelude.
#ifndef RENDER_RASTER_SHADE_PYRAMID_GLSL_H
#define RENDER_RASTER_SHADE_PYRAMID_GLSL_H

#define PYRAMID_LEVELS 16 // The size of a lane lookup table.

// A texel from four of the level before, along one axis.
#define BINOMIAL(a, b, c, d) (((a) + (d)) * 0.125f + ((b) + (c)) * 0.375f)

#endif
