// Summing a lobe over the light tree, for every texel of a map.
//
// Both sides are hierarchies: nodes of the source and tiles of the map. A node is summed at the
// 64 points of a tile as soon as two errors are small enough: that of letting the node's 16 points
// stand for its pixels, and that of interpolating from the tile's points to its texels. If the
// first is too large the node is opened, and if the second, it is left to the tile's quarters. So
// distant light is summed once for a large part of a face, and a wide lobe never reaches the texels
// at all.
//
// Errors are weighed against an estimate of the least that the tile will receive. Dim light is thus
// summed coarsely, while a sun, or anything on the horizon of a dark tile, is followed to its
// pixels.
#include "ibl/bake/prefilter.h"

#include <stdlib.h>
#include <string.h>

#include "ibl/bake/tile_light.h"
#include "ibl/bake/tree_errors.h"

#define MAX_DEPTH 14 // From a face of 32768 samples down to 8.

typedef ARRAY(node_summary) node_list;

typedef struct descent {
    const tree_sum *sum;
    lobe shape;
    node_list lists[MAX_DEPTH]; // What each tile on the way down still has to sum.
    node_list queue;            // What the present one has been given, and has opened.
    light_batch batch;
    bool is_out_of_memory;
} descent;

LANES_INLINE void add_node(descent *path, tile *square, node_place place)
{
    if (light_batch_add(&path->batch, path->sum->tree, place, path->shape, square))
        light_batch_flush(&path->batch, path->shape, square);
}

LANES_INLINE void open_node(descent *path, tile *square, node_place place)
{
    node_place children[4];
    int count = node_children(path->sum->tree, place, children);
    // Pixels at the texels themselves are exact, so there is nothing to judge.
    bool is_exact = NODE_LEVEL(place) == 1 && tile_is_leaf(square->place);
    for (int i = 0; i < count; i++) {
        if (is_exact)
            add_node(path, square, children[i]);
        else
            path->queue.items[path->queue.count++] = node_summary_at(path->sum->tree, children[i]);
    }
}

// Adds to the tile what it can take of `nodes`, and lists the rest.
static bool sum_nodes(descent *path, tile *square, const node_list *nodes, node_list *for_quarters)
{
    const tree_sum *sum = path->sum;
    error_budget budget = budget_for(sum, path->shape, square, nodes->items, nodes->count);
    node_list *queue = &path->queue;
    queue->count = 0;
    if (!ARRAY_RESERVE(*queue, nodes->count))
        return false;
    memcpy(queue->items, nodes->items, nodes->count * sizeof *nodes->items);
    queue->count = nodes->count;
    for (size_t at = 0, count; at < queue->count; at += count) {
        if (!ARRAY_RESERVE(*queue, 4 * (size_t)LANES) || !ARRAY_RESERVE(*for_quarters, LANES))
            return false;
        count = MIN(queue->count - at, LANES);
        const node_summary *next = queue->items + at;
        verdicts chosen = judge(sum->tree, path->shape, square, budget, next, (int)count);
        EACH_LANE (lane, chosen.add)
            add_node(path, square, next[lane].place);
        EACH_LANE (lane, chosen.open)
            open_node(path, square, next[lane].place);
        EACH_LANE (lane, chosen.leave_to_quarters)
            for_quarters->items[for_quarters->count++] = next[lane];
    }
    light_batch_flush(&path->batch, path->shape, square);
    return true;
}

// `square` has its place, and the sums that it inherits. `nodes` is one of the path's lists.
static void descend(descent *path, tile *square, node_list *nodes)
{
    const tree_sum *sum = path->sum;
    tile_place place = square->place;
    node_list *for_quarters = nodes + 1;
    for_quarters->count = 0;
    if (nodes->count || sum->samples > sum->map.out->size)
        tile_aim(square, sum);
    if (nodes->count)
        path->is_out_of_memory |= !sum_nodes(path, square, nodes, for_quarters);
    if (tile_is_leaf(place)) {
        tile_store(square, sum);
        return;
    }
    int side = place.side / 2;
    const float(*shares)[TILE_SIDE][TILE_SIDE] = sum->tables->shares[side == TILE_SIDE];
    for (int x = 0; x < 2; x++) {
        tile_row half[TREE_CHANNELS][TILE_SIDE];
        tile_halve(square, shares[x], half);
        for (int y = 0; y < 2; y++) {
            tile quarter;
            quarter.place = (tile_place){place.face, place.x + x * side, place.y + y * side, side};
            tile_inherit(&quarter, shares[y], half);
            descend(path, &quarter, for_quarters);
        }
    }
}

bool KERNEL(tree_sum_tile)(const tree_sum *sum, tile_place place)
{
    descent path = {.sum = sum, .shape = lobe_for(sum->map.kind, sum->map.roughness, sum->samples)};
    light_batch_begin(&path.batch, sum->tree, &cube_faces[place.face]);
    int top = sum->tree->level_count - 1, count = tree_node_count(sum->tree, top);
    node_list *roots = path.lists;
    if (!ARRAY_RESERVE(*roots, (size_t)count))
        return false;
    for (int index = 0; index < count; index++)
        roots->items[roots->count++] =
            node_summary_at(sum->tree, tree_nth_node(sum->tree, top, index));
    descend(&path, &(tile){.place = place}, roots);
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        free(path.lists[depth].items);
    free(path.queue.items);
    return !path.is_out_of_memory;
}
