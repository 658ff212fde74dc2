// The texels of ETC1S and UASTC blocks. The lanes run over a block's sixteen, in raster order.
#include "base/lanes/memory.h"
#include "image/basis/basis.h"

#define EVEN_BYTES 0x00ff00ffu

// Stores the texels from number `first` on, in the block whose corner is `to`.
LANES_INLINE void store_rows(uint32_t *to, int stride, int first, uints texels)
{
    uint32_t row = (uint32_t)stride;
    const uint32_t at[BLOCK_TEXELS] = {[4] = row, [8] = 2 * row, [12] = 3 * row};
    lanes_store_fours((float *)to, at + first, (real)texels);
}

// For each texel, the entry of `table` that its two bits of `choices` name.
LANES_INLINE uints select_by_texel(const uint32_t *table, uint32_t choices, int first)
{
#if LANES > 4
    uints choice = (choices + (uints){0}) >> (uints)(2 * (lanes_index() + first));
    return (uints)lanes_lookup16(table, (ints)(choice & 3));
#else // SSE2 has neither a shift nor a shuffle that differs by lane.
    choices >>= 2 * first;
    return (uints){table[choices & 3], table[choices >> 2 & 3], table[choices >> 4 & 3],
                   table[choices >> 6 & 3]};
#endif
}

LANES_INLINE uints etc1s_texels(const etc1s_image *image, etc1s_block block, int first)
{
    return select_by_texel(image->endpoints[block.endpoint], image->selectors[block.selector],
                           first);
}

void KERNEL(etc1s_decode_blocks)(const etc1s_image *image, size_t first, int count, uint32_t *to,
                                 int stride)
{
    for (size_t block = first; block < first + count; block++, to += BLOCK_SIDE) {
#pragma GCC unroll 4
        for (int texel = 0; texel < BLOCK_TEXELS; texel += LANES) {
            uints texels = etc1s_texels(image, image->color[block], texel);
            if (image->alpha)
                texels &= etc1s_texels(image, image->alpha[block], texel) << 16 | 0xffffff;
            store_rows(to, stride, texel, texels);
        }
    }
}

// Widens the low `bits` of each code to 0 to 64: its bits repeated to six, plus one above the
// middle.
LANES_INLINE uints unquantize_weights(uints codes, int bits)
{
    static const uint32_t repeat_times_16[] = {0, 63 * 16, 21 * 16, 9 * 16, 17 * 4, 33};
    uints weights = (codes & ((1u << bits) - 1)) * repeat_times_16[bits] >> 4;
    return weights + (weights >> 5);
}

// Two channels at once, in the even bytes. ASTC widens the endpoints by 257, mixes them, adds 32
// and keeps the top 8 of 22 bits; this is the same without leaving 16.
LANES_INLINE uints mix_pairs(uints low, uints high, uints weights)
{
    low &= EVEN_BYTES;
    uints sums = (low << 6) + ((high & EVEN_BYTES) - low) * weights;
    return (sums + ((sums + 0x00200020) >> 8 & EVEN_BYTES)) >> 6 & EVEN_BYTES;
}

LANES_INLINE uints mix(uints low, uints high, uints weights)
{
    return mix_pairs(low, high, weights) | mix_pairs(low >> 8, high >> 8, weights) << 8;
}

LANES_INLINE uints uastc_texels(const uastc_block *block, int first)
{
    const uint32_t row_of_texel = 0xffaa5500;
    int bits = block->weight_bits, step = block->second_plane ? 2 * bits : bits;
    uints codes = select_by_texel(block->weight_rows, row_of_texel, first) >>
                  (uints)((lanes_index() & 3) * step);
    uints low = select_by_texel(block->low, block->subsets, first);
    uints high = select_by_texel(block->high, block->subsets, first);
    uints texels = mix(low, high, unquantize_weights(codes, bits));
    if (block->second_plane)
        texels ^= (texels ^ mix(low, high, unquantize_weights(codes >> bits, bits))) &
                  block->second_plane;
    return texels;
}

void KERNEL(uastc_decode_blocks)(const uastc_block *blocks, int count, uint32_t *to, int stride)
{
    for (const uastc_block *block = blocks; block < blocks + count; block++, to += BLOCK_SIDE) {
#pragma GCC unroll 4
        for (int texel = 0; texel < BLOCK_TEXELS; texel += LANES)
            store_rows(to, stride, texel, uastc_texels(block, texel));
    }
}
