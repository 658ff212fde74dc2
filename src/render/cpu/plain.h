// The usual case, compiled by itself: glTF's core material in the default model, under nothing but
// an environment. With the choices constant, most of a `surface` is never made. Each step is a
// long chain, so it has a loop of its own, in which the CPU overlaps several vectors.
#ifndef RENDER_CPU_PLAIN_H
#define RENDER_CPU_PLAIN_H

#include "render/cpu/parameters.h"

// For a batch that no light reaches. False, with nothing done, if it is not plain.
bool KERNEL(shade_plain)(const canvas *image, const program *shader, const batch *in,
                         const material_lanes materials[BATCH / LANES], vec3 out[BATCH / LANES]);

#endif
