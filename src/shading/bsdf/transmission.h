// The path of light through glass (KHR_materials_transmission, volume and dispersion).
#ifndef SHADING_BSDF_TRANSMISSION_H
#define SHADING_BSDF_TRANSMISSION_H

#include "shading/vectors.h"

// The direction that the view takes inside the surface, by Snell's law.
SHADING vec3 refracted(vec3 v, vec3 n, real ior)
{
    vec3 sideways = scale(perpendicular(v, n), -1.0f / ior);
    return add_scaled(sideways, n, -sqrt(saturate(1.0f - dot(sideways, sideways))));
}

// The index for red, green or blue: `channel` is -1, 0 or 1.
SHADING real dispersed_ior(real ior, real dispersion, float channel)
{
    return max(ior + (ior - 1.0f) * 0.025f * dispersion * channel, 1.0f);
}

// Beer and Lambert's law.
SHADING vec3 transmittance(vec3 absorption, real meters)
{
    return vec3(exp2(-absorption.x * meters), exp2(-absorption.y * meters),
                exp2(-absorption.z * meters));
}

#endif
