// The sum over a frame's probes.
#ifndef SHADING_IBL_PROBE_SUM_H
#define SHADING_IBL_PROBE_SUM_H

#include "shading/ibl/probes.h"
#include "shading/vec4.h"

// The back end defines these, and the type `probe_list`. The smallest probe is the first.
SHADING int probe_count(probe_list probes);
SHADING probe probe_at(probe_list probes, int index);
SHADING environment probe_sky(probe_list probes, int index);

// Probes of one size share what the smaller ones have left.
SHADING probe_sum sum_probes(probe_list probes, surface s)
{
    probe_sum sum = NO_PROBES;
    int count = probe_count(probes);
    for (int first = 0, next = 0; first < count && any(sum.remaining > 0.0f); first = next) {
        real total = REAL(0.0f);
        for (; next < count && probe_at(probes, next).size <= probe_at(probes, first).size; next++)
            total += probe_weight(probe_at(probes, next), s.position);
        for (int i = first; i < next; i++) {
            probe each = probe_at(probes, i);
            real weight = probe_weight(each, s.position) * sum.remaining / max(total, 1.0f);
            if (any(weight > 0.0f))
                sum.light = add_weighted(sum.light, probe_light(s, probe_sky(probes, i), each),
                                         gray(weight));
        }
        sum.remaining *= saturate(1.0f - total);
    }
    return sum;
}

#endif
