// The "Charlie" sheen lobe (Conty and Kulla 2017), as KHR_materials_sheen gives it.
#ifndef SHADING_BSDF_SHEEN_H
#define SHADING_BSDF_SHEEN_H

#include "shading/vectors.h"

// Smoother than this, the lobe is a line on the silhouette that no table resolves.
#define MIN_SHEEN_ROUGHNESS 0.07f

SHADING real d_charlie(real sin2, real alpha)
{
    real exponent = 1.0f / alpha;
    return (2.0f + exponent) * pow(max(sin2, TINY), 0.5f * exponent) * (0.5f / PI);
}

// The paper's fit to the logarithm of Lambda, for cosines up to a half.
SHADING real charlie_fit(real cosine, real alpha)
{
    real t = square(1.0f - alpha);
    real bend = mix(3.82987f, 3.32435f, t) * pow(max(cosine, TINY), mix(0.19823f, 0.16801f, t));
    return mix(21.5473f, 25.3245f, t) / (1.0f + bend) + mix(-1.97760f, -1.27393f, t) * cosine +
           mix(-4.32054f, -4.85967f, t);
}

SHADING real charlie_lambda(real cosine, real alpha)
{
    real fit = charlie_fit(min(cosine, 1.0f - cosine), alpha);
    real mirror = 2.0f * charlie_fit(REAL(0.5f), alpha) - fit;
    return exp2(1.44269504f * select(cosine < 0.5f, fit, mirror));
}

// The BRDF of white sheen times n.l, in tangent space.
SHADING real evaluate_sheen(vec3 v, vec3 l, real roughness)
{
    real alpha = square(max(roughness, MIN_SHEEN_ROUGHNESS));
    vec3 h = normalized(add(v, l));
    real masking = 1.0f + charlie_lambda(v.z, alpha) + charlie_lambda(l.z, alpha);
    return d_charlie(square(h.x) + square(h.y), alpha) / (4.0f * v.z * masking);
}

#endif
