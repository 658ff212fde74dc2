// Filtering an environment with a lobe, by summing over its light tree.
#ifndef IBL_BAKE_PREFILTER_H
#define IBL_BAKE_PREFILTER_H

#include "burnish/ibl.h"
#include "ibl/bake/light_tree.h"

#define PREFILTER_MAX_MAPS (2 * BURNISH_MAX_LEVELS + 2)

// With n = v = r, a lobe weighs the light from l by D(h) max(n.l, 0), which depends on n.l alone.
// GGX at roughness 1 is the cosine, and so gives E / pi.
typedef enum lobe_kind {
    LOBE_GGX,
    LOBE_CHARLIE,
} lobe_kind;

typedef struct filtered_map {
    lobe_kind kind;
    float roughness; // Above 0 for GGX.
    const cube *out;
} filtered_map;

// Fills every map, times `scale`. `mean` is the environment's mean radiance.
burnish_status prefilter(burnish_context *context, const light_tree *tree, const float mean[3],
                         float scale, const filtered_map *maps, int map_count,
                         burnish_error *error);

// The rest is between prefilter() and its kernel.

// A square of a face. It holds the sum at 8x8 points: at Chebyshev points, from which its quarters
// interpolate theirs, or at its samples if it has no more.
#define TILE_SIDE 8
#define TILE_POINTS (TILE_SIDE * TILE_SIDE)

typedef struct tile_place {
    int face, x, y, side; // In samples.
} tile_place;

typedef struct tile_tables {
    float points[2][TILE_SIDE]; // From 0 to 1: Chebyshev's, and the samples.
    // [to either of those][the first or second half][parent's point][quarter's point]
    float shares[2][2][TILE_SIDE][TILE_SIDE];
} tile_tables;

typedef struct tree_sum {
    const light_tree *tree;
    const tile_tables *tables;
    filtered_map map;
    int samples; // Along a face: a multiple of its texels, which average them.
    const float *mean;
    float scale;
} tree_sum;

// Fills the texels under one tile. False when memory runs out.
DECLARE_KERNEL(bool, tree_sum_tile, (const tree_sum *sum, tile_place place));

#endif
