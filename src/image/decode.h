// Decoding 8- and 16-bit image files from memory. The type is told from the content. Color
// profiles, gamma and orientation tags are ignored, as glTF asks. Messages do not name the file.
#ifndef IMAGE_DECODE_H
#define IMAGE_DECODE_H

#include "base/stream/input.h"
#include "image/view.h"

typedef struct image_decoder image_decoder;

typedef struct image_info {
    int width, height; // Within the limits of image/view.h.
    bool is_deep;      // The file has 16 bits a channel.
    const image_decoder *decoder;
} image_info;

// The decoder whose signature starts `file`, or NULL. The first 16 bytes are enough.
const image_decoder *image_decoder_for(bytes file);

// Reads the header alone, and allocates nothing.
burnish_status image_probe(bytes file, image_info *out, burnish_error *error);

// Fills width * height packed RGBA8 pixels, top row first, with straight alpha. `pixels` has the
// slack of base/memory.h. May be called from a job.
burnish_status image_decode(burnish_context *context, bytes file, const image_info *info,
                            uint32_t *pixels, burnish_error *error);

// The same at full precision, as four uint16_t a pixel, for a file that `is_deep`.
burnish_status image_decode_deep(burnish_context *context, bytes file, const image_info *info,
                                 uint16_t *pixels, burnish_error *error);

// A format: one file defines it, and the table in decode.c lists it.
struct image_decoder {
    const char *name;
    bool (*recognizes)(bytes file);
    burnish_status (*probe)(bytes file, image_info *out, burnish_error *error); // Limits aside.
    burnish_status (*decode)(burnish_context *context, bytes file, const image_info *info,
                             uint32_t *pixels, burnish_error *error);
    bytes (*find_exif)(bytes file); // Gives no bytes if there is none. May be NULL.
};

#endif
