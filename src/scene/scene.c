// Creating a scene, and adding textures, materials and meshes to it.
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "burnish/look.h"
#include "image/image.h"
#include "scene/animation/rig.h"
#include "scene/material.h"

burnish_status burnish_scene_create(burnish_scene **out, burnish_error *error)
{
    REQUIRE(out);
    *out = ALLOC_ZEROED(burnish_scene, 1);
    if (*out && ARRAY_PUSH((*out)->materials, burnish_material_default())) {
        (*out)->memory_limit = SIZE_MAX;
        return BURNISH_OK;
    }
    free(*out);
    *out = NULL;
    return FAIL_MEMORY(error);
}

void burnish_scene_destroy(burnish_scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->textures.count; i++)
        texture_destroy(&scene->textures.items[i]);
    for (size_t i = 0; i < scene->meshes.count; i++)
        mesh_destroy(&scene->meshes.items[i]);
    for (name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        free(scene->names[kind].items);
    free(scene->textures.items);
    free(scene->materials.items);
    free(scene->meshes.items);
    free(scene->instances.items);
    free(scene->lights.items);
    free(scene->probes.items);
    free(scene->cameras.items);
    free(scene->mesh_origins.items);
    rig_destroy(scene->rig);
    burnish_light_set_destroy(scene->own_light_set);
    free(scene);
}

burnish_status burnish_scene_add_texture(burnish_context *context, burnish_scene *scene,
                                         const burnish_image *image,
                                         burnish_texture_encoding encoding, int *id,
                                         burnish_error *error)
{
    CLEAR_OUT(id);
    REQUIRE(context, scene, image);
    burnish_image rows;
    TRY(AT(error, image_validate(image, &rows, error), "texture"));
    if (image->format != BURNISH_PIXELS_RGBA8)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "texture: needs RGBA8 pixels");
    size_t size = texture_memory((size_t)image->width * image->height);
    TRY(AT(error, scene_check_memory(scene, size, error), "texture"));
    if (!ARRAY_RESERVE(scene->textures, 1))
        return FAIL_MEMORY(error);
    texture *added = &scene->textures.items[scene->textures.count];
    TRY(AT(error, texture_create(image->width, image->height, encoding, added, error), "texture"));
    for (int y = 0; y < rows.height; y++)
        memcpy(added->texels + y * rows.width, image_row(&rows, y),
               rows.width * sizeof *added->texels);
    texture_build_mipmaps(context, added);
    *id = (int)++scene->textures.count;
    scene_count_addition(scene, size);
    return BURNISH_OK;
}

burnish_status burnish_scene_add_material(burnish_scene *scene, const burnish_material *material,
                                          int *id, burnish_error *error)
{
    REQUIRE(scene, material, id);
    TRY(AT(error, material_validate(scene, material, error), "material"));
    if (!ARRAY_PUSH(scene->materials, *material))
        return FAIL_MEMORY(error);
    *id = (int)scene->materials.count - 1;
    scene_count_addition(scene, sizeof *material);
    return BURNISH_OK;
}

static burnish_status check_material_id(const burnish_scene *scene, int id, burnish_error *error)
{
    if (id >= 0 && (size_t)id < scene->materials.count)
        return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "material is %d, but the scene has %zu", id,
                scene->materials.count - 1);
}

// The caller's arrays, seen as a mesh. They are only read.
static mesh view_arrays(const burnish_mesh_desc *desc)
{
    mesh view = {.topology = desc->topology,
                 .positions = (float *)desc->positions,
                 .normals = (float *)desc->normals,
                 .tangents = (float *)desc->tangents,
                 .colors = (float *)desc->colors,
                 .material = (uint32_t)desc->material};
    for (int set = 0; set < BURNISH_UV_SETS; set++)
        view.uvs[set] = (float *)desc->uvs[set];
    return view;
}

static burnish_status copy_mesh(burnish_context *context, const burnish_mesh_desc *desc,
                                size_t index_count, mesh *out, burnish_error *error)
{
    mesh view = view_arrays(desc);
    view.primitive_count = (uint32_t)(index_count / topology_corners(desc->topology));
    view.indices = ALLOC(uint32_t, index_count);
    if (!view.indices)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < index_count; i++)
        view.indices[i] = desc->indices ? desc->indices[i] : (uint32_t)i;
    selection used;
    burnish_status status = mesh_select_vertices(context, &view, desc->vertex_count, &used, error);
    if (status == BURNISH_OK)
        status = mesh_gather(view, &used, out, error);
    free(used.list);
    out->indices = view.indices;
    return status;
}

