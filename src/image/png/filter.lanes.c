// PNG's row filters (section 9 of the specification), both ways.
#include "base/lanes/bytes.h"
#include "base/lanes/memory.h"
#include "image/png/png.h"

// The Paeth predictor: whichever neighbor is nearest to left + up - corner, without leaving 8 bits.
LANES_INLINE octets paeth(octets left, octets up, octets corner)
{
    octets left_cost = octets_abs_diff(up, corner), up_cost = octets_abs_diff(left, corner);
    octets same_side = (octets)((up >= corner) == (left >= corner));
    octets corner_cost = octets_select(same_side, octets_add_saturating(left_cost, up_cost),
                                       octets_abs_diff(left_cost, up_cost));
    octets min_cost = octets_min(octets_min(left_cost, up_cost), corner_cost);
    return octets_select((octets)(min_cost == left_cost), left,
                         octets_select((octets)(min_cost == up_cost), up, corner));
}

// One row in each lane.
typedef struct wavefront {
    ints filter;
    octets left, corner;
} wavefront;

LANES_INLINE real unfilter_pixel(wavefront *rows, real residual, real lane_before, uint32_t above)
{
    octets left = rows->left, up = (octets)lanes_shift_in((ints)lane_before, (int32_t)above);
    octets prediction =
        (left & (octets)(rows->filter == PNG_FILTER_SUB)) |
        (up & (octets)(rows->filter == PNG_FILTER_UP)) |
        (octets_average(left, up) & (octets)(rows->filter == PNG_FILTER_AVERAGE)) |
        (paeth(left, up, rows->corner) & (octets)(rows->filter == PNG_FILTER_PAETH));
    rows->left = (octets)residual + prediction;
    rows->corner = up;
    return (real)rows->left;
}

// Each pixel depends on its left neighbor, so a row cannot be vectorized. Instead each lane takes
// a row, and runs four pixels behind the previous lane, whose results are the pixels above its own.
void KERNEL(png_unfilter_band)(uint32_t *band, int pitch, int width,
                               const uint8_t filters[MAX_LANES])
{
    for (int first = 0; first < MAX_LANES; first += LANES) {
        uint32_t *above = band + first * pitch;
        ints at = (lanes_index() + 1) * pitch - 4 * lanes_index();
        wavefront rows = {.filter = lanes_load_bytes(filters + first)};
        real4 done = {0};
        for (int x = 0; x < width + 4 * (LANES - 1); x += 4) {
            real4 residual = lanes_gather4(above + x, at);
            done.x = unfilter_pixel(&rows, residual.x, done.x, above[x]);
            done.y = unfilter_pixel(&rows, residual.y, done.y, above[x + 1]);
            done.z = unfilter_pixel(&rows, residual.z, done.z, above[x + 2]);
            done.w = unfilter_pixel(&rows, residual.w, done.w, above[x + 3]);
            lanes_scatter4(above + x, at, done);
        }
    }
}

void KERNEL(png_widen_pixels)(const uint8_t *row, int stride, int width, uint32_t *words)
{
    if (stride == 4) {
        memcpy(words, row, 4 * (size_t)width);
        return;
    }
#pragma GCC unroll 4
    for (int x = 0; x < width; x++)
        memcpy(words + x, row + x * stride, 4);
}

void KERNEL(png_words_to_rgba)(const png_file *png, const uint32_t *words, int width, uint32_t *out)
{
    const int32_t opaque = (int32_t)0xff000000;
    const int type = png->color_type;
    bool key_fits = png->has_key && (png->key[0] | png->key[1] | png->key[2]) <= 0xff;
    int32_t key = key_fits ? png->key[0] | png->key[1] << 8 | png->key[2] << 16 : -1;
    for (int x = 0; x < width; x += LANES) {
        ints pixel = lanes_load_ints(words + x);
        if (type == PNG_RGB)
            pixel = (pixel & ~opaque) | (((pixel & ~opaque) != key) & opaque);
        else if (type == PNG_GRAY_ALPHA)
            pixel = (ints)((uints)pixel << 16) | (pixel & 0xff) << 8 | (pixel & 0xff);
        lanes_store_first(out + x, (real)pixel, width - x);
    }
}

// Pixels x onwards of a row that may end at the edge of the caller's memory.
LANES_INLINE ints load_pixels(const uint8_t *row, int x, int width)
{
    if (x + LANES <= width)
        return lanes_load_ints(row + 4 * x);
    uint32_t rest[LANES] = {0};
    memcpy(rest, row + 4 * x, 4 * (size_t)(width - x));
    return lanes_load_ints(rest);
}

LANES_INLINE octets load_left_pixels(const uint8_t *row, int x, int width)
{
    return (octets)(x ? load_pixels(row, x - 1, width)
                      : lanes_shift_in(load_pixels(row, 0, width), 0));
}

void KERNEL(png_filter_row)(const uint8_t *row, const uint8_t *above, int width, uint8_t *out)
{
    for (int x = 0; x < width; x += LANES) {
        octets prediction = load_left_pixels(row, x, width);
        if (above)
            prediction = paeth(prediction, (octets)load_pixels(above, x, width),
                               load_left_pixels(above, x, width));
        octets residual = (octets)load_pixels(row, x, width) - prediction;
        lanes_store_first(out + 4 * x, (real)residual, width - x);
    }
}
