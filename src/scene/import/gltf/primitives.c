// Planning primitives: which accessors each one reads, and what that will cost.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"
#include "scene/material.h"

primitive_mode read_mode(json primitive)
{
    return json_integer(json_get(primitive, "mode"), 0, MODE_TRIANGLE_FAN, MODE_TRIANGLES);
}

uint32_t count_primitives(primitive_mode mode, uint32_t index_count)
{
    if (mode == MODE_LINE_LOOP)
        return index_count < 2 ? 0 : index_count;
    uint32_t corners = (uint32_t)topology_corners(mode_topology(mode));
    return mode_is_list(mode) ? index_count / corners
                              : MAX(index_count, corners - 1) - (corners - 1);
}

static json choose_material(loader *load, json object)
{
    json mappings = json_get(gltf_extension(object, "KHR_materials_variants"), "mappings");
    JSON_EACH (mapping, mappings)
        JSON_EACH (variant, json_get(mapping, "variants"))
            if (load->variant >= 0 && gltf_index(&load->file, variant, VARIANTS) == load->variant)
                return json_require(mapping, "material");
    return json_get(object, "material");
}

// Where a primitive's attributes, or those of one of its morph targets, are named.
typedef struct attribute_list {
    json accessors, draco_ids;
    int target;
} attribute_list;

bool has_role(const primitive_plan *plan, int role)
{
    for (size_t i = 0; i < plan->sources.count && i < ATTRIBUTE_COUNT; i++)
        if (plan->sources.items[i].role == role)
            return true;
    return false;
}

static bool add_source(gltf *file, primitive_plan *plan, const attribute_list *list,
                       const char *name, int role, unsigned kinds)
{
    if (list->target >= 0 && !has_role(plan, role))
        return false;
    json reference = json_get(list->accessors, name);
    vertex_source source = {gltf_accessor(file, reference, kinds), -1, list->target, role};
    if (!source.accessor)
        return false;
    source.draco_id = (int32_t)json_integer(json_get(list->draco_ids, name), 0, INT32_MAX, -1);
    return gltf_allocated(file, ARRAY_PUSH(plan->sources, source));
}

// UVs that the material does not read are kept for a replacement material, unless they are
// malformed.
static bool are_valid_uvs(gltf *file, const attribute_list *list, const char *name)
{
    json uvs = json_get(list->accessors, name), positions = json_get(list->accessors, "POSITION");
    json type = json_get(gltf_item(file, uvs, ACCESSORS), "type");
    return strcmp(json_string(type, ""), "VEC2") == 0 &&
           gltf_accessor_count(file, uvs) == gltf_accessor_count(file, positions);
}

static void add_attributes(gltf *file, primitive_plan *plan, const attribute_list *list,
                           const material_state *material)
{
    add_source(file, plan, list, "POSITION", ATTRIBUTE_POSITION, VEC3);
    add_source(file, plan, list, "NORMAL", ATTRIBUTE_NORMAL, VEC3);
    add_source(file, plan, list, "TANGENT", ATTRIBUTE_TANGENT, VEC3 | VEC4);
    add_source(file, plan, list, "COLOR_0", ATTRIBUTE_COLOR, VEC3 | VEC4);
    for (int set = 0; set < BURNISH_UV_SETS; set++) {
        char name[32];
        bool is_read = material->uv_sets[set] >= 0;
        snprintf(name, sizeof name, "TEXCOORD_%d", is_read ? material->uv_sets[set] : set);
        if (is_read || list->target >= 0 || are_valid_uvs(file, list, name))
            add_source(file, plan, list, name, ATTRIBUTE_UV + set, VEC2);
    }
}

static void add_influences(gltf *file, primitive_plan *plan, const attribute_list *list)
{
    for (int set = 0; gltf_ok(file); set++) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%d", set);
        if (!add_source(file, plan, list, name, ROLE_JOINTS, VEC4 | UNSIGNED))
            return;
        snprintf(name, sizeof name, "WEIGHTS_%d", set);
        json_require(list->accessors, name);
        add_source(file, plan, list, name, ROLE_WEIGHTS, VEC4);
        plan->has_joints = true;
    }
}

