// Barycentric interpolation of vertex attributes, with their derivatives.
#ifndef RENDER_SURFACE_BARYCENTRICS_GLSL_H
#define RENDER_SURFACE_BARYCENTRICS_GLSL_H

#include "render/surface/dual.glsl.h"

#define NEARLY_ZERO 1e-36f

STRUCT(barycentrics)
{
    dual second, third; // Of those two corners.
    real facing;        // Negative on the side that is counterclockwise on the screen.
};

SHADING dual interpolate(barycentrics w, real a, real b, real c)
{
    return dual_of(a + (w.second.value * (b - a) + w.third.value * (c - a)),
                   w.second.dx * (b - a) + w.third.dx * (c - a),
                   w.second.dy * (b - a) + w.third.dy * (c - a));
}

SHADING vec4 interpolate4(barycentrics w, vec4 a, vec4 b, vec4 c)
{
    return vec4(interpolate(w, a.x, b.x, c.x).value, interpolate(w, a.y, b.y, c.y).value,
                interpolate(w, a.z, b.z, c.z).value, interpolate(w, a.w, b.w, c.w).value);
}

// The interpolated normal, and in w its variance over the pixel, for specular anti-aliasing.
SHADING vec4 interpolate_normal(barycentrics w, vec4 a, vec4 b, vec4 c)
{
    dual x = interpolate(w, a.x, b.x, c.x), y = interpolate(w, a.y, b.y, c.y);
    dual z = interpolate(w, a.z, b.z, c.z);
    vec3 n = vec3(x.value, y.value, z.value);
    vec3 dx = vec3(x.dx, y.dx, z.dx), dy = vec3(x.dy, y.dy, z.dy);
    // A box one pixel wide has a variance of a twelfth.
    return with_alpha(n, (dot(dx, dx) + dot(dy, dy)) / max(12.0f * dot(n, n), NEARLY_ZERO));
}

SHADING vec3 flat_normal(vec3 a, vec3 b, vec3 c)
{
    vec3 u = sub(b, a), v = sub(c, a);
    real reciprocal = 1.0f / max(dot(u, u) + dot(v, v), NEARLY_ZERO); // Against underflow.
    return scale(cross(u, v), reciprocal);
}

SHADING mask is_missing_normal(vec3 normal)
{
    return dot(normal, normal) < 1e-20f;
}

// `normal`, or where that is missing the triangle's own.
SHADING vec3 normal_or_flat(vec3 normal, vec3 a, vec3 b, vec3 c)
{
    mask is_missing = is_missing_normal(normal);
    return any(is_missing) ? select3(is_missing, flat_normal(a, b, c), normal) : normal;
}

SHADING real height_under(vec3 corner, vec4 normal, vec3 here)
{
    return dot(sub(corner, here), xyz(normal)) /
           sqrt(max(dot(xyz(normal), xyz(normal)), NEARLY_ZERO));
}

// Hanika's (2021) fix for the shadow terminator: how far the point lies from the tangent planes of
// the three vertices, interpolated.
SHADING real terminator_offset_of(barycentrics w, vec3 a, vec3 b, vec3 c, vec4 a_normal,
                                  vec4 b_normal, vec4 c_normal)
{
    vec3 here = vec3(interpolate(w, a.x, b.x, c.x).value, interpolate(w, a.y, b.y, c.y).value,
                     interpolate(w, a.z, b.z, c.z).value);
    return abs(interpolate(w, height_under(a, a_normal, here), height_under(b, b_normal, here),
                           height_under(c, c_normal, here))
                   .value);
}

// Negative where the back of a double-sided triangle shows, and its frame is to be reversed.
SHADING real visible_side(barycentrics w, bool is_mirrored, bool has_two_sides)
{
    return !has_two_sides ? REAL(0.0f) : is_mirrored ? w.facing : -w.facing;
}

#endif
