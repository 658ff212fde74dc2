// The sum over a frame's probes.
#ifndef RENDER_SHARED_PROBE_SUM_H
#define RENDER_SHARED_PROBE_SUM_H

#include "render/shared/extras.h"
#include "shading/ibl/probes.h"

// The back end defines these, and the type `probe_list`. The smallest probe is the first.
SHADING int probe_count(probe_list probes);
SHADING probe probe_at(probe_list probes, int index);
SHADING float probe_volume(probe_list probes, int index);
SHADING environment probe_sky(probe_list probes, int index);

STRUCT(probed)
{
    shade light;
    real left; // For the environment.
};

// Probes of one size share what the smaller ones have left.
SHADING probed light_of_probes(probe_list probes, surface s)
{
    probed sum;
    sum.light = shade_of(BLACK, BLACK);
    sum.left = REAL(1.0f);
    int count = probe_count(probes);
    for (int first = 0, next = 0; first < count && any(sum.left > 0.0f); first = next) {
        real total = REAL(0.0f);
        for (; next < count && probe_volume(probes, next) <= probe_volume(probes, first); next++)
            total += probe_weight(probe_at(probes, next), s.position);
        for (int i = first; i < next; i++) {
            probe each = probe_at(probes, i);
            real weight = probe_weight(each, s.position) * sum.left / max(total, 1.0f);
            if (any(weight > 0.0f))
                sum.light =
                    add_lit(sum.light, probe_light(s, probe_sky(probes, i), each), gray(weight));
        }
        sum.left *= saturate(1.0f - total);
    }
    return sum;
}

#endif
