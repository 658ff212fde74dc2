// Exif's orientation tag, which says how a photograph is to be rotated and mirrored for viewing.
#ifndef IMAGE_ORIENTATION_H
#define IMAGE_ORIENTATION_H

#include "base/stream/input.h"

// From the stored pixels to the upright ones: mirror, and then swap x with y.
typedef struct orientation {
    bool mirrors_x, mirrors_y, transposes;
} orientation;

// Whether a block starts with "Exif", as it does in JPEG and from some writers of other formats.
bool has_exif_prefix(bytes block);

// Of a JPEG, PNG or WebP file. With no valid tag, it is the identity.
orientation orientation_of(bytes file);

// `width` and `height` are the stored ones.
void orientation_apply(orientation transform, const uint8_t *from, int width, int height,
                       size_t pixel_bytes, uint8_t *to);

#endif
