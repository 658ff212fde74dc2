// Pixels in memory: their limits, and checking those that a caller hands in.
#ifndef IMAGE_VIEW_H
#define IMAGE_VIEW_H

#include "base/error.h"
#include "burnish/image.h"

#define IMAGE_MAX_SIDE 32768
#define IMAGE_MAX_PIXELS (1 << 28)

burnish_status image_check_size(int width, int height, burnish_error *error);

// Refuses a file that is too small for so many pixels, before it costs time or memory.
burnish_status image_check_claim(uint64_t pixels, size_t file_size, burnish_error *error);

// Says what the memory was for.
#define FAIL_IMAGE_MEMORY(error, width, height) \
    FAIL(error, BURNISH_ERROR_MEMORY, "out of memory for %dx%d pixels", width, height)

// Copies a view that is valid, with its row_bytes filled in.
burnish_status image_check_view(const burnish_image *image, burnish_image *out,
                                burnish_error *error);

static inline void *image_row(const burnish_image *image, int y)
{
    return (uint8_t *)image->pixels + (size_t)y * image->row_bytes;
}

// A view of `count` rows from `first` on.
static inline burnish_image image_rows(const burnish_image *image, int first, int count)
{
    return (burnish_image){image->width, count, image->format, image_row(image, first),
                           image->row_bytes};
}

// IEC 61966-2-1, from 0 to 1. image/srgb.h has it over lanes.
float srgb_to_linear(double value);

#endif
