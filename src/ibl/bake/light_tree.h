// The light tree: an environment as a hierarchy of point lights, from its pixels to a few nodes.
//
// A node is 4x4 points. In a leaf they are the source's pixels. In any other node they are the
// Gauss-Legendre points of the rectangle that covers its children, and each child point's flux is
// distributed among them with their Lagrange polynomials as weights. Summing any cubic over a node
// thus gives exactly what summing it over the pixels would, in each channel, wherever in the node
// the light lies. This is the upward pass of Fong and Darve, "The black-box fast multipole method",
// 2009. A point's flux may be negative.
//
// The points lose the moments of the fourth order and above. Each node records the lowest of those
// as its residual, so that a traversal can stop early where the light is smooth.
//
// The points of one level form a grid on each chart (the panorama, or a face of the cube), so a
// level is just a smaller image.
#ifndef IBL_BAKE_LIGHT_TREE_H
#define IBL_BAKE_LIGHT_TREE_H

#include "environment/environment.h"

#define NODE_SIDE 4
#define NODE_POINTS (NODE_SIDE * NODE_SIDE)
#define TREE_MAX_LEVELS 16
#define TREE_MAX_MERGE 64

// Solid angle is summed as a fourth channel. Dividing by its sum normalizes any lobe.
#define TREE_CHANNELS 4
#define TREE_AREA 3

// The weights of a point of the level below, where t runs from -1 to 1 along the node.
typedef enum merge_weights {
    MERGE_LAGRANGE, // The fraction of its flux that goes to each of the node's points.
    MERGE_MOMENTS,  // 1, t, P4(t) and t P4(t). Legendre's P4 is 0 at the node's points.
    MERGE_KINDS,
} merge_weights;

// The columns or the rows of a level.
typedef struct tree_axis {
    int span;       // Source pixels along a node.
    int node_count; // Along a chart.
    int merge;      // Points of the level below along a node.
    float weights[MERGE_KINDS][TREE_MAX_MERGE][NODE_SIDE];
    // For each point. In its chart's frame it lies toward
    // (row.outer * column.outer, row.outer * column.inner, row.inner).
    float *outer, *inner;
    // For pixels, whose solid angle is row.area * column.area over the cube of that length.
    float *area;
} tree_axis;

// A level, a row (counted through all the charts) and a column, in one word with the level on top.
typedef uint32_t node_id;
#define NODE_ID_BITS 14 // Enough for the leaves of any image within IMAGE_MAX_PIXELS.

static inline node_id node_at(int level, int column, int row)
{
    return ((node_id)level << NODE_ID_BITS | (node_id)row) << NODE_ID_BITS | (node_id)column;
}

#define NODE_LEVEL(id) ((id) >> 2 * NODE_ID_BITS)
#define NODE_ROW(id) ((int)((id) >> NODE_ID_BITS) & ((1 << NODE_ID_BITS) - 1))
#define NODE_COLUMN(id) ((int)(id) & ((1 << NODE_ID_BITS) - 1))

// What is needed to decide whether to open a node. Kernels load it as eight words.
typedef struct node_summary {
    float center[3], radius; // The bounding sphere of its directions.
    float brightness, area;  // Sums of the flux over the channels, and of the solid angle.
    // The moments that its points lose: 0 for smooth light, and `brightness` for a point.
    float residual;
    node_id id;
} node_summary;

typedef struct tree_level {
    tree_axis columns, rows;
    int width, height; // Of a chart in `planes`.
    // Flux and solid angle, chart after chart. Level 0 has the source's radiance instead.
    float *planes[TREE_CHANNELS];
    node_summary *summaries; // Row after row. Level 0 has none.
} tree_level;

typedef struct chart_frame {
    float axes[3][3];
} chart_frame;

typedef struct light_tree {
    int chart_count;
    chart_frame frames[6];
    float pixel_angle; // Radians across a source pixel, at most.
    int leaf_level;    // 0, or 1 where the source is too large to keep.
    int level_count;   // The nodes of the last are the roots.
    tree_level levels[TREE_MAX_LEVELS];
    float *memory;
} light_tree;

// Call this for each band of environment_each_band(); the last completes the tree. If there is only
// one, the tree refers to its pixels. False when memory runs out. Release it with
// free(tree->memory).
bool light_tree_add(burnish_context *context, const burnish_environment *environment,
                    double rotation_rad, const float_rows *band, light_tree *tree);

static inline int tree_node_count(const light_tree *tree, int level)
{
    return tree->chart_count * tree->levels[level].columns.node_count *
           tree->levels[level].rows.node_count;
}

// For iterating over a whole level.
static inline node_id tree_nth_node(const light_tree *tree, int level, int index)
{
    int columns = tree->levels[level].columns.node_count;
    return node_at(level, index % columns, index / columns);
}

// The floats in a row of the level below, with room to spare.
static inline size_t tree_merge_pitch(const tree_level *level)
{
    return (size_t)(level->columns.node_count + MAX_LANES) * level->columns.merge;
}

// The floats of scratch that tree_merge_row() needs.
static inline size_t tree_merge_scratch(const tree_level *level)
{
    return (MERGE_KINDS + TREE_CHANNELS) * NODE_SIDE * tree_merge_pitch(level);
}

// Makes one row of a level's nodes from the level below, whose planes start at `first_row`.
DECLARE_KERNEL(void, tree_merge_row,
               (const light_tree *tree, int level, int chart, int row, int first_row,
                float *scratch));

// Projects the light on the spherical harmonics of burnish_ibl_maps.
DECLARE_KERNEL(void, tree_harmonics, (const light_tree *tree, float out[9][3]));

#endif
