// A first look at an OpenEXR file, before the library has one.
#ifndef IMAGE_EXR_HEADER_H
#define IMAGE_EXR_HEADER_H

#include "image/float_reader.h"

// Refuses what the library would allocate for before checking, or would refuse without a name.
burnish_status exr_check_headers(float_reader *reader, burnish_error *error);

#endif
