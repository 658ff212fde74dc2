// Evaluating the BSDF, times n.l, for light from one direction: lobe by lobe, and in all.
#ifndef SHADING_BSDF_LOBES_H
#define SHADING_BSDF_LOBES_H

#include "shading/bsdf/sheen.h"
#include "shading/bsdf/surface.h"

// Diffuse and specular radiance towards the viewer, kept apart so that each can be shown alone.
STRUCT(reflected_light)
{
    vec3 diffuse, specular;
};

SHADING reflected_light reflected_light_of(vec3 diffuse, vec3 specular)
{
    reflected_light result;
    result.diffuse = diffuse;
    result.specular = specular;
    return result;
}

// sum + part * light
SHADING reflected_light add_weighted(reflected_light sum, reflected_light part, vec3 light)
{
    return reflected_light_of(add(sum.diffuse, mul(part.diffuse, light)),
                              add(sum.specular, mul(part.specular, light)));
}

// Cook and Torrance 1982. Here and below, l is in the lobe's tangent space.
SHADING vec3 evaluate_ggx(terms model, ggx_lobe lobe, vec3 l, bool is_analytic)
{
    l = clamp_to_horizon(l);
    vec3 h = normalized(add(lobe.v, l));
    real dv =
        d_ggx(h, lobe.alpha) * visibility(model.visibility, lobe.v, l, lobe.alpha, is_analytic);
    return scale(fresnel(model.fresnel, lobe.f, dot(lobe.v, h)), dv * l.z);
}

// The diffuse lobes, multiple scattering and sheen, as a multiple of white Lambert.
SHADING reflected_light diffuse_lobes_factor(surface s, vec3 l)
{
    vec3 diffuse = scale(s.diffuse, diffuse_factor(s.model, s.base.v, l, s.base.roughness));
    if (s.model.diffuse == DIFFUSE_OREN_NAYAR)
        diffuse = add_scaled(diffuse, s.bounced, oren_nayar_bounce_shape(l.z, s.base.roughness));
    reflected_light factor = reflected_light_of(diffuse, s.scattered);
    if (has(s.features, FEATURE_SHEEN)) {
        real value = evaluate_sheen(s.base.v, l, s.sheen_roughness);
        factor.specular = add_scaled(factor.specular, s.sheen, PI * value / max(l.z, 1e-6f));
    }
    return factor;
}

SHADING reflected_light evaluate_diffuse_lobes(surface s, vec3 l)
{
    l = clamp_to_horizon(l);
    return add_weighted(reflected_light_of(BLACK, BLACK), diffuse_lobes_factor(s, l),
                        gray(l.z * (1.0f / PI)));
}

// KHR_materials_transmission's lobe is the specular one, mirrored in the surface. This is that
// mirror image as a reflection: it looks from behind, and takes light from there.
SHADING ggx_lobe transmission_lobe(surface s)
{
    ggx_lobe lobe = s.base;
    lobe.frame.n = scale(lobe.frame.n, -1.0f);
    lobe.roughness = s.transmitted_roughness;
    lobe.alpha = vec2(alpha_of(lobe.roughness), alpha_of(lobe.roughness));
    lobe.f = reflectance_of(s.transmitted, s.transmitted);
    return lobe;
}

// All the lobes together, for l in world space.
SHADING reflected_light evaluate_bsdf(surface s, vec3 l_ws, bool is_analytic)
{
    vec3 l = to_local(s.base.frame, l_ws);
    reflected_light result = evaluate_diffuse_lobes(s, l);
    result.specular = add(result.specular, evaluate_ggx(s.model, s.base, l, is_analytic));
    if (has(s.features, FEATURE_COAT))
        result.specular =
            add(result.specular,
                evaluate_ggx(s.model, s.coat, to_local(s.coat.frame, l_ws), is_analytic));
    if (has(s.features, FEATURE_TRANSMISSION))
        result.diffuse = add(result.diffuse, evaluate_ggx(s.model, transmission_lobe(s),
                                                          vec3(l.x, l.y, -l.z), is_analytic));
    if (has(s.features, FEATURE_TRANSLUCENCY))
        result.diffuse = add_scaled(result.diffuse, s.translucent, max(-l.z, 0.0f) * (1.0f / PI));
    return result;
}

#endif
