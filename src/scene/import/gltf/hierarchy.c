// The node hierarchy. Nothing here recurses, so any depth is safe.
#include <float.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"

static void read_transform(json object, rig_node *node)
{
    json matrix = json_get(object, "matrix");
    double m[16] = {0};
    json_numbers(matrix, 16, -DBL_MAX, DBL_MAX, m);
    node->has_matrix = matrix.node;
    node->local = AFFINE(m);
    json_numbers(json_get(object, "translation"), 3, -DBL_MAX, DBL_MAX, node->translation);
    json_numbers(json_get(object, "rotation"), 4, -FLT_MAX, FLT_MAX, node->rotation);
    json_numbers(json_get(object, "scale"), 3, -DBL_MAX, DBL_MAX, node->scale);
}

static void count_targets(loader *load)
{
    gltf *file = &load->file;
    for (size_t i = 0; i < file->counts[MESHES]; i++) {
        mesh_state *state = &load->meshes[i];
        JSON_EACH (primitive, json_get(file->items[MESHES][i], "primitives")) {
            uint32_t count = (uint32_t)json_count(json_get(primitive, "targets"));
            state->target_count = MAX(state->target_count, count);
        }
        if (state->target_count)
            state->target_is_used = gltf_own(file, ALLOC_ZEROED(bool, state->target_count));
    }
}

static void read_weights(gltf *file, json object, rig_node *node)
{
    json weights = json_get(object, "weights");
    if (!weights.node)
        weights = json_get(gltf_item(file, json_get(object, "mesh"), MESHES), "weights");
    json weight = json_first(weights);
    for (uint32_t i = 0; i < node->weight_count; i++, weight = json_next(weight))
        node->weights[i] = json_float(weight, -FLT_MAX, FLT_MAX, 0);
}

static void link_children(gltf *file, uint32_t parent, rig_node *nodes)
{
    JSON_EACH (reference, json_get(file->items[NODES][parent], "children")) {
        int child = gltf_index(file, reference, NODES);
        if (child < 0)
            return;
        if (nodes[child].parent != NO_NODE && nodes[child].parent != parent)
            json_fail(reference,
                      "is node %d, which is already a child of node %u; a node has one parent",
                      child, nodes[child].parent);
        nodes[child].parent = parent;
    }
}

// In a large file each visit to a node's JSON misses the cache, so this one reads all that it can.
static void read_node(loader *load, uint32_t index)
{
    gltf *file = &load->file;
    json object = file->items[NODES][index];
    rig_node *node = &load->rig->nodes.items[index];
    node_state *state = &load->nodes[index];
    read_transform(object, node);
    link_children(file, index, load->rig->nodes.items);
    state->mesh = gltf_index(file, json_get(object, "mesh"), MESHES);
    state->camera = gltf_index(file, json_get(object, "camera"), CAMERAS);
    state->is_hidden =
        !json_bool(json_get(gltf_extension(object, "KHR_node_visibility"), "visible"), true);
    node->weight_count = state->mesh < 0 ? 0 : load->meshes[state->mesh].target_count;
}

// A topological sort: climbs from each node to the first sorted ancestor, then lists that path
// downwards.
static void sort_nodes(gltf *file, rig *animation)
{
    enum {
        UNSEEN,
        ON_PATH,
        SORTED
    };
    uint8_t *marks = gltf_own(file, ALLOC_ZEROED(uint8_t, animation->nodes.count));
    uint32_t *path = gltf_own(file, ALLOC(uint32_t, animation->nodes.count));
    for (uint32_t start = 0; marks && path && start < animation->nodes.count; start++) {
        size_t length = 0;
        uint32_t node = start;
        for (; node != NO_NODE && marks[node] == UNSEEN; node = animation->nodes.items[node].parent)
            marks[path[length++] = node] = ON_PATH;
        if (node != NO_NODE && marks[node] == ON_PATH) {
            json_fail(file->items[NODES][node], "is its own ancestor: the nodes form a cycle");
            return;
        }
        while (length--)
            marks[animation->order.items[animation->order.count++] = path[length]] = SORTED;
    }
}

void plan_hierarchy(loader *load)
{
    gltf *file = &load->file;
    rig *animation = load->rig;
    size_t count = file->counts[NODES];
    json nodes = json_get(file->root, "nodes");
    if (!gltf_charge(file, nodes, count, sizeof(rig_node)) ||
        !gltf_allocated(file, ARRAY_RESERVE(animation->nodes, count) &&
                                  ARRAY_RESERVE(animation->order, count)))
        return;
    count_targets(load);
    while (animation->nodes.count < count)
        animation->nodes.items[animation->nodes.count++] =
            (rig_node){.parent = NO_NODE, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    size_t weight_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        read_node(load, i);
        weight_count += animation->nodes.items[i].weight_count;
    }
    if (weight_count > MAX_WEIGHTS)
        GLTF_FAIL(file, nodes, BURNISH_ERROR_LIMIT, "have %zu morph weights, but the limit is %d",
                  weight_count, MAX_WEIGHTS);
    double *weights = rig_alloc(load, nodes, weight_count, sizeof *weights);
    for (uint32_t i = 0; weights && i < count; i++) {
        rig_node *node = &animation->nodes.items[i];
        node->weights = weights;
        weights += node->weight_count;
        if (node->weight_count)
            read_weights(file, file->items[NODES][i], node);
    }
    sort_nodes(file, animation);
}
