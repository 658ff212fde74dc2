// Source images: the pixels of an environment as they were saved, before their layout is applied.
// A source image is a burnish_environment whose pixels are not yet sanitized, and whose layout is
// what the file's tags say, if anything. The caller destroys *out, even after a failure.
#ifndef ENVIRONMENT_SOURCE_IMAGE_H
#define ENVIRONMENT_SOURCE_IMAGE_H

#include "environment/environment.h"

// The pixels of a Radiance or OpenEXR file stay in it until source_image_read(). Messages name the
// path.
burnish_status source_image_open(burnish_context *context, const char *path,
                                 burnish_environment **out, burnish_error *error);
burnish_status source_image_read(burnish_context *context, burnish_environment *source,
                                 burnish_error *error);

burnish_status source_image_create(burnish_context *context, const burnish_image *image,
                                   burnish_environment **out, burnish_error *error);

#endif
