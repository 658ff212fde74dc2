// Sanitizing an environment: replacing its negative, NaN and infinite pixels.
#ifndef ENVIRONMENT_ANALYSIS_SANITIZE_H
#define ENVIRONMENT_ANALYSIS_SANITIZE_H

#include <stdatomic.h>

#include "image/float_reader.h"

// The number of pixels that have at least one such channel.
typedef struct invalid_counts {
    atomic_size_t negative, not_a_number, infinite;
} invalid_counts;

// A negative value becomes 0. NaN and infinity become the brighter of the nearest valid values in
// their row, which suits both a stray pixel and the core of a sun that overflowed.
void sanitize_rows(burnish_context *context, const float_rows *rows, int width,
                   invalid_counts *counts);

// Warns of the counts, unless all are 0.
void sanitize_report(burnish_context *context, const char *name, const invalid_counts *counts);

// Whether every value lies in 0 to MAX_RADIANCE.
DECLARE_KERNEL(bool, values_are_valid, (const float *values, size_t count));

#endif
