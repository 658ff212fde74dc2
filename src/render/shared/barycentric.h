// A fragment's attributes and their derivatives, from the unclipped triangle.
//
// With the vertices in homogeneous coordinates about the fragment, each barycentric weight is a
// 2 x 2 determinant (Olano and Greer 1997), which is linear in the fragment's position.
#ifndef RENDER_SHARED_BARYCENTRIC_H
#define RENDER_SHARED_BARYCENTRIC_H

#include "render/shared/extras.h"

#define NEARLY_ZERO 1e-36f

STRUCT(weights)
{
    coordinate second, third; // Of those two corners.
    real facing;              // Negative on the side that is counterclockwise on the screen.
};

// `clip` is as a placement gives it. In the result, z is still the distance, and w is what x and y
// are to be divided by.
SHADING vec4 about_fragment(vec3 clip, bool is_ortho, real x, real y)
{
    real w = is_ortho ? REAL(1.0f) : clip.z;
    return vec4(clip.x - x * w, clip.y - y * w, clip.z, w);
}

// Twice the area between an edge and the fragment.
SHADING coordinate edge_area(vec4 a, vec4 b)
{
    return coordinate_of(a.x * b.y - b.x * a.y, b.w * a.y - a.w * b.y, a.w * b.x - b.w * a.x);
}

// The quotient rule. `shrink` is 1 / whole.value.
SHADING coordinate area_share(coordinate part, coordinate whole, real shrink, real most)
{
    // Snapping can put the fragment a hair outside, which on a sliver is many widths.
    real share = clamp(part.value * shrink, 0.0f, most);
    return coordinate_of(share, (part.dx - share * whole.dx) * shrink,
                         (part.dy - share * whole.dy) * shrink);
}

SHADING weights triangle_weights(vec4 a, vec4 b, vec4 c)
{
    coordinate first = edge_area(b, c), second = edge_area(c, a), third = edge_area(a, b);
    coordinate whole =
        coordinate_of(first.value + second.value + third.value, first.dx + second.dx + third.dx,
                      first.dy + second.dy + third.dy);
    real shrink = select(abs(whole.value) > NEARLY_ZERO, 1.0f / whole.value, 0.0f);
    weights w;
    w.second = area_share(second, whole, shrink, REAL(1.0f));
    w.third = area_share(third, whole, shrink, 1.0f - w.second.value);
    w.facing = whole.value;
    return w;
}

// The nearest point of a line.
SHADING weights stroke_weights(vec4 a, vec4 b)
{
    real dx = b.x - a.x, dy = b.y - a.y;
    real shrink = 1.0f / max(dx * dx + dy * dy, NEARLY_ZERO);
    real t = saturate(-(a.x * dx + a.y * dy) * shrink), rate = (a.w + t * (b.w - a.w)) * shrink;
    weights w;
    w.second = coordinate_of(t, dx * rate, dy * rate);
    w.third = coordinate_of(REAL(0.0f), REAL(0.0f), REAL(0.0f));
    w.facing = REAL(0.0f);
    return w;
}

SHADING coordinate blend(weights w, real a, real b, real c)
{
    return coordinate_of(a + (w.second.value * (b - a) + w.third.value * (c - a)),
                         w.second.dx * (b - a) + w.third.dx * (c - a),
                         w.second.dy * (b - a) + w.third.dy * (c - a));
}

SHADING vec4 blend4(weights w, vec4 a, vec4 b, vec4 c)
{
    return vec4(blend(w, a.x, b.x, c.x).value, blend(w, a.y, b.y, c.y).value,
                blend(w, a.z, b.z, c.z).value, blend(w, a.w, b.w, c.w).value);
}

// The blended normal, and in w its variance over the pixel.
SHADING vec4 blend_normals(weights w, vec4 a, vec4 b, vec4 c)
{
    coordinate x = blend(w, a.x, b.x, c.x), y = blend(w, a.y, b.y, c.y);
    coordinate z = blend(w, a.z, b.z, c.z);
    vec3 n = vec3(x.value, y.value, z.value);
    vec3 dx = vec3(x.dx, y.dx, z.dx), dy = vec3(x.dy, y.dy, z.dy);
    // A box one pixel wide has a variance of a twelfth.
    return with_alpha(n, (dot(dx, dx) + dot(dy, dy)) / max(12.0f * dot(n, n), NEARLY_ZERO));
}

SHADING vec3 flat_normal(vec3 a, vec3 b, vec3 c)
{
    vec3 u = sub(b, a), v = sub(c, a);
    real shrink = 1.0f / max(dot(u, u) + dot(v, v), NEARLY_ZERO); // Or a tiny one would underflow.
    return scale(cross(u, v), shrink);
}

// `normal`, or where that is missing the triangle's own.
SHADING vec3 normal_or_flat(vec3 normal, vec3 a, vec3 b, vec3 c)
{
    mask is_missing = dot(normal, normal) < 1e-20f;
    return any(is_missing) ? select3(is_missing, flat_normal(a, b, c), normal) : normal;
}

SHADING real height_under(vec3 corner, vec4 normal, vec3 here)
{
    return dot(sub(corner, here), xyz(normal)) /
           sqrt(max(dot(xyz(normal), xyz(normal)), NEARLY_ZERO));
}

// The mean height of the planes that the corners' normals stand on (Hanika 2021).
SHADING real bulge_of(weights w, vec3 a, vec3 b, vec3 c, vec4 a_normal, vec4 b_normal,
                      vec4 c_normal)
{
    vec3 here = vec3(blend(w, a.x, b.x, c.x).value, blend(w, a.y, b.y, c.y).value,
                     blend(w, a.z, b.z, c.z).value);
    return abs(blend(w, height_under(a, a_normal, here), height_under(b, b_normal, here),
                     height_under(c, c_normal, here))
                   .value);
}

// Negative where the back of a double-sided triangle shows, and its frame is to be reversed.
SHADING real side_seen(weights w, bool is_mirrored, bool has_two_sides)
{
    return !has_two_sides ? REAL(0.0f) : is_mirrored ? w.facing : -w.facing;
}

#endif
