// Ways to draw a light direction in tangent space, each beside its density over solid angle.
// `u` is a point of the unit square. The GGX samplers may give a direction below the surface.
#ifndef SHADING_BSDF_SAMPLERS_H
#define SHADING_BSDF_SAMPLERS_H

#include "shading/bsdf/microfacet.h"

SHADING vec2 hammersley(int index, int count)
{
    // Each coordinate is moved to the middle of its stratum.
    float step = 1.0f / to_float(count);
    return vec2(radical_inverse(index) + 0.5f * step, (to_float(index) + 0.5f) * step);
}

SHADING vec3 direction_at(real turns, real sine, real cosine)
{
    return vec3(sine * cos_turns(turns), sine * sin_turns(turns), cosine);
}

// Even over the cap of the sphere that reaches `depth` down from the pole.
SHADING vec3 sample_cap(vec2 u, real depth)
{
    real drop = u.y * depth;
    return direction_at(u.x, sqrt(max(drop * (2.0f - drop), 0.0f)), 1.0f - drop);
}

SHADING vec3 sample_cosine(vec2 u)
{
    return direction_at(u.x, sqrt(u.y), sqrt(1.0f - u.y));
}

// GGX is a hemisphere squashed by alpha. This takes a normal of the hemisphere to one of GGX, and
// a direction the opposite way (Heitz 2018).
SHADING vec3 stretch_by_alpha(vec3 w, vec2 alpha)
{
    return normalized(vec3(alpha.x * w.x, alpha.y * w.y, w.z));
}

// Draws h by D n.h (Walter et al. 2007, eq. 35).
SHADING vec3 sample_ggx(vec3 v, vec2 alpha, vec2 u)
{
    return reflect_about(v, stretch_by_alpha(sample_cosine(u), alpha));
}

SHADING real pdf_ggx(vec3 v, vec3 l, vec2 alpha)
{
    vec3 h = normalized(add(v, l));
    return d_ggx(h, alpha) * max(h.z, 0.0f) / max(4.0f * dot(v, h), TINY);
}

// Draws h from the normals that v sees (Dupuy and Benyoub 2023).
SHADING vec3 sample_ggx_visible(vec3 v, vec2 alpha, vec2 u)
{
    vec3 view = stretch_by_alpha(v, alpha);
    return reflect_about(v, stretch_by_alpha(add(view, sample_cap(u, 1.0f + view.z)), alpha));
}

SHADING real pdf_ggx_visible(vec3 v, vec3 l, vec2 alpha)
{
    vec3 h = normalized(add(v, l));
    return select(h.z > 0.0f, d_ggx(h, alpha) * 0.5f * v_smith_one_way(v, alpha), 0.0f);
}

SHADING vec3 sample_direction(int method, vec3 v, vec2 alpha, vec2 u)
{
    if (method == SAMPLER_GGX_VISIBLE)
        return sample_ggx_visible(v, alpha, u);
    if (method == SAMPLER_GGX)
        return sample_ggx(v, alpha, u);
    return method == SAMPLER_COSINE ? sample_cosine(u) : sample_cap(u, REAL(1.0f));
}

SHADING real pdf_direction(int method, vec3 v, vec3 l, vec2 alpha)
{
    if (method == SAMPLER_GGX_VISIBLE)
        return pdf_ggx_visible(v, l, alpha);
    if (method == SAMPLER_GGX)
        return pdf_ggx(v, l, alpha);
    return method == SAMPLER_COSINE ? max(l.z, 0.0f) * (1.0f / PI)
                                    : select(l.z > 0.0f, 0.5f / PI, 0.0f);
}

#endif
