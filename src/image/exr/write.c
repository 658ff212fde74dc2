// Writing OpenEXR files: scanlines of 32-bit floats, in ZIP blocks that are compressed in parallel.
#include "image/exr/write.h"

#include <string.h>

#include "base/macros.h"
#include "image/compression/deflate.h"

#define BLOCK_ROWS 16
#define BLOCK_PREFIX 8 // The first row and the size.
#define HEADER_BYTES 512

_Static_assert(BAND_ALIGNMENT % BLOCK_ROWS == 0, "no block may span two bands");

static uint8_t *put_attribute(uint8_t *out, const char *name, const char *type, const void *value,
                              uint32_t size)
{
    out = mempcpy(out, name, strlen(name) + 1);
    out = mempcpy(out, type, strlen(type) + 1);
    return mempcpy(mempcpy(out, &size, sizeof size), value, size);
}

static uint8_t *put_header(uint8_t *out, const encoding *image)
{
    // A name, the type FLOAT, four bytes of flags, and a sampling of 1 by 1.
#define CHANNEL(name) name, 0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0
    static const uint8_t channels[] = {CHANNEL('A'), CHANNEL('B'), CHANNEL('G'), CHANNEL('R'), 0};
    const uint8_t zip = 3, top_down = 0, cube_map = 1;
    const int32_t window[] = {0, 0, image->width - 1, image->height - 1};
    const float one = 1, center[2] = {0};
    out = mempcpy(out, (uint32_t[]){20000630, 2}, 8);
    out = put_attribute(out, "channels", "chlist", channels, sizeof channels);
    out = put_attribute(out, "compression", "compression", &zip, 1);
    out = put_attribute(out, "dataWindow", "box2i", window, sizeof window);
    out = put_attribute(out, "displayWindow", "box2i", window, sizeof window);
    if (image->is_cube)
        out = put_attribute(out, "envmap", "envmap", &cube_map, 1);
    out = put_attribute(out, "lineOrder", "lineOrder", &top_down, 1);
    out = put_attribute(out, "pixelAspectRatio", "float", &one, sizeof one);
    out = put_attribute(out, "screenWindowCenter", "v2f", center, sizeof center);
    out = put_attribute(out, "screenWindowWidth", "float", &one, sizeof one);
    *out = 0;
    return out + 1;
}

static size_t plain_bytes(const encoding *to, int rows)
{
    return 4 * sizeof(float) * (size_t)to->width * (size_t)rows;
}

static void split_rows(const encoding *to, const burnish_image *rows, uint8_t *out)
{
    for (int y = 0; y < rows->height; y++) {
        const void *row = image_row(rows, y);
        void *channels = out + plain_bytes(to, y);
        PICK_KERNEL(to->context->isa, exr_split_channels)(row, to->width, channels);
    }
}

static bytes code_block(encoding *to, const burnish_image *rows, int top, uint8_t *scratch)
{
    const isa set = to->context->isa;
    const size_t size = plain_bytes(to, rows->height);
    uint8_t *mixed = scratch + DEFLATE_SCRATCH_BYTES, *block = mixed + size;
    uint8_t *body = block + BLOCK_PREFIX;
    split_rows(to, rows, body);
    PICK_KERNEL(set, exr_predict)(body, size, mixed);
    size_t stored = deflate_compress((bytes){mixed, size}, DEFLATE_ZLIB, scratch, body);
    if (stored >= size) { // A block that would not shrink is stored as it is.
        split_rows(to, rows, body);
        stored = size;
    }
    memcpy(block, (int32_t[]){top, (int32_t)stored}, BLOCK_PREFIX);
    return (bytes){block, BLOCK_PREFIX + stored};
}

burnish_status exr_write_band(encoding *to, const burnish_image *band, burnish_error *error)
{
    uint8_t header[HEADER_BYTES];
    uint64_t offsets[IMAGE_MAX_SIDE / BLOCK_ROWS]; // The table that follows the header.
    const size_t table = (size_t)(put_header(header, to) - header);
    if (!to->rows_done) {
        TRY(encoding_append(to, header, table, error));
        to->end += DIVIDE_UP(to->height, BLOCK_ROWS) * sizeof *offsets;
    }
    const size_t size = plain_bytes(to, BLOCK_ROWS);
    const strip_coder coder = {
        BLOCK_ROWS, DEFLATE_SCRATCH_BYTES + size + BLOCK_PREFIX + deflate_bound(size), code_block};
    TRY(encoding_append_strips(to, band, &coder, offsets, error));
    return output_write(to->file, table + to->rows_done / BLOCK_ROWS * sizeof *offsets, offsets,
                        DIVIDE_UP(band->height, BLOCK_ROWS) * sizeof *offsets, error);
}
