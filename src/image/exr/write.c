// Writing OpenEXR files: scanlines of 32-bit floats, in ZIP blocks that are compressed in parallel.
#include "image/exr/exr.h"

#include "base/platform/text.h"
#include "image/compression/compression.h"
#include "image/encode.h"

#define BLOCK_ROWS 16
#define BLOCK_PREFIX 8 // The first row and the size.
#define HEADER_BYTES 512

_Static_assert(BAND_ALIGNMENT % BLOCK_ROWS == 0, "no block may span two bands");

static uint8_t *put_attribute(uint8_t *out, const char *name, const char *type, const void *value,
                              uint32_t size)
{
    out = memory_put(out, name, strlen(name) + 1);
    out = memory_put(out, type, strlen(type) + 1);
    return memory_put(memory_put(out, &size, sizeof size), value, size);
}

static uint8_t *put_header(uint8_t *out, const image_writer *writer)
{
    // A name, the type FLOAT, four bytes of flags, and a sampling of 1 by 1.
#define CHANNEL(name) name, 0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0
    static const uint8_t channels[] = {CHANNEL('A'), CHANNEL('B'), CHANNEL('G'), CHANNEL('R'), 0};
    const uint8_t zip = 3, top_down = 0, cube_map = 1;
    const int32_t window[] = {0, 0, writer->width - 1, writer->height - 1};
    const float one = 1, center[2] = {0};
    out = memory_put(out, (uint32_t[]){20000630, 2}, 8);
    out = put_attribute(out, "channels", "chlist", channels, sizeof channels);
    out = put_attribute(out, "compression", "compression", &zip, 1);
    out = put_attribute(out, "dataWindow", "box2i", window, sizeof window);
    out = put_attribute(out, "displayWindow", "box2i", window, sizeof window);
    if (writer->is_cube)
        out = put_attribute(out, "envmap", "envmap", &cube_map, 1);
    out = put_attribute(out, "lineOrder", "lineOrder", &top_down, 1);
    out = put_attribute(out, "pixelAspectRatio", "float", &one, sizeof one);
    out = put_attribute(out, "screenWindowCenter", "v2f", center, sizeof center);
    out = put_attribute(out, "screenWindowWidth", "float", &one, sizeof one);
    *out = 0;
    return out + 1;
}

static size_t raw_bytes(const image_writer *writer, int rows)
{
    return 4 * sizeof(float) * (size_t)writer->width * (size_t)rows;
}

static void split_rows(const image_writer *writer, const burnish_image *rows, uint8_t *out)
{
    for (int y = 0; y < rows->height; y++) {
        const void *row = image_row(rows, y);
        void *channels = out + raw_bytes(writer, y);
        PICK_KERNEL(writer->context->isa, exr_split_channels)(row, writer->width, channels);
    }
}

static bytes encode_block(image_writer *writer, const burnish_image *rows, int top,
                          uint8_t *scratch)
{
    const isa set = writer->context->isa;
    const size_t size = raw_bytes(writer, rows->height);
    uint8_t *predicted = scratch + DEFLATE_SCRATCH_BYTES, *block = predicted + size;
    uint8_t *body = block + BLOCK_PREFIX;
    split_rows(writer, rows, body);
    PICK_KERNEL(set, exr_predict)(body, size, predicted);
    size_t stored = deflate_compress((bytes){predicted, size}, DEFLATE_ZLIB, scratch, body);
    if (stored >= size) { // A block that would not shrink is stored as it is.
        split_rows(writer, rows, body);
        stored = size;
    }
    memcpy(block, (int32_t[]){top, (int32_t)stored}, BLOCK_PREFIX);
    return (bytes){block, BLOCK_PREFIX + stored};
}

burnish_status exr_write_band(image_writer *writer, const burnish_image *band, burnish_error *error)
{
    uint8_t header[HEADER_BYTES];
    uint64_t offsets[IMAGE_MAX_SIDE / BLOCK_ROWS]; // The table that follows the header.
    const size_t table = (size_t)(put_header(header, writer) - header);
    if (!writer->rows_done) {
        TRY(image_writer_append(writer, header, table, error));
        writer->end += DIVIDE_UP(writer->height, BLOCK_ROWS) * sizeof *offsets;
    }
    const size_t size = raw_bytes(writer, BLOCK_ROWS);
    const strip_encoder encoder = {
        BLOCK_ROWS, DEFLATE_SCRATCH_BYTES + size + BLOCK_PREFIX + deflate_bound(size),
        encode_block};
    TRY(image_writer_append_strips(writer, band, &encoder, offsets, error));
    return output_write(writer->file, table + writer->rows_done / BLOCK_ROWS * sizeof *offsets,
                        offsets, DIVIDE_UP(band->height, BLOCK_ROWS) * sizeof *offsets, error);
}
