// Filtered texture lookups, in three steps: the footprint, the texels under it, and the reading.
#ifndef RENDER_SURFACE_TEXTURE_H
#define RENDER_SURFACE_TEXTURE_H

#include "image/texel.h"
#include "render/surface/batch.h"
#include "shading/prelude_lanes.h"

#include "render/surface/footprint.glsl.h"

// A square of four texels: two side by side in each of two rows.
typedef struct tap {
    ints index[2];
    real weight[2][2];
} tap;

#define MAX_TAPS (MAX_ANISOTROPY * 2 * 2) // Levels, and the far side of a seam.

typedef struct taps {
    int count;
    tap at[MAX_TAPS];
} taps;

LANES_INLINE dual load_dual(const float from[3][BATCH_ROOM], int at)
{
    return (dual){lanes_load(from[0] + at), lanes_load(from[1] + at), lanes_load(from[2] + at)};
}

// One axis of the mesh's `uv`, after a map's transform.
LANES_INLINE dual uv_on_map(const burnish_map *map, const dual uv[2], int axis)
{
    const float *row = map->transform[axis];
    return map->has_transform ? transform_uv(row[0], row[1], row[2], uv[0], uv[1]) : uv[axis];
}

// A footprint, and its center after the map's transform.
typedef struct placed_footprint {
    footprint shape;
    real u, v;
} placed_footprint;

// `uv` is the mesh's.
void KERNEL(find_footprint)(const texture_read *read, const dual uv[2], placed_footprint *out);
// For a texture that is mostly black. False if in doubt.
bool KERNEL(sees_only_black)(const texture_read *read, const placed_footprint *placed);
void KERNEL(find_taps)(const texture_read *read, const placed_footprint *placed, taps *out);

// What white is in a channel's sum. A linear byte is left where it is, which saves a shift.
LANES_INLINE float summed_white(int channel, bool is_srgb)
{
    return channel == 3 ? 255.0f : is_srgb ? SRGB_WHITE : (float)(255 << 8 * channel);
}

LANES_INLINE real summed_value(ints texels, int channel, bool is_srgb)
{
    return channel == 3 ? texel_byte(texels, channel)
           : is_srgb    ? srgb_decode_scaled(texel_byte(texels, channel))
                        : lanes_to_real(texels & 0xff << 8 * channel);
}

// `channels` has a bit for each that is wanted. Both it and `is_srgb` are best constant.
LANES_INLINE void read_taps(const taps *list, const uint32_t *texels, unsigned channels,
                            bool is_srgb, real out[4])
{
    real sum[4] = {0};
    for (const tap *each = list->at; each < list->at + list->count; each++) {
        real2 top = lanes_gather2_at(texels, (const uint32_t *)&each->index[0]);
        real2 bottom = lanes_gather2_at(texels, (const uint32_t *)&each->index[1]);
        ints square[4] = {(ints)top.x, (ints)top.y, (ints)bottom.x, (ints)bottom.y};
        ints all = square[0] | square[1] | square[2] | square[3];
        if (is_srgb && channels < 8 && !lanes_any((all & 0xffffff) != 0))
            continue; // Black needs no sRGB decoding, which is slow.
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++) {
            int corner = i / 4, c = i % 4;
            if (channels >> c & 1)
                sum[c] +=
                    each->weight[corner / 2][corner % 2] * summed_value(square[corner], c, is_srgb);
        }
    }
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++)
        out[c] = sum[c] * (1 / summed_white(c, is_srgb));
}

#endif
