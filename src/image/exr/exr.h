// OpenEXR files ("OpenEXR File Layout"). The OpenEXR library parses the headers and decodes the
// wavelet and lossy compressions. RLE and ZIP are decoded here, because the library takes three
// times as long over them. Given some short blocks, it fills pixels from uninitialized memory, so
// every block that it reads is checked first.
#ifndef IMAGE_EXR_EXR_H
#define IMAGE_EXR_EXR_H

#include "image/float_reader.h"

#define EXR_MAX_CHANNELS 4096

// These two are numbered as in the file.
typedef enum exr_compression {
    EXR_NONE,
    EXR_RLE,
    EXR_ZIPS,
    EXR_ZIP,
    EXR_DWAA = 8,
    EXR_DWAB,
} exr_compression;

typedef enum exr_pixel_type {
    EXR_UINT,
    EXR_HALF,
    EXR_FLOAT,
} exr_pixel_type;

typedef struct exr_channel {
    exr_pixel_type type;
    int x_sampling, y_sampling; // Between its samples, in pixels. 1 in a channel that is read.
    int plane;                  // Of float_rows, or -1 if it is not read.
    bool has_layer;             // Its name has a dot.
    char suffix[8];             // The start of what follows the last dot.
} exr_channel;

// The one part of a file that is read; a multi-part file has others.
typedef struct exr_part {
    int index;
    bool is_multipart, is_tiled;
    bool is_gray, has_alpha;
    bool has_chroma; // Luminance, with color at half the resolution.
    int compression; // An exr_compression, or one of the library's.
    int top;         // The number of the first row.
    int block_width, block_height;
    size_t table; // The file offset of its table of block offsets.
    int channel_count;
    exr_channel channels[EXR_MAX_CHANNELS];
} exr_part;

// A tile, or some whole rows. Each of its rows holds one channel after another.
typedef struct exr_block {
    int column, row; // Among the blocks.
    int left, top, width, height;
} exr_block;

size_t exr_row_bytes(const exr_channel *channel, const exr_block *block);
int exr_channel_rows(const exr_channel *channel, const exr_block *block);

// A block starts with these integers: its part if there are several, its coordinates, and its size.
#define EXR_MAX_BLOCK_FIELDS 6
int exr_block_fields(const exr_part *part);

// Refuses a block that is short in a way that the library misses. The library has already verified
// its `fields`.
burnish_status exr_check_block(const float_reader *reader, const int32_t *fields, bytes stored,
                               burnish_error *error);

// The same for a DWAA or DWAB block.
burnish_status exr_check_dwa(const exr_part *part, const exr_block *block, bytes stored,
                             burnish_error *error);

// From here to the kernels, all are in library.cpp. The first chooses the part to read, and sets
// the reader's size and layout.
burnish_status exr_open_part(float_reader *reader, exr_part *out, burnish_error *error);

// One worker's own handle to the file. It starts as NULL, and the first read opens it.
typedef struct exr_decoder exr_decoder;
burnish_status exr_decoder_read(exr_decoder **decoder, const float_reader *reader,
                                const float_rows *rows, burnish_error *error);
void exr_decoder_close(exr_decoder *decoder);

read_function exr_read_chroma;

burnish_status exr_decode_huffman(bytes stored, uint16_t *out, size_t count, burnish_error *error);

// Deinterleaves a row of pixels into its channels, in alphabetical order as the file stores them.
DECLARE_KERNEL(void, exr_split_channels, (const float *rgba, int width, float *abgr));

// ZIP's predictor: the even bytes and then the odd ones, each as a delta from the one before.
DECLARE_KERNEL(void, exr_predict, (const uint8_t *raw, size_t size, uint8_t *out));

// Undoes exr_predict(), and overwrites `deltas`. `size` is even.
DECLARE_KERNEL(void, exr_unpredict, (uint8_t * deltas, size_t size, uint8_t *out));

#endif
