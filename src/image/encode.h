// Writing an image file from the top down, a band of rows at a time. Messages name the path.
#ifndef IMAGE_ENCODE_H
#define IMAGE_ENCODE_H

#include <stdatomic.h>

#include "base/stream/output.h"
#include "image/codec.h"

// Every band but the last has a multiple of this many rows.
#define BAND_ALIGNMENT 16

// The state of one image being written. The caller sets the first group, and zeroes the rest.
struct image_writer {
    burnish_context *context;
    const output *file;
    int width, height;
    bool is_cube; // Tags an EXR file as one of OpenEXR's own cube maps.
    size_t end;   // Where the next byte goes.

    int rows_done;
    atomic_uint_fast64_t adler_sums[2]; // PNG's checksum so far.
};

// Writes the next band. For a format with no write_band(), `band` is the whole image.
burnish_status image_writer_add(image_writer *writer, const image_codec *codec,
                                const burnish_image *band, burnish_error *error);

// The rest is for the formats' write functions.

burnish_status image_writer_append(image_writer *writer, const void *data, size_t size,
                                   burnish_error *error);

// A strip is a few rows that are encoded independently of the others.
typedef struct strip_encoder {
    int rows;
    size_t scratch_bytes;
    // `top` is the strip's first row in the whole image. The result lies in `scratch`.
    bytes (*encode)(image_writer *writer, const burnish_image *strip, int top, uint8_t *scratch);
} strip_encoder;

// Encodes the band's strips on all threads, and appends them in order as they become ready.
// `offsets` is NULL, or gets each strip's offset in the file.
burnish_status image_writer_append_strips(image_writer *writer, const burnish_image *band,
                                          const strip_encoder *encoder, uint64_t *offsets,
                                          burnish_error *error);

#endif
