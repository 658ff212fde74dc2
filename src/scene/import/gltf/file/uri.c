// The content of what a URI names. Nothing here opens a socket: a URL is refused.
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/gltf/file/document.h"
#include "scene/import/gltf/file/uri_text.h"

#define BYTES_PER_READ ((size_t)4 << 20)

typedef struct file_read_work {
    input source;
    uint8_t *data;
} file_read_work;

static burnish_status read_part(void *data, size_t index, burnish_error *error)
{
    const file_read_work *work = data;
    size_t offset = index * BYTES_PER_READ;
    return input_read(&work->source, offset, work->data + offset,
                      MIN(BYTES_PER_READ, work->source.size - offset), error);
}

// A file is read once, however many buffers and images name it.
static burnish_status read_once(gltf *file, const input *source, bytes *out, burnish_error *error)
{
    size_t *id = hash_map_insert(&file->file_ids, &source->id, sizeof source->id);
    if (!id)
        return FAIL_MEMORY(error);
    if (*id) {
        *out = file->files.items[*id - 1];
        return BURNISH_OK;
    }
    file_read_work work = {*source, NULL};
    if (!gltf_charge(file, file->root, source->size, 1) ||
        !(work.data = gltf_own(file, ALLOC(uint8_t, source->size))))
        return AT(error, json_status(&file->json, error), "%s", source->path);
    TRY(burnish_context_run(file->context, DIVIDE_UP(source->size, BYTES_PER_READ), read_part,
                            &work, error));
    *out = (bytes){work.data, source->size};
    if (!ARRAY_PUSH(file->files, *out))
        return FAIL_MEMORY(error);
    *id = file->files.count;
    return BURNISH_OK;
}

burnish_status gltf_read_file(gltf *file, const char *path, bytes *out, burnish_error *error)
{
    *out = (bytes){0};
    input source;
    TRY(input_open(file->context, path, &source, error));
    burnish_status status = read_once(file, &source, out, error);
    input_close(&source);
    return status;
}

const char *gltf_file_name(json object)
{
    const char *uri = json_string(json_get(object, "uri"), NULL);
    return uri && !is_data_uri(uri) ? uri : NULL;
}

static bytes read_data_uri(gltf *file, json uri, const char *text)
{
    size_t length = strlen(text);
    bytes content = {0};
    if (gltf_charge(file, uri, length, 1) &&
        (content.data = gltf_own(file, ALLOC(uint8_t, length))))
        gltf_try(file, uri, decode_data_uri(file->context, text, &content, &file->cause));
    return gltf_ok(file) ? content : (bytes){0};
}

burnish_status gltf_locate_uri(gltf *file, const char *text, char **path, burnish_error *error)
{
    *path = NULL;
    size_t scheme = scheme_length(text);
    if (scheme == 1)
        return FAIL(error, BURNISH_ERROR_IO,
                    "%.400s: is on a Windows drive; export the model with relative paths", text);
    if ((scheme && strchr(text, '/')) || strncmp(text, "//", 2) == 0)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%.400s: is a URL, and Burnish never uses the network; put the file beside the "
                    "model and give its relative path",
                    text);
    char *name = ALLOC(char, strlen(text) + 1);
    if (!name)
        return FAIL_MEMORY(error);
    size_t length = decode_percents(text, (uint8_t *)name);
    burnish_status status =
        length && length == strlen(name)
            ? confinement_resolve_written(&file->allowed, name, path, error)
            : FAIL(error, BURNISH_ERROR_FORMAT, "\"%.400s\" is not a file name", text);
    free(name);
    if (status == BURNISH_OK || length == strlen(text))
        return status;
    // Some exporters write a file's name as it is, with percent signs that escape nothing.
    burnish_status as_written = confinement_resolve_written(&file->allowed, text, path, NULL);
    return as_written == BURNISH_OK ? BURNISH_OK : status;
}

bytes gltf_read_uri(gltf *file, json uri, bool may_be_missing)
{
    const char *text = json_string(uri, NULL);
    bytes content = {0};
    if (!text || !gltf_poll(file))
        return content;
    if (is_data_uri(text))
        return read_data_uri(file, uri, text);
    char *path;
    burnish_error *error = &file->cause;
    burnish_status status = gltf_locate_uri(file, text, &path, error);
    if (status == BURNISH_OK)
        status = gltf_read_file(file, path, &content, error);
    free(path);
    if (status == BURNISH_ERROR_IO && may_be_missing)
        context_warn(file->context, "%s: leaving out %s", file->path, error->message);
    else
        gltf_try(file, uri, status);
    return content;
}
