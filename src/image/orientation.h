// The Exif tag by which a camera says how its pixels are to be turned for viewing.
#ifndef IMAGE_ORIENTATION_H
#define IMAGE_ORIENTATION_H

#include "base/stream/input.h"

// From the stored pixels to the upright ones: mirror, and then swap x with y.
typedef struct orientation {
    bool mirrors_x, mirrors_y, transposes;
} orientation;

// JPEG marks its Exif block so, and some writers of other formats copy that.
bool has_exif_prefix(bytes block);

// Of a JPEG, PNG or WebP file. With no sound tag, it changes nothing.
orientation orientation_of(bytes file);

// `width` and `height` are the stored ones.
void orientation_apply(orientation turn, const uint8_t *from, int width, int height,
                       size_t pixel_bytes, uint8_t *to);

#endif
