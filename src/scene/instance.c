// Adding instances to a scene, moving them, and finding where in a file each came from.
#include "scene/scene.h"

burnish_status scene_check_counts(size_t instance_count, size_t primitive_count,
                                  burnish_error *error)
{
    if (instance_count > BURNISH_MAX_INSTANCES)
        return FAIL(error, BURNISH_ERROR_LIMIT, "has more instances than the limit of %d",
                    BURNISH_MAX_INSTANCES);
    if (primitive_count > BURNISH_MAX_PRIMITIVES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has more triangles, after instancing, than the limit of %d",
                    BURNISH_MAX_PRIMITIVES);
    return BURNISH_OK;
}

static burnish_status read_matrix(const double m[16], affine *out, burnish_error *error)
{
    *out = m ? AFFINE(m) : AFFINE_IDENTITY;
    if (!affine_is_in_coordinate_range(out) ||
        (m && (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "instance: to_world must be affine, column by column, with entries within %g",
                    MAX_COORDINATE);
    return BURNISH_OK;
}

static burnish_status check_id(const char *what, int id, size_t count, burnish_error *error)
{
    if (id < 1 || (size_t)id > count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "instance: %s is %d, but the scene has %zu",
                    what, id, count);
    return BURNISH_OK;
}

burnish_status burnish_scene_add_instance(burnish_scene *scene, int mesh_id,
                                          const double to_world[16], burnish_error *error)
{
    REQUIRE(scene);
    TRY(check_id("mesh", mesh_id, scene->meshes.count, error));
    instance added = {.mesh = (uint32_t)mesh_id - 1};
    TRY(read_matrix(to_world, &added.to_world, error));
    size_t total = scene->primitive_count + scene->meshes.items[added.mesh].primitive_count;
    TRY(AT(error, scene_check_counts(scene->instances.count + 1, total, error), "scene"));
    TRY(AT(error, scene_check_memory(scene, sizeof added, error), "instance"));
    if (!ARRAY_PUSH(scene->instances, added))
        return FAIL_MEMORY(error);
    scene->primitive_count = total;
    scene_count_addition(scene, sizeof added);
    return BURNISH_OK;
}

burnish_status burnish_scene_move_instance(burnish_scene *scene, int id, const double to_world[16],
                                           burnish_error *error)
{
    REQUIRE(scene);
    TRY(check_id("id", id, scene->instances.count, error));
    affine matrix;
    TRY(read_matrix(to_world, &matrix, error));
    instance *moved = &scene->instances.items[id - 1];
    moved->to_world = matrix;
    moved->is_pinned = scene->has_pinned_instances = true;
    scene->revision++;
    return BURNISH_OK;
}

int burnish_scene_instance_count(const burnish_scene *scene)
{
    return scene ? (int)scene->instances.count : 0;
}

// A binary search for the first copy of the same primitive.
static int copy_index(const instance *instances, int index)
{
    int low = 0, high = index;
    while (low < high) {
        int middle = (low + high) / 2;
        if (is_same_primitive(&instances[middle], &instances[index]))
            high = middle;
        else
            low = middle + 1;
    }
    return index - low;
}

burnish_status burnish_scene_get_instance(const burnish_scene *scene, int id,
                                          burnish_instance_info *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(scene);
    TRY(check_id("id", id, scene->instances.count, error));
    const instance *found = &scene->instances.items[id - 1];
    const affine *m = &found->to_world;
    const dvec3 columns[4] = {m->x, m->y, m->z, m->origin};
    for (int i = 0; i < 4; i++)
        dvec3_store(columns[i], out->to_world + 4 * i);
    out->to_world[15] = 1;
    out->mesh_id = (int)found->mesh + 1;
    out->material_id = (int)scene->meshes.items[found->mesh].material;
    out->node = out->mesh = out->material = out->primitive = out->copy = -1;
    if (!found->node_id)
        return BURNISH_OK;

    const mesh_origin *origin = &scene->mesh_origins.items[found->mesh];
    out->node = (int)found->node_id - 1;
    out->mesh = origin->mesh;
    out->material = origin->material;
    out->primitive = origin->primitive;
    out->copy = copy_index(scene->instances.items, id - 1);
    out->node_name = scene->names[NAMES_OF_NODES].items[out->node];
    out->mesh_name = scene->names[NAMES_OF_MESHES].items[out->mesh];
    if (out->material >= 0)
        out->material_name = scene->names[NAMES_OF_MATERIALS].items[out->material];
    return BURNISH_OK;
}
