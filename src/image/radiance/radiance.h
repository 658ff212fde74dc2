// Radiance files (Ward, "Real Pixels", 1991; "The RADIANCE File Formats").
#ifndef IMAGE_RADIANCE_RADIANCE_H
#define IMAGE_RADIANCE_RADIANCE_H

#include "image/encode.h"
#include "image/float_reader.h"

// The lengths of scanline that the newer run-length encoding allows.
#define RADIANCE_MIN_RLE_LENGTH 8
#define RADIANCE_MAX_RLE_LENGTH 0x7fff
#define RADIANCE_MAX_RUN 128

typedef struct radiance_header {
    size_t size;                                          // In bytes.
    bool is_xyz;                                          // XYZE rather than RGBE.
    bool is_column_major, is_bottom_up, is_right_to_left; // The order of the pixels.
} radiance_header;

// Also sets the reader's size.
burnish_status radiance_read_header(float_reader *reader, radiance_header *out,
                                    burnish_error *error);

// The state of a reader.
typedef struct radiance_file {
    radiance_header header;
    int line_count, line_length;
    size_t line_starts[]; // And the end of the last.
} radiance_file;

// Checks every scanline, and fills `line_starts`.
burnish_status radiance_find_lines(burnish_context *context, const float_reader *reader,
                                   burnish_error *error);

// No scanline of `length` pixels takes more bytes than this.
static inline size_t radiance_scanline_bound(int length)
{
    return 4 + 8 * (size_t)length;
}

// Room for a scanline as four planes of `length` bytes.
static inline size_t radiance_planes_size(int length)
{
    return 4 * (size_t)length + RADIANCE_MAX_RUN;
}

// Run-length decodes one scanline into `planes`, or only checks it if that is NULL.
// Returns the start of the next, or NULL if this one is damaged or passes `end`. May read
// RADIANCE_MAX_RUN bytes past `end`.
DECLARE_KERNEL(const uint8_t *, radiance_unpack,
               (const uint8_t *at, const uint8_t *end, int length, uint8_t *planes));

DECLARE_KERNEL(void, radiance_to_floats,
               (const uint8_t *planes, int length, bool is_xyz, float *const rgb[3]));

// Negative and NaN values become 0.
DECLARE_KERNEL(void, radiance_from_floats, (const float *rgba, int length, uint8_t *planes));

// Run-length encodes one plane of a scanline, and returns the end of the output. May read and write
// RADIANCE_MAX_RUN bytes past the end of each.
DECLARE_KERNEL(uint8_t *, radiance_pack, (const uint8_t *plane, int length, uint8_t *out));

#endif
