// Deforming a mesh for a pose: morph targets, and then skinning.
#include <stdlib.h>

#include "base/macros.h"
#include "scene/animation/rig.h"
#include "scene/material.h"

#define VERTICES_PER_JOB 16384

static bool regather(float **values, const selection *chosen)
{
    float *old = *values;
    *values = selection_gather(old, 4, chosen);
    free(old);
    return *values;
}

// Copies joints and weights to the vertices that making tangents has split off.
static bool follow_splits(rest_mesh *shape, const uint32_t *old_indices)
{
    selection origins = {.count = shape->mesh.vertex_count,
                         .list = ALLOC(uint32_t, shape->mesh.vertex_count)};
    bool ok = origins.list;
    for (size_t i = 0; ok && i < mesh_index_count(&shape->mesh); i++)
        origins.list[shape->mesh.indices[i]] = old_indices[i];
    for (size_t i = 0; ok && i < shape->influences.count; i++)
        ok = regather(&shape->influences.items[i].joints, &origins) &&
             regather(&shape->influences.items[i].weights, &origins);
    free(origins.list);
    return ok;
}

burnish_status rest_mesh_finish(burnish_context *context, rest_mesh *shape, int tangent_uv_set,
                                burnish_error *error)
{
    uint32_t old_count = shape->mesh.vertex_count;
    uint32_t *old_indices =
        memory_copy(shape->mesh.indices, mesh_index_count(&shape->mesh), sizeof *old_indices);
    burnish_status status = old_indices ? mesh_finish(context, &shape->mesh, tangent_uv_set, error)
                                        : FAIL_MEMORY(error);
    if (status == BURNISH_OK && shape->mesh.vertex_count != old_count &&
        !follow_splits(shape, old_indices))
        status = FAIL_MEMORY(error);
    free(old_indices);
    return status;
}

static affine joint_to_world(const skin *bones, const rig_node *nodes, size_t joint)
{
    affine inverse_bind =
        bones->inverse_binds ? AFFINE(bones->inverse_binds + 16 * joint) : AFFINE_IDENTITY;
    return affine_compose(&nodes[bones->joints[joint]].world, &inverse_bind);
}

// Vertices are skinned into a space with its origin at the first joint, so that floats suffice
// however far the model is from the origin. A mirrored skeleton gets a mirrored space, which
// reverses the winding.
void skin_update(skin *bones, const rig_node *nodes)
{
    if (!bones->joint_count)
        return;
    affine first = joint_to_world(bones, nodes, 0);
    double mirror = affine_determinant(&first) < 0 ? -1 : 1;
    dvec3 origin = nodes[bones->joints[0]].world.origin;
    bones->to_world = (affine){{mirror, 0, 0}, {0, 1, 0}, {0, 0, 1}, origin};
    for (size_t joint = 0; joint < bones->joint_count; joint++) {
        affine m = joint_to_world(bones, nodes, joint);
        const dvec3 columns[4] = {m.x, m.y, m.z, dvec3_sub(m.origin, origin)};
        for (int i = 0; i < 4; i++) {
            bones->palette[joint].rows[0][i] = (float)(columns[i].x * mirror);
            bones->palette[joint].rows[1][i] = (float)columns[i].y;
            bones->palette[joint].rows[2][i] = (float)columns[i].z;
        }
    }
}

static void add_sparse(float *values, uint32_t vertex_count, const morph *target, float weight)
{
    size_t width = attribute_width(target->attribute);
    for (size_t i = 0; i < target->count; i++)
        for (size_t c = 0; c < width && target->vertices[i] < vertex_count; c++)
            values[target->vertices[i] * width + c] += target->offsets[i * width + c] * weight;
}

static burnish_status apply_morphs(burnish_context *context, const rest_mesh *rest,
                                   const rig_node *node, mesh *posed, burnish_error *error)
{
    for (size_t i = 0; i < rest->morphs.count; i++) {
        const morph *target = &rest->morphs.items[i];
        float weight = (float)node->weights[target->weight];
        float *values = *mesh_attribute(posed, target->attribute);
        size_t count = (size_t)posed->vertex_count * attribute_width(target->attribute);
        if (weight == 0 || !values)
            continue;
        TRY(context_poll(context, error));
        if (target->vertices)
            add_sparse(values, posed->vertex_count, target, weight);
        else
            PICK_KERNEL(context->isa, add_weighted)(values, target->offsets, count, weight);
    }
    return BURNISH_OK;
}

typedef struct skin_work {
    skinning skinning;
    burnish_context *context;
} skin_work;

static burnish_status skin_job(void *data, size_t index, burnish_error *error)
{
    const skin_work *work = data;
    uint32_t first = (uint32_t)index * VERTICES_PER_JOB;
    uint32_t end = MIN(first + VERTICES_PER_JOB, work->skinning.shape->vertex_count);
    PICK_KERNEL(work->context->isa, skin_vertices)(&work->skinning, first, end);
    return context_poll(work->context, error);
}

// Rescaling goes into an instance's transform at once, and into skinned vertices at the next pose.
// A pinned instance must then give it up, or it would be scaled twice.
static void place_skinned(deformer *use, double root_scale, instance *placed)
{
    double ratio = root_scale > 0 ? use->root_scale / root_scale : 1;
    const affine undo = {.x.x = ratio, .y.y = ratio, .z.z = ratio};
    placed->to_world =
        placed->is_pinned ? affine_compose(&placed->to_world, &undo) : use->skin->to_world;
    use->root_scale = root_scale;
}

burnish_status deformer_apply(burnish_context *context, burnish_scene *scene, deformer *use,
                              burnish_error *error)
{
    const rest_mesh *rest = &scene->rig->rest_meshes.items[use->rest_mesh];
    if (use->skin && rest->max_joint >= use->skin->joint_count)
        return FAIL(error, BURNISH_ERROR_FORMAT, "its mesh uses joint %u, but its skin has only %u",
                    rest->max_joint, use->skin->joint_count);
    mesh *posed = &scene->meshes.items[use->mesh], source = rest->mesh;
    source.material = posed->material;
    mesh_destroy(posed);
    TRY(mesh_gather(source, &(selection){.count = source.vertex_count}, posed, error));
    posed->indices = memory_copy(source.indices, mesh_index_count(&source), sizeof *source.indices);
    if (!posed->indices)
        return FAIL_MEMORY(error);

    TRY(apply_morphs(context, rest, &scene->rig->nodes.items[use->node], posed, error));
    if (use->skin) {
        skin_work work = {
            {posed, rest->influences.items, rest->influences.count, use->skin->palette}, context};
        TRY(burnish_context_run(context, DIVIDE_UP(posed->vertex_count, VERTICES_PER_JOB), skin_job,
                                &work, error));
        place_skinned(use, scene->rig->root.x.x, &scene->instances.items[use->instance]);
    }
    if (mesh_find_non_finite(context, posed) < ATTRIBUTE_COUNT)
        return FAIL(error, BURNISH_ERROR_LIMIT, "its morph weights or joints overflow a float");
    return mesh_finish(context, posed, material_tangent_uv_set(scene, posed->material), error);
}
