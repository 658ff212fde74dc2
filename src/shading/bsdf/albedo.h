// The directional albedo of each lobe, which lookups.h reads from tables: how much of a uniform
// white environment it reflects towards v. An integral is the sum of its terms over the quadrature
// points.
#ifndef SHADING_BSDF_ALBEDO_H
#define SHADING_BSDF_ALBEDO_H

#include "shading/bsdf/diffuse.h"
#include "shading/bsdf/samplers.h"
#include "shading/bsdf/sheen.h"

SHADING vec3 view_at(real n_dot_v)
{
    return vec3(sqrt(1.0f - square(n_dot_v)), 0.0f, n_dot_v);
}

// The lobes are symmetric about the plane of v, so half a turn is enough. They change fastest at
// the rim of the sampled disc, so the points are denser there; z is the weight that makes up for
// it.
SHADING vec3 quadrature_point(int index, int count)
{
    vec2 u = hammersley(index, count);
    return vec3(0.5f * u.x, 1.0f - square(u.y), u.y * (2.0f / to_float(count)));
}

// The scale on F0 and the scale on F90 (Karis 2013, eq. 8), from one point.
SHADING vec2 specular_albedo_term(terms model, vec3 v, vec2 alpha, vec3 u)
{
    vec3 l = sample_ggx_visible(v, alpha, vec2(u.x, u.y));
    real grazing = fresnel_weight(model.fresnel, sqrt(saturate(0.5f + 0.5f * dot(v, l))));
    real weight = u.z * g2_over_g1(model.visibility, v, clamp_to_horizon(l), alpha, false);
    return vec2(weight * (1.0f - grazing), weight * grazing);
}

SHADING real diffuse_albedo_term(terms model, vec3 v, real roughness, vec3 u)
{
    return u.z * diffuse_factor(model, v, sample_cosine(vec2(u.x, u.y)), roughness);
}

SHADING real sheen_albedo_term(vec3 v, real roughness, vec3 u)
{
    return u.z * 2.0f * PI * evaluate_sheen(v, sample_cap(vec2(u.x, u.y), REAL(1.0f)), roughness);
}

// An anisotropic lobe would need a table of four dimensions, so it is integrated where it is
// needed, on a Fibonacci lattice over the whole turn.
SHADING vec2 anisotropic_albedo(terms model, vec3 v, vec2 alpha)
{
    const int count = 89, stride = 55;
    vec2 sum = vec2(0.0f, 0.0f);
    for (int index = 0; index < count; index++) {
        vec3 u = quadrature_point(index, count);
        u.x = REAL(to_float(index * stride % count) / to_float(count));
        vec2 term = specular_albedo_term(model, v, alpha, u);
        sum = vec2(sum.x + term.x, sum.y + term.y);
    }
    return sum;
}

#endif
