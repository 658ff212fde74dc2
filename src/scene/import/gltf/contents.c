// What the nodes of one scene draw: instances of meshes, static, GPU-instanced or deformed.
#include "base/macros.h"
#include "scene/import/gltf/loader.h"

// Children inherit being in the scene, and being hidden.
static void mark_nodes(loader *load)
{
    gltf *file = &load->file;
    if (load->scene_index >= 0)
        JSON_EACH (reference, json_get(file->items[SCENES][load->scene_index], "nodes")) {
            int node = gltf_index(file, reference, NODES);
            if (node >= 0)
                load->nodes[node].is_in_scene = true;
        }
    const node_state above_roots = {.is_in_scene = load->scene_index < 0};
    for (size_t i = 0; i < load->rig->order.count; i++) {
        uint32_t node = load->rig->order.items[i], parent = load->rig->nodes.items[node].parent;
        const node_state *above = parent == NO_NODE ? &above_roots : &load->nodes[parent];
        load->nodes[node].is_in_scene |= above->is_in_scene;
        load->nodes[node].is_hidden |= above->is_hidden;
    }
}

// Only the joints and the morph targets that some node needs are decoded.
static void note_deformation(loader *load, uint32_t index, mesh_state *state)
{
    const rig_node *node = &load->rig->nodes.items[index];
    state->is_skinned |= json_get(load->file.items[NODES][index], "skin").node != NULL;
    for (uint32_t i = 0; i < node->weight_count; i++)
        state->target_is_used[i] |=
            load->nodes[index].has_animated_weights || node->weights[i] != 0;
}

static const skin *plan_skin(loader *load, json reference)
{
    gltf *file = &load->file;
    int index = gltf_index(file, reference, SKINS);
    skin *bones = index < 0 ? NULL : &load->rig->skins.items[index];
    if (!bones || bones->joints)
        return bones;
    json object = file->items[SKINS][index], joints = json_require(object, "joints");
    size_t count = json_count(joints);
    bones->joints = rig_alloc(load, object, count, sizeof *bones->joints);
    bones->palette = rig_alloc(load, object, count, sizeof *bones->palette);
    const accessor *matrices = gltf_accessor(file, json_get(object, "inverseBindMatrices"), MAT4);
    if (matrices && matrices->count < count)
        json_fail(object, "has %zu joints, but only %u inverse bind matrices", count,
                  matrices->count);
    bones->inverse_binds = plan_array(load, matrices, false);
    for (json joint = json_first(joints); joint.node && gltf_ok(file); joint = json_next(joint))
        bones->joints[bones->joint_count++] = (uint32_t)gltf_index(file, joint, NODES);
    return bones;
}

// EXT_mesh_gpu_instancing. Without it, the run is one instance with no offset.
static void plan_offsets(loader *load, json node, instance_run *run)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    json list = json_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const float **arrays[] = {&run->translations, &run->rotations, &run->scales};
    bool is_counted = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json reference = json_get(list, keys[i]);
        const accessor *values =
            gltf_accessor(&load->file, reference, arrays[i] == &run->rotations ? VEC4 : VEC3);
        if (!values)
            continue;
        if (is_counted && values->count != run->count)
            json_fail(reference, "has %u elements, but the one before has %u", values->count,
                      run->count);
        run->count = values->count;
        is_counted = true;
        *arrays[i] = plan_array(load, values, false);
    }
}

static void plan_mesh_use(loader *load, uint32_t node)
{
    json object = load->file.items[NODES][node];
    plan_mesh(load, load->nodes[node].mesh);
    mesh_use use = {&load->meshes[load->nodes[node].mesh],
                    plan_skin(load, json_get(object, "skin")),
                    {.node = node, .count = 1}};
    plan_offsets(load, object, &use.offsets);
    charge_mesh_use(load, object, &use);
    load->mesh_uses.items[load->mesh_uses.count++] = use;
}

void plan_contents(loader *load)
{
    gltf *file = &load->file;
    uint32_t count = (uint32_t)file->counts[NODES];
    if (!gltf_allocated(file, ARRAY_RESERVE(load->mesh_uses, count) &&
                                  ARRAY_RESERVE(load->rig->skins, file->counts[SKINS])))
        return;
    while (load->rig->skins.count < file->counts[SKINS])
        load->rig->skins.items[load->rig->skins.count++] = (skin){0};
    mark_nodes(load);
    for (uint32_t node = 0; node < count && gltf_poll(file); node++) {
        node_state *state = &load->nodes[node];
        if (state->is_in_scene && !state->is_hidden)
            plan_light(load, node);
        else
            state->mesh = -1;
        if (state->mesh >= 0)
            note_deformation(load, node, &load->meshes[state->mesh]);
    }
    for (uint32_t node = 0; node < count && gltf_poll(file); node++)
        if (load->nodes[node].mesh >= 0)
            plan_mesh_use(load, node);
}

static bool add_instance_run(loader *load, const mesh_use *use, const primitive_plan *plan,
                             uint32_t *instance_count)
{
    // A skinned mesh ignores its node's transform and instancing.
    const skin *bones = plan->has_joints ? use->skin : NULL;
    instance_run run = bones ? (instance_run){.node = use->offsets.node, .count = 1} : use->offsets;
    run.first_instance = *instance_count;
    *instance_count += run.count;
    // A deformed primitive gets a mesh of this node's own.
    run.mesh = plan->is_deformed ? (uint32_t)load->scene->meshes.count : plan->slot;
    deformer shaping = {run.node, plan->slot, bones, run.mesh, run.first_instance, 1};
    return ARRAY_PUSH(load->rig->runs, run) &&
           (!plan->is_deformed ||
            (add_scene_mesh(load->scene, plan) && ARRAY_PUSH(load->rig->deformers, shaping)));
}

void add_instance_runs(loader *load)
{
    uint32_t instance_count = 0;
    for (size_t i = 0; i < load->mesh_uses.count && gltf_poll(&load->file); i++) {
        const mesh_use *use = &load->mesh_uses.items[i];
        for (size_t p = 0; use->offsets.count && p < use->mesh->primitive_count; p++) {
            const primitive_plan *plan = &load->primitives.items[use->mesh->first_primitive + p];
            if (!gltf_allocated(&load->file, add_instance_run(load, use, plan, &instance_count)))
                return;
        }
    }
}
