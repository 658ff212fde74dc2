// From a PNG's compressed rows to RGBA pixels.
#include <stdlib.h>

#include "base/macros.h"
#include "image/compression/inflate.h"
#include "image/png/png.h"

#include <string.h>

// The pixels that one pass of a file holds: all of them, or one of the seven grids of Adam7.
typedef struct pass_grid {
    int x, y, x_step, y_step;
} pass_grid;

static const pass_grid whole_image[] = {{0, 0, 1, 1}, {0}};
static const pass_grid adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

typedef struct pass {
    pass_grid grid;
    int width, height;
    int units;        // In a row. A unit is a pixel, or a byte of smaller pixels.
    size_t row_bytes; // With the filter byte.
} pass;

typedef struct decoding {
    const png_file *png;
    isa isa;
    int unit_bytes;
    int band_count, pitch; // A unit of over four bytes has the rest in a second band.
    uint32_t *bands[2];    // Each points at pixel 0 of the row above the band.
    uint32_t *row;         // For passes that do not fill whole rows.
    void *pixels;
    bool keeps_depth; // `pixels` has 16 bits a channel.
} decoding;

static pass measure_pass(const png_file *png, pass_grid grid)
{
    pass part = {.grid = grid, .width = DIVIDE_UP(png->width - grid.x, grid.x_step)};
    part.height = part.width ? DIVIDE_UP(png->height - grid.y, grid.y_step) : 0;
    part.row_bytes = 1 + DIVIDE_UP((size_t)part.width * png->channels * png->depth, 8);
    part.units = png->depth < 8 ? (int)part.row_bytes - 1 : part.width;
    return part;
}

static void look_up_row(const png_file *png, const uint32_t *words, int width, uint32_t *out)
{
    const int depth = png->depth, largest = (1 << depth) - 1;
    if (depth == 8) {
        for (int x = 0; x < width; x++)
            out[x] = png->palette[words[x] & 0xff];
        return;
    }
    for (int x = 0, bit = 0; x < width; x++, bit += depth)
        out[x] = png->palette[words[bit >> 3] >> (8 - depth - (bit & 7)) & largest];
}

static void emit_deep_row(const decoding *work, const pass *part, int offset, size_t first_pixel)
{
    const png_file *png = work->png;
    const uint32_t *low = work->bands[0] + offset,
                   *high = work->bands[work->band_count - 1] + offset;
    for (int x = 0; x < part->width; x++) {
        uint64_t samples = (uint64_t)__builtin_bswap32(low[x]) << 32 | __builtin_bswap32(high[x]);
        uint16_t rgba[4];
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (uint16_t)(samples >> (png->channels > 2 ? 48 - 16 * channel : 48));
        if (png->channels % 2 == 0)
            rgba[3] = (uint16_t)(samples >> (64 - 16 * png->channels));
        else
            rgba[3] = png->has_key && memcmp(rgba, png->key, sizeof png->key) == 0 ? 0 : UINT16_MAX;
        size_t at = 4 * (first_pixel + (size_t)x * part->grid.x_step);
        if (work->keeps_depth)
            memcpy((uint16_t *)work->pixels + at, rgba, sizeof rgba);
        else
            for (int channel = 0; channel < 4; channel++)
                ((uint8_t *)work->pixels)[at + channel] = (uint8_t)((rgba[channel] + 128) / 257);
    }
}

// Row `y` of the pass is at `offset` in the bands.
static void emit_row(const decoding *work, const pass *part, int offset, int y)
{
    const png_file *png = work->png;
    size_t first_pixel = (size_t)(part->grid.y + y * part->grid.y_step) * png->width + part->grid.x;
    if (png->depth == 16) {
        emit_deep_row(work, part, offset, first_pixel);
        return;
    }
    uint32_t *pixels = (uint32_t *)work->pixels + first_pixel;
    uint32_t *out = part->grid.x_step == 1 ? pixels : work->row;
    if (png->channels == 1)
        look_up_row(png, work->bands[0] + offset, part->width, out);
    else
        PICK_KERNEL(work->isa, png_words_to_rgba)(png, work->bands[0] + offset, part->width, out);
    if (out != pixels)
        for (int x = 0; x < part->width; x++)
            pixels[x * part->grid.x_step] = out[x];
}

