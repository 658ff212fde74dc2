// Creating images, and checking their sizes.
#include "image/image.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

burnish_status image_check_size(int width, int height, burnish_error *error)
{
    if (MIN(width, height) < 1 || MAX(width, height) > IMAGE_MAX_SIDE ||
        width * height > IMAGE_MAX_PIXELS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "is %dx%d, but an image has sides of 1 to %d and at most %d pixels", width,
                    height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
    return BURNISH_OK;
}

burnish_status image_check_file_size(uint64_t pixels, size_t file_size, burnish_error *error)
{
    const bool is_huge = pixels > IMAGE_MAX_PIXELS;
    const int max_pixels = is_huge ? IMAGE_MAX_PIXELS : IMAGE_MAX_PIXELS / 2;
    const size_t min_size = is_huge ? 16 << 20 : 128 << 10;
    if (pixels > (uint64_t)max_pixels && file_size < min_size)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has %zu bytes, but a file of over %d pixels must have %zu; it is truncated, "
                    "or so uniform that it should be saved smaller",
                    file_size, max_pixels, min_size);
    return BURNISH_OK;
}

static burnish_status check_layout(int width, int height, burnish_pixel_format format,
                                   size_t *packed, burnish_error *error)
{
    if (format != BURNISH_PIXELS_RGBA8 && format != BURNISH_PIXELS_RGBA32F)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown pixel format %d", (int)format);
    *packed = (size_t)width * (format == BURNISH_PIXELS_RGBA8 ? 4 : 4 * sizeof(float));
    return image_check_size(width, height, error);
}

burnish_status image_validate(const burnish_image *image, burnish_image *out, burnish_error *error)
{
    size_t packed;
    TRY(check_layout(image->width, image->height, image->format, &packed, error));
    *out = *image;
    out->row_bytes = image->row_bytes ? image->row_bytes : packed;
    if (!out->pixels || out->row_bytes < packed)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "needs pixels, in rows of at least %zu bytes",
                    packed);
    return BURNISH_OK;
}

burnish_status burnish_image_create(int width, int height, burnish_pixel_format format,
                                    burnish_image *out, burnish_error *error)
{
    CLEAR_OUT(out);
    size_t row_bytes;
    TRY(AT(error, check_layout(width, height, format, &row_bytes, error), "image"));
    void *pixels = memory_alloc((size_t)height, row_bytes);
    if (!pixels)
        return FAIL_IMAGE_MEMORY(error, width, height);
    *out = (burnish_image){width, height, format, pixels, row_bytes};
    return BURNISH_OK;
}

void burnish_image_destroy(burnish_image *image)
{
    if (!image)
        return;
    free(image->pixels);
    *image = (burnish_image){0};
}

float srgb_to_linear(double value)
{
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}
