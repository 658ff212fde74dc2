// The model's lookups, answered from the files of a bake.
#include "shading/bsdf/albedo.h"
#include "shading/lookups.h"

// A bake's LUT holds the default visibility and Fresnel terms. Others are integrated here, unless
// the bake was given the same ones and BN_LUT_HAS_CHOSEN_TERMS is defined.
vec2 specular_albedo(terms model, real n_dot_v, real roughness)
{
#ifndef BN_LUT_HAS_CHOSEN_TERMS
    if (model.visibility != VISIBILITY_CORRELATED || model.fresnel != FRESNEL_SCHLICK) {
        real alpha = alpha_of(roughness);
        return anisotropic_albedo(model, view_at(n_dot_v), vec2(alpha, alpha));
    }
#endif
    return bn_read_lut(n_dot_v, roughness).xy;
}

real diffuse_albedo(terms model, real n_dot_v, real roughness)
{
    const int count = 32;
    real sum = 0.0f;
    for (int index = 0; index < count; index++) {
        vec3 u = quadrature_point(index, count);
        sum += diffuse_albedo_term(model, view_at(n_dot_v), roughness, u);
    }
    return sum;
}

real sheen_albedo(real n_dot_v, real roughness)
{
    return bn_read_lut(n_dot_v, roughness).z;
}

// From the world's axes to the bake's.
vec3 world_to_environment(environment sky, vec3 d)
{
    return vec3(sky.rotation_cos * d.x - sky.rotation_sin * d.z, d.y,
                sky.rotation_sin * d.x + sky.rotation_cos * d.z);
}

// The levels are even in roughness, and two are blended in proportion to its square.
vec3 prefiltered_radiance(environment sky, vec3 direction, real roughness)
{
    real even = roughness * (sky.level_count - 1.0f), finer = floor(even);
    real level = finer + (square(even) - square(finer)) / (2.0f * finer + 1.0f);
    return bn_read_specular(world_to_environment(sky, direction), level);
}

vec3 irradiance_over_pi(environment sky, vec3 n)
{
    return bn_read_irradiance(world_to_environment(sky, n));
}
