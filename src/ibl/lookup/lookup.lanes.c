// Kernels that prepare a bake for rendering: packing texels, making mip levels and reading samples.
#include "ibl/lookup/lookup_lanes.h"
#include "ibl/lookup/sampling.h"

// Rounds to the bits that are kept, stopping short of infinity.
LANES_INLINE ints rounded(const float *values, int dropped_bits)
{
    return (ints)min(lanes_load(values), 3e38f) + (1 << (dropped_bits - 1));
}

void KERNEL(pack_cube_row)(const cube *source, int row, uint32_t *out)
{
    int size = source->size;
    for (int x = 0; x < size; x += LANES) {
        size_t from = (size_t)row * size + x;
        ints blue = rounded(source->planes[2] + from, 10) & INT32_MAX;
        ints low = (rounded(source->planes[0] + from, 11) & ~TEXEL_LOW_BITS) | blue >> 21;
        ints high = (rounded(source->planes[1] + from, 11) & ~TEXEL_LOW_BITS) |
                    (blue >> 10 & TEXEL_LOW_BITS);
        uint32_t words[2 * LANES];
        lanes_store2(size < LANES ? words : out + 2 * x, (real2){(real)low, (real)high});
        if (size < LANES)
            memcpy(out, words, 8 * (size_t)size);
    }
}

// The solid angles of texels, but for a constant factor.
LANES_INLINE real texel_weight(ints x, int y, int size)
{
    real u = (2.0f * lanes_to_real(x) + 1.0f) / (float)size - 1.0f;
    float v = (2.0f * (float)y + 1.0f) / (float)size - 1.0f;
    real length2 = 1.0f + u * u + v * v;
    return 1.0f / (length2 * sqrt(length2));
}

void KERNEL(halve_cube_face)(const cube *source, int face, const cube *half)
{
    int size = half->size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x += LANES) {
            real sum[3] = {0}, total = {0};
            for (int row = 2 * y; row < 2 * y + 2; row++) {
                real left = texel_weight(2 * (lanes_index() + x), row, 2 * size);
                real right = texel_weight(2 * (lanes_index() + x) + 1, row, 2 * size);
                total += left + right;
                for (int c = 0; c < 3; c++) {
                    float run[2 * LANES] = {0};
                    memcpy(run,
                           source->planes[c] + (((size_t)face * 2 * size + row) * size + x) * 2,
                           8 * (size_t)(size < LANES ? size : LANES));
                    real2 pair = lanes_load2(run);
                    sum[c] += pair.x * left + pair.y * right;
                }
            }
            for (int c = 0; c < 3; c++)
                lanes_store_first(half->planes[c] + ((size_t)face * size + y) * size + x,
                                  sum[c] / total, size - x);
        }
    }
}

void KERNEL(fetch_importance_samples)(const environment_view *sky)
{
    for (int first = 0; first < sky->point_count; first += LANES) {
        ints index = lanes_min_ints(lanes_index() + first, INTS(sky->point_count - 1));
        real4 d = lanes_gather4(sky->points, index * (int)(sizeof(importance_sample) / 4));
        vec3 radiance = radiance_over(sky, vec3(d.x, d.y, d.z), REAL(0.0f));
        for (int lane = 0; lane < LANES; lane++)
            memcpy(sky->points[index[lane]].radiance,
                   (float[]){radiance.x[lane], radiance.y[lane], radiance.z[lane]}, 12);
    }
}
