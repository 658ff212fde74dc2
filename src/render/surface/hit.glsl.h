// From interpolated attributes to the geometry that the shading model takes.
#ifndef RENDER_SURFACE_HIT_GLSL_H
#define RENDER_SURFACE_HIT_GLSL_H

#include "render/surface/dual.glsl.h"
#include "shading/bsdf/hit.h"

// Caps specular anti-aliasing. The normal of a sliver can turn a right angle within a pixel, while
// that of its neighbors does not.
#define MAX_NORMAL_VARIANCE 0.04f

// Vectors are in world space, and of any length.
STRUCT(interpolated)
{
    vec3 normal;
    vec4 tangent;
    real normal_variance, mesh_scale;
};

// `v` is the unit vector to the viewer. The sampling integrators do not ask for `antialiases`,
// because they are checked against the light of a point.
SHADING hit hit_of(vec3 position, vec3 v, interpolated at, bool needs_tangent, bool antialiases)
{
    hit g;
    g.position = position;
    g.v = v;
    g.frame.n = select3(dot(at.normal, at.normal) > TINY, normalized(at.normal), g.v);
    g.frame.t = g.frame.b = BLACK;
    if (needs_tangent) {
        g.frame.t = normalized(perpendicular(xyz(at.tangent), g.frame.n));
        g.frame.b = scale(cross(g.frame.n, g.frame.t), flip_sign(1.0f, at.tangent.w));
    }
    g.normal_variance = antialiases ? min(at.normal_variance, MAX_NORMAL_VARIANCE) : REAL(0.0f);
    g.mesh_scale = at.mesh_scale;
    return g;
}

#endif
