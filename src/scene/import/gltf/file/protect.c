// burnish_model_protect(): which files a model names, found without loading it.
#include <stdlib.h>

#include "scene/import/gltf/file/document.h"

static burnish_status read_json(const input *source, json_document *out)
{
    size_t offset, size;
    if (!glb_find_text(source, &offset, &size) || size > gltf_default_memory_limit())
        return BURNISH_ERROR_FORMAT;
    char *text = ALLOC(char, size);
    burnish_status status =
        text ? input_read(source, offset, text, size, NULL) : BURNISH_ERROR_MEMORY;
    if (status == BURNISH_OK)
        status =
            json_parse(text, size, gltf_default_memory_limit() / JSON_BYTES_PER_VALUE, out, NULL);
    free(text);
    return status;
}

static burnish_status protect_named_files(gltf *file, const char *asset_root)
{
    input source;
    TRY(input_open(file->context, file->path, &source, NULL));
    burnish_status status = read_json(&source, &file->json);
    input_close(&source);
    TRY(status);
    TRY(confinement_init(file->context, file->path, asset_root, &file->allowed, NULL));
    for (int is_image = 0; is_image < 2; is_image++)
        JSON_EACH (item, json_get(json_root(&file->json), is_image ? "images" : "buffers")) {
            const char *name = gltf_file_name(item);
            char *path = NULL;
            if (name && (status = gltf_locate_uri(file, name, &path, NULL)) == BURNISH_OK)
                status = burnish_context_protect(file->context, path, NULL);
            free(path);
            if (status == BURNISH_ERROR_MEMORY)
                return status;
        }
    return BURNISH_OK;
}

burnish_status burnish_model_protect(burnish_context *context, const char *path,
                                     const char *asset_root, burnish_error *error)
{
    REQUIRE(context, path);
    gltf file = {.context = context, .path = path};
    burnish_status status = protect_named_files(&file, asset_root);
    gltf_close(&file);
    return status == BURNISH_ERROR_MEMORY ? AT(error, FAIL_MEMORY(error), "%s", path) : BURNISH_OK;
}
