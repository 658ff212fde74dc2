// From a fragment's attributes to the model's inputs, and from its light to a color.
#ifndef RENDER_SHARED_POINT_H
#define RENDER_SHARED_POINT_H

#include "render/shared/rays.h"
#include "shading/debug.h"

// The normal of a sliver can turn a right angle within a pixel, and its neighbors' does not.
#define MAX_CURVATURE 0.04f

// Leaves room for the exposure.
#define BRIGHTEST_FRAGMENT 1e18f

// A pixel's noise is its x and y times these, in 32 bits: the R2 sequence (Roberts 2018), and
// another pairing of its constants.
#define NOISE_FIRST(x, y) (((x)*3242174889u + (y)*2447445414u) >> 8)
#define NOISE_SECOND(x, y) (((x)*2654435769u + (y)*3242174889u) >> 8)
#define NOISE_SCALE (1.0f / 16777216.0f)

// Vectors are in world space, and of any length.
STRUCT(interpolated)
{
    real x, y, meters; // On the screen, and along the view.
    vec3 normal;
    vec4 tangent;
    real curvature, size;
};

SHADING hit hit_of(lens through, interpolated at, bool needs_tangent, int integrator)
{
    hit g;
    g.position = ray_point(through, at.x, at.y, at.meters);
    g.v = scale(unit(ray_direction(through, at.x, at.y)), -1.0f);
    g.frame.n = select3(dot(at.normal, at.normal) > TINY, unit(at.normal), g.v);
    g.frame.t = g.frame.b = BLACK;
    if (needs_tangent) {
        g.frame.t = unit(across(xyz(at.tangent), g.frame.n));
        g.frame.b = scale(cross(g.frame.n, g.frame.t), flip_sign(1.0f, at.tangent.w));
    }
    // The sampling integrators give the light of a point, which is what they are checked against.
    bool filters = integrator == INTEGRATOR_SPLIT_SUM;
    g.curvature = filters ? min(at.curvature, MAX_CURVATURE) : REAL(0.0f);
    g.size = at.size;
    return g;
}

// Culls a light. `sphere` has its squared radius in w.
SHADING mask reaches_box(vec4 sphere, vec3 low, vec3 high)
{
    vec3 gap =
        vec3(sphere.x - clamp(sphere.x, low.x, high.x), sphere.y - clamp(sphere.y, low.y, high.y),
             sphere.z - clamp(sphere.z, low.z, high.z));
    return dot(gap, gap) <= sphere.w;
}

SHADING bool shows_light(int view)
{
    return view == VIEW_SHADED || view == VIEW_DIFFUSE || view == VIEW_SPECULAR;
}

SHADING vec3 unlit_color(int view, material m)
{
    return view == VIEW_SPECULAR ? BLACK : add(m.base_color, m.emissive);
}

SHADING shade occluded(shade light, real occlusion)
{
    return shade_of(scale(light.diffuse, occlusion), scale(light.specular, occlusion));
}

SHADING vec3 lit_color(int view, vec3 emitted, shade sum)
{
    if (view != VIEW_SHADED)
        return view == VIEW_DIFFUSE ? sum.diffuse : sum.specular;
    return add(add(sum.diffuse, sum.specular), emitted);
}

#endif
