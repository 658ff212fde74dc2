// Prefiltering: convolving an environment with a lobe, by summing over its light tree.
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

// The rest is shared with the kernel.

// A patch is a square of a cube face, and a node of that face's quadtree. It holds the sum at 8x8
// points: Chebyshev points, from which its four children interpolate theirs, or in a leaf, the
// samples themselves.
#define PATCH_SIDE 8
#define PATCH_POINTS (PATCH_SIDE * PATCH_SIDE)

typedef struct patch_rect {
    int face, x, y, side; // In samples.
} patch_rect;

typedef struct patch_tables {
    float points[2][PATCH_SIDE]; // From 0 to 1: the Chebyshev points, and the samples.
    // Interpolation weights: [child's kind of points][half][parent's point][child's point]
    float weights[2][2][PATCH_SIDE][PATCH_SIDE];
} patch_tables;

typedef struct tree_sum {
    const light_tree *tree;
    const patch_tables *tables;
    filtered_map map;
    int samples; // Along a face: a multiple of its texels, which average them.
    const float *mean;
    float scale;
} tree_sum;

// Fills the texels under one patch. False when memory runs out.
DECLARE_KERNEL(bool, tree_sum_patch, (const tree_sum *sum, patch_rect rect));

#endif
