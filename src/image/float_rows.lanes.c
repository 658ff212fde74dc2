// Interleaves a planar row into RGBA32F or RGBA8 pixels.
#include "image/float_rows.h"

#include "image/texel.h"

void KERNEL(row_to_floats)(float *const planes[4], int count, float *out)
{
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        lanes_store4(out + 4 * x, (real4){lanes_load(planes[0] + x), lanes_load(planes[1] + x),
                                          lanes_load(planes[2] + x),
                                          planes[3] ? lanes_load(planes[3] + x) : REAL(1.0f)});
    for (; x < count; x++)
        for (int channel = 0; channel < 4; channel++)
            out[4 * x + channel] = planes[channel] ? planes[channel][x] : 1;
}

size_t KERNEL(row_to_bytes)(float *const planes[4], int count, uint8_t *out)
{
    const float white = 1.004f; // What still rounds to 255.
    size_t clipped = 0;
    for (int x = 0; x < count; x += LANES) {
        real4 pixel = {lanes_load(planes[0] + x), lanes_load(planes[1] + x),
                       lanes_load(planes[2] + x), REAL(1.0f)};
        mask is_clipped = lanes_max(lanes_max(pixel.x, pixel.y), pixel.z) > white;
        clipped +=
            (size_t)__builtin_popcount(lanes_bitmask(is_clipped & (lanes_index() < count - x)));
        lanes_store_first(out + 4 * x, (real)texel_pack(pixel, true), count - x);
    }
    return clipped;
}
