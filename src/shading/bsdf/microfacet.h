// The distribution and visibility terms of the specular lobe, in tangent space. `alpha` is the
// width along the tangent and along the bitangent. A visibility is G / (4 n.l n.v).
#ifndef SHADING_BSDF_MICROFACET_H
#define SHADING_BSDF_MICROFACET_H

#include "shading/choices.h"
#include "shading/vectors.h"

// A narrower lobe than this, a twentieth of a degree, is lost in the rounding of directions.
#define MIN_ALPHA 0.0005f

// The terms divide by n.v, so a view is kept at least this far above the surface.
#define MIN_N_DOT_V 1e-4f

SHADING real alpha_of(real roughness)
{
    return max(square(roughness), MIN_ALPHA);
}

// GGX (Walter et al. 2007, eq. 33) in Burley's anisotropic form (2012, appendix B). It takes the
// sine from h.x and h.y, because 1 - cos^2 loses its digits at the center of a highlight.
SHADING real d_ggx(vec3 h, vec2 alpha)
{
    real area = alpha.x * alpha.y;
    vec3 stretched = vec3(alpha.y * h.x, alpha.x * h.y, area * h.z);
    return area * (1.0f / PI) * square(area / max(dot(stretched, stretched), TINY));
}

// n.w (1 + 2 Lambda(w)), with Smith's Lambda for GGX (Heitz 2014, eq. 86).
SHADING real smith_length(vec3 w, vec2 alpha)
{
    return norm(vec3(alpha.x * w.x, alpha.y * w.y, w.z));
}

// G1(w) / (2 n.w)
SHADING real v_smith_one_way(vec3 w, vec2 alpha)
{
    return 1.0f / (w.z + smith_length(w, alpha));
}

// Walter et al. 2007, eq. 34.
SHADING real v_smith_separable(vec3 v, vec3 l, vec2 alpha)
{
    return v_smith_one_way(v, alpha) * v_smith_one_way(l, alpha);
}

// Heitz 2014, eq. 99, as in glTF.
SHADING real v_smith_correlated(vec3 v, vec3 l, vec2 alpha)
{
    return 0.5f / (l.z * smith_length(v, alpha) + v.z * smith_length(l, alpha));
}

// Karis 2013, eq. 4.
SHADING real v_schlick(real n_dot_v, real n_dot_l, real k)
{
    return 0.25f / (mix(k, 1.0f, n_dot_v) * mix(k, 1.0f, n_dot_l));
}

// The correlated form with each square root replaced by a line, as in UE4.
SHADING real v_joint(real n_dot_v, real n_dot_l, real alpha)
{
    return 0.5f / (n_dot_l * mix(alpha, 1.0f, n_dot_v) + n_dot_v * mix(alpha, 1.0f, n_dot_l));
}

// v is above the surface and l is not below it. Schlick's term is darker for an analytic light.
SHADING real visibility(int term, vec3 v, vec3 l, vec2 alpha, bool is_analytic)
{
    if (term == VISIBILITY_CORRELATED)
        return v_smith_correlated(v, l, alpha);
    if (term == VISIBILITY_SEPARABLE)
        return v_smith_separable(v, l, alpha);
    real isotropic = sqrt(alpha.x * alpha.y);
    if (term == VISIBILITY_JOINT)
        return v_joint(v.z, l.z, isotropic);
    return v_schlick(v.z, l.z,
                     is_analytic ? square(sqrt(isotropic) + 1.0f) * 0.125f : isotropic * 0.5f);
}

// Takes a direction below the surface to one that every term accepts and n.l cancels.
SHADING vec3 clamp_to_horizon(vec3 l)
{
    return vec3(l.x, l.y, max(l.z, 0.0f));
}

// G / G1(v): the weight of a sample drawn from the visible normals.
SHADING real g2_over_g1(int term, vec3 v, vec3 l, vec2 alpha, bool is_analytic)
{
    return visibility(term, v, l, alpha, is_analytic) * 2.0f * l.z * (v.z + smith_length(v, alpha));
}

// Specular anti-aliasing: widens the roughness to stand for normals that vary within a pixel, since
// variances of slope add up (Toksvig 2005; Tokuyoshi and Kaplanyan 2019). `variance` is the sum
// over both axes.
SHADING real specular_antialiasing(real roughness, real variance)
{
    return sqrt(sqrt(min(square(square(roughness)) + variance, 1.0f)));
}

#endif
