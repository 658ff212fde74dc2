// Downsamples a mip level with a box filter. An odd side of 2n + 1 shrinks to n, so each texel
// covers parts of three source texels (NVIDIA, Non-Power-of-Two Mipmapping, 2005).
#include "base/macros.h"
#include "image/texel.h"
#include "image/texture/texture.h"

// The squared length of a normal's x and y, each from -255 to 255.
LANES_INLINE real xy_length_squared(real4 normal)
{
    real x = 2.0f * normal.x - 255.0f, y = 2.0f * normal.y - 255.0f;
    return x * x + y * y;
}

// Sums are from 0 to 255, or for sRGB as srgb_decode_scaled() gives them. For a normal map, the
// fourth sum is the second moment of x and y, which includes the variance that the source level
// stores in alpha. pack_sum() turns it into this level's normal variance, for Toksvig filtering.
LANES_INLINE void accumulate(real4 *sum, real texels, real weight,
                             burnish_texture_encoding encoding, bool is_first_level)
{
    real4 texel = {texel_byte((ints)texels, 0), texel_byte((ints)texels, 1),
                   texel_byte((ints)texels, 2), texel_byte((ints)texels, 3)};
    if (encoding == BURNISH_TEXTURE_SRGB)
        texel = (real4){srgb_decode_scaled(texel.x), srgb_decode_scaled(texel.y),
                        srgb_decode_scaled(texel.z), texel.w};
    if (encoding == BURNISH_TEXTURE_NORMAL)
        texel.w = is_first_level
                      ? xy_length_squared(texel)
                      : (255.0f - texel.w) * (255.0f - texel.w) + xy_length_squared(texel);
    *sum = (real4){sum->x + weight * texel.x, sum->y + weight * texel.y, sum->z + weight * texel.z,
                   sum->w + weight * texel.w};
}

LANES_INLINE ints pack_sum(real4 sum, real weight, burnish_texture_encoding encoding)
{
    sum = (real4){sum.x * weight, sum.y * weight, sum.z * weight, sum.w * weight};
    if (encoding == BURNISH_TEXTURE_NORMAL)
        sum.w = 255.0f - lanes_sqrt(lanes_clamp(sum.w - xy_length_squared(sum), REAL(0.0f),
                                                REAL(255.0f * 255.0f)));
    if (encoding != BURNISH_TEXTURE_SRGB)
        return texel_pack_bytes(sum);
    const float unit = 1 / SRGB_WHITE;
    return texel_pack((real4){sum.x * unit, sum.y * unit, sum.z * unit, sum.w * (1 / 255.0f)},
                      true);
}

// The weights of source texels 2i, 2i + 1 and 2i + 2 in texel i, to be multiplied by `scale`.
typedef struct box_filter {
    int taps;
    real weight[3];
    float scale;
} box_filter;

#define EVEN_FILTER ((box_filter){2, {REAL(1.0f), REAL(1.0f)}, 0.5f})

LANES_INLINE box_filter box_filter_at(real i, int source_side)
{
    if (source_side == 1)
        return (box_filter){1, {REAL(1.0f)}, 1};
    if (source_side % 2 == 0)
        return EVEN_FILTER;
    float n = (float)(source_side >> 1);
    return (box_filter){3, {n - i, REAL(n), i + 1.0f}, 1.0f / (float)source_side};
}

LANES_INLINE ints downsample(const uint32_t *from, int pitch, box_filter along_x,
                             box_filter along_y, burnish_texture_encoding encoding,
                             bool is_first_level)
{
    real4 sum = {0};
#pragma GCC unroll 2
    for (int row = 0; row < along_y.taps; row++, from += pitch) {
        real2 pair = lanes_load2(from);
        accumulate(&sum, pair.x, along_y.weight[row] * along_x.weight[0], encoding, is_first_level);
        accumulate(&sum, pair.y, along_y.weight[row] * along_x.weight[1], encoding, is_first_level);
        if (along_x.taps == 3)
            accumulate(&sum, lanes_load2(from + 1).y, along_y.weight[row] * along_x.weight[2],
                       encoding, is_first_level);
    }
    return pack_sum(sum, REAL(along_x.scale * along_y.scale), encoding);
}

// Whether each square of four texels is one color.
LANES_INLINE bool is_uniform(const uint32_t *from, int pitch)
{
    real2 top = lanes_load2(from), bottom = lanes_load2(from + pitch);
    ints first = (ints)top.x;
    return lanes_all((first == (ints)top.y) & (first == (ints)bottom.x) &
                     (first == (ints)bottom.y));
}

LANES_INLINE void downsample_row(const uint32_t *source, int source_width, box_filter along_y,
                                 uint32_t *out, burnish_texture_encoding encoding,
                                 bool is_first_level)
{
    int width = mipmap_side(source_width, 1);
    bool is_even = along_y.taps == 2 && source_width % 2 == 0;
    for (int x = 0; x < width; x += LANES, source += 2 * LANES) {
        ints result;
        if (!is_even)
            result = downsample(source, source_width,
                                box_filter_at(lanes_to_real(lanes_index() + x), source_width),
                                along_y, encoding, is_first_level);
        else if (encoding == BURNISH_TEXTURE_SRGB && is_uniform(source, source_width))
            result = (ints)lanes_load2(source).x; // With no need to decode and encode it.
        else
            result = downsample(source, source_width, EVEN_FILTER, EVEN_FILTER, encoding,
                                is_first_level);
        lanes_store_first(out + x, (real)result, width - x);
    }
}

// Copies a normal map's alpha, its normal variance, from level 1 to a row of level 0.
static void inherit_alpha(const texture *image, int y)
{
    const int32_t color_bits = 0xffffff;
    int width = mipmap_side(image->width, 1), height = mipmap_side(image->height, 1);
    const uint32_t *above = image->texels + image->level_start[1] + MIN(y / 2, height - 1) * width;
    uint32_t *row = image->texels + y * image->width;
    int x = 0;
    for (; x + 2 * LANES <= image->width; x += 2 * LANES) {
        ints alpha = lanes_load_ints(above + x / 2) & ~color_bits;
        real2 pair = lanes_load2(row + x);
        lanes_store2(row + x, (real2){(real)(((ints)pair.x & color_bits) | alpha),
                                      (real)(((ints)pair.y & color_bits) | alpha)});
    }
    for (; x < image->width; x++) {
        uint32_t alpha = image->level_count > 1 ? above[MIN(x / 2, width - 1)] : UINT32_MAX;
        row[x] = (row[x] & color_bits) | (alpha & ~color_bits);
    }
}

void KERNEL(mipmap_row)(const texture *image, int level, int y)
{
    if (level == 0) {
        inherit_alpha(image, y);
        return;
    }
    int source_width = mipmap_side(image->width, level - 1);
    int source_height = mipmap_side(image->height, level - 1);
    const uint32_t *source = image->texels + image->level_start[level - 1] + 2 * y * source_width;
    uint32_t *out = image->texels + image->level_start[level] + y * mipmap_side(source_width, 1);
    box_filter along_y = box_filter_at(REAL((float)y), source_height);
    if (image->encoding == BURNISH_TEXTURE_SRGB)
        downsample_row(source, source_width, along_y, out, BURNISH_TEXTURE_SRGB, level == 1);
    else if (image->encoding == BURNISH_TEXTURE_NORMAL)
        downsample_row(source, source_width, along_y, out, BURNISH_TEXTURE_NORMAL, level == 1);
    else
        downsample_row(source, source_width, along_y, out, BURNISH_TEXTURE_LINEAR, level == 1);
}
