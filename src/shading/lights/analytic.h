// The direct light of one punctual or area light, with its shadow.
#ifndef SHADING_LIGHTS_ANALYTIC_H
#define SHADING_LIGHTS_ANALYTIC_H

#include "shading/lighting.h"
#include "shading/lights/area.h"

// The back end defines this: what the shadow of its light number `light` leaves of `attenuation`.
SHADING real shadowed_attenuation(lit_point p, int light, real attenuation);

// `is_area` follows from source.type. It is apart so that a back end can make it a constant.
SHADING reflected_light add_analytic_light(reflected_light sum, lit_point p, emitter source,
                                           int light, bool is_area)
{
    vec3 position = surface_at(p).position, offset = sub(source.position, position);
    if (!is_area && !any(dot(offset, offset) * source.inverse_range2 < 1.0f))
        return sum;
    incident_light incident = incident_light_from(source, position);
    real attenuation = shadowed_attenuation(
        p, light, is_area ? area_attenuation(source, position) : incident.attenuation);
    if (!any(attenuation > 0.0f))
        return sum;
    return add_weighted(sum,
                        is_area ? evaluate_area_light(surface_at(p), source)
                                : evaluate_bsdf(surface_at(p), incident.l, true),
                        scale(source.color, attenuation));
}

#endif
