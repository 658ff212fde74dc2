// Images in memory: the limits on their size, validating a caller's image, and addressing rows.
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/error.h"
#include "burnish/image.h"

#define IMAGE_MAX_SIDE 32768
#define IMAGE_MAX_PIXELS (1 << 28)

burnish_status image_check_size(int width, int height, burnish_error *error);

// Refuses a decompression bomb: a file that is far too small for its number of pixels.
burnish_status image_check_file_size(uint64_t pixels, size_t file_size, burnish_error *error);

// Out of memory, with the size of the image in the message.
#define FAIL_IMAGE_MEMORY(error, width, height) \
    FAIL(error, BURNISH_ERROR_MEMORY, "out of memory for %dx%d pixels", width, height)

// Validates a caller's image. *out shares its pixels, and has row_bytes filled in.
burnish_status image_validate(const burnish_image *image, burnish_image *out, burnish_error *error);

static inline void *image_row(const burnish_image *image, int y)
{
    return (uint8_t *)image->pixels + (size_t)y * image->row_bytes;
}

// `count` rows from `first` on, sharing the pixels of `image`.
static inline burnish_image image_rows(const burnish_image *image, int first, int count)
{
    return (burnish_image){image->width, count, image->format, image_row(image, first),
                           image->row_bytes};
}

// The sRGB transfer function (IEC 61966-2-1), from 0 to 1. image/srgb.h has the SIMD form.
float srgb_to_linear(double value);

#endif
