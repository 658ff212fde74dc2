// The ground is a shadow catcher: an infinite, invisible, diffuse plane, of which only the shadow
// shows.
//
// What it loses to the sky's broad lights is smooth and the same in every view, so that is worked
// out once, on a grid. Sharp and analytic lights are looked up for each pixel.
#ifndef SHADING_SHADOWS_GROUND_H
#define SHADING_SHADOWS_GROUND_H

#include "shading/shadows/shadows.h"

// The grid's cells are about even within this distance of the middle, and grow without end beyond.
#define GROUND_REACH 1.5f

SHADING real ground_coordinate(real x)
{
    return 0.5f + 0.5f * x / sqrt(GROUND_REACH * GROUND_REACH + square(x));
}

SHADING real ground_position(real u)
{
    return GROUND_REACH * (u - 0.5f) / sqrt(u * (1.0f - u));
}

SHADING receiver ground_receiver(shadow_set set, real x, real z)
{
    receiver r;
    r.position = vec3(x, shadow_scene_of(set).ground_height, z);
    r.geometric_normal = vec3(0.0f, 1.0f, 0.0f);
    r.terminator_offset = REAL(0.0f);
    return r;
}

// Irradiance, in gray.
STRUCT(ground_light)
{
    real occluded, total;
};

// The sky's lights [first, end), as fractions of its flux.
SHADING ground_light ground_under_sky(shadow_set set, int first, int end, receiver r,
                                      mask is_wanted)
{
    ground_light sum;
    sum.occluded = sum.total = REAL(0.0f);
    for (int index = first; index < end; index++) {
        shadow_light light = shadow_light_at(set, index);
        real irradiance = average(light.color) * max(light.position.y, 0.0f);
        sum.occluded +=
            irradiance * light_shadow(set, light, r, both(is_wanted, irradiance > 0.0f)).occlusion;
        sum.total += irradiance;
    }
    return sum;
}

// Where a ray meets the ground from above.
STRUCT(ground_hit)
{
    mask exists;
    vec3 position; // Relative to the eye, as the ray is.
    receiver r;
    ground_light light; // From the sky, until add_ground_light() adds to it.
};

SHADING ground_hit hit_ground(shadow_set set, vec3 origin, vec3 direction)
{
    const float horizon = 1e4f;
    shadow_scene scene = shadow_scene_of(set);
    vec3 from = add_scaled(scene.eye, origin, scene.scale);
    real travel = (from.y - scene.ground_height) / max(-direction.y, 1e-9f);
    vec3 p = add_scaled(from, direction, travel);
    ground_hit g;
    g.exists = both(both(direction.y < 0.0f, 0.0f < travel), max(abs(p.x), abs(p.z)) < horizon);
    g.r = ground_receiver(set, select(g.exists, p.x, 0.0f), select(g.exists, p.z, 0.0f));
    g.position = scale(sub(g.r.position, scene.eye), 1.0f / scene.scale);
    g.light = ground_under_sky(set, 0, scene.sharp_count, g.r, g.exists);
    real occluded = ground_occlusion(set, scene.ground_side,
                                     scene.ground_side * ground_coordinate(g.r.position.x),
                                     scene.ground_side * ground_coordinate(g.r.position.z));
    g.light.occluded = scene.sky_flux * (g.light.occluded + occluded);
    g.light.total = scene.sky_flux * (g.light.total + scene.ground_irradiance);
    return g;
}

// An area light counts as the point light of `intensity` that it is from far away.
SHADING ground_hit add_ground_light(shadow_set set, ground_hit g, emitter source, vec3 intensity,
                                    int first, int end)
{
    incident_light incident = incident_light_from(source, g.position);
    real irradiance = average(intensity) * incident.attenuation * max(incident.l.y, 0.0f);
    if (source.type == LIGHT_RECTANGLE)
        irradiance *= saturate(-dot(source.direction, incident.l));
    real visible = light_visibility(set, first, end, g.r, 0, both(g.exists, irradiance > 0.0f));
    g.light.occluded += irradiance * (1.0f - visible);
    g.light.total += irradiance;
    return g;
}

// The opacity of the shadow over the background.
SHADING real ground_opacity(ground_hit g)
{
    return select(g.exists, saturate(g.light.occluded / max(g.light.total, TINY)), 0.0f);
}

#endif
