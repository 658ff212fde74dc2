// Writing OpenEXR files ("OpenEXR File Layout").
#ifndef IMAGE_EXR_WRITE_H
#define IMAGE_EXR_WRITE_H

#include "image/encode.h"

// A row of pixels as a row of each channel, in the order of their names.
DECLARE_KERNEL(void, exr_split_channels, (const float *rgba, int width, float *abgr));

// The even bytes and then the odd ones, each as its change from the one before.
DECLARE_KERNEL(void, exr_predict, (const uint8_t *plain, size_t size, uint8_t *out));

// RGBA32F in; 32-bit floats with ZIP compression out.
burnish_status exr_write_band(encoding *to, const burnish_image *band, burnish_error *error);

#endif
