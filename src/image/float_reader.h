// Reading Radiance and OpenEXR files a few rows at a time. Messages name the path.
#ifndef IMAGE_FLOAT_READER_H
#define IMAGE_FLOAT_READER_H

#include "burnish/environment.h"
#include "image/codec.h"

struct float_reader {
    const image_codec *codec; // Its read() gives the rows.
    input file;
    int width, height;     // Each at most IMAGE_MAX_SIDE.
    burnish_layout layout; // What the file's tags say, if anything.
    int block_rows;        // Rows that are decoded together, whichever of them is wanted.
    void *state;           // The codec's own, in one allocation.
    char path[];
};

// For a file of another format, this succeeds and leaves *out NULL.
burnish_status float_reader_open(burnish_context *context, const char *path, float_reader **out,
                                 burnish_error *error);
void float_reader_close(float_reader *reader);

// Checks and sets the size. A codec's open() calls it before it allocates.
burnish_status float_reader_set_size(float_reader *reader, int64_t width, int64_t height,
                                     burnish_error *error);

// How many rows to read at a time: enough blocks for more than one thread. A file whose blocks are
// taller than MAX_BAND_ROWS is best read whole.
#define DEFAULT_BAND_ROWS 256
#define MAX_BAND_ROWS 512
int float_reader_band_rows(const float_reader *reader);

// The whole file as RGBA32F. The caller releases *out, even after a failure.
burnish_status float_reader_load(burnish_context *context, const float_reader *reader,
                                 burnish_image *out, burnish_error *error);

#endif
