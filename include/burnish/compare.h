// How two images of one size differ.
//
// Two float images are compared in linear light. Otherwise the values are sRGB, from 0 to 1, and a
// float image is clamped and encoded to match. A channel's error is the larger of its differences
// over black and over white, so alpha counts and the color of a transparent pixel does not.
#ifndef BURNISH_COMPARE_H
#define BURNISH_COMPARE_H

#include "burnish/image.h"

// If `invalid_pixels` is not 0, the four errors are infinite, so that no threshold passes.
typedef struct burnish_comparison {
    bool is_linear;
    double rms, mean, max; // Of the errors of red, green and blue.
    double relative;       // The mean error over the reference's mean value.
    int max_x, max_y;      // The first pixel with the largest error.
    size_t differing_pixels;
    size_t invalid_pixels; // Those that hold a NaN or an infinity in either image.
    double psnr;           // In decibels: -20 log10(rms).
    BURNISH_RESERVED(15);
} burnish_comparison;

BURNISH_API burnish_status burnish_image_compare(burnish_context *context,
                                                 const burnish_image *image,
                                                 const burnish_image *reference,
                                                 burnish_comparison *out, burnish_error *error);

// Draws each pixel's largest error in RGBA8: black for none, red for a ninth of `scale`, yellow for
// four ninths and white for all of it. Invalid pixels are cyan. A `scale` of 0 selects the largest
// error, or 1 if there is none or a pixel is invalid. The caller releases *out with
// burnish_image_destroy().
BURNISH_API burnish_status burnish_image_heat_map(burnish_context *context,
                                                  const burnish_image *image,
                                                  const burnish_image *reference, float scale,
                                                  burnish_image *out, burnish_error *error);

#endif
