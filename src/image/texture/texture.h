// An RGBA8 image with its mipmaps, in one block.
#ifndef IMAGE_TEXTURE_TEXTURE_H
#define IMAGE_TEXTURE_TEXTURE_H

#include "base/context.h"
#include "burnish/material.h"

#define TEXTURE_MAX_SIDE 16384
#define TEXTURE_MAX_LEVELS 16 // One more than the largest needs: the size of a lane lookup table.

#define LINE_TEXELS 16      // In a cache line.
#define CACHED_TEXELS 65536 // A texture this small stays in the cache.
#define OCCUPANCY_CELLS 64  // The resolution of the occupancy grid.

typedef struct texture {
    uint32_t *block;
    uint32_t *texels; // Packed rows, top first; level after level.
    int width, height;
    int level_count;
    // A normal map's alpha is 1 minus the standard deviation of x and y, for Toksvig filtering.
    burnish_texture_encoding encoding;
    // Most of an emissive map is black, and need not be sampled. Such a texture has an occupancy
    // grid: a bit for each cell that has color in it or in its eight neighbors, wrapping at the
    // edges.
    bool is_mostly_black;
    uint64_t occupancy[OCCUPANCY_CELLS];     // Not last: a gather reads past it.
    int32_t level_start[TEXTURE_MAX_LEVELS]; // In texels.
} texture;

burnish_status texture_check_size(int width, int height, burnish_error *error);
// Allocates every level. The caller fills the first, then calls texture_build_mipmaps().
burnish_status texture_create(int width, int height, burnish_texture_encoding encoding,
                              texture *out, burnish_error *error);
void texture_destroy(texture *image);

// Averages by area, in linear light.
void texture_build_mipmaps(burnish_context *context, texture *image);

static inline int mipmap_side(int side, int level)
{
    return side >> level ? side >> level : 1;
}

// Fills a row of `level` from the level before it. For level 0, gives it the alpha of level 1.
DECLARE_KERNEL(void, mipmap_row, (const texture *image, int level, int y));

// One row of the occupancy grid before dilation: a bit for each cell that is not all black.
DECLARE_KERNEL(uint64_t, occupancy_row, (const texture *image, int row));

#endif
