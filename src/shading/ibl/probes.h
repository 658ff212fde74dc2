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
};

// 1 inside the volume, falling to 0 at the fade distance outside it: the walls themselves are lit.
SHADING real probe_weight(probe volume, vec3 position)
{
    vec3 p = sub(position, volume.center);
    vec3 beyond = sub(vec3(abs(p.x), abs(p.y), abs(p.z)), volume.half_size);
    real outside = volume.is_box
                       ? norm(vec3(max(beyond.x, 0.0f), max(beyond.y, 0.0f), max(beyond.z, 0.0f)))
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
    real reach;
    if (volume.is_box) {
        reach = smallest(vec3(slab_exit(p.x, direction.x, volume.half_size.x),
                              slab_exit(p.y, direction.y, volume.half_size.y),
                              slab_exit(p.z, direction.z, volume.half_size.z)));
    } else {
        real ahead = -dot(p, direction);
        reach = ahead + sqrt(max(square(ahead) - dot(p, p) + square(volume.half_size.x), 0.0f));
    }
    return add_scaled(sub(position, volume.origin), direction, max(reach, 0.0f));
}

// A rough lobe meets the walls all around, so the correction fades with roughness.
SHADING vec3 probe_aim(probe volume, vec3 position, vec3 aim, real roughness)
{
    vec3 direction = unit(aim);
    return mix3(unit(parallax_corrected(volume, position, direction)), direction,
                square(roughness));
}

SHADING shade probe_light(surface s, environment sky, probe volume)
{
    aims to = mirror_aims(s);
    to.base = probe_aim(volume, s.position, to.base, s.base.roughness);
    if (has(s.features, FEATURE_COAT))
        to.coat = probe_aim(volume, s.position, to.coat, s.coat.roughness);
    return split_sum(s, sky, to, false);
}

#endif