static void add_sources(loader *load, primitive_plan *plan, json draco)
{
    gltf *file = &load->file;
    const mesh_state *state = &load->meshes[plan->origin.mesh];
    plan->origin.material = gltf_index(file, choose_material(load, plan->object), MATERIALS);
    material_state material = plan_material(load, plan->origin.material);
    plan->material = material.id;
    plan->tangent_uv_set = material_tangent_uv_set(load->scene, material.id);
    attribute_list list = {json_get(plan->object, "attributes"), json_get(draco, "attributes"), -1};
    add_attributes(file, plan, &list, &material);
    size_t rigid_count = plan->sources.count;
    if (state->is_skinned)
        add_influences(file, plan, &list);
    list.draco_ids.node = NULL;
    JSON_EACH (target, json_get(plan->object, "targets")) {
        list.accessors = target;
        if ((uint32_t)++list.target < state->target_count && state->target_is_used[list.target])
            add_attributes(file, plan, &list, &material);
    }
    plan->is_deformed = plan->sources.count > rigid_count;
}

// Leaves `primitive_count` at 0 if there is nothing to draw.
static void read_primitive(loader *load, primitive_plan *plan)
{
    gltf *file = &load->file;
    json object = plan->object, draco = gltf_extension(object, DRACO_EXTENSION);
    json positions = json_get(json_require(object, "attributes"), "POSITION");
    if (!positions.node)
        return;
    if (!BURNISH_WITH_DRACO && draco.node) { // The accessors may hold an uncompressed fallback.
        if (!json_get(gltf_item(file, positions, ACCESSORS), "bufferView").node)
            gltf_fail_left_out(file, draco, DRACO_EXTENSION);
        draco.node = NULL;
    }
    add_sources(load, plan, draco);
    json indices = json_get(object, "indices");
    plan->mode = draco.node ? MODE_TRIANGLES : read_mode(object);
    if (draco.node)
        plan->draco = gltf_view(file, json_require(draco, "bufferView"));
    else
        plan->indices = gltf_accessor(file, indices, SCALAR | UNSIGNED);
    if (!gltf_ok(file))
        return;
    uint32_t vertex_count = plan->sources.items[0].accessor->count;
    if (vertex_count > BURNISH_MAX_VERTICES)
        GLTF_FAIL(file, object, BURNISH_ERROR_LIMIT, "has %u vertices, but the limit is %d",
                  vertex_count, BURNISH_MAX_VERTICES);
    uint32_t index_count = indices.node ? gltf_accessor_count(file, indices) : vertex_count;
    if (draco.node) // Its data decides, and uses every vertex.
        index_count = MAX(index_count, vertex_count);
    plan->primitive_count = count_primitives(plan->mode, index_count);
}

bool add_scene_mesh(burnish_scene *scene, const primitive_plan *plan)
{
    return ARRAY_PUSH(scene->meshes, (mesh){.material = plan->material}) &&
           ARRAY_PUSH(scene->mesh_origins, plan->origin);
}

static bool add_primitive(loader *load, primitive_plan *plan)
{
    plan->slot =
        (uint32_t)(plan->is_deformed ? load->rig->rest_meshes.count : load->scene->meshes.count);
    plan->cost = estimate_cost(plan);
    mesh_totals *total = &load->meshes[plan->origin.mesh].totals[plan->has_joints];
    total->instances++;
    total->primitives += plan->primitive_count;
    total->posed_bytes += plan->cost.posed_bytes;
    total->posing_values += plan->cost.posing_values;
    return (plan->is_deformed ? ARRAY_PUSH(load->rig->rest_meshes, (rest_mesh){0})
                              : add_scene_mesh(load->scene, plan)) &&
           ARRAY_PUSH(load->primitives, *plan);
}

void plan_mesh(loader *load, int mesh_index)
{
    gltf *file = &load->file;
    mesh_state *state = &load->meshes[mesh_index];
    if (state->is_planned)
        return;
    state->is_planned = true;
    state->first_primitive = load->primitives.count;
    int number = 0;
    JSON_EACH (object, json_require(file->items[MESHES][mesh_index], "primitives")) {
        primitive_plan plan = {.object = object, .origin = {mesh_index, number++, -1}};
        read_primitive(load, &plan);
        if (!gltf_poll(file) || !plan.primitive_count ||
            !gltf_allocated(file, add_primitive(load, &plan)))
            free(plan.sources.items);
    }
    state->primitive_count = load->primitives.count - state->first_primitive;
}
