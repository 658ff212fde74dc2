// The texels of a shadow map, over lanes.
#ifndef RENDER_LIGHTING_SHADOW_TEXELS_H
#define RENDER_LIGHTING_SHADOW_TEXELS_H

#include <math.h>

#include "base/lanes/memory.h"
#include "render/lighting/shadow_maps.h"

// A blocker within a texel. Its opacity runs from 0 to OPACITY_BITS, and its depth is finite.
typedef struct depth_layer {
    real depth, opacity;
} depth_layer;

// The opacity stays in the depth's lowest bits, where it does no harm.
LANES_INLINE depth_layer unpack_layer(real word)
{
    return (depth_layer){word, lanes_to_real((ints)word & OPACITY_BITS)};
}

LANES_INLINE real pack_layer(depth_layer sum, ints opacity)
{
    real depth = sum.depth / lanes_max(sum.opacity, REAL(1e-20f));
    return (real)(((ints)depth & ~OPACITY_BITS) | opacity);
}

// Merges the layers of four texels into the two of one texel. They are split at the middle of their
// depths, which is most likely between a blocker and its receiver. Full opacity stays full.
LANES_INLINE real2 merge_layers(const depth_layer *layers, int count)
{
    real nearest = REAL(-INFINITY), farthest = REAL(INFINITY);
#pragma GCC unroll 8
    for (const depth_layer *each = layers; each < layers + count; each++) {
        nearest = lanes_select(each->opacity > 0.0f, lanes_max(each->depth, nearest), nearest);
        farthest = lanes_select(each->opacity > 0.0f, lanes_min(each->depth, farthest), farthest);
    }
    real middle = 0.5f * (nearest + farthest);
    depth_layer near = {0}, far = {0};
#pragma GCC unroll 8
    for (const depth_layer *each = layers; each < layers + count; each++) {
        real opacity = lanes_select(each->depth >= middle, each->opacity, REAL(0.0f));
        near = (depth_layer){near.depth + opacity * each->depth, near.opacity + opacity};
        opacity = each->opacity - opacity;
        far = (depth_layer){far.depth + opacity * each->depth, far.opacity + opacity};
    }
    ints near_opacity = lanes_round(near.opacity * 0.25f);
    ints total = lanes_round((near.opacity + far.opacity) * 0.25f);
    return (real2){pack_layer(near, near_opacity), pack_layer(far, total - near_opacity)};
}

// A point between four cells of a square grid, of at least 2 x 2.
typedef struct bilinear_cell {
    ints index; // Of the top left one.
    real across, down;
} bilinear_cell;

// x and y run from 0 to `side`, and are clamped.
LANES_INLINE bilinear_cell bilinear_cell_at(real side, real x, real y)
{
    x = lanes_clamp(x - 0.5f, REAL(0.0f), side - 1.0f);
    y = lanes_clamp(y - 0.5f, REAL(0.0f), side - 1.0f);
    real column = lanes_min(lanes_floor(x), side - 2.0f),
         row = lanes_min(lanes_floor(y), side - 2.0f);
    return (bilinear_cell){lanes_truncate(row * side + column), x - column, y - row};
}

// The four are in rows.
LANES_INLINE real grid_blend(bilinear_cell at, real4 cells)
{
    real top = cells.x + (cells.y - cells.x) * at.across,
         bottom = cells.z + (cells.w - cells.z) * at.across;
    return top + (bottom - top) * at.down;
}

#endif
