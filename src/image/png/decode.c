// From a PNG's compressed rows to RGBA pixels.
#include <stdlib.h>

#include "base/macros.h"
#include "image/compression/compression.h"
#include "image/png/png.h"

// The pixels that one pass of a file holds: all of them, or one of the seven grids of Adam7.
typedef struct png_grid {
    int x, y, x_step, y_step;
} png_grid;

static const png_grid whole_image[] = {{0, 0, 1, 1}, {0}};
static const png_grid adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

typedef struct png_pass {
    png_grid grid;
    int width, height;
    int units;        // In a row. A unit is a pixel, or a byte of smaller pixels.
    size_t row_bytes; // With the filter byte.
} png_pass;

typedef struct png_decoder {
    const png_file *png;
    burnish_context *context;
    int unit_bytes;
    int band_count, pitch; // A unit of over four bytes has the rest in a second band.
    uint32_t *bands[2];    // Each points at pixel 0 of the row above the band.
    uint32_t *row;         // For passes that do not fill whole rows.
    void *pixels;
    bool is_16_bit_output; // `pixels` has 16 bits a channel.
} png_decoder;

static png_pass pass_layout(const png_file *png, png_grid grid)
{
    png_pass pass = {.grid = grid, .width = DIVIDE_UP(png->width - grid.x, grid.x_step)};
    pass.height = pass.width ? DIVIDE_UP(png->height - grid.y, grid.y_step) : 0;
    pass.row_bytes = 1 + DIVIDE_UP((size_t)pass.width * png->channels * png->depth, 8);
    pass.units = png->depth < 8 ? (int)pass.row_bytes - 1 : pass.width;
    return pass;
}

static void look_up_row(const png_file *png, const uint32_t *words, int width, uint32_t *out)
{
    const int depth = png->depth, index_mask = (1 << depth) - 1;
    if (depth == 8) {
        for (int x = 0; x < width; x++)
            out[x] = png->palette[words[x] & 0xff];
        return;
    }
    for (int x = 0, bit = 0; x < width; x++, bit += depth)
        out[x] = png->palette[words[bit >> 3] >> (8 - depth - (bit & 7)) & index_mask];
}

static void emit_16_bit_row(const png_decoder *decoder, const png_pass *pass, int offset,
                            size_t first_pixel)
{
    const png_file *png = decoder->png;
    const uint32_t *low = decoder->bands[0] + offset,
                   *high = decoder->bands[decoder->band_count - 1] + offset;
    for (int x = 0; x < pass->width; x++) {
        uint64_t samples = (uint64_t)__builtin_bswap32(low[x]) << 32 | __builtin_bswap32(high[x]);
        uint16_t rgba[4];
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (uint16_t)(samples >> (png->channels > 2 ? 48 - 16 * channel : 48));
        if (png->channels % 2 == 0)
            rgba[3] = (uint16_t)(samples >> (64 - 16 * png->channels));
        else
            rgba[3] = png->has_key && memcmp(rgba, png->key, sizeof png->key) == 0 ? 0 : UINT16_MAX;
        size_t at = 4 * (first_pixel + (size_t)x * pass->grid.x_step);
        if (decoder->is_16_bit_output)
            memcpy((uint16_t *)decoder->pixels + at, rgba, sizeof rgba);
        else
            for (int channel = 0; channel < 4; channel++)
                ((uint8_t *)decoder->pixels)[at + channel] = (uint8_t)((rgba[channel] + 128) / 257);
    }
}

// Row `y` of the pass is at `offset` in the bands.
static void emit_row(const png_decoder *decoder, const png_pass *pass, int offset, int y)
{
    const png_file *png = decoder->png;
    size_t first_pixel = (size_t)(pass->grid.y + y * pass->grid.y_step) * png->width + pass->grid.x;
    if (png->depth == 16) {
        emit_16_bit_row(decoder, pass, offset, first_pixel);
        return;
    }
    uint32_t *pixels = (uint32_t *)decoder->pixels + first_pixel;
    uint32_t *out = pass->grid.x_step == 1 ? pixels : decoder->row;
    if (png->channels == 1)
        look_up_row(png, decoder->bands[0] + offset, pass->width, out);
    else
        PICK_KERNEL(decoder->context->isa, png_words_to_rgba)
    (png, decoder->bands[0] + offset, pass->width, out);
    if (out != pixels)
        for (int x = 0; x < pass->width; x++)
            pixels[x * pass->grid.x_step] = out[x];
}

