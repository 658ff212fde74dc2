// Basis Universal's two block formats, ETC1S and UASTC, decoded to RGBA8. Each block is unpacked in
// scalar code, and a kernel then computes its texels.
#ifndef IMAGE_BASIS_BASIS_H
#define IMAGE_BASIS_BASIS_H

#include "base/stream/input.h"
#include "image/image.h"

#define BLOCK_SIDE 4
#define BLOCK_TEXELS (BLOCK_SIDE * BLOCK_SIDE)
#define UASTC_BLOCK_BYTES 16

// The image that the blocks are decoded into. Those at its right and bottom edges may be cropped.
typedef struct block_target {
    uint32_t *pixels; // Packed rows.
    int width, height;
    int columns, rows; // Of blocks.
} block_target;

// `global_data` is BasisLZ's, for a file of `image_count` images; `level` holds the first of them.
burnish_status etc1s_decode(burnish_context *context, bytes global_data, size_t image_count,
                            bytes level, const block_target *target, burnish_error *error);

// `blocks` holds columns * rows blocks.
burnish_status uastc_decode(burnish_context *context, const uint8_t *blocks,
                            const block_target *target, burnish_error *error);

// Decodes up to MAX_BLOCK_RUN blocks side by side, starting with number `first` in raster order.
// `stride` is in pixels. Returns false if one of them is invalid.
#define MAX_BLOCK_RUN 64
typedef bool (*block_decoder)(const void *source, isa set, size_t first, int count, uint32_t *to,
                              int stride);

// Decodes all the blocks, on all threads.
burnish_status decode_blocks(burnish_context *context, block_decoder decoder, const void *source,
                             const block_target *target, burnish_error *error);

// An ETC1S block is a pair of indices into two codebooks.
typedef struct etc1s_block {
    uint16_t endpoint, selector;
} etc1s_block;

typedef struct etc1s_image {
    uint32_t (*endpoints)[4];   // Each endpoint's four opaque colors, darkest first.
    uint32_t *selectors;        // Two bits a texel, in raster order from the low end.
    etc1s_block *color, *alpha; // `alpha` may be NULL; its green is the opacity.
} etc1s_image;

DECLARE_KERNEL(void, etc1s_decode_blocks,
               (const etc1s_image *image, size_t first, int count, uint32_t *to, int stride));

// A UASTC block of any mode, unpacked to one layout.
typedef struct uastc_block {
    uint32_t low[3], high[3]; // The RGBA8 endpoints of each subset.
    uint32_t subsets;         // Two bits a texel, in raster order from the low end.
    // A row's weights from the low end, each followed by that of the second plane if there is one.
    uint32_t weight_rows[BLOCK_SIDE];
    uint32_t second_plane; // 0xff in the channel that takes the second weights, or 0.
    int weight_bits;
} uastc_block;

// May read MEMORY_SLACK bytes past the last block.
DECLARE_KERNEL(void, uastc_decode_blocks,
               (const uastc_block *blocks, int count, uint32_t *to, int stride));

#endif
