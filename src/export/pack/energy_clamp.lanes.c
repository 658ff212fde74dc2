// Scanning a plane for values above a limit.
#include "export/pack/energy_clamp.h"

#include "base/lanes/memory.h"

float KERNEL(plane_peak)(const float *values, size_t count)
{
    real peaks = REAL(0.0f);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        peaks = lanes_max(peaks, lanes_load(values + i));
    real rest = lanes_load(values + i);
    return lanes_reduce_max(
        lanes_select(lanes_index() < (int)(count - i), lanes_max(peaks, rest), peaks));
}

size_t KERNEL(plane_find_above)(const float *values, size_t start, size_t count, float limit)
{
    for (size_t i = start; i < count; i += LANES) {
        unsigned above = lanes_bitmask(lanes_load(values + i) > limit);
        if (above)
            return i + __builtin_ctz(above) < count ? i + __builtin_ctz(above) : count;
    }
    return count;
}
