// Colors that do not come from our lighting: debug views, and a program's own shader.
#ifndef RENDER_CPU_INSPECT_H
#define RENDER_CPU_INSPECT_H

#include "render/cpu/samples.h"

#include "render/cpu/shadow.h"

// All that is known of a vector of fragments.
typedef struct shading_point {
    const material *m;
    hit g;
    surface s;
    receiver r;      // With shadows.
    int light_count; // In the tile's list.
} shading_point;

// `at` is their place in the batch.
vec3 KERNEL(inspect)(const tile *t, const program *shader, const shading_point *p, int at);

#endif
