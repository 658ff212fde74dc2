// Pixels in memory, and image files.
#ifndef BURNISH_IMAGE_H
#define BURNISH_IMAGE_H

#include "burnish/files.h"

typedef enum burnish_pixel_format {
    BURNISH_PIXELS_RGBA8,   // Bytes. As color: sRGB, with straight alpha.
    BURNISH_PIXELS_RGBA32F, // Floats. As color: linear Rec. 709, with premultiplied alpha.
} burnish_pixel_format;

// Pixels, top row first. They may be in the caller's own memory.
typedef struct burnish_image {
    int width, height;
    burnish_pixel_format format;
    void *pixels;
    size_t row_bytes; // From one row to the next. 0 means that the rows are packed.
} burnish_image;

// Allocates packed, uninitialized pixels, to be released with burnish_image_destroy(). Sides are up
// to 32768, with 2^28 pixels in all.
BURNISH_API burnish_status burnish_image_create(int width, int height, burnish_pixel_format format,
                                                burnish_image *out, burnish_error *error);
BURNISH_API void burnish_image_destroy(burnish_image *image);

// Reads an image, whose format is told from its content. EXR and Radiance files give floats and the
// others bytes. The caller releases *out with burnish_image_destroy().
BURNISH_API burnish_status burnish_image_load(burnish_context *context, const char *path,
                                              burnish_image *out, burnish_error *error);

// The same from files[0]; see burnish/files.h.
BURNISH_API burnish_status burnish_image_load_memory(burnish_context *context,
                                                     const burnish_file *files, size_t count,
                                                     burnish_image *out, burnish_error *error);

// The pixel format that a file of this name holds. The error lists the known extensions, or names
// the codec if this build leaves it out.
BURNISH_API burnish_status burnish_image_format_for_path(const char *path,
                                                         burnish_pixel_format *out,
                                                         burnish_error *error);

// False for JPEG, which is flattened on white, for Radiance, and for an unknown extension.
BURNISH_API bool burnish_image_path_keeps_alpha(const char *path);

// Writes the file format that the extension names; `image` must have its pixel format. Missing
// folders are made, and the file appears whole or not at all.
BURNISH_API burnish_status burnish_image_save(burnish_context *context, const burnish_image *image,
                                              const char *path, burnish_error *error);

// The same to one file in memory, whose `name` may be as short as ".png". The caller releases *out
// with burnish_files_destroy().
BURNISH_API burnish_status burnish_image_save_memory(burnish_context *context,
                                                     const burnish_image *image, const char *name,
                                                     burnish_files *out, burnish_error *error);

#endif
