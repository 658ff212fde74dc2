// The split sum: image-based light as prefiltered radiance times albedo, one lookup for each lobe
// (Karis 2013).
#ifndef SHADING_IBL_SPLIT_SUM_H
#define SHADING_IBL_SPLIT_SUM_H

#include "shading/bsdf/lobes.h"

// The diffuse lobes, multiple scattering and sheen, all under the irradiance.
SHADING reflected_light diffuse_split_sum(surface s, environment sky)
{
    vec3 diffuse = s.diffuse;
    if (s.model.diffuse != DIFFUSE_LAMBERT || s.model.balance == BALANCE_FRESNEL)
        diffuse =
            add_scaled(s.bounced, diffuse, diffuse_albedo(s.model, s.base.v.z, s.base.roughness));
    vec3 irradiance = irradiance_over_pi(sky, s.base.frame.n);
    reflected_light result =
        reflected_light_of(mul(diffuse, irradiance), mul(s.scattered, irradiance));
    if (has(s.features, FEATURE_SHEEN)) {
        // Fibers stand upright, so they throw light back to where it came from; smooth ones most.
        real lean = mix(1.5f, 0.3f, s.sheen_roughness);
        vec3 center = add_scaled(s.base.frame.n, perpendicular(s.v, s.base.frame.n), lean);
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

// An anisotropic lobe is integrated as a row of narrow isotropic ones, at even quantiles of the
// slope along the tangent. This is the direction of number `index`, with its weight as its length.
#define ANISOTROPY_SAMPLES 16

SHADING vec3 anisotropy_sample(ggx_lobe lobe, int index)
{
    float quantile = (2.0f * to_float(index) + 1.0f) / to_float(ANISOTROPY_SAMPLES) - 1.0f;
    real extra = sqrt(max(square(lobe.alpha.x) - square(lobe.alpha.y), 0.0f));
    vec3 h = normalized(vec3(extra * quantile / sqrt(1.0f - quantile * quantile), 0.0f, 1.0f));
    vec3 l = reflect_about(lobe.v, h);
    const float min_weight = 1e-4f; // Some sample must count, even at the silhouette.
    real shadowing = max(l.z, 0.0f) * v_smith_correlated(lobe.v, clamp_to_horizon(l), lobe.alpha);
    return scale(to_world(lobe.frame, l), max(shadowing * dot(lobe.v, h) / h.z, min_weight));
}

SHADING vec3 anisotropic_radiance(ggx_lobe lobe, environment sky)
{
    // Each sample's lobe is wide enough to meet the next.
    real width = max(lobe.alpha.y, lobe.alpha.x * (2.0f / to_float(ANISOTROPY_SAMPLES)));
    vec3 sum = BLACK;
    real total = REAL(0.0f);
    for (int index = 0; index < ANISOTROPY_SAMPLES; index++) {
        vec3 l = anisotropy_sample(lobe, index);
        sum = add_scaled(sum, prefiltered_radiance(sky, l, sqrt(width)), norm(l));
        total += norm(l);
    }
    return scale(sum, 1.0f / total);
}

// The dominant direction: a rough lobe leans from the mirror direction towards the normal (Lagarde
// and de Rousiers 2014, listing 22). The textbook presets look along the mirror direction, as their
// sources do.
SHADING vec3 dominant_direction(terms model, vec3 v, vec3 n, real roughness)
{
    vec3 mirror = reflect_about(v, n);
    if (model.balance != BALANCE_CONSERVING)
        return mirror;
    real alpha = square(roughness), smoothness = saturate(1.0f - alpha);
    return mix3(n, mirror, smoothness * (sqrt(smoothness) + alpha));
}

// Where to look for the reflections of the base and of the coat.
STRUCT(lobe_directions)
{
    vec3 base, coat;
};

SHADING lobe_directions dominant_directions(surface s)
{
    lobe_directions to;
    to.base = to.coat = dominant_direction(s.model, s.v, s.base.frame.n, s.base.roughness);
    if (has(s.features, FEATURE_COAT))
        to.coat = dominant_direction(s.model, s.v, s.coat.frame.n, s.coat.roughness);
    return to;
}

// All but the coat, given the radiance that the base's lobe sees.
SHADING reflected_light split_sum_with(surface s, environment sky, vec3 radiance)
{
    reflected_light matte = diffuse_split_sum(s, sky);
    return reflected_light_of(add(matte.diffuse, translucent_light(s, sky)),
                              add(matte.specular, mul(s.base.albedo, radiance)));
}

// With `is_anisotropic`, a lobe that has anisotropy takes several lookups, and ignores `to.base`.
SHADING reflected_light split_sum(surface s, environment sky, lobe_directions to,
                                  bool is_anisotropic)
{
    vec3 radiance = is_anisotropic && has(s.features, FEATURE_ANISOTROPY)
                        ? anisotropic_radiance(s.base, sky)
                        : prefiltered_radiance(sky, to.base, s.base.roughness);
    reflected_light result = split_sum_with(s, sky, radiance);
    if (has(s.features, FEATURE_COAT))
        result.specular =
            add(result.specular,
                mul(s.coat.albedo, prefiltered_radiance(sky, to.coat, s.coat.roughness)));
    return result;
}

#endif
