// A material from a JSON file or from a folder of textures: its layers, from the lowest up.
#include <stdlib.h>

#include "base/stream/memory_fs.h"
#include "burnish/look.h"
#include "scene/import/material/material_file.h"
#include "scene/scene.h"

typedef struct layer_draft {
    map_source sources[ROLE_COUNT];
    burnish_material material;
} layer_draft;

// The whole file is read, and so checked, before the first image is.
typedef struct material_draft {
    confinement allowed;
    json_document document; // Empty for a folder, which makes every value its default.
    layer_draft layers[BURNISH_MAX_LAYERS];
    int layer_count;
} material_draft;

static burnish_status read_layer(material_draft *draft, json layer, burnish_error *error)
{
    layer_draft *out = &draft->layers[draft->layer_count++];
    bool is_lowest = out == draft->layers;
    layer_read_maps(layer, is_lowest, &draft->allowed, out->sources);
    if (!draft->document.root)
        TRY(texture_folder_read(draft->allowed.folder, &draft->allowed, out->sources, error));

    json textures = json_get(layer, "textures");
    char *folder = read_path(textures, &draft->allowed);
    burnish_error cause;
    if (folder && json_status(&draft->document, NULL) == BURNISH_OK) {
        burnish_status status = texture_folder_read(folder, &draft->allowed, out->sources, &cause);
        json_try(textures, AT(&cause, status, "%s", json_string(textures, "")), &cause);
    }
    free(folder);
    if (!is_lowest) { // Upper layers have no opacity, but a folder may have supplied a map.
        free(out->sources[ROLE_OPACITY].path);
        out->sources[ROLE_OPACITY].path = NULL;
    }

    out->material = layer_read_values(layer, out->sources);
    if (!is_lowest && out->material.workflow == BURNISH_WORKFLOW_UNLIT)
        json_fail(json_get(layer, "workflow"), "may be \"unlit\" only at the top of the file");
    return json_status(&draft->document, error);
}

static burnish_status add_layers(material_draft *draft, burnish_scene *scene, int *id,
                                 burnish_error *error)
{
    size_t texel_count = 0;
    for (int i = 0; i < draft->layer_count; i++)
        TRY(material_maps_count(draft->allowed.context, draft->layers[i].sources, &texel_count,
                                error));
    TRY(scene_check_memory(scene, texture_memory(texel_count), error));
    int under = 0;
    for (layer_draft *layer = draft->layers; layer < draft->layers + draft->layer_count; layer++) {
        layer->material.under = under;
        TRY(material_maps_add(draft->allowed.context, scene, layer->sources, &layer->material,
                              error));
        TRY(burnish_scene_add_material(scene, &layer->material, &under, error));
    }
    *id = under;
    return BURNISH_OK;
}

static burnish_status load(burnish_context *context, material_draft *draft, burnish_scene *scene,
                           const char *path, const char *asset_root, int *id, burnish_error *error)
{
    TRY(versioned_file_check(&draft->document, error));
    TRY(confinement_init(context, path, asset_root, &draft->allowed, error));
    json root = json_root(&draft->document), layers = json_get(root, "layers");
    if (json_count(layers) >= BURNISH_MAX_LAYERS)
        json_fail(layers, "has %zu entries, but the limit is %d", json_count(layers),
                  BURNISH_MAX_LAYERS - 1);
    TRY(read_layer(draft, root, error));
    JSON_EACH (layer, layers)
        TRY(read_layer(draft, layer, error));
    return add_layers(draft, scene, id, error);
}

burnish_status burnish_scene_load_material(burnish_context *context, burnish_scene *scene,
                                           const char *path, const char *asset_root, int *id,
                                           burnish_error *error)
{
    CLEAR_OUT(id);
    REQUIRE(context, scene, path);
    material_draft *draft = ALLOC_ZEROED(material_draft, 1);
    if (!draft)
        return FAIL_MEMORY(error);
    size_t texture_count = scene->textures.count, material_count = scene->materials.count;
    burnish_status status = BURNISH_OK;
    if (!fs_is_folder(context, path))
        status = json_load(context, path, VERSIONED_FILE_MAX_BYTES, &draft->document, error);
    if (status == BURNISH_OK)
        status = AT(error, load(context, draft, scene, path, asset_root, id, error), "%s", path);
    if (status != BURNISH_OK) {
        while (scene->textures.count > texture_count)
            texture_destroy(&scene->textures.items[--scene->textures.count]);
        scene->materials.count = material_count;
    }
    scene_count_memory(scene, NULL); // The textures were checked before they were decoded.
    for (int layer = 0; layer < draft->layer_count; layer++)
        for (role_index role = 0; role < ROLE_COUNT; role++)
            free(draft->layers[layer].sources[role].path);
    json_destroy(&draft->document);
    free(draft);
    return status;
}

burnish_status burnish_scene_load_material_memory(burnish_context *context, burnish_scene *scene,
                                                  const burnish_file *files, size_t count, int *id,
                                                  burnish_error *error)
{
    CLEAR_OUT(id);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_scene_load_material(&fs.context, scene, fs.first_path, NULL, id, error);
}
