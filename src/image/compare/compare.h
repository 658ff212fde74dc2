// The kernel behind burnish/compare.h.
#ifndef IMAGE_COMPARE_COMPARE_H
#define IMAGE_COMPARE_COMPARE_H

#include "base/kernel.h"
#include "burnish/compare.h"

typedef struct row_errors {
    float sum, sum_of_squares, reference_sum;
    float max; // Infinite for an invalid pixel.
    int max_x;
    int differing, invalid;
} row_errors;

typedef struct compare_inputs {
    burnish_image image, reference; // Of one size, with row_bytes filled in.
    bool is_linear;
    uint32_t *heat_map; // Packed. May be NULL.
    float heat_scale;
    row_errors *rows; // Where the results go.
} compare_inputs;

DECLARE_KERNEL(row_errors, compare_row, (const compare_inputs *inputs, int y));

#endif
