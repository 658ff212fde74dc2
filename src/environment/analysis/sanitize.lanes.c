#include "environment/analysis/sanitize.h"

#include "base/lanes/memory.h"
#include "base/macros.h"
#include "environment/environment.h"

bool KERNEL(values_are_sound)(const float *values, size_t count)
{
    // Read as integers, floats keep their order, and negative ones and NaN are the largest.
    const uints limit = (uints)REAL(MAX_RADIANCE);
    mask unsound = {0};
    size_t at = 0;
    for (; at + LANES <= count; at += LANES)
        unsound |= (uints)lanes_load(values + at) > limit;
    float rest[LANES] = {0}; // What follows may be another job's to repair.
    memcpy(rest, values + at, (count - at) * sizeof(float));
    return !lanes_any(unsound | ((uints)lanes_load(rest) > limit));
}
