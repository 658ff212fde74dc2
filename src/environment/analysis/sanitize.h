// Repairing the pixels that no light can have.
#ifndef ENVIRONMENT_ANALYSIS_SANITIZE_H
#define ENVIRONMENT_ANALYSIS_SANITIZE_H

#include <stdatomic.h>

#include "image/float_reader.h"

// Pixels with at least one such channel.
typedef struct repairs {
    atomic_size_t negative, not_a_number, infinite;
} repairs;

// A negative value becomes 0. NaN and infinity become the brighter of the nearest sound values in
// their row, which suits both a stray pixel and the core of a sun that overflowed.
void repair_rows(burnish_context *context, const float_rows *rows, int width, repairs *counts);

// Says nothing if there were none.
void repair_report(burnish_context *context, const char *name, const repairs *counts);

// Whether every value lies in 0 to MAX_RADIANCE.
DECLARE_KERNEL(bool, values_are_sound, (const float *values, size_t count));

#endif
