// Decoding 8- and 16-bit image files from memory. The format is told from the content. Color
// profiles, gamma and orientation tags are ignored, as glTF requires. Messages do not name the
// file.
#ifndef IMAGE_DECODE_H
#define IMAGE_DECODE_H

#include "image/codec.h"

struct image_info {
    int width, height; // Within the limits of image/image.h.
    bool is_16_bit;    // The file has 16 bits a channel.
    const image_codec *decoder;
};

// Reads the header alone, and allocates nothing.
burnish_status image_probe(bytes file, image_info *out, burnish_error *error);

// Fills width * height packed RGBA8 pixels, top row first, with straight alpha. `pixels` has the
// slack of base/memory.h. May be called from a job.
burnish_status image_decode(burnish_context *context, bytes file, const image_info *info,
                            uint32_t *pixels, burnish_error *error);

// The same at the file's own precision: a 16-bit file gives four uint16_t a pixel.
burnish_status image_decode_full_depth(burnish_context *context, bytes file, const image_info *info,
                                       void *pixels, burnish_error *error);

#endif
