// The errors of one row. This kernel is exact because a fused multiply-subtract would find a
// difference between equal pixels.
#include <math.h>

#include "base/macros.h"
#include "image/compare/compare.h"
#include "image/texel.h"

#define INVALID_COLOR ((int32_t)0xffffff00)

typedef struct pixel_lanes {
    real color[3], alpha; // Premultiplied.
    mask is_finite;
} pixel_lanes;

// A caller's image has no slack, so the end of a row is copied, and padded with transparency.
LANES_INLINE const void *padded(const char *from, int count, size_t pixel_bytes, real4 *padding)
{
    if (count == LANES)
        return from;
    *padding = (real4){0};
    return memcpy(padding, from, count * pixel_bytes);
}

LANES_INLINE pixel_lanes load_bytes(const void *from)
{
    ints texels = lanes_load_ints(from);
    pixel_lanes out = {.alpha = texel_byte(texels, 3) / 255.0f, .is_finite = INTS(-1)};
    for (int channel = 0; channel < 3; channel++)
        out.color[channel] = texel_channel(texels, channel, false) * out.alpha;
    return out;
}

LANES_INLINE pixel_lanes load_floats(const void *from, bool is_linear)
{
    real4 rgba = lanes_load4(from);
    pixel_lanes out = {{rgba.x, rgba.y, rgba.z}, rgba.w, lanes_abs(rgba.w) < INFINITY};
    if (!is_linear)
        out.alpha = lanes_clamp(out.alpha, REAL(0.0f), REAL(1.0f));
    for (int channel = 0; channel < 3; channel++) {
        out.is_finite &= lanes_abs(out.color[channel]) < INFINITY;
        if (!is_linear)
            out.color[channel] = srgb_encode(out.color[channel] / out.alpha) * out.alpha;
    }
    return out;
}

LANES_INLINE pixel_lanes load(const burnish_image *image, int x, int y, int count, bool is_linear)
{
    const char *row = (const char *)image->pixels + y * image->row_bytes;
    real4 padding;
    if (image->format == BURNISH_PIXELS_RGBA8)
        return load_bytes(padded(row + 4 * x, count, 4, &padding));
    return load_floats(padded(row + 16 * x, count, 16, &padding), is_linear);
}

// The square root keeps small errors visible beside large ones.
LANES_INLINE ints heat_color(real fraction)
{
    real heat = 3.0f * lanes_sqrt(fraction), zero = REAL(0.0f), one = REAL(1.0f);
    return texel_pack((real4){lanes_clamp(heat, zero, one), lanes_clamp(heat - 1.0f, zero, one),
                              lanes_clamp(heat - 2.0f, zero, one), one},
                      false);
}

row_errors KERNEL(compare_row)(const compare_inputs *inputs, int y)
{
    row_errors row = {0};
    real sum = {0}, sum_of_squares = {0}, reference_sum = {0};
    const int width = inputs->image.width;
    for (int x = 0; x < width; x += LANES) {
        int count = MIN(LANES, width - x);
        pixel_lanes a = load(&inputs->image, x, y, count, inputs->is_linear);
        pixel_lanes b = load(&inputs->reference, x, y, count, inputs->is_linear);
        real max_error = {0};
        for (int channel = 0; channel < 3; channel++) {
            real on_black = a.color[channel] - b.color[channel];
            real error = lanes_max(lanes_abs(on_black), lanes_abs(on_black - (a.alpha - b.alpha)));
            sum += error;
            sum_of_squares += error * error;
            reference_sum += lanes_abs(b.color[channel]);
            max_error = lanes_max(max_error, error);
        }
        mask is_invalid = ~(a.is_finite & b.is_finite);
        max_error = lanes_select(is_invalid, REAL(INFINITY), max_error);
        row.invalid += __builtin_popcount(lanes_bitmask(is_invalid));
        row.differing += __builtin_popcount(lanes_bitmask(max_error > 0.0f));
        if (lanes_any(max_error > row.max)) {
            row.max = lanes_reduce_max(max_error);
            row.max_x = x + __builtin_ctz(lanes_bitmask(max_error == row.max));
        }
        if (inputs->heat_map) {
            ints heat = lanes_select_ints(is_invalid, INTS(INVALID_COLOR),
                                          heat_color(max_error / inputs->heat_scale));
            lanes_store_first(inputs->heat_map + (size_t)y * width + x, (real)heat, count);
        }
    }
    row.sum = lanes_reduce_add(sum);
    row.sum_of_squares = lanes_reduce_add(sum_of_squares);
    row.reference_sum = lanes_reduce_add(reference_sum);
    return row;
}
