#include "scene/animation/rig.h"

#include <stdlib.h>

#define INSTANCES_PER_POLL 65536

static void rest_shape_destroy(rest_shape *shape)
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

void rig_destroy(rig *moves)
{
    if (!moves)
        return;
    for (size_t i = 0; i < moves->shapes.count; i++)
        rest_shape_destroy(&moves->shapes.items[i]);
    for (size_t i = 0; i < moves->blocks.count; i++)
        free(moves->blocks.items[i]);
    free(moves->nodes.items);
    free(moves->order.items);
    free(moves->channels.items);
    free(moves->placements.items);
    free(moves->lights.items);
    free(moves->cameras.items);
    free(moves->skins.items);
    free(moves->shapes.items);
    free(moves->deformers.items);
    free(moves->blocks.items);
    free(moves);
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

static burnish_status check_reach(const affine *to_world, uint32_t node, burnish_error *error)
{
    if (affine_is_within_reach(to_world))
        return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_LIMIT, "nodes[%u]: is moved or scaled past the limit of %g",
                node, FARTHEST_REACH);
}

static burnish_status move_nodes(rig *moves, double time_s, burnish_error *error)
{
    for (size_t i = 0; i < moves->channels.count; i++)
        channel_apply(&moves->channels.items[i], time_s);
    for (size_t i = 0; i < moves->order.count; i++) {
        rig_node *node = &moves->nodes.items[moves->order.items[i]];
        if (!node->has_matrix)
            node->local = compose_trs(DVEC3(node->translation), DVEC3(node->rotation),
                                      node->rotation[3], DVEC3(node->scale));
        const affine *above =
            node->parent == NO_NODE ? &moves->root : &moves->nodes.items[node->parent].world;
        node->world = affine_compose(above, &node->local);
        TRY(check_reach(&node->world, moves->order.items[i], error));
    }
    return BURNISH_OK;
}

static burnish_status place_instances(burnish_context *context, burnish_scene *scene,
                                      const placement *run, burnish_error *error)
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
        TRY(check_reach(&placed->to_world, run->node, error));
    }
    return BURNISH_OK;
}

// Lights and cameras face along their node's -Z, and take none of its scale.
static void place_attachments(burnish_scene *scene)
{
    const rig *moves = scene->rig;
    for (size_t i = 0; i < moves->lights.count; i++) {
        const affine *world = &moves->nodes.items[moves->lights.items[i].node].world;
        burnish_light *light = &scene->lights.items[moves->lights.items[i].index];
        dvec3_store(world->origin, light->position);
        light_aim(light, dvec3_scale(world->z, -1));
    }
    for (size_t i = 0; i < moves->cameras.count; i++) {
        const affine *world = &moves->nodes.items[moves->cameras.items[i].node].world;
        burnish_camera *view = &scene->cameras.items[moves->cameras.items[i].index].view;
        dvec3_store(world->origin, view->eye);
        dvec3_store(dvec3_sub(world->origin, dvec3_normalize(world->z)), view->target);
        dvec3_store(dvec3_normalize(world->y), view->up);
    }
}

typedef struct posing {
    burnish_context *context;
    burnish_scene *scene;
} posing;

static burnish_status deform(void *data, size_t index, burnish_error *error)
{
    const posing *work = data;
    TRY(context_poll(work->context, error));
    const deformer *use = &work->scene->rig->deformers.items[index];
    return AT(error, deformer_apply(work->context, work->scene, use, error), "nodes[%u]",
              use->node);
}

burnish_status burnish_scene_pose(burnish_context *context, burnish_scene *scene, double time_s,
                                  burnish_error *error)
{
    REQUIRE(context, scene);
    rig *moves = scene->rig;
    if (!isfinite(time_s))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the time is %g, but must be finite", time_s);
    if (!moves)
        return BURNISH_OK;
    scene->revision++;
    TRY(move_nodes(moves, time_s, error));
    for (size_t i = 0; i < moves->placements.count; i++)
        TRY(place_instances(context, scene, &moves->placements.items[i], error));
    place_attachments(scene);
    for (size_t i = 0; i < moves->skins.count; i++)
        skin_update(&moves->skins.items[i], moves->nodes.items);
    return burnish_context_run(context, moves->deformers.count, deform, &(posing){context, scene},
                               error);
}

double burnish_scene_duration(const burnish_scene *scene)
{
    return scene && scene->rig ? scene->rig->duration_s : 0;
}
