// The size of an image file, for counting it against a limit before it is decoded.
#ifndef IMAGE_MEASURE_H
#define IMAGE_MEASURE_H

#include "burnish/context.h"

// For the formats of burnish_image_load(). Messages name the path.
burnish_status image_measure(burnish_context *context, const char *path, int *width, int *height,
                             burnish_error *error);

#endif
