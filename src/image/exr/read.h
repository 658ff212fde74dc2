// Reading OpenEXR files ("OpenEXR File Layout"). The library parses the headers and decodes the
// wavelet and lossy compressions. The others are a zlib stream or less, and are decoded here: the
// library is three times as slow with them. It also fills some short blocks from uninitialised
// memory, so each block that it reads is checked on its way there.
#ifndef IMAGE_EXR_READ_H
#define IMAGE_EXR_READ_H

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

typedef enum exr_sample {
    EXR_UINT,
    EXR_HALF,
    EXR_FLOAT,
} exr_sample;

typedef struct exr_channel {
    exr_sample type;
    int x_step, y_step; // Between its samples, in pixels. 1 in a channel that is read.
    int plane;          // Of float_rows, or -1 if it is not read.
    bool has_layer;     // A dot in its name.
    char suffix[8];     // The start of what follows the last dot.
} exr_channel;

// The part of a file that is read.
typedef struct exr_picture {
    int part;
    bool is_multipart, is_tiled;
    bool is_gray, has_alpha;
    bool has_chroma; // Luminance, with color at half the resolution.
    int compression; // An exr_compression, or one of the library's.
    int top;         // The number of the first row.
    int block_width, block_height;
    size_t table; // Where the offsets of its blocks start.
    int channel_count;
    exr_channel channels[EXR_MAX_CHANNELS];
} exr_picture;

// A tile, or some whole rows. Each of its rows holds one channel after another.
typedef struct exr_block {
    int column, row; // Among the blocks.
    int left, top, width, height;
} exr_block;

size_t exr_row_bytes(const exr_channel *channel, const exr_block *place);
int exr_channel_rows(const exr_channel *channel, const exr_block *place);

// A block starts with these integers: its part if there are several, its place, and its size.
#define EXR_MAX_BLOCK_FIELDS 6
int exr_block_fields(const exr_picture *picture);

// Refuses a block that the library would not notice to be short. Its `fields` are known to be
// sound.
burnish_status exr_check_block(const float_reader *reader, const int32_t *fields, bytes stored,
                               burnish_error *error);

// exr_dwa.c.
burnish_status exr_check_dwa(const exr_picture *picture, const exr_block *place, bytes stored,
                             burnish_error *error);

// exr_header.c: a first look, which refuses what the library would allocate for before checking,
// or would refuse without a name. Gives the end of the headers.
burnish_status exr_check_headers(float_reader *reader, size_t *end, burnish_error *error);

// exr_library.cpp. Choosing the picture also sets the reader's size and layout, and adds to
// out->table.
burnish_status exr_choose_picture(float_reader *reader, exr_picture *out, burnish_error *error);

// One worker's view of the file. It starts as NULL, and the first read opens it.
typedef struct exr_decoder exr_decoder;
burnish_status exr_decoder_read(exr_decoder **decoder, const float_reader *reader,
                                const float_rows *rows, burnish_error *error);
void exr_decoder_close(exr_decoder *decoder);

burnish_status exr_read_chroma(const float_reader *reader, const float_rows *rows,
                               burnish_error *error);

burnish_status exr_decode_huffman(bytes stored, uint16_t *out, size_t count, burnish_error *error);

// Undoes exr_predict(), and spoils `changes`. `size` is even.
DECLARE_KERNEL(void, exr_unpredict, (uint8_t * changes, size_t size, uint8_t *out));

#endif
