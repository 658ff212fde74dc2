// Rows of an image in floats, a plane for each channel.
#ifndef IMAGE_FLOAT_ROWS_H
#define IMAGE_FLOAT_ROWS_H

#include "burnish/image.h"
#include "image/row_jobs.h"

// Consecutive rows, packed, with the slack of base/memory.h.
typedef struct float_rows {
    int first, count;
    float *planes[4]; // Red, green, blue and alpha, which may be NULL.
} float_rows;

// Allocates `count` uninitialized rows with no alpha. Release them with free(out->planes[0]).
bool rows_create(int width, int count, float_rows *out);

// pages_fault_in() for what rows_create() made.
void rows_fault_in(burnish_context *context, const float_rows *rows, int width);

// The part of `rows` from row `first` up to `end`, which must not be empty.
float_rows rows_within(const float_rows *rows, int width, int first, int end);

// Interleaves the rows into `out`, which has their size, on all threads. RGBA8 comes out as opaque
// sRGB. Returns how many pixels were clipped.
size_t rows_to_image(burnish_context *context, const float_rows *rows, const burnish_image *out);

// Each converts one row. A fourth plane of NULL is an alpha of 1.
DECLARE_KERNEL(void, row_to_floats, (float *const planes[4], int count, float *out));
DECLARE_KERNEL(size_t, row_to_bytes, (float *const planes[4], int count, uint8_t *out));

#endif
