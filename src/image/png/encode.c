// Writes a PNG. Each strip is filtered and compressed by itself, into an IDAT chunk of its own.
#include "base/byte_order.h"
#include "base/macros.h"
#include "image/compression/compression.h"
#include "image/png/png.h"

#define STRIP_BYTES ((size_t)192 << 10) // Large enough that restarting deflate costs little.
#define CHUNK_BODY 8                    // After the length and the type.
#define ADLER_MODULUS 65521
#define ZLIB_HEADER "\x78\x01"

// Writes the length, type and CRC around a body that is already in place. Returns the chunk's end.
static uint8_t *finish_chunk(uint8_t *chunk, const char *type, size_t size)
{
    store_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_be32(chunk + CHUNK_BODY + size, checksum_crc32(chunk + 4, size + 4));
    return chunk + PNG_CHUNK_OVERHEAD + size;
}

// Including the filter byte of each row.
static size_t filtered_bytes(const image_writer *writer, int rows)
{
    return (4 * (size_t)writer->width + 1) * (size_t)rows;
}

// A byte counts once in Adler-32's first sum, and in the second once for each byte from it to the
// end. So strips can add their shares in any order.
static void add_to_checksum(image_writer *writer, bytes rows, int rows_below)
{
    const uint32_t sums = checksum_adler_sums(rows), byte_sum = sums & 0xffff;
    writer->adler_sums[0] += byte_sum;
    writer->adler_sums[1] +=
        (sums >> 16) + byte_sum * (filtered_bytes(writer, rows_below) % ADLER_MODULUS);
}

static bytes encode_strip(image_writer *writer, const burnish_image *strip, int top,
                          uint8_t *scratch)
{
    const bytes rows = {scratch + DEFLATE_SCRATCH_BYTES, filtered_bytes(writer, strip->height)};
    for (int y = 0; y < strip->height; y++) {
        const uint8_t *row = image_row(strip, y);
        const uint8_t *above = top + y > writer->rows_done ? row - strip->row_bytes : NULL;
        uint8_t *out = rows.data + filtered_bytes(writer, y);
        *out = above ? PNG_FILTER_PAETH : PNG_FILTER_SUB;
        PICK_KERNEL(writer->context->isa, png_filter_row)(row, above, writer->width, out + 1);
    }
    const int rows_below = writer->height - top - strip->height;
    add_to_checksum(writer, rows, rows_below);
    uint8_t *chunk = rows.data + rows.size;
    size_t size = top ? 0 : sizeof ZLIB_HEADER - 1;
    memcpy(chunk + CHUNK_BODY, ZLIB_HEADER, size);
    size += deflate_compress(rows, rows_below ? DEFLATE_SEGMENT : DEFLATE_LAST_SEGMENT, scratch,
                             chunk + CHUNK_BODY + size);
    return (bytes){chunk, (size_t)(finish_chunk(chunk, "IDAT", size) - chunk)};
}

static burnish_status write_start(image_writer *writer, burnish_error *error)
{
    uint8_t start[PNG_SIGNATURE_BYTES + PNG_CHUNK_OVERHEAD + PNG_HEADER_BYTES] = PNG_SIGNATURE;
    uint8_t *chunk = start + PNG_SIGNATURE_BYTES, *field = chunk + CHUNK_BODY;
    store_be32(field, (uint32_t)writer->width);
    store_be32(field + 4, (uint32_t)writer->height);
    field[8] = 8;
    field[9] = PNG_RGBA;
    finish_chunk(chunk, "IHDR", PNG_HEADER_BYTES);
    return image_writer_append(writer, start, sizeof start, error);
}

static burnish_status write_end(image_writer *writer, burnish_error *error)
{
    // The first sum starts from 1, which the second counts at every byte.
    const uint32_t low = (writer->adler_sums[0] + 1) % ADLER_MODULUS;
    const uint32_t high =
        (writer->adler_sums[1] + filtered_bytes(writer, writer->height)) % ADLER_MODULUS;
    uint8_t end[2 * PNG_CHUNK_OVERHEAD + sizeof(uint32_t)];
    store_be32(end + CHUNK_BODY, high << 16 | low);
    finish_chunk(finish_chunk(end, "IDAT", sizeof(uint32_t)), "IEND", 0);
    return image_writer_append(writer, end, sizeof end, error);
}

burnish_status png_write_band(image_writer *writer, const burnish_image *band, burnish_error *error)
{
    const int rows = (int)DIVIDE_UP(STRIP_BYTES, filtered_bytes(writer, 1));
    const size_t size = filtered_bytes(writer, rows),
                 framing = PNG_CHUNK_OVERHEAD + sizeof ZLIB_HEADER;
    const strip_encoder encoder = {
        rows, DEFLATE_SCRATCH_BYTES + size + framing + deflate_bound(size), encode_strip};
    if (!writer->rows_done)
        TRY(write_start(writer, error));
    TRY(image_writer_append_strips(writer, band, &encoder, NULL, error));
    return writer->rows_done + band->height == writer->height ? write_end(writer, error)
                                                              : BURNISH_OK;
}
