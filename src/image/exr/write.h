// The kernels that prepare rows for writing as OpenEXR.
#ifndef IMAGE_EXR_WRITE_H
#define IMAGE_EXR_WRITE_H

#include "image/encode.h"

// Deinterleaves a row of pixels into its channels, in alphabetical order as the file stores them.
DECLARE_KERNEL(void, exr_split_channels, (const float *rgba, int width, float *abgr));

// ZIP's predictor: the even bytes and then the odd ones, each as a delta from the one before.
DECLARE_KERNEL(void, exr_predict, (const uint8_t *raw, size_t size, uint8_t *out));

#endif
