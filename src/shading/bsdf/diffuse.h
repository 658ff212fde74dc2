// The diffuse terms, in tangent space. Each is a factor on Lambert's albedo / pi.
#ifndef SHADING_BSDF_DIFFUSE_H
#define SHADING_BSDF_DIFFUSE_H

#include "shading/bsdf/fresnel.h"

// Burley 2012, section 5.3.
SHADING real burley_edges(real n_dot_v, real n_dot_l, real f90)
{
    return mix(1.0f, f90, schlick_weight(n_dot_l)) * mix(1.0f, f90, schlick_weight(n_dot_v));
}

SHADING real diffuse_burley(vec3 v, vec3 l, real v_dot_h, real roughness)
{
    return burley_edges(v.z, l.z, 0.5f + 2.0f * roughness * square(v_dot_h));
}

// Burley's term scaled so that it gains little energy, as in UE4's LUT.
SHADING real diffuse_burley_ue4(vec3 v, vec3 l, real v_dot_h, real roughness)
{
    return burley_edges(v.z, l.z, (0.5f + 2.0f * square(v_dot_h)) * roughness) *
           (1.0f - roughness * (1.0f / 3.0f));
}

// Energy-preserving Oren-Nayar (Portsmouth, Kutz and Hill 2024) is Fujii's single bounce, and a
// second lobe that returns what the first loses.
SHADING real oren_nayar_norm(real roughness)
{
    return 1.0f / (1.0f + (0.5f - 2.0f / (3.0f * PI)) * roughness);
}

SHADING real diffuse_oren_nayar(vec3 v, vec3 l, real roughness)
{
    real s = v.x * l.x + v.y * l.y;
    return oren_nayar_norm(roughness) * (1.0f + roughness * select(s > 0.0f, s / max(v.z, l.z), s));
}

// One minus the single bounce's albedo, by the paper's polynomial fit.
SHADING real oren_nayar_loss(real cosine, real roughness)
{
    real x = 1.0f - cosine;
    real g = x * (0.0571085289f + x * (0.491881867f + x * (-0.332181442f + x * 0.0714429953f)));
    return max(1.0f - oren_nayar_norm(roughness) * (1.0f + roughness * g), 0.0f);
}

SHADING real oren_nayar_mean_loss(real roughness)
{
    const float min_loss = 1e-6f; // It divides the loss, and both are zero on a smooth surface.
    real mean = 1.0f + (2.0f / 3.0f - 28.0f / (15.0f * PI)) * roughness;
    return max(1.0f - oren_nayar_norm(roughness) * mean, min_loss);
}

// What the second lobe reflects towards v, as a multiple of the albedo.
SHADING vec3 oren_nayar_bounces(vec3 albedo, real n_dot_v, real roughness)
{
    real loss = oren_nayar_mean_loss(roughness);
    vec3 series = vec3(albedo.x / (1.0f - albedo.x * loss), albedo.y / (1.0f - albedo.y * loss),
                       albedo.z / (1.0f - albedo.z * loss));
    return scale(series, (1.0f - loss) * oren_nayar_loss(n_dot_v, roughness));
}

// How the second lobe weighs the light from l. Its cosine-weighted mean is 1.
SHADING real oren_nayar_bounce_shape(real n_dot_l, real roughness)
{
    return oren_nayar_loss(n_dot_l, roughness) / oren_nayar_mean_loss(roughness);
}

// The chosen term, with the part of BALANCE_FRESNEL's weight that depends on l: that weight is
// 1 - F = (1 - F0) (1 - fresnel_weight).
SHADING real diffuse_factor(terms model, vec3 v, vec3 l, real roughness)
{
    real factor = REAL(1.0f);
    if (model.diffuse == DIFFUSE_LAMBERT && model.balance != BALANCE_FRESNEL)
        return factor;
    real v_dot_h = sqrt(saturate(0.5f + 0.5f * dot(v, l)));
    if (model.diffuse == DIFFUSE_BURLEY)
        factor = diffuse_burley(v, l, v_dot_h, roughness);
    if (model.diffuse == DIFFUSE_BURLEY_UE4)
        factor = diffuse_burley_ue4(v, l, v_dot_h, roughness);
    if (model.diffuse == DIFFUSE_OREN_NAYAR)
        factor = diffuse_oren_nayar(v, l, roughness);
    if (model.balance == BALANCE_FRESNEL)
        factor *= 1.0f - fresnel_weight(model.fresnel, v_dot_h);
    return factor;
}

#endif