static burnish_status make_mesh(burnish_context *context, const burnish_scene *scene,
                                const burnish_mesh_desc *desc, mesh *out, burnish_error *error)
{
    static const char *const names[] = {"positions", "normals", "tangents", "colors", "uvs"};
    TRY(check_material_id(scene, desc->material, error));
    if (desc->topology > BURNISH_POINTS || !desc->positions)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "needs positions and a known topology");
    size_t index_count = desc->indices ? desc->index_count : desc->vertex_count;
    int corners = topology_corners(desc->topology);
    if (index_count == 0 || index_count % corners)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "has %zu indices, but needs a multiple of %d above 0", index_count, corners);
    if (desc->vertex_count > BURNISH_MAX_VERTICES)
        return FAIL(error, BURNISH_ERROR_LIMIT, "has %zu vertices, but the limit is %d",
                    desc->vertex_count, BURNISH_MAX_VERTICES);
    TRY(scene_check_counts(1, index_count / corners, error));
    TRY(copy_mesh(context, desc, index_count, out, error));
    attribute bad = mesh_find_non_finite(context, out);
    if (bad < ATTRIBUTE_COUNT)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "has %s that are not finite",
                    names[MIN(bad, ATTRIBUTE_UV)]);
    TRY(mesh_finish(context, out, material_tangent_uv_set(scene, out->material), error));
    return scene_check_memory(scene, mesh_memory(*out), error);
}

burnish_status burnish_scene_add_mesh(burnish_context *context, burnish_scene *scene,
                                      const burnish_mesh_desc *desc, int *id, burnish_error *error)
{
    CLEAR_OUT(id);
    REQUIRE(context, scene, desc);
    mesh added = {0};
    burnish_status status = AT(error, make_mesh(context, scene, desc, &added, error), "mesh");
    if (status == BURNISH_OK && !ARRAY_PUSH(scene->meshes, added))
        status = FAIL_MEMORY(error);
    if (status != BURNISH_OK) {
        mesh_destroy(&added);
        return status;
    }
    *id = (int)scene->meshes.count;
    scene_count_addition(scene, mesh_memory(added));
    return BURNISH_OK;
}

void scene_share_meshes(burnish_scene *scene)
{
    for (size_t i = 0; i < scene->meshes.count; i++) {
        mesh *shape = &scene->meshes.items[i];
        uint32_t material = shape->material, owner_id = shape->owner_id;
        if (!owner_id)
            continue;
        *shape = scene->meshes.items[owner_id - 1];
        shape->material = material;
        shape->owner_id = owner_id;
    }
}

typedef struct replace_work {
    burnish_context *context;
    mesh *meshes;
    int tangent_uv_set;
} replace_work;

static burnish_status finish_mesh(void *data, size_t index, burnish_error *error)
{
    const replace_work *work = data;
    mesh *shape = &work->meshes[index];
    return shape->owner_id ? BURNISH_OK
                           : mesh_finish(work->context, shape, work->tangent_uv_set, error);
}

burnish_status burnish_scene_replace_materials(burnish_context *context, burnish_scene *scene,
                                               int material, burnish_error *error)
{
    REQUIRE(context, scene);
    TRY(check_material_id(scene, material, error));
    scene_resources_changed(scene);
    replace_work work = {context, scene->meshes.items,
                         material_tangent_uv_set(scene, (uint32_t)material)};
    burnish_status status =
        burnish_context_run(context, scene->meshes.count, finish_mesh, &work, error);
    scene_share_meshes(scene); // Even after a failure, since some arrays may have moved.
    burnish_status counted = scene_count_memory(scene, status == BURNISH_OK ? error : NULL);
    TRY(status);
    TRY(AT(error, counted, "making tangents"));
    for (size_t i = 0; i < scene->meshes.count; i++)
        scene->meshes.items[i].material = (uint32_t)material;
    warn_of_missing_uvs(context, scene, 0, "with the new material");
    return BURNISH_OK;
}
