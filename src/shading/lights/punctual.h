// Analytic lights, and how the punctual ones (KHR_lights_punctual) reach a point.
#ifndef SHADING_LIGHTS_PUNCTUAL_H
#define SHADING_LIGHTS_PUNCTUAL_H

#include "shading/choices.h"
#include "shading/vectors.h"

STRUCT(emitter)
{
    int type;
    vec3 color; // Lux, candela, or an area light's radiance.
    vec3 position;
    vec3 direction; // The way that the light travels.
    real inverse_range2;
    real cone_scale, cone_offset;
    vec3 half_width, half_height; // From the center to a rectangle's sides; a tube's ends are at
    real radius;                  // plus and minus half_width.
};

// Takes a light smoothly to nothing at its range.
SHADING real range_window(emitter source, real distance2)
{
    return saturate(1.0f - square(distance2 * source.inverse_range2));
}

// Light from one direction: `attenuation` times the light's color falls on a surface that faces it.
STRUCT(incident_light)
{
    vec3 l;
    real attenuation;
};

SHADING incident_light incident_light_from(emitter source, vec3 position)
{
    incident_light incident;
    incident.l = scale(source.direction, -1.0f);
    incident.attenuation = REAL(1.0f);
    if (source.type == LIGHT_DIRECTIONAL)
        return incident;
    const float min_distance2 = 1e-12f; // A micrometer; keeps a light on the surface finite.
    vec3 offset = sub(source.position, position);
    real distance2 = max(dot(offset, offset), min_distance2);
    real inverse_distance = 1.0f / sqrt(distance2);
    incident.l = scale(offset, inverse_distance);
    incident.attenuation = range_window(source, distance2) * square(inverse_distance);
    if (source.type == LIGHT_SPOT)
        incident.attenuation *= square(
            saturate(source.cone_offset - source.cone_scale * dot(source.direction, incident.l)));
    return incident;
}

#endif
