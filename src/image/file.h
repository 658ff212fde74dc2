// The size of an image file, for counting it against a limit before it is decoded.
#ifndef IMAGE_FILE_H
#define IMAGE_FILE_H

#include "burnish/context.h"

// For the formats of burnish_image_load(). Messages name the path.
burnish_status image_read_size(burnish_context *context, const char *path, int *width, int *height,
                               burnish_error *error);

#endif
