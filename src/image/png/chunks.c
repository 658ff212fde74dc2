// Reads the chunks of a PNG that decide its pixels, and skips the rest.

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/compression/compression.h"
#include "image/png/png.h"

#define OPAQUE 0xff000000u

// By color type. `depths` is the sum of the bit depths allowed, which are powers of two.
static const struct {
    int channels, depths;
} color_types[] = {
    [PNG_GRAY] = {1, 1 + 2 + 4 + 8 + 16},
    [PNG_RGB] = {3, 8 + 16},
    [PNG_PALETTE] = {1, 1 + 2 + 4 + 8},
    [PNG_GRAY_ALPHA] = {2, 8 + 16},
    [PNG_RGBA] = {4, 8 + 16},
};

typedef struct png_chunk {
    char type[5];
    bytes body;
} png_chunk;

static bool is_type(const png_chunk *chunk, const char *type)
{
    return strcmp(chunk->type, type) == 0;
}

static burnish_status next_chunk(bytes file, size_t *at, png_chunk *out, burnish_error *error)
{
    size_t left = file.size - *at;
    if (left < PNG_CHUNK_OVERHEAD || load_be32(file.data + *at) > left - PNG_CHUNK_OVERHEAD)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated in the chunk at byte %zu", *at);
    *out = (png_chunk){.body = {file.data + *at + 8, load_be32(file.data + *at)}};
    memcpy(out->type, file.data + *at + 4, 4);
    *at += PNG_CHUNK_OVERHEAD + out->body.size;
    return BURNISH_OK;
}

static burnish_status check_crc(const png_chunk *chunk, burnish_error *error)
{
    const bytes body = chunk->body;
    if (checksum_crc32(body.data - 4, body.size + 4) != load_be32(body.data + body.size))
        return FAIL(error, BURNISH_ERROR_FORMAT, "chunk %s is damaged: its checksum is wrong",
                    chunk->type);
    return BURNISH_OK;
}

burnish_status png_parse_header(bytes file, png_file *out, burnish_error *error)
{
    size_t at = PNG_SIGNATURE_BYTES;
    png_chunk header;
    TRY(next_chunk(file, &at, &header, error));
    if (!is_type(&header, "IHDR") || header.body.size != PNG_HEADER_BYTES)
        return FAIL(error, BURNISH_ERROR_FORMAT, "does not start with an IHDR chunk");
    TRY(check_crc(&header, error));
    const uint8_t *field = header.body.data;
    int depth = field[8], type = field[9];
    if (type >= (int)COUNT_OF(color_types) || (depth & (depth - 1)) ||
        !(depth & color_types[type].depths))
        return FAIL(error, BURNISH_ERROR_FORMAT, "there is no color type %d of %d bits", type,
                    depth);
    if (field[10] || field[11] || field[12] > 1)
        return FAIL(error, BURNISH_ERROR_FORMAT, "unknown compression, filter or interlace method");
    *out = (png_file){.width = (int)MIN(load_be32(field), INT32_MAX),
                      .height = (int)MIN(load_be32(field + 4), INT32_MAX),
                      .color_type = type,
                      .depth = depth,
                      .channels = color_types[type].channels,
                      .is_interlaced = field[12]};
    return BURNISH_OK;
}

static void read_palette(bytes body, png_file *png)
{
    for (size_t i = 0; i < MIN(body.size / 3, COUNT_OF(png->palette)); i++)
        png->palette[i] = load_le32(body.data + 3 * i) | OPAQUE;
}

static void read_transparency(bytes body, png_file *png)
{
    if (png->color_type == PNG_PALETTE) {
        for (size_t i = 0; i < MIN(body.size, COUNT_OF(png->palette)); i++)
            png->palette[i] = (png->palette[i] & ~OPAQUE) | (uint32_t)body.data[i] << 24;
    } else if (png->channels % 2 && body.size == 2 * (size_t)png->channels) {
        png->has_key = true;
        for (int channel = 0; channel < 3; channel++)
            png->key[channel] = load_be16(body.data + 2 * (channel % png->channels));
    }
}

static void make_gray_palette(png_file *png)
{
    uint32_t white = (1u << png->depth) - 1;
    for (uint32_t i = 0; i <= white; i++)
        png->palette[i] =
            i * 255 / white * 0x010101 | (png->has_key && i == png->key[0] ? 0 : OPAQUE);
}

// libdeflate takes its input in one buffer.
static burnish_status join_data_chunks(bytes file, png_file *png, burnish_error *error)
{
    png->compressed.data = png->joined = ALLOC(uint8_t, png->compressed.size);
    if (!png->joined)
        return FAIL_MEMORY(error);
    png_chunk chunk;
    for (size_t at = PNG_SIGNATURE_BYTES, done = 0;
         done < png->compressed.size && next_chunk(file, &at, &chunk, NULL) == BURNISH_OK;) {
        if (is_type(&chunk, "IDAT")) {
            memcpy(png->joined + done, chunk.body.data, chunk.body.size);
            done += chunk.body.size;
        }
    }
    return BURNISH_OK;
}

bytes png_find_exif(bytes file)
{
    png_chunk chunk;
    for (size_t at = PNG_SIGNATURE_BYTES; next_chunk(file, &at, &chunk, NULL) == BURNISH_OK;)
        if (is_type(&chunk, "eXIf"))
            return chunk.body;
    return (bytes){0};
}

burnish_status png_parse(bytes file, png_file *out, burnish_error *error)
{
    TRY(png_parse_header(file, out, error));
    for (size_t i = 0; i < COUNT_OF(out->palette); i++)
        out->palette[i] = OPAQUE; // As browsers show an index beyond the palette.
    bool has_palette = false;
    int data_chunks = 0;
    png_chunk chunk = {0};
    for (size_t at = PNG_SIGNATURE_BYTES; !is_type(&chunk, "IEND");) {
        TRY(next_chunk(file, &at, &chunk, error));
        if (is_type(&chunk, "IDAT")) { // The stream has a checksum of its own.
            out->compressed = (bytes){chunk.body.data, out->compressed.size + chunk.body.size};
            data_chunks++;
        } else if (is_type(&chunk, "PLTE")) {
            TRY(check_crc(&chunk, error));
            read_palette(chunk.body, out);
            has_palette = true;
        } else if (is_type(&chunk, "tRNS")) {
            TRY(check_crc(&chunk, error));
            read_transparency(chunk.body, out);
        }
    }
    if (!data_chunks || (out->color_type == PNG_PALETTE && !has_palette))
        return FAIL(error, BURNISH_ERROR_FORMAT, "has no %s chunk", data_chunks ? "PLTE" : "IDAT");
    if (out->color_type == PNG_GRAY && out->depth <= 8)
        make_gray_palette(out);
    return data_chunks > 1 ? join_data_chunks(file, out, error) : BURNISH_OK;
}