static burnish_status decode_band(const decoding *work, const pass *part, const uint8_t *rows,
                                  int first, burnish_error *error)
{
    int count = MIN(MAX_LANES, part->height - first);
    uint8_t filters[MAX_LANES] = {0};
    for (int row = 0; row < count; row++) {
        filters[row] = rows[row * part->row_bytes];
        if (filters[row] > PNG_FILTER_PAETH)
            return FAIL(error, BURNISH_ERROR_FORMAT, "row %d has the unknown filter %d",
                        first + row, filters[row]);
    }
    for (int index = 0; index < work->band_count; index++) {
        uint32_t *band = work->bands[index];
        if (first)
            memcpy(band, band + MAX_LANES * work->pitch, 4 * (size_t)part->units);
        else
            memset(band, 0, 4 * (size_t)part->units);
        for (int row = 0; row < count; row++) {
            const uint8_t *from = rows + row * part->row_bytes + 1 + 4 * index;
            uint32_t *to = band + (row + 1) * work->pitch;
            PICK_KERNEL(work->isa, png_spread)(from, work->unit_bytes, part->units, to);
        }
        PICK_KERNEL(work->isa, png_unfilter_band)(band, work->pitch, part->units, filters);
    }
    for (int row = 0; row < count; row++)
        emit_row(work, part, (row + 1) * work->pitch, first + row);
    return BURNISH_OK;
}

static burnish_status decode_passes(const decoding *work, const pass_grid *grids, uint8_t *rows,
                                    size_t size, burnish_error *error)
{
    TRY(zlib_inflate(work->png->compressed, rows, size, error));
    for (const pass_grid *grid = grids; grid->x_step; grid++) {
        pass part = measure_pass(work->png, *grid);
        for (int y = 0; y < part.height; y += MAX_LANES)
            TRY(decode_band(work, &part, rows + y * part.row_bytes, y, error));
        rows += part.height * part.row_bytes;
    }
    return BURNISH_OK;
}

static burnish_status decode_parsed(decoding *work, burnish_error *error)
{
    const png_file *png = work->png;
    const pass_grid *grids = png->is_interlaced ? adam7 : whole_image;
    size_t size = 0;
    for (const pass_grid *grid = grids; grid->x_step; grid++) {
        pass part = measure_pass(png, *grid);
        size += part.height * part.row_bytes;
    }
    work->unit_bytes = DIVIDE_UP(png->channels * png->depth, 8);
    work->band_count = DIVIDE_UP(work->unit_bytes, 4);
    work->pitch = ROUND_UP(png->width, MAX_LANES) + 2 * PNG_BAND_MARGIN;
    size_t band_words = (size_t)work->pitch * (MAX_LANES + 1);
    uint32_t *scratch = ALLOC_ZEROED(uint32_t, work->band_count * band_words + png->width);

    // Rows that are shorter than their pixels are inflated into the end of the image, where the
    // pixels never catch up with them.
    size_t pixel_bytes = (size_t)png->width * png->height * (work->keeps_depth ? 8 : 4);
    bool in_place = !png->is_interlaced && size <= pixel_bytes;
    uint8_t *rows = in_place ? (uint8_t *)work->pixels + pixel_bytes - size : ALLOC(uint8_t, size);

    burnish_status status = scratch && rows ? BURNISH_OK : FAIL_MEMORY(error);
    if (status == BURNISH_OK) {
        for (int index = 0; index < work->band_count; index++)
            work->bands[index] = scratch + index * band_words + PNG_BAND_MARGIN;
        work->row = scratch + work->band_count * band_words;
        status = decode_passes(work, grids, rows, size, error);
    }
    free(scratch);
    free(in_place ? NULL : rows);
    return status;
}

static burnish_status decode_file(bytes file, decoding work, burnish_error *error)
{
    png_file png;
    TRY(png_parse(file, &png, error));
    work.png = &png;
    burnish_status status = decode_parsed(&work, error);
    free(png.gathered);
    return status;
}

static burnish_status decode(burnish_context *context, bytes file, const image_info *info,
                             uint32_t *pixels, burnish_error *error)
{
    (void)info;
    return decode_file(file, (decoding){.isa = context->isa, .pixels = pixels}, error);
}

burnish_status image_decode_deep(burnish_context *context, bytes file, const image_info *info,
                                 uint16_t *pixels, burnish_error *error)
{
    decoding work = {.isa = context->isa, .pixels = pixels, .keeps_depth = info->is_deep};
    return AT(error, decode_file(file, work, error), "PNG");
}

static burnish_status probe(bytes file, image_info *out, burnish_error *error)
{
    png_file png;
    TRY(png_parse_header(file, &png, error));
    *out = (image_info){.width = png.width, .height = png.height, .is_deep = png.depth == 16};
    // Refused here, before the caller allocates for it.
    if ((double)png.width * png.height * png.channels * png.depth / 8 >
            (double)file.size * ZLIB_MAX_RATIO &&
        MAX(png.width, png.height) <= IMAGE_MAX_SIDE)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated: %zu bytes cannot hold %dx%d pixels",
                    file.size, png.width, png.height);
    return BURNISH_OK;
}

static bool recognizes(bytes file)
{
    return file.size >= PNG_SIGNATURE_BYTES &&
           memcmp(file.data, PNG_SIGNATURE, PNG_SIGNATURE_BYTES) == 0;
}

const image_decoder png_decoder = {"PNG", recognizes, probe, decode, png_find_exif};
