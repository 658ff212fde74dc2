// The quick test that lets valid rows skip sanitizing.
#include "environment/analysis/sanitize.h"

#include "base/lanes/memory.h"
#include "environment/environment.h"

bool KERNEL(values_are_valid)(const float *values, size_t count)
{
    // Read as integers, floats keep their order, and negative ones and NaN are the largest.
    const uints limit = (uints)REAL(MAX_RADIANCE);
    mask is_invalid = {0};
    size_t at = 0;
    for (; at + LANES <= count; at += LANES)
        is_invalid |= (uints)lanes_load(values + at) > limit;
    float rest[LANES] = {0}; // Copied, as another job may be writing what follows.
    memcpy(rest, values + at, (count - at) * sizeof(float));
    return !lanes_any(is_invalid | ((uints)lanes_load(rest) > limit));
}
