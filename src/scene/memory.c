// Counting what a scene holds against its memory limit.
#include "scene/animation/rig.h"

burnish_status fail_memory_limit(size_t limit, burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_LIMIT,
                "takes the model past the limit of %zu MiB of memory; raise it with --memory-limit",
                limit >> 20);
}

burnish_status scene_check_memory(const burnish_scene *scene, size_t size, burnish_error *error)
{
    return size > scene_memory_left(scene) ? fail_memory_limit(scene->memory_limit, error)
                                           : BURNISH_OK;
}

void scene_count_addition(burnish_scene *scene, size_t size)
{
    scene->memory_used += size;
    scene_resources_changed(scene);
}

#define ARRAY_MEMORY(array) ((array).count * sizeof *(array).items)

static size_t rig_memory(const rig *animation)
{
    size_t size = animation->block_memory + ARRAY_MEMORY(animation->nodes) +
                  ARRAY_MEMORY(animation->runs) + ARRAY_MEMORY(animation->deformers);
    for (size_t i = 0; i < animation->rest_meshes.count; i++) {
        const rest_mesh *rest = &animation->rest_meshes.items[i];
        size_t floats = rest->influences.count * 8 * rest->mesh.vertex_count;
        for (size_t m = 0; m < rest->morphs.count; m++) {
            const morph *target = &rest->morphs.items[m];
            floats += (size_t)target->count * attribute_width(target->attribute);
        }
        size += mesh_memory(rest->mesh) + floats * sizeof(float);
    }
    return size;
}

burnish_status scene_count_memory(burnish_scene *scene, burnish_error *error)
{
    size_t size = ARRAY_MEMORY(scene->instances) + ARRAY_MEMORY(scene->materials) +
                  (scene->rig ? rig_memory(scene->rig) : 0);
    for (size_t i = 0; i < scene->textures.count; i++)
        size += texture_memory((size_t)scene->textures.items[i].width *
                               scene->textures.items[i].height);
    for (size_t i = 0; i < scene->meshes.count; i++)
        size += mesh_memory(scene->meshes.items[i]);
    scene->memory_used = size;
    return size > scene->memory_limit ? fail_memory_limit(scene->memory_limit, error) : BURNISH_OK;
}
