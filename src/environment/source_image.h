// Pictures: the pixels of an environment as they were saved, before they are wrapped around the
// sphere. A picture is a burnish_environment whose pixels are not yet repaired, and whose layout is
// what the file says, if anything. The caller destroys *out, even after a failure.
#ifndef ENVIRONMENT_SOURCE_IMAGE_H
#define ENVIRONMENT_SOURCE_IMAGE_H

#include "environment/environment.h"

// The pixels of a Radiance or OpenEXR file stay in it until picture_hold(). Messages name the path.
burnish_status picture_open(burnish_context *context, const char *path, burnish_environment **out,
                            burnish_error *error);
burnish_status picture_hold(burnish_context *context, burnish_environment *picture,
                            burnish_error *error);

burnish_status picture_from_image(burnish_context *context, const burnish_image *image,
                                  burnish_environment **out, burnish_error *error);

#endif
