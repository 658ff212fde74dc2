// An open glTF file: its JSON, and the buffers that have been asked for so far.
//
// As in base/json/json.h, the first failure is remembered, with its place, and every function then
// goes on giving something harmless: -1, an absent value, NULL or no bytes.
#ifndef SCENE_IMPORT_GLTF_FILE_DOCUMENT_H
#define SCENE_IMPORT_GLTF_FILE_DOCUMENT_H

#include "base/hash_map.h"
#include "base/json/json.h"
#include "base/stream/input.h"
#include "burnish/model.h"
#include "scene/import/confine.h"

// The arrays that indices refer to.
typedef enum table {
    ACCESSORS,
    ANIMATIONS,
    BUFFERS,
    BUFFER_VIEWS,
    CAMERAS,
    IMAGES,
    LIGHTS,
    MATERIALS,
    MESHES,
    NODES,
    SAMPLERS,
    SCENES,
    SKINS,
    TEXTURES,
    VARIANTS,
    TABLE_COUNT,
} table;

typedef struct gltf {
    burnish_context *context;
    const char *path;
    json_document json;
    json root;
    json *items[TABLE_COUNT];
    size_t counts[TABLE_COUNT];
    bytes binary_chunk; // Of a .glb.

    confinement allowed;
    size_t memory_limit, memory_left;
    burnish_error cause; // Room for the error of a call whose status goes to gltf_try().
    ARRAY(bytes) files;
    hash_map file_ids;    // From a file_id to an index into `files`, plus 1.
    ARRAY(void *) blocks; // Freed on closing.
    bytes *buffers, *views;
    ARRAY(struct meshopt_view) meshopt_views;
    struct accessor *accessors;
} gltf;

// 8 GiB, or the process's limit on its address space if that is less.
size_t gltf_default_memory_limit(void);

// Reads the container and the JSON. Close *out whatever the result; it must stay in place.
// Messages name the path.
burnish_status gltf_open(burnish_context *context, const char *path, const burnish_load_desc *desc,
                         gltf *out, burnish_error *error);
void gltf_close(gltf *file);

static inline bool gltf_ok(const gltf *file)
{
    return file->json.error.status == BURNISH_OK;
}

// Records `cause` at `place` if `status` is a failure. Returns gltf_ok().
bool gltf_try(gltf *file, json place, burnish_status status);
#define GLTF_FAIL(file, place, status, ...) \
    gltf_try(file, place, FAIL(&(file)->cause, status, __VA_ARGS__))

// Records a stop request or a passed time limit. Returns gltf_ok().
static inline bool gltf_poll(gltf *file)
{
    return gltf_try(file, file->root, context_poll(file->context, &file->cause));
}

// Records running out of memory unless `ok`. Returns `ok`.
static inline bool gltf_allocated(gltf *file, bool ok)
{
    if (!ok)
        gltf_try(file, file->root, FAIL_MEMORY(&file->cause));
    return ok;
}

// Counts bytes against the memory limit, before they are allocated. Returns gltf_ok().
bool gltf_charge(gltf *file, json place, size_t count, size_t size);

// Takes a block, or a failed allocation, to be freed on closing. Returns it, or NULL.
void *gltf_own(gltf *file, void *block);

// A JSON array is a linked list. This copies its items to a C array that lasts until closing.
json *gltf_index_array(gltf *file, json array, size_t *count);

// Its key in the file, such as "meshes".
const char *gltf_table_name(table which);

// What `reference` points to in a table: -1, or absent, if there is no reference.
int gltf_index(gltf *file, json reference, table which);
json gltf_item(gltf *file, json reference, table which);

// NULL unless the object has a name that is a string.
const char *gltf_name(json object);

static inline json gltf_extension(json object, const char *name)
{
    return json_get(json_get(object, "extensions"), name);
}

// glb.c. Both results point into `whole`. `binary` has no data unless there is such a chunk.
burnish_status glb_split(bytes whole, bytes *text, bytes *binary, burnish_error *error);
// Where a file has its JSON, from its first bytes alone. False if it is too short.
bool glb_find_text(const input *file, size_t *offset, size_t *size);

// extensions.c
#define DRACO_EXTENSION "KHR_draco_mesh_compression"
#define MESHOPT_EXTENSION "EXT_meshopt_compression"
// Records that the model needs one of those two, which this build has left out.
void gltf_fail_left_out(gltf *file, json place, const char *extension);
// Each extension that we have is one bit, and any other is 0.
uint64_t gltf_extension_bit(const char *extension);
// Refuses a required extension that we do not have, and warns of an optional one.
void gltf_check_extensions(gltf *file);

// uri.c: the content of a data URI or a file, which lasts until closing and has the slack of
// base/memory.h. If `may_be_missing`, a file that is not there gives a warning and no data.
bytes gltf_read_uri(gltf *file, json uri, bool may_be_missing);
// The URI of an image or a buffer, or NULL if its data is in the model.
const char *gltf_file_name(json object);
// The real path of the file that a URI names, to be released with free().
burnish_status gltf_locate_uri(gltf *file, const char *text, char **path, burnish_error *error);
burnish_status gltf_read_file(gltf *file, const char *path, bytes *out, burnish_error *error);

#endif
