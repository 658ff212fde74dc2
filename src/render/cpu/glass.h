// The CPU's side of shared/glass.h.
#ifndef RENDER_CPU_GLASS_H
#define RENDER_CPU_GLASS_H

#include "render/cpu/samples.h"

#include "render/cpu/illuminate.h"
#include "render/shared/veils.h"

// Adds what comes through a transmissive surface to `out`, whose color is what it reflects.
void KERNEL(see_through)(const canvas *image, const program *shader, const material *m,
                         const hit *g, const surface *s, veil *out);

#endif
