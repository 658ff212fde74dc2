// How a shadow map lies in memory. This file needs no prelude.
#ifndef RENDER_LIGHTING_SHADOW_LAYOUT_GLSL_H
#define RENDER_LIGHTING_SHADOW_LAYOUT_GLSL_H

// A pyramid's levels go from 2 texels across up to the map's side, a power of two, row by row. A
// texel is two words, the nearer layer first: each a float depth whose low byte is 255 times its
// opacity. The silhouette depths are floats, on a grid half as wide as the map.
#define OPACITY_BITS 0xff
#define LEVEL_START(side) (((side) * (side)-1) & 0x55555555) // In texels: a third of its own.

#endif
