// Halves a level with a box filter. An odd side of 2n + 1 shrinks to n, so each new texel covers
// parts of three old ones (NVIDIA, Non-Power-of-Two Mipmapping, 2005).
#include "base/macros.h"
#include "image/texel.h"
#include "image/texture/texture.h"

// Sums are in bytes, or for sRGB colors as srgb_expand() gives them.
LANES_INLINE real tilt_squared(real4 normal)
{
    real x = 2.0f * normal.x - 255.0f, y = 2.0f * normal.y - 255.0f;
    return x * x + y * y;
}

// A normal map's fourth sum is the mean square of x and y, counting what was averaged before.
LANES_INLINE void accumulate(real4 *sum, real texels, real weight,
                             burnish_texture_encoding encoding, bool is_first)
{
    real4 texel = {texel_byte((ints)texels, 0), texel_byte((ints)texels, 1),
                   texel_byte((ints)texels, 2), texel_byte((ints)texels, 3)};
    if (encoding == BURNISH_TEXTURE_SRGB)
        texel = (real4){srgb_expand(texel.x), srgb_expand(texel.y), srgb_expand(texel.z), texel.w};
    if (encoding == BURNISH_TEXTURE_NORMAL)
        texel.w = is_first ? tilt_squared(texel)
                           : (255.0f - texel.w) * (255.0f - texel.w) + tilt_squared(texel);
    *sum = (real4){sum->x + weight * texel.x, sum->y + weight * texel.y, sum->z + weight * texel.z,
                   sum->w + weight * texel.w};
}

LANES_INLINE ints pack_sum(real4 sum, real weight, burnish_texture_encoding encoding)
{
    sum = (real4){sum.x * weight, sum.y * weight, sum.z * weight, sum.w * weight};
    if (encoding == BURNISH_TEXTURE_NORMAL)
        sum.w = 255.0f - lanes_sqrt(lanes_clamp(sum.w - tilt_squared(sum), REAL(0.0f),
                                                REAL(255.0f * 255.0f)));
    if (encoding != BURNISH_TEXTURE_SRGB)
        return texel_pack_bytes(sum);
    const float unit = 1 / SRGB_WHITE;
    return texel_pack((real4){sum.x * unit, sum.y * unit, sum.z * unit, sum.w * (1 / 255.0f)},
                      true);
}

// The weights of old texels 2i, 2i + 1 and 2i + 2 in new texel i, each times `share`.
typedef struct box {
    int taps;
    real weight[3];
    float share;
} box;

#define EVEN_BOX ((box){2, {REAL(1.0f), REAL(1.0f)}, 0.5f})

LANES_INLINE box box_at(real i, int old_side)
{
    if (old_side == 1)
        return (box){1, {REAL(1.0f)}, 1};
    if (old_side % 2 == 0)
        return EVEN_BOX;
    float n = (float)(old_side >> 1);
    return (box){3, {n - i, REAL(n), i + 1.0f}, 1.0f / (float)old_side};
}

LANES_INLINE ints halve(const uint32_t *from, int pitch, box across, box down,
                        burnish_texture_encoding encoding, bool is_first)
{
    real4 sum = {0};
#pragma GCC unroll 2
    for (int row = 0; row < down.taps; row++, from += pitch) {
        real2 pair = lanes_load2(from);
        accumulate(&sum, pair.x, down.weight[row] * across.weight[0], encoding, is_first);
        accumulate(&sum, pair.y, down.weight[row] * across.weight[1], encoding, is_first);
        if (across.taps == 3)
            accumulate(&sum, lanes_load2(from + 1).y, down.weight[row] * across.weight[2], encoding,
                       is_first);
    }
    return pack_sum(sum, REAL(across.share * down.share), encoding);
}

// Whether each square of four texels is of one color.
LANES_INLINE bool is_flat(const uint32_t *from, int pitch)
{
    real2 top = lanes_load2(from), bottom = lanes_load2(from + pitch);
    ints first = (ints)top.x;
    return lanes_all((first == (ints)top.y) & (first == (ints)bottom.x) &
                     (first == (ints)bottom.y));
}

LANES_INLINE void halve_row(const uint32_t *old, int old_width, box down, uint32_t *new,
                            burnish_texture_encoding encoding, bool is_first)
{
    int width = mipmap_side(old_width, 1);
    bool is_even = down.taps == 2 && old_width % 2 == 0;
    for (int x = 0; x < width; x += LANES, old += 2 * LANES) {
        ints halved;
        if (!is_even)
            halved = halve(old, old_width, box_at(lanes_to_real(lanes_index() + x), old_width),
                           down, encoding, is_first);
        else if (encoding == BURNISH_TEXTURE_SRGB && is_flat(old, old_width)) // Spares the curves.
            halved = (ints)lanes_load2(old).x;
        else
            halved = halve(old, old_width, EVEN_BOX, EVEN_BOX, encoding, is_first);
        lanes_store_first(new + x, (real)halved, width - x);
    }
}

// Gives a row of a normal map's first level the alpha of the texels above it in the second.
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

void KERNEL(mipmap_rows)(const texture *image, int level, int first, int end)
{
    if (level == 0) {
        for (int y = first; y < end; y++)
            inherit_alpha(image, y);
        return;
    }
    int old_width = mipmap_side(image->width, level - 1);
    int old_height = mipmap_side(image->height, level - 1);
    for (int y = first; y < end; y++) {
        const uint32_t *old = image->texels + image->level_start[level - 1] + 2 * y * old_width;
        uint32_t *new = image->texels + image->level_start[level] + y *mipmap_side(old_width, 1);
        box down = box_at(REAL((float)y), old_height);
        if (image->encoding == BURNISH_TEXTURE_SRGB)
            halve_row(old, old_width, down, new, BURNISH_TEXTURE_SRGB, level == 1);
        else if (image->encoding == BURNISH_TEXTURE_NORMAL)
            halve_row(old, old_width, down, new, BURNISH_TEXTURE_NORMAL, level == 1);
        else
            halve_row(old, old_width, down, new, BURNISH_TEXTURE_LINEAR, level == 1);
    }
}
