// Summing a lobe over the light tree, for every texel of a map: a dual-tree traversal.
//
// One tree is the nodes of the source, and the other the patches of the map. A node is summed at
// the 64 points of a patch as soon as two errors are small enough: that of using the node's 16
// points in place of its pixels, and that of interpolating from the patch's points to its texels.
// If the first is too large the node is opened, and if the second, it is deferred to the patch's
// children. So distant light is summed once for a large part of a face, and a wide lobe never
// reaches the texels at all.
//
// Errors are relative to an estimate of the minimum light that the patch will receive. Dim light is
// thus summed coarsely, while a sun, or anything on the horizon of a dark patch, is refined down to
// its pixels.
#include "ibl/bake/prefilter.h"

#include <stdlib.h>
#include <string.h>

#include "ibl/bake/patch_lights.h"
#include "ibl/bake/tree_errors.h"

#define MAX_DEPTH 14 // From a face of 32768 samples down to 8.

typedef ARRAY(node_summary) node_list;

typedef struct tree_traversal {
    const tree_sum *sum;
    bake_lobe shape;
    node_list lists[MAX_DEPTH]; // The nodes that the patch at each depth still has to sum.
    node_list queue; // The current patch's nodes, and the children of those that it opened.
    light_batch batch;
    bool is_out_of_memory;
} tree_traversal;

LANES_INLINE void add_node(tree_traversal *state, face_patch *patch, node_id id)
{
    if (light_batch_add(&state->batch, state->sum->tree, id, state->shape, patch))
        light_batch_flush(&state->batch, state->shape, patch);
}

LANES_INLINE void open_node(tree_traversal *state, face_patch *patch, node_id id)
{
    node_id children[4];
    int count = node_children(state->sum->tree, id, children);
    // Pixels at the texels themselves are exact, so there is no error to estimate.
    bool is_exact = NODE_LEVEL(id) == 1 && patch_is_leaf(patch->rect);
    for (int i = 0; i < count; i++) {
        if (is_exact)
            add_node(state, patch, children[i]);
        else
            state->queue.items[state->queue.count++] =
                node_summary_at(state->sum->tree, children[i]);
    }
}

// Sums the nodes that are accurate enough at this patch, and lists the rest for its children.
static bool sum_nodes(tree_traversal *state, face_patch *patch, const node_list *nodes,
                      node_list *deferred)
{
    const tree_sum *sum = state->sum;
    error_budget budget = budget_for(sum, state->shape, patch, nodes->items, nodes->count);
    node_list *queue = &state->queue;
    queue->count = 0;
    if (!ARRAY_RESERVE(*queue, nodes->count))
        return false;
    memcpy(queue->items, nodes->items, nodes->count * sizeof *nodes->items);
    queue->count = nodes->count;
    for (size_t at = 0, count; at < queue->count; at += count) {
        if (!ARRAY_RESERVE(*queue, 4 * (size_t)LANES) || !ARRAY_RESERVE(*deferred, LANES))
            return false;
        count = MIN(queue->count - at, LANES);
        const node_summary *next = queue->items + at;
        node_actions chosen =
            classify_nodes(sum->tree, state->shape, patch, budget, next, (int)count);
        EACH_LANE (lane, chosen.add)
            add_node(state, patch, next[lane].id);
        EACH_LANE (lane, chosen.open)
            open_node(state, patch, next[lane].id);
        EACH_LANE (lane, chosen.defer)
            deferred->items[deferred->count++] = next[lane];
    }
    light_batch_flush(&state->batch, state->shape, patch);
    return true;
}

// `patch` has its rectangle, and the sums from its parent. `nodes` is one of the traversal's lists.
static void traverse(tree_traversal *state, face_patch *patch, node_list *nodes)
{
    const tree_sum *sum = state->sum;
    patch_rect rect = patch->rect;
    node_list *deferred = nodes + 1;
    deferred->count = 0;
    if (nodes->count || sum->samples > sum->map.out->size)
        patch_place_points(patch, sum);
    if (nodes->count)
        state->is_out_of_memory |= !sum_nodes(state, patch, nodes, deferred);
    if (patch_is_leaf(rect)) {
        patch_store(patch, sum);
        return;
    }
    int side = rect.side / 2;
    const float(*weights)[PATCH_SIDE][PATCH_SIDE] = sum->tables->weights[side == PATCH_SIDE];
    for (int x = 0; x < 2; x++) {
        patch_row half[TREE_CHANNELS][PATCH_SIDE];
        patch_halve(patch, weights[x], half);
        for (int y = 0; y < 2; y++) {
            face_patch child;
            child.rect = (patch_rect){rect.face, rect.x + x * side, rect.y + y * side, side};
            patch_inherit(&child, weights[y], half);
            traverse(state, &child, deferred);
        }
    }
}

bool KERNEL(tree_sum_patch)(const tree_sum *sum, patch_rect rect)
{
    tree_traversal state = {.sum = sum,
                            .shape = lobe_for(sum->map.kind, sum->map.roughness, sum->samples)};
    light_batch_begin(&state.batch, sum->tree, &cube_faces[rect.face]);
    int top = sum->tree->level_count - 1, count = tree_node_count(sum->tree, top);
    node_list *roots = state.lists;
    if (!ARRAY_RESERVE(*roots, (size_t)count))
        return false;
    for (int index = 0; index < count; index++)
        roots->items[roots->count++] =
            node_summary_at(sum->tree, tree_nth_node(sum->tree, top, index));
    traverse(&state, &(face_patch){.rect = rect}, roots);
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        free(state.lists[depth].items);
    free(state.queue.items);
    return !state.is_out_of_memory;
}
