// Reading a node of the light tree: its point lights, its summary and its children.
#ifndef IBL_BAKE_TREE_NODE_H
#define IBL_BAKE_TREE_NODE_H

#include "base/lanes/memory.h"
#include "base/macros.h"
#include "ibl/bake/light_tree.h"

// LANES of a node's points.
typedef struct point_lanes {
    real direction[3], flux[TREE_CHANNELS];
} point_lanes;

// The squared distance between directions.
LANES_INLINE real chord2(const real from[3], const float to[3])
{
    real x = from[0] - to[0], y = from[1] - to[1], z = from[2] - to[2];
    return x * x + y * y + z * z;
}

// The lanes take the node's rows from `first` on, a row to each group of four. `frames` has each
// chart's axes, in the space that the directions are wanted in.
LANES_INLINE point_lanes node_rows(const light_tree *tree, const chart_frame *frames, node_id id,
                                   int first)
{
    const tree_level *level = &tree->levels[NODE_LEVEL(id)];
    bool is_cube = tree->chart_count > 1;
    int chart = is_cube ? NODE_ROW(id) / level->rows.node_count : 0;
    int top = (NODE_ROW(id) - chart * level->rows.node_count) * NODE_SIDE + first;
    uint32_t columns[LANES], pixels[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i += NODE_SIDE) {
        int y = chart * level->height + MIN(top + i / NODE_SIDE, level->height - 1);
        columns[i] = (uint32_t)(NODE_COLUMN(id) * NODE_SIDE);
        pixels[i] = (uint32_t)y * (uint32_t)level->width + columns[i];
    }
    real ring = lanes_broadcast_fours(level->rows.outer + top);
    real a = ring * lanes_load_fours(level->columns.outer, columns);
    real b = ring * lanes_load_fours(level->columns.inner, columns);
    real c = lanes_broadcast_fours(level->rows.inner + top), density = REAL(1.0f);
    if (is_cube) {
        real shrink = 1.0f / lanes_sqrt(a * a + b * b + c * c);
        a *= shrink, b *= shrink, c *= shrink, density = shrink * shrink * shrink;
    }
    const float(*axes)[3] = frames[chart].axes;
    point_lanes out;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        out.flux[i] = lanes_load_fours(level->planes[i], pixels);
        out.direction[i] = a * axes[0][i] + b * axes[1][i] + c * axes[2][i];
    }
    if (NODE_LEVEL(id)) {
        out.flux[TREE_AREA] = lanes_load_fours(level->planes[TREE_AREA], pixels);
        return out;
    }
    real area = out.flux[TREE_AREA] = lanes_broadcast_fours(level->rows.area + top) *
                                      lanes_load_fours(level->columns.area, columns) * density;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        out.flux[i] = lanes_select(area > 0.0f, out.flux[i] * area, REAL(0.0f));
    return out;
}

#define NODE_VECTORS (NODE_POINTS / LANES)

// Computes all of a summary but its residual.
static inline node_summary node_summarize(const light_tree *tree, node_id id)
{
    point_lanes points[NODE_VECTORS], sum = points[0] = node_rows(tree, tree->frames, id, 0);
    for (int at = 1; at < NODE_VECTORS; at++) {
        points[at] = node_rows(tree, tree->frames, id, at * LANES / NODE_SIDE);
        for (int i = 0; i < 3; i++)
            sum.direction[i] += points[at].direction[i];
        for (int i = 0; i < TREE_CHANNELS; i++)
            sum.flux[i] += points[at].flux[i];
    }
    node_summary node = {.area = lanes_reduce_add(sum.flux[TREE_AREA]), .id = id};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        node.center[i] = lanes_reduce_add(sum.direction[i]) / NODE_POINTS;
    real farthest = {0};
    for (int at = 0; at < NODE_VECTORS; at++)
        farthest = lanes_max(farthest, chord2(points[at].direction, node.center));
    const float gauss_reach = 0.861f; // How far toward a node's edge its points go.
    node.radius =
        __builtin_sqrtf(lanes_reduce_max(farthest)) * (NODE_LEVEL(id) ? 1 / gauss_reach : 1);
    node.brightness = __builtin_fabsf(lanes_reduce_add(sum.flux[0] + sum.flux[1] + sum.flux[2]));
    return node;
}

// The summaries of level 0 are computed on demand: there are too many to store, and few are needed.
LANES_INLINE node_summary node_summary_at(const light_tree *tree, node_id id)
{
    const tree_level *level = &tree->levels[NODE_LEVEL(id)];
    return NODE_LEVEL(id)
               ? level->summaries[NODE_ROW(id) * level->columns.node_count + NODE_COLUMN(id)]
               : node_summarize(tree, id);
}

// Returns their number, at most four.
LANES_INLINE int node_children(const light_tree *tree, node_id id, node_id out[4])
{
    const tree_level *level = &tree->levels[NODE_LEVEL(id)], *below = level - 1;
    int across = level->columns.merge / NODE_SIDE, down = level->rows.merge / NODE_SIDE;
    int chart = tree->chart_count > 1 ? NODE_ROW(id) / level->rows.node_count : 0;
    int column = NODE_COLUMN(id) * across,
        row = (NODE_ROW(id) - chart * level->rows.node_count) * down;
    int count = 0;
    for (int y = row; y < MIN(row + down, below->rows.node_count); y++)
        for (int x = column; x < MIN(column + across, below->columns.node_count); x++)
            out[count++] = node_at((int)NODE_LEVEL(id) - 1, x, chart * below->rows.node_count + y);
    return count;
}

#endif
