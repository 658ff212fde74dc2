// Views that show one term or one input in place of the light.
#ifndef SHADING_DEBUG_H
#define SHADING_DEBUG_H

#include "shading/bsdf/lobes.h"

// Whether a view shows radiance, and so is exposed and tone-mapped.
SHADING bool shows_light(int view)
{
    return view == VIEW_SHADED || view == VIEW_DIFFUSE || view == VIEW_SPECULAR;
}

// Whether a view comes from lit_color(). The others come from debug_color().
SHADING bool is_lit_view(int view)
{
    return shows_light(view) || view == VIEW_ENERGY;
}

// Transmitted light counts as diffuse.
SHADING bool shows_transmission(int view, int features)
{
    return has(features, FEATURE_TRANSMISSION) && (view == VIEW_SHADED || view == VIEW_DIFFUSE);
}

SHADING vec3 unlit_color(int view, material m)
{
    return view == VIEW_SPECULAR ? BLACK : add(m.base_color, m.emissive);
}

// The factors of the base's specular lobe.
STRUCT(specular_terms)
{
    real d, g;
    vec3 f;
};

SHADING specular_terms specular_terms_of(surface s, vec3 l_ws, bool is_analytic)
{
    vec3 v = s.base.v, l = to_local(s.base.frame, l_ws), h = normalized(add(v, l));
    specular_terms t;
    t.d = d_ggx(h, s.base.alpha);
    t.g = visibility(s.model.visibility, v, clamp_to_horizon(l), s.base.alpha, is_analytic) * 4.0f *
          v.z * max(l.z, 0.0f);
    t.f = fresnel(s.model.fresnel, s.base.f, dot(v, h));
    return t;
}

SHADING vec3 as_color(vec3 direction)
{
    return add_scaled(gray(REAL(0.5f)), direction, REAL(0.5f));
}

// A surface may gain this much in the furnace before it is marked: the error of tables and
// sampling.
#define ENERGY_TOLERANCE 0.01f

// All that a surface returns of a uniform white environment, given what an integrator found.
SHADING vec3 furnace_total(surface s, reflected_light reflected)
{
    return add(add(reflected.diffuse, reflected.specular), s.transmitted);
}

SHADING vec3 energy_color(vec3 albedo)
{
    return select3(max_component(albedo) > 1.0f + ENERGY_TOLERANCE, vec3(1.0f, 0.0f, 0.0f),
                   gray(max_component(albedo)));
}

// The views that need no integral. D, G and F are for light from `l_ws`.
SHADING vec3 debug_color(int view, surface s, material m, hit g, vec2 uv, vec3 l_ws)
{
    if (view == VIEW_BASE_COLOR)
        return m.base_color;
    if (view == VIEW_ROUGHNESS)
        return gray(m.roughness);
    if (view == VIEW_METALLIC)
        return gray(m.metallic);
    if (view == VIEW_OCCLUSION)
        return gray(m.occlusion);
    if (view == VIEW_NORMALS)
        return as_color(s.base.frame.n);
    if (view == VIEW_TANGENTS)
        return as_color(normalized(g.frame.t));
    if (view == VIEW_UV)
        return vec3(fraction(uv.x), fraction(uv.y), 0.0f);
    specular_terms t = specular_terms_of(s, l_ws, true);
    return view == VIEW_D ? gray(t.d) : view == VIEW_G ? gray(t.g) : t.f;
}

#endif
