// Pixels in memory: their limits, and checking those that a caller hands in.
#ifndef IMAGE_VIEW_H
#define IMAGE_VIEW_H

#include "base/error.h"
#include "burnish/image.h"

#define IMAGE_MAX_SIDE 32768
#define IMAGE_MAX_PIXELS (1 << 28)

burnish_status image_check_size(int width, int height, burnish_error *error);

// Copies a view that is valid, with its row_bytes filled in.
burnish_status image_check_view(const burnish_image *image, burnish_image *out,
                                burnish_error *error);

static inline void *image_row(const burnish_image *image, int y)
{
    return (uint8_t *)image->pixels + (size_t)y * image->row_bytes;
}

#endif
