// Kernels that quantize, swizzle and rotate the texels of maps.
#include "scene/import/material/material_maps.h"
#include "base/macros.h"
#include "image/texel.h"

void KERNEL(map_quantize)(const float *from, int width, bool is_srgb, uint32_t *to)
{
    const real zero = REAL(0.0f), one = REAL(1.0f);
    for (int x = 0; x < width; x += LANES) {
        real4 in = lanes_gather4(from, 4 * lanes_min_ints(lanes_index() + x, INTS(width - 1)));
        real alpha = lanes_clamp(in.w, zero, one);
        real scale = 1.0f / lanes_select(alpha > 0.0f, alpha, one);
        real4 out = {lanes_clamp(in.x * scale, zero, one), lanes_clamp(in.y * scale, zero, one),
                     lanes_clamp(in.z * scale, zero, one), alpha};
        lanes_store_first(to + x, (real)texel_pack(out, is_srgb), width - x);
    }
}

// The texels of `from` that lie under the centers of those from `x` on.
LANES_INLINE uints load_stretched(const uint32_t *from, int from_width, int x, int width)
{
    if (from_width == width)
        return (uints)lanes_load_ints(from + x);
    real place = (lanes_to_real(lanes_index() + x) + 0.5f) * ((float)from_width / (float)width);
    return (uints)lanes_gather(from, lanes_min_ints(lanes_truncate(place), INTS(from_width - 1)));
}

void KERNEL(map_move_channels)(channel_move move, const uint32_t *from, int from_width,
                               uint32_t *to, int width)
{
    for (int x = 0; x < width; x += LANES) {
        int count = MIN(LANES, width - x);
        uints kept = {0}; // Not a whole load: the next row may be another thread's.
        if (count == LANES)
            kept = (uints)lanes_load_ints(to + x);
        else
            memcpy(&kept, to + x, count * sizeof *to);
        uints moved = (load_stretched(from, from_width, x, width) >> move.from_shift) ^ move.flip;
        kept &= ~(move.mask << move.to_shift);
        lanes_store_first(to + x, (real)(kept | (moved & move.mask) << move.to_shift), count);
    }
}

void KERNEL(map_rotate_vectors)(const float rotation[2][2], uint32_t *row, int width)
{
    const float zero = 127.5f;
    for (int at = 0; at < width; at += LANES) {
        ints texel = (ints)lanes_gather(row, lanes_min_ints(lanes_index() + at, INTS(width - 1)));
        real x = texel_byte(texel, 0) - zero, y = texel_byte(texel, 1) - zero;
        texel &= ~0xffff;
        for (int c = 0; c < 2; c++) {
            real code = rotation[c][0] * x + rotation[c][1] * y + zero;
            texel |= lanes_round(lanes_clamp(code, REAL(0.0f), REAL(255.0f))) << 8 * c;
        }
        lanes_store_first(row + at, (real)texel, width - at);
    }
}
