// Exact, because a fused multiply and subtract would find a difference between equal pixels.
#include <math.h>

#include "base/macros.h"
#include "image/compare/compare.h"
#include "image/texel.h"

#define INVALID_COLOR ((int32_t)0xffffff00)

typedef struct pixels {
    real color[3], alpha; // Premultiplied.
    mask is_finite;
} pixels;

// A caller's image has no slack, so the end of a row is copied, and padded with transparency.
LANES_INLINE const void *padded(const char *from, int count, size_t pixel_bytes, real4 *spare)
{
    if (count == LANES)
        return from;
    *spare = (real4){0};
    return memcpy(spare, from, count * pixel_bytes);
}

LANES_INLINE pixels load_bytes(const void *from)
{
    ints texels = lanes_load_ints(from);
    pixels out = {.alpha = texel_byte(texels, 3) / 255.0f, .is_finite = INTS(-1)};
    for (int channel = 0; channel < 3; channel++)
        out.color[channel] = texel_channel(texels, channel, false) * out.alpha;
    return out;
}

LANES_INLINE pixels load_floats(const void *from, bool is_linear)
{
    real4 rgba = lanes_load4(from);
    pixels out = {{rgba.x, rgba.y, rgba.z}, rgba.w, lanes_abs(rgba.w) < INFINITY};
    if (!is_linear)
        out.alpha = lanes_clamp(out.alpha, REAL(0.0f), REAL(1.0f));
    for (int channel = 0; channel < 3; channel++) {
        out.is_finite &= lanes_abs(out.color[channel]) < INFINITY;
        if (!is_linear)
            out.color[channel] = srgb_encode(out.color[channel] / out.alpha) * out.alpha;
    }
    return out;
}

LANES_INLINE pixels load(const burnish_image *image, int x, int y, int count, bool is_linear)
{
    const char *row = (const char *)image->pixels + y * image->row_bytes;
    real4 spare;
    if (image->format == BURNISH_PIXELS_RGBA8)
        return load_bytes(padded(row + 4 * x, count, 4, &spare));
    return load_floats(padded(row + 16 * x, count, 16, &spare), is_linear);
}

// The square root keeps small errors visible beside large ones.
LANES_INLINE ints heat_color(real fraction)
{
    real heat = 3.0f * lanes_sqrt(fraction), zero = REAL(0.0f), one = REAL(1.0f);
    return texel_pack((real4){lanes_clamp(heat, zero, one), lanes_clamp(heat - 1.0f, zero, one),
                              lanes_clamp(heat - 2.0f, zero, one), one},
                      false);
}

row_errors KERNEL(compare_row)(const image_pair *pair, int y)
{
    row_errors row = {0};
    real sum = {0}, sum_of_squares = {0}, reference_sum = {0};
    const int width = pair->image.width;
    for (int x = 0; x < width; x += LANES) {
        int count = MIN(LANES, width - x);
        pixels a = load(&pair->image, x, y, count, pair->is_linear);
        pixels b = load(&pair->reference, x, y, count, pair->is_linear);
        real worst = {0};
        for (int channel = 0; channel < 3; channel++) {
            real on_black = a.color[channel] - b.color[channel];
            real error = lanes_max(lanes_abs(on_black), lanes_abs(on_black - (a.alpha - b.alpha)));
            sum += error;
            sum_of_squares += error * error;
            reference_sum += lanes_abs(b.color[channel]);
            worst = lanes_max(worst, error);
        }
        mask is_invalid = ~(a.is_finite & b.is_finite);
        worst = lanes_select(is_invalid, REAL(INFINITY), worst);
        row.invalid += __builtin_popcount(lanes_bits(is_invalid));
        row.differing += __builtin_popcount(lanes_bits(worst > 0.0f));
        if (lanes_any(worst > row.max)) {
            row.max = lanes_largest(worst);
            row.max_x = x + __builtin_ctz(lanes_bits(worst == row.max));
        }
        if (pair->heat_map) {
            ints heat = lanes_select_ints(is_invalid, INTS(INVALID_COLOR),
                                          heat_color(worst / pair->heat_scale));
            lanes_store_first(pair->heat_map + (size_t)y * width + x, (real)heat, count);
        }
    }
    row.sum = lanes_sum(sum);
    row.sum_of_squares = lanes_sum(sum_of_squares);
    row.reference_sum = lanes_sum(reference_sum);
    return row;
}
