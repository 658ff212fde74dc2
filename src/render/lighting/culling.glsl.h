// Light culling: a batch of points is lit only by the lights whose range reaches its box.
#ifndef RENDER_LIGHTING_CULLING_GLSL_H
#define RENDER_LIGHTING_CULLING_GLSL_H

#include "shading/vec4.h"

// `sphere` has its squared radius in w.
SHADING mask reaches_box(vec4 sphere, vec3 low, vec3 high)
{
    vec3 gap =
        vec3(sphere.x - clamp(sphere.x, low.x, high.x), sphere.y - clamp(sphere.y, low.y, high.y),
             sphere.z - clamp(sphere.z, low.z, high.z));
    return dot(gap, gap) <= sphere.w;
}

#endif
