// Opening a glTF file, indexing its top-level arrays, and charging for memory.
#include "scene/import/gltf/file/document.h"

#include <stdlib.h>

#include "base/platform/system.h"
#include "scene/import/gltf/file/accessor.h"
#include "scene/scene.h"

#define DEFAULT_MEMORY_LIMIT ((size_t)8 << 30)

static const struct {
    const char *key, *extension;
} tables[TABLE_COUNT] = {
    [ACCESSORS] = {"accessors", NULL},
    [ANIMATIONS] = {"animations", NULL},
    [BUFFERS] = {"buffers", NULL},
    [BUFFER_VIEWS] = {"bufferViews", NULL},
    [CAMERAS] = {"cameras", NULL},
    [IMAGES] = {"images", NULL},
    [LIGHTS] = {"lights", "KHR_lights_punctual"},
    [MATERIALS] = {"materials", NULL},
    [MESHES] = {"meshes", NULL},
    [NODES] = {"nodes", NULL},
    [SAMPLERS] = {"samplers", NULL},
    [SCENES] = {"scenes", NULL},
    [SKINS] = {"skins", NULL},
    [TEXTURES] = {"textures", NULL},
    [VARIANTS] = {"variants", "KHR_materials_variants"},
};

const char *gltf_table_name(table which)
{
    return tables[which].key;
}

static void check_version(gltf *file)
{
    json asset = json_get(file->root, "asset");
    if (!asset.node)
        json_fail(file->root, "is JSON, but not glTF: it has no \"asset\"");
    json version = json_require(asset, "version"), min_version = json_get(asset, "minVersion");
    const char *text = json_string(version, "2");
    if (text[0] != '2' || (text[1] != '.' && text[1] != 0))
        GLTF_FAIL(file, version, BURNISH_ERROR_UNSUPPORTED, "is %.20s; convert it to glTF 2.0",
                  text);
    if (strcmp(json_string(min_version, "2.0"), "2.0") != 0)
        GLTF_FAIL(file, min_version, BURNISH_ERROR_UNSUPPORTED,
                  "is %.20s, but Burnish reads glTF 2.0", json_string(min_version, ""));
}

json *gltf_index_array(gltf *file, json array, size_t *count)
{
    json *items = gltf_own(file, ALLOC(json, json_count(array)));
    *count = 0;
    for (json item = json_first(array); items && item.node; item = json_next(item))
        items[(*count)++] = item;
    return items;
}

static void index_tables(gltf *file)
{
    for (table which = 0; which < TABLE_COUNT; which++) {
        const char *extension = tables[which].extension;
        json array = json_get(extension ? gltf_extension(file->root, extension) : file->root,
                              tables[which].key);
        file->items[which] = gltf_index_array(file, array, &file->counts[which]);
    }
    file->buffers = gltf_own(file, ALLOC_ZEROED(bytes, file->counts[BUFFERS]));
    file->views = gltf_own(file, ALLOC_ZEROED(bytes, file->counts[BUFFER_VIEWS]));
    file->accessors = gltf_own(file, ALLOC_ZEROED(accessor, file->counts[ACCESSORS]));
}

static burnish_status read_document(gltf *file, bytes whole, const char *asset_root,
                                    burnish_error *error)
{
    bytes text;
    TRY(glb_split(whole, &text, &file->binary_chunk, error));
    burnish_status status = json_parse(
        text.data, text.size, file->memory_left / JSON_BYTES_PER_VALUE, &file->json, error);
    if (status == BURNISH_ERROR_LIMIT && error && strstr(error->message, "JSON values")) {
        file->cause = *error;
        return FAIL(error, status, "%s; raise it with --memory-limit", file->cause.message);
    }
    TRY(status);
    file->memory_left -= file->json.value_count * JSON_BYTES_PER_VALUE;
    TRY(confinement_init(file->context, file->path, asset_root, &file->allowed, error));
    file->root = json_root(&file->json);
    check_version(file);
    index_tables(file);
    return json_status(&file->json, error);
}

size_t gltf_default_memory_limit(void)
{
    return MIN(DEFAULT_MEMORY_LIMIT, address_space_limit());
}

burnish_status gltf_open(burnish_context *context, const char *path, const burnish_load_desc *desc,
                         gltf *out, burnish_error *error)
{
    size_t limit = desc->memory_limit ? desc->memory_limit : gltf_default_memory_limit();
    *out = (gltf){.context = context, .path = path, .memory_limit = limit, .memory_left = limit};
    out->root = json_root(&out->json);
    bytes whole;
    TRY(gltf_read_file(out, path, &whole, error));
    return AT(error, read_document(out, whole, desc->asset_root, error), "%s", path);
}

void gltf_close(gltf *file)
{
    for (size_t i = 0; i < file->blocks.count; i++)
        free(file->blocks.items[i]);
    free(file->blocks.items);
    free(file->files.items);
    free(file->meshopt_views.items);
    hash_map_destroy(&file->file_ids);
    json_destroy(&file->json);
}

bool gltf_try(gltf *file, json place, burnish_status status)
{
    json_try(place, status, &file->cause);
    return gltf_ok(file);
}

bool gltf_charge(gltf *file, json place, size_t count, size_t size)
{
    if (size && count > file->memory_left / size)
        return gltf_try(file, place, fail_memory_limit(file->memory_limit, &file->cause));
    file->memory_left -= count * size;
    return gltf_ok(file);
}

void *gltf_own(gltf *file, void *block)
{
    if (gltf_allocated(file, block && ARRAY_PUSH(file->blocks, block)))
        return block;
    free(block);
    return NULL;
}

int gltf_index(gltf *file, json reference, table which)
{
    int index = (int)json_integer(reference, 0, INT32_MAX, -1);
    if (index < 0 || (size_t)index < file->counts[which])
        return index;
    json_fail(reference, "is %d, but the file has %zu %s", index, file->counts[which],
              tables[which].key);
    return -1;
}

json gltf_item(gltf *file, json reference, table which)
{
    int index = gltf_index(file, reference, which);
    return index < 0 ? (json){&file->json, NULL} : file->items[which][index];
}

const char *gltf_name(json object)
{
    json name = json_get(object, "name");
    return json_is_string(name) ? json_string(name, NULL) : NULL;
}
