// Local probes: environments that stand on a box or a sphere and not at infinity (Lagarde and
// Zanuttini 2012).
#ifndef SHADING_IBL_PROBES_H
#define SHADING_IBL_PROBES_H

#include "shading/ibl/split_sum.h"

STRUCT(probe)
{
    bool is_box;
    vec3 center;    // Of the volume.
    vec3 half_size; // A sphere has its radius in all three.
    vec3 origin;    // Where the environment was captured.
    real inverse_fade;
    float size; // In cubic meters.
};

// 1 inside the volume, falling to 0 at the fade distance outside it: the walls themselves are lit.
SHADING real probe_weight(probe volume, vec3 position)
{
    vec3 p = sub(position, volume.center);
    vec3 excess = sub(vec3(abs(p.x), abs(p.y), abs(p.z)), volume.half_size);
    real outside = volume.is_box
                       ? norm(vec3(max(excess.x, 0.0f), max(excess.y, 0.0f), max(excess.z, 0.0f)))
                       : norm(p) - volume.half_size.x;
    real t = saturate(1.0f - outside * volume.inverse_fade);
    return t * t * (3.0f - 2.0f * t);
}

SHADING real slab_exit(real position, real direction, real half_size)
{
    return (half_size - select(direction < 0.0f, -position, position)) / max(abs(direction), 1e-9f);
}

// From the probe's origin to where a ray leaves the volume.
SHADING vec3 parallax_corrected(probe volume, vec3 position, vec3 direction)
{
    vec3 p = sub(position, volume.center);
    real exit_distance;
    if (volume.is_box) {
        exit_distance = min_component(vec3(slab_exit(p.x, direction.x, volume.half_size.x),
                                           slab_exit(p.y, direction.y, volume.half_size.y),
                                           slab_exit(p.z, direction.z, volume.half_size.z)));
    } else {
        real ahead = -dot(p, direction);
        exit_distance =
            ahead + sqrt(max(square(ahead) - dot(p, p) + square(volume.half_size.x), 0.0f));
    }
    return add_scaled(sub(position, volume.origin), direction, max(exit_distance, 0.0f));
}

// A rough lobe meets the walls all around, so the correction fades with roughness.
SHADING vec3 probe_direction(probe volume, vec3 position, vec3 dominant, real roughness)
{
    vec3 direction = normalized(dominant);
    return mix3(normalized(parallax_corrected(volume, position, direction)), direction,
                square(roughness));
}

SHADING reflected_light probe_light(surface s, environment sky, probe volume)
{
    lobe_directions to = dominant_directions(s);
    to.base = probe_direction(volume, s.position, to.base, s.base.roughness);
    if (has(s.features, FEATURE_COAT))
        to.coat = probe_direction(volume, s.position, to.coat, s.coat.roughness);
    return split_sum(s, sky, to, false);
}

// The light of all probes together.
STRUCT(probe_sum)
{
    reflected_light light;
    real remaining; // The weight that is left for the environment.
};

SHADING probe_sum empty_probe_sum(real remaining)
{
    probe_sum sum;
    sum.light = reflected_light_of(BLACK, BLACK);
    sum.remaining = remaining;
    return sum;
}

#define NO_PROBES empty_probe_sum(REAL(1.0f))

#endif
