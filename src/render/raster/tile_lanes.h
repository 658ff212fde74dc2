// A tile's fragments and samples, over lanes.
#ifndef RENDER_RASTER_TILE_LANES_H
#define RENDER_RASTER_TILE_LANES_H

#include "base/lanes/memory.h"
#include "render/raster/tile.h"

#define HALF_TILE_CELLS (2 * TILE_SIDE)
#define BLOCK_CELLS 16

// Bits for the blocks from one cell to another, `stride` bits apart.
LANES_INLINE uint64_t block_span(int first, int last, int stride)
{
    return (UINT64_MAX << stride * (first / BLOCK_CELLS)) &
           (UINT64_MAX >> (64 - stride * (last / BLOCK_CELLS + 1)));
}

// A bit for each block that a box touches.
LANES_INLINE uint64_t box_blocks(cell_box box)
{
    return block_span(box.left, box.right, 1) * 0x0101010101010101 &
           block_span(box.top, box.bottom, BLOCKS_ACROSS);
}

// Numbers from `first`, of which `count` exist. Lanes beyond them repeat the last.
LANES_INLINE ints lanes_up_to(uint32_t first, int count)
{
    return lanes_min_ints(lanes_index(), INTS(count - 1)) + (int32_t)first;
}

// The same for the elements of an array.
LANES_INLINE ints load_up_to(const int32_t *values, int count)
{
    ints loaded = lanes_load_ints(values);
    return count >= LANES
               ? loaded
               : lanes_select_ints(lanes_index() < count, loaded, INTS(values[count - 1]));
}

LANES_INLINE ints pixel_of(ints fragment)
{
    return fragment & (TILE_PIXELS - 1);
}

LANES_INLINE mask covers(ints fragment, int sample)
{
    return (fragment & 1 << (COVERAGE_SHIFT + sample)) != 0;
}

// Depth at a cell, counted from the middle of the tile. Every stage rounds it this way.
LANES_INLINE real depth_at(real depth, real depth_dx, real depth_dy, ints cell_x, ints cell_y)
{
    return depth + depth_dx * lanes_to_real(cell_x) + depth_dy * lanes_to_real(cell_y);
}

// The triangle of each of a pixel's samples.
typedef struct pixel_triangles {
    ints of[SAMPLES];
} pixel_triangles;

// For a vector of pixels.
LANES_INLINE pixel_triangles triangles_at(const tile *t, int pixel, bool is_single_sample)
{
    pixel_triangles ids;
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++)
        ids.of[sample] = sample && is_single_sample
                             ? INTS(NO_TRIANGLE)
                             : lanes_load_ints(t->triangle + SAMPLE_INDEX(pixel, sample));
    return ids;
}

// The first sample with the same triangle, which is where the color is.
LANES_INLINE ints first_alike(const pixel_triangles *ids, int sample)
{
    ints first = INTS(sample);
#pragma GCC unroll 3
    for (int earlier = sample - 1; earlier >= 0; earlier--)
        first = lanes_select_ints(ids->of[earlier] == ids->of[sample], INTS(earlier), first);
    return first;
}

// Premultiplied, and zero where there is nothing.
LANES_INLINE real4 sample_color(const tile *t, ints pixel, const pixel_triangles *ids, int sample)
{
    mask is_drawn = ids->of[sample] != NO_TRIANGLE;
    real4 c = lanes_gather4(t->color, SAMPLE_INDEX(pixel, first_alike(ids, sample)) << 2);
    return (real4){(real)((ints)c.x & is_drawn), (real)((ints)c.y & is_drawn),
                   (real)((ints)c.z & is_drawn), (real)((ints)c.w & is_drawn)};
}

// Each fragment's depth at each sample, or infinity for a sample that it does not cover.
void KERNEL(fragment_depths)(const tile *t, ints fragment, ints triangle_id, real depths[SAMPLES]);

#endif
