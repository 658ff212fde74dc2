// Posing a scene: animating its nodes, and updating all that is attached to them.
#include "scene/animation/rig.h"

#include <stdlib.h>

#define INSTANCES_PER_POLL 65536

static void rest_mesh_destroy(rest_mesh *shape)
{
    mesh_destroy(&shape->mesh);
    for (size_t i = 0; i < shape->morphs.count; i++) {
        free(shape->morphs.items[i].offsets);
        free(shape->morphs.items[i].vertices);
    }
    for (size_t i = 0; i < shape->influences.count; i++) {
        free(shape->influences.items[i].joints);
        free(shape->influences.items[i].weights);
    }
    free(shape->morphs.items);
    free(shape->influences.items);
}

void rig_destroy(rig *animation)
{
    if (!animation)
        return;
    for (size_t i = 0; i < animation->rest_meshes.count; i++)
        rest_mesh_destroy(&animation->rest_meshes.items[i]);
    for (size_t i = 0; i < animation->blocks.count; i++)
        free(animation->blocks.items[i]);
    free(animation->nodes.items);
    free(animation->order.items);
    free(animation->channels.items);
    free(animation->runs.items);
    free(animation->light_nodes.items);
    free(animation->skins.items);
    free(animation->rest_meshes.items);
    free(animation->deformers.items);
    free(animation->blocks.items);
    free(animation);
}

// The quaternion may have any length; zero is no rotation.
static affine compose_trs(dvec3 translation, dvec3 q, double w, dvec3 scale)
{
    double square = dvec3_dot(q, q) + w * w, s = square > 0 ? 2 / square : 0;
    dvec3 x = {1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * w),
               s * (q.x * q.z - q.y * w)};
    dvec3 y = {s * (q.x * q.y - q.z * w), 1 - s * (q.x * q.x + q.z * q.z),
               s * (q.y * q.z + q.x * w)};
    dvec3 z = {s * (q.x * q.z + q.y * w), s * (q.y * q.z - q.x * w),
               1 - s * (q.x * q.x + q.y * q.y)};
    return (affine){dvec3_scale(x, scale.x), dvec3_scale(y, scale.y), dvec3_scale(z, scale.z),
                    translation};
}

static burnish_status check_range(const affine *to_world, uint32_t node, burnish_error *error)
{
    if (affine_is_in_coordinate_range(to_world))
        return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_LIMIT, "nodes[%u]: is moved or scaled past the limit of %g",
                node, MAX_COORDINATE);
}

static burnish_status move_nodes(rig *animation, double time_s, burnish_error *error)
{
    for (size_t i = 0; i < animation->channels.count; i++)
        channel_apply(&animation->channels.items[i], time_s);
    for (size_t i = 0; i < animation->order.count; i++) {
        rig_node *node = &animation->nodes.items[animation->order.items[i]];
        if (!node->has_matrix)
            node->local = compose_trs(DVEC3(node->translation), DVEC3(node->rotation),
                                      node->rotation[3], DVEC3(node->scale));
        const affine *above = node->parent == NO_NODE ? &animation->root
                                                      : &animation->nodes.items[node->parent].world;
        node->world = affine_compose(above, &node->local);
        TRY(check_range(&node->world, animation->order.items[i], error));
    }
    return BURNISH_OK;
}

static burnish_status pose_instances(burnish_context *context, burnish_scene *scene,
                                     const instance_run *run, burnish_error *error)
{
    const affine *world = &scene->rig->nodes.items[run->node].world;
    for (size_t i = 0; i < run->count; i++) {
        if ((run->first_instance + i) % INSTANCES_PER_POLL == 0)
            TRY(context_poll(context, error));
        instance *placed = &scene->instances.items[run->first_instance + i];
        // In the first pose nothing is pinned, and the instances are not yet initialized.
        if (scene->has_pinned_instances && placed->is_pinned)
            continue;
        affine offset =
            compose_trs(run->translations ? DVEC3(run->translations + 3 * i) : (dvec3){0},
                        run->rotations ? DVEC3(run->rotations + 4 * i) : (dvec3){0},
                        run->rotations ? run->rotations[4 * i + 3] : 1,
                        run->scales ? DVEC3(run->scales + 3 * i) : (dvec3){1, 1, 1});
        *placed = (instance){affine_compose(world, &offset), run->mesh, run->node + 1, false};
        TRY(check_range(&placed->to_world, run->node, error));
    }
    return BURNISH_OK;
}

// Lights and cameras face along their node's -Z, and take none of its scale.
static void pose_attachments(burnish_scene *scene)
{
    const rig *animation = scene->rig;
    for (size_t i = 0; i < animation->light_nodes.count; i++) {
        const affine *world = &animation->nodes.items[animation->light_nodes.items[i]].world;
        dvec3_store(world->origin, scene->lights.items[i].position);
        set_light_direction(&scene->lights.items[i], dvec3_scale(world->z, -1));
    }
    for (size_t i = 0; i < scene->cameras.count; i++) {
        if (!scene->cameras.items[i].node_id)
            continue;
        const affine *world = &animation->nodes.items[scene->cameras.items[i].node_id - 1].world;
        burnish_camera *view = &scene->cameras.items[i].view;
        dvec3_store(world->origin, view->eye);
        dvec3_store(dvec3_sub(world->origin, dvec3_normalize(world->z)), view->target);
        dvec3_store(dvec3_normalize(world->y), view->up);
    }
}

typedef struct pose_work {
    burnish_context *context;
    burnish_scene *scene;
} pose_work;

static burnish_status deform(void *data, size_t index, burnish_error *error)
{
    const pose_work *work = data;
    TRY(context_poll(work->context, error));
    deformer *use = &work->scene->rig->deformers.items[index];
    return AT(error, deformer_apply(work->context, work->scene, use, error), "nodes[%u]",
              use->node);
}

burnish_status burnish_scene_pose(burnish_context *context, burnish_scene *scene, double time_s,
                                  burnish_error *error)
{
    REQUIRE(context, scene);
    rig *animation = scene->rig;
    if (!isfinite(time_s))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the time is %g, but must be finite", time_s);
    if (!animation)
        return BURNISH_OK;
    TRY(context_poll(context, error));
    scene->revision++;
    TRY(move_nodes(animation, time_s, error));
    for (size_t i = 0; i < animation->runs.count; i++)
        TRY(pose_instances(context, scene, &animation->runs.items[i], error));
    pose_attachments(scene);
    for (size_t i = 0; i < animation->skins.count; i++)
        skin_update(&animation->skins.items[i], animation->nodes.items);
    return burnish_context_run(context, animation->deformers.count, deform,
                               &(pose_work){context, scene}, error);
}

double burnish_scene_duration(const burnish_scene *scene)
{
    return scene && scene->rig ? scene->rig->duration_s : 0;
}
