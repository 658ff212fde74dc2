// A fragment's perspective-correct barycentrics and their derivatives, from the unclipped triangle.
//
// With the vertices in homogeneous coordinates relative to the fragment, each barycentric is a
// 2 x 2 determinant (Olano and Greer 1997), which is linear in the fragment's position.
#ifndef RENDER_RASTER_BARYCENTRICS_GLSL_H
#define RENDER_RASTER_BARYCENTRICS_GLSL_H

#include "render/surface/barycentrics.glsl.h"

// `clip` is from a clip_transform. In the result, z is still the distance, and w is what x and y
// are to be divided by.
SHADING vec4 relative_to_fragment(vec3 clip, bool is_ortho, real x, real y)
{
    real w = is_ortho ? REAL(1.0f) : clip.z;
    return vec4(clip.x - x * w, clip.y - y * w, clip.z, w);
}

// Twice the area between an edge and the fragment.
SHADING dual edge_area(vec4 a, vec4 b)
{
    return dual_of(a.x * b.y - b.x * a.y, b.w * a.y - a.w * b.y, a.w * b.x - b.w * a.x);
}

// The quotient rule. `reciprocal` is 1 / whole.value.
SHADING dual area_ratio(dual part, dual whole, real reciprocal, real max_weight)
{
    // Snapping can put the fragment a hair outside, which on a sliver is many widths.
    real weight = clamp(part.value * reciprocal, 0.0f, max_weight);
    return dual_of(weight, (part.dx - weight * whole.dx) * reciprocal,
                   (part.dy - weight * whole.dy) * reciprocal);
}

SHADING barycentrics triangle_barycentrics(vec4 a, vec4 b, vec4 c)
{
    dual first = edge_area(b, c), second = edge_area(c, a), third = edge_area(a, b);
    dual whole = dual_of(first.value + second.value + third.value, first.dx + second.dx + third.dx,
                         first.dy + second.dy + third.dy);
    real reciprocal = select(abs(whole.value) > NEARLY_ZERO, 1.0f / whole.value, 0.0f);
    barycentrics w;
    w.second = area_ratio(second, whole, reciprocal, REAL(1.0f));
    w.third = area_ratio(third, whole, reciprocal, 1.0f - w.second.value);
    w.facing = whole.value;
    return w;
}

// The nearest point of a line.
SHADING barycentrics line_barycentrics(vec4 a, vec4 b)
{
    real dx = b.x - a.x, dy = b.y - a.y;
    real reciprocal = 1.0f / max(dx * dx + dy * dy, NEARLY_ZERO);
    real t = saturate(-(a.x * dx + a.y * dy) * reciprocal),
         rate = (a.w + t * (b.w - a.w)) * reciprocal;
    barycentrics w;
    w.second = dual_of(t, dx * rate, dy * rate);
    w.third = dual_of(REAL(0.0f), REAL(0.0f), REAL(0.0f));
    w.facing = REAL(0.0f);
    return w;
}

#endif
