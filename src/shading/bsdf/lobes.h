// A surface's response to light from one direction: its BRDF times n.l, lobe by lobe.
#ifndef SHADING_BSDF_LOBES_H
#define SHADING_BSDF_LOBES_H

#include "shading/bsdf/sheen.h"
#include "shading/bsdf/surface.h"

// Light that leaves towards the viewer, in the two parts that can be viewed alone.
STRUCT(shade)
{
    vec3 diffuse, specular;
};

SHADING shade shade_of(vec3 diffuse, vec3 specular)
{
    shade result;
    result.diffuse = diffuse;
    result.specular = specular;
    return result;
}

// sum + part * light
SHADING shade add_lit(shade sum, shade part, vec3 light)
{
    return shade_of(add(sum.diffuse, mul(part.diffuse, light)),
                    add(sum.specular, mul(part.specular, light)));
}

// Cook and Torrance 1982. Here and below, l is in the lobe's tangent space.
SHADING vec3 glossy_response(terms model, glossy lobe, vec3 l, bool is_analytic)
{
    l = lifted(l);
    vec3 h = unit(add(lobe.v, l));
    real dv =
        d_ggx(h, lobe.alpha) * visibility(model.visibility, lobe.v, l, lobe.alpha, is_analytic);
    return scale(fresnel(model.fresnel, lobe.f, dot(lobe.v, h)), dv * l.z);
}

// The lobes that are nearly even, as a multiple of white Lambert.
SHADING shade matte_factor(surface s, vec3 l)
{
    vec3 diffuse = scale(s.diffuse, diffuse_factor(s.model, s.base.v, l, s.base.roughness));
    if (s.model.diffuse == DIFFUSE_OREN_NAYAR)
        diffuse = add_scaled(diffuse, s.bounced, oren_nayar_bounce_shape(l.z, s.base.roughness));
    shade factor = shade_of(diffuse, s.scattered);
    if (has(s.features, FEATURE_SHEEN)) {
        real response = sheen_response(s.base.v, l, s.sheen_roughness);
        factor.specular = add_scaled(factor.specular, s.sheen, PI * response / max(l.z, 1e-6f));
    }
    return factor;
}

SHADING shade matte_response(surface s, vec3 l)
{
    l = lifted(l);
    return add_lit(shade_of(BLACK, BLACK), matte_factor(s, l), gray(l.z * (1.0f / PI)));
}

// KHR_materials_transmission's lobe is the specular one, mirrored in the surface. This is that
// mirror image as a reflection: it looks from behind, and takes light from there.
SHADING glossy transmission_lobe(surface s)
{
    glossy lobe = s.base;
    lobe.frame.n = scale(lobe.frame.n, -1.0f);
    lobe.roughness = s.transmitted_roughness;
    lobe.alpha = vec2(alpha_of(lobe.roughness), alpha_of(lobe.roughness));
    lobe.f = reflectance_of(s.transmitted, s.transmitted);
    return lobe;
}

// All the lobes together, for l in world space.
SHADING shade surface_response(surface s, vec3 l_ws, bool is_analytic)
{
    vec3 l = to_local(s.base.frame, l_ws);
    shade result = matte_response(s, l);
    result.specular = add(result.specular, glossy_response(s.model, s.base, l, is_analytic));
    if (has(s.features, FEATURE_COAT))
        result.specular =
            add(result.specular,
                glossy_response(s.model, s.coat, to_local(s.coat.frame, l_ws), is_analytic));
    if (has(s.features, FEATURE_TRANSMISSION))
        result.diffuse = add(result.diffuse, glossy_response(s.model, transmission_lobe(s),
                                                             vec3(l.x, l.y, -l.z), is_analytic));
    if (has(s.features, FEATURE_TRANSLUCENCY))
        result.diffuse = add_scaled(result.diffuse, s.translucent, max(-l.z, 0.0f) * (1.0f / PI));
    return result;
}

#endif
