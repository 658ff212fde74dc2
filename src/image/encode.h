// Writing an image file from the top down, a band of rows at a time. Messages name the path.
#ifndef IMAGE_ENCODE_H
#define IMAGE_ENCODE_H

#include <stdatomic.h>

#include "base/stream/input.h"
#include "base/stream/output.h"
#include "image/view.h"

// Every band but the last has a multiple of this many rows.
#define BAND_ALIGNMENT 16

// An image on its way into a file. The caller sets the first group, and zeroes the rest.
typedef struct encoding {
    burnish_context *context;
    const output *file;
    int width, height;
    bool is_cube; // Tags an EXR file as one of OpenEXR's own cube maps.
    size_t end;   // Where the next byte goes.

    int rows_done;
    atomic_uint_fast64_t sums[2]; // Of a PNG's Adler-32, so far.
} encoding;

typedef struct image_type {
    const char *extension;
    burnish_pixel_format format;
    bool keeps_alpha;
    // A type has one of these two. The pixels are valid and their row_bytes is not 0.
    burnish_status (*write_band)(encoding *to, const burnish_image *band, burnish_error *error);
    burnish_status (*encode_whole)(burnish_context *context, const burnish_image *image, bytes *out,
                                   burnish_error *error);
} image_type;

burnish_status image_type_for(const char *path, const image_type **out, burnish_error *error);

// For a type with no write_band(), `band` is the whole image.
burnish_status encoding_add(encoding *to, const image_type *type, const burnish_image *band,
                            burnish_error *error);

// The rest is for write_band().

burnish_status encoding_append(encoding *to, const void *data, size_t size, burnish_error *error);

// A strip is a few rows that are coded without regard to the others.
typedef struct strip_coder {
    int rows;
    size_t scratch_bytes;
    // `top` is the strip's first row in the whole image. The result lies in `scratch`.
    bytes (*code)(encoding *to, const burnish_image *strip, int top, uint8_t *scratch);
} strip_coder;

// Codes the band's strips on all threads, and appends them in order as they become ready.
// `offsets` is NULL, or gets the place of each in the file.
burnish_status encoding_append_strips(encoding *to, const burnish_image *band,
                                      const strip_coder *coder, uint64_t *offsets,
                                      burnish_error *error);

#endif
