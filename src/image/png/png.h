// PNG (W3C, Portable Network Graphics, third edition).
#ifndef IMAGE_PNG_PNG_H
#define IMAGE_PNG_PNG_H

#include "image/decode.h"
#include "image/encode.h"

#define PNG_SIGNATURE_BYTES 8
#define PNG_CHUNK_OVERHEAD 12 // Length, type and checksum.
#define PNG_HEADER_BYTES 13

enum {
    PNG_FILTER_NONE,
    PNG_FILTER_SUB,
    PNG_FILTER_UP,
    PNG_FILTER_AVERAGE,
    PNG_FILTER_PAETH
};
enum {
    PNG_GRAY,
    PNG_RGB = 2,
    PNG_PALETTE,
    PNG_GRAY_ALPHA,
    PNG_RGBA = 6
};

// The contents of a file's chunks.
typedef struct png_file {
    int width, height;
    int color_type, depth, channels;
    bool is_interlaced;
    uint32_t palette[256]; // RGBA8. Gray of up to 8 bits is given one too.
    bool has_key;
    uint16_t key[3];  // The color key: the one color that tRNS makes transparent.
    bytes compressed; // The IDAT chunks as one stream.
    uint8_t *joined;  // Holds it if there were several. Release with free().
} png_file;

burnish_status png_parse_header(bytes file, png_file *out, burnish_error *error);
burnish_status png_parse(bytes file, png_file *out, burnish_error *error);

// Unfilters MAX_LANES rows at once, with up to four bytes of each pixel in a 32-bit word. `band`
// holds the row above them and then the rows, each with a zeroed margin on both sides.
#define PNG_BAND_MARGIN (4 * MAX_LANES)
DECLARE_KERNEL(void, png_unfilter_band,
               (uint32_t * band, int pitch, int width, const uint8_t filters[MAX_LANES]));

// Widens a row's pixels of `stride` bytes into words. The bytes beyond a pixel are arbitrary.
DECLARE_KERNEL(void, png_widen_pixels,
               (const uint8_t *row, int stride, int width, uint32_t *words));

// Words of an 8-bit RGB, RGBA or gray and alpha file, to RGBA8.
DECLARE_KERNEL(void, png_words_to_rgba,
               (const png_file *png, const uint32_t *words, int width, uint32_t *out));

// The Paeth residuals of a row of RGBA8 pixels. With no row above, they are also the Sub filter's.
DECLARE_KERNEL(void, png_filter_row,
               (const uint8_t *row, const uint8_t *above, int width, uint8_t *out));

#endif
