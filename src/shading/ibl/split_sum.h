// Image-based light in one lookup a lobe: prefiltered radiance times albedo (Karis 2013).
#ifndef SHADING_IBL_SPLIT_SUM_H
#define SHADING_IBL_SPLIT_SUM_H

#include "shading/bsdf/lobes.h"

// The diffuse lobes, multiple scattering and sheen, all under the irradiance.
SHADING shade matte_split_sum(surface s, environment sky)
{
    vec3 diffuse = s.diffuse;
    if (s.model.diffuse != DIFFUSE_LAMBERT || s.model.balance == BALANCE_FRESNEL)
        diffuse =
            add_scaled(s.bounced, diffuse, diffuse_albedo(s.model, s.base.v.z, s.base.roughness));
    vec3 irradiance = irradiance_over_pi(sky, s.base.frame.n);
    shade result = shade_of(mul(diffuse, irradiance), mul(s.scattered, irradiance));
    if (has(s.features, FEATURE_SHEEN)) {
        // Fibres stand upright, so they throw light back to where it came from; smooth ones most.
        real lean = mix(1.5f, 0.3f, s.sheen_roughness);
        vec3 center = add_scaled(s.base.frame.n, across(s.v, s.base.frame.n), lean);
        result.specular = add(result.specular, mul(s.sheen_total, irradiance_over_pi(sky, center)));
    }
    return result;
}

// Light from behind is Lambertian, so for every integrator the irradiance is exact.
SHADING vec3 translucent_light(surface s, environment sky)
{
    if (!has(s.features, FEATURE_TRANSLUCENCY))
        return BLACK;
    return mul(s.translucent, irradiance_over_pi(sky, scale(s.base.frame.n, -1.0f)));
}

// An anisotropic lobe is a fan of narrow ones: this is the direction of rib `index`, at the middle
// of its share of the slopes along the tangent, with its weight as its length.
#define ANISOTROPY_RIBS 16

SHADING vec3 anisotropy_rib(glossy lobe, int index)
{
    float quantile = (2.0f * to_float(index) + 1.0f) / to_float(ANISOTROPY_RIBS) - 1.0f;
    real extra = sqrt(max(square(lobe.alpha.x) - square(lobe.alpha.y), 0.0f));
    vec3 h = unit(vec3(extra * quantile / sqrt(1.0f - quantile * quantile), 0.0f, 1.0f));
    vec3 l = mirrored(lobe.v, h);
    const float least_weight = 1e-4f; // Some rib must count, even at the silhouette.
    real unmasked = max(l.z, 0.0f) * v_smith_correlated(lobe.v, lifted(l), lobe.alpha);
    return scale(to_world(lobe.frame, l), max(unmasked * dot(lobe.v, h) / h.z, least_weight));
}

SHADING vec3 anisotropic_radiance(glossy lobe, environment sky)
{
    // Each rib is wide enough to meet the next.
    real width = max(lobe.alpha.y, lobe.alpha.x * (2.0f / to_float(ANISOTROPY_RIBS)));
    vec3 sum = BLACK;
    real total = REAL(0.0f);
    for (int index = 0; index < ANISOTROPY_RIBS; index++) {
        vec3 rib = anisotropy_rib(lobe, index);
        sum = add_scaled(sum, prefiltered_radiance(sky, rib, sqrt(width)), norm(rib));
        total += norm(rib);
    }
    return scale(sum, 1.0f / total);
}

// A rough lobe leans from the mirror direction towards the normal (Lagarde and de Rousiers 2014,
// listing 22). The textbook presets look along the mirror direction, as their sources do.
SHADING vec3 lobe_aim(terms model, vec3 v, vec3 n, real roughness)
{
    vec3 mirror = mirrored(v, n);
    if (model.balance != BALANCE_CONSERVING)
        return mirror;
    real alpha = square(roughness), smoothness = saturate(1.0f - alpha);
    return mix3(n, mirror, smoothness * (sqrt(smoothness) + alpha));
}

// Where to look for the reflections of the base and of the coat.
STRUCT(aims)
{
    vec3 base, coat;
};

SHADING aims mirror_aims(surface s)
{
    aims to;
    to.base = to.coat = lobe_aim(s.model, s.v, s.base.frame.n, s.base.roughness);
    if (has(s.features, FEATURE_COAT))
        to.coat = lobe_aim(s.model, s.v, s.coat.frame.n, s.coat.roughness);
    return to;
}

// All but the coat, given the radiance that the base's lobe sees.
SHADING shade split_sum_under(surface s, environment sky, vec3 radiance)
{
    shade matte = matte_split_sum(s, sky);
    return shade_of(add(matte.diffuse, translucent_light(s, sky)),
                    add(matte.specular, mul(s.base.albedo, radiance)));
}

// `fan` spends more lookups on an anisotropic lobe, which then ignores its aim.
SHADING shade split_sum(surface s, environment sky, aims to, bool fan)
{
    vec3 radiance = fan && has(s.features, FEATURE_ANISOTROPY)
                        ? anisotropic_radiance(s.base, sky)
                        : prefiltered_radiance(sky, to.base, s.base.roughness);
    shade result = split_sum_under(s, sky, radiance);
    if (has(s.features, FEATURE_COAT))
        result.specular =
            add(result.specular,
                mul(s.coat.albedo, prefiltered_radiance(sky, to.coat, s.coat.roughness)));
    return result;
}

#endif