static burnish_status decode_band(const png_decoder *decoder, const png_pass *pass,
                                  const uint8_t *rows, int first, burnish_error *error)
{
    int count = MIN(MAX_LANES, pass->height - first);
    uint8_t filters[MAX_LANES] = {0};
    for (int row = 0; row < count; row++) {
        filters[row] = rows[row * pass->row_bytes];
        if (filters[row] > PNG_FILTER_PAETH)
            return FAIL(error, BURNISH_ERROR_FORMAT, "row %d has the unknown filter %d",
                        first + row, filters[row]);
    }
    for (int index = 0; index < decoder->band_count; index++) {
        uint32_t *band = decoder->bands[index];
        if (first)
            memcpy(band, band + MAX_LANES * decoder->pitch, 4 * (size_t)pass->units);
        else
            memset(band, 0, 4 * (size_t)pass->units);
        for (int row = 0; row < count; row++) {
            const uint8_t *from = rows + row * pass->row_bytes + 1 + 4 * index;
            uint32_t *to = band + (row + 1) * decoder->pitch;
            PICK_KERNEL(decoder->context->isa, png_widen_pixels)
            (from, decoder->unit_bytes, pass->units, to);
        }
        PICK_KERNEL(decoder->context->isa, png_unfilter_band)
        (band, decoder->pitch, pass->units, filters);
    }
    for (int row = 0; row < count; row++)
        emit_row(decoder, pass, (row + 1) * decoder->pitch, first + row);
    return BURNISH_OK;
}

static burnish_status decode_passes(const png_decoder *decoder, const png_grid *grids,
                                    uint8_t *rows, size_t size, burnish_error *error)
{
    TRY(zlib_inflate(decoder->png->compressed, rows, size, error));
    for (const png_grid *grid = grids; grid->x_step; grid++) {
        png_pass pass = pass_layout(decoder->png, *grid);
        for (int y = 0; y < pass.height; y += MAX_LANES) {
            TRY(context_poll(decoder->context, error));
            TRY(decode_band(decoder, &pass, rows + y * pass.row_bytes, y, error));
        }
        rows += pass.height * pass.row_bytes;
    }
    return BURNISH_OK;
}

static burnish_status decode_parsed(png_decoder *decoder, burnish_error *error)
{
    const png_file *png = decoder->png;
    const png_grid *grids = png->is_interlaced ? adam7 : whole_image;
    size_t size = 0;
    for (const png_grid *grid = grids; grid->x_step; grid++) {
        png_pass pass = pass_layout(png, *grid);
        size += pass.height * pass.row_bytes;
    }
    decoder->unit_bytes = DIVIDE_UP(png->channels * png->depth, 8);
    decoder->band_count = DIVIDE_UP(decoder->unit_bytes, 4);
    decoder->pitch = ROUND_UP(png->width, MAX_LANES) + 2 * PNG_BAND_MARGIN;
    size_t band_words = (size_t)decoder->pitch * (MAX_LANES + 1);
    uint32_t *scratch = ALLOC_ZEROED(uint32_t, decoder->band_count * band_words + png->width);

    // If the filtered rows are no larger than the pixels, they are inflated into the end of the
    // image. Pixels are written from its start, and never overtake the rows still to be read.
    size_t pixel_bytes = (size_t)png->width * png->height * (decoder->is_16_bit_output ? 8 : 4);
    bool in_place = !png->is_interlaced && size <= pixel_bytes;
    uint8_t *rows =
        in_place ? (uint8_t *)decoder->pixels + pixel_bytes - size : ALLOC(uint8_t, size);

    burnish_status status = scratch && rows ? BURNISH_OK : FAIL_MEMORY(error);
    if (status == BURNISH_OK) {
        for (int index = 0; index < decoder->band_count; index++)
            decoder->bands[index] = scratch + index * band_words + PNG_BAND_MARGIN;
        decoder->row = scratch + decoder->band_count * band_words;
        status = decode_passes(decoder, grids, rows, size, error);
    }
    free(scratch);
    free(in_place ? NULL : rows);
    return status;
}

burnish_status png_decode(burnish_context *context, bytes file, const image_info *info,
                          void *pixels, burnish_error *error)
{
    png_file png;
    TRY(png_parse(file, &png, error));
    png_decoder decoder = {&png, context, .pixels = pixels, .is_16_bit_output = info->is_16_bit};
    burnish_status status = decode_parsed(&decoder, error);
    free(png.joined);
    return status;
}

burnish_status png_probe(bytes file, image_info *out, burnish_error *error)
{
    png_file png;
    TRY(png_parse_header(file, &png, error));
    *out = (image_info){.width = png.width, .height = png.height, .is_16_bit = png.depth == 16};
    return BURNISH_OK;
}
