// The texels of a shadow map, over lanes.
#ifndef RENDER_SHADOWS_LAYERS_H
#define RENDER_SHADOWS_LAYERS_H

#include <math.h>

#include "base/lanes/memory.h"
#include "render/shadows/shadows.h"

// Something that stops a share of a texel's light, from 0 to SHARE_BITS. Its depth is finite.
typedef struct depth_layer {
    real depth, share;
} depth_layer;

// The share is left in the depth's last digits, where it does no harm.
LANES_INLINE depth_layer unpack_layer(real word)
{
    return (depth_layer){word, lanes_to_real((ints)word & SHARE_BITS)};
}

LANES_INLINE real pack_layer(depth_layer sum, ints share)
{
    real depth = sum.depth / lanes_max(sum.share, REAL(1e-20f));
    return (real)(((ints)depth & ~SHARE_BITS) | share);
}

// One texel from the layers of four. They part at the middle of their depths, which is where the
// gap between a blocker and what it shades will be. What stops all the light still does.
LANES_INLINE real2 merge_layers(const depth_layer *layers, int count)
{
    real nearest = REAL(-INFINITY), farthest = REAL(INFINITY);
#pragma GCC unroll 8
    for (const depth_layer *each = layers; each < layers + count; each++) {
        nearest = lanes_select(each->share > 0.0f, lanes_max(each->depth, nearest), nearest);
        farthest = lanes_select(each->share > 0.0f, lanes_min(each->depth, farthest), farthest);
    }
    real middle = 0.5f * (nearest + farthest);
    depth_layer near = {0}, far = {0};
#pragma GCC unroll 8
    for (const depth_layer *each = layers; each < layers + count; each++) {
        real share = lanes_select(each->depth >= middle, each->share, REAL(0.0f));
        near = (depth_layer){near.depth + share * each->depth, near.share + share};
        share = each->share - share;
        far = (depth_layer){far.depth + share * each->depth, far.share + share};
    }
    ints near_share = lanes_round(near.share * 0.25f);
    ints total = lanes_round((near.share + far.share) * 0.25f);
    return (real2){pack_layer(near, near_share), pack_layer(far, total - near_share)};
}

// A point between four cells of a square grid, of at least 2 x 2.
typedef struct grid_place {
    ints index; // Of the top left one.
    real across, down;
} grid_place;

// x and y run from 0 to `side`, and are clamped.
LANES_INLINE grid_place grid_place_at(real side, real x, real y)
{
    x = lanes_clamp(x - 0.5f, REAL(0.0f), side - 1.0f);
    y = lanes_clamp(y - 0.5f, REAL(0.0f), side - 1.0f);
    real column = lanes_min(lanes_floor(x), side - 2.0f),
         row = lanes_min(lanes_floor(y), side - 2.0f);
    return (grid_place){lanes_truncate(row * side + column), x - column, y - row};
}

// The four are in rows.
LANES_INLINE real grid_blend(grid_place at, real4 cells)
{
    real top = cells.x + (cells.y - cells.x) * at.across,
         bottom = cells.z + (cells.w - cells.z) * at.across;
    return top + (bottom - top) * at.down;
}

#endif
