// Recognizing glTF, and splitting a .glb into its chunks.
#include "base/byte_order.h"
#include "base/platform/text.h"
#include "scene/import/gltf/file/document.h"

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

// glTF 2.0, section 4.4. Chunks of other types are skipped, as it asks.
static burnish_status split_glb(bytes whole, bytes *text, bytes *binary, burnish_error *error)
{
    if (whole.size < GLB_HEADER_SIZE)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated in its header");
    size_t version = load_le32(whole.data + 4), end = load_le32(whole.data + 8);
    if (version != 2)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "is version %zu of binary glTF; convert it to version 2", version);
    if (end > whole.size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated: it has %zu of its %zu bytes",
                    whole.size, end);
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= end;) {
        bytes chunk = {whole.data + at + CHUNK_HEADER_SIZE, load_le32(whole.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER_SIZE)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "the chunk at byte %zu runs past the end of the file", at);
        if (!text->data && memcmp(whole.data + at + 4, "JSON", 4) == 0)
            *text = chunk;
        if (!binary->data && memcmp(whole.data + at + 4, "BIN", 4) == 0)
            *binary = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return text->data ? BURNISH_OK : FAIL(error, BURNISH_ERROR_FORMAT, "has no JSON chunk");
}

static bool starts_with(bytes content, const char *prefix)
{
    return content.size >= strlen(prefix) && memcmp(content.data, prefix, strlen(prefix)) == 0;
}

// A .gltf has a brace at its start, after any byte-order mark and blanks.
static bool looks_like_json(bytes start)
{
    size_t at = 0;
    while (at < start.size && (start.data[at] <= ' ' || start.data[at] >= 0xBB))
        at++;
    return at == start.size || start.data[at] == '{';
}

bool burnish_file_is_model(burnish_context *context, const char *path)
{
    if (!context || !path)
        return false;
    const char *dot = strrchr(path, '.');
    if (dot && (text_equal_nocase(dot, ".glb") || text_equal_nocase(dot, ".gltf")))
        return true;
    uint8_t data[64];
    input file;
    if (input_open(context, path, &file, NULL) != BURNISH_OK)
        return false;
    bytes start = {data, MIN(sizeof data, file.size)};
    bool is_read = input_read(&file, 0, data, start.size, NULL) == BURNISH_OK;
    input_close(&file);
    return is_read && start.size && (starts_with(start, "glTF") || looks_like_json(start));
}

burnish_status glb_split(bytes whole, bytes *text, bytes *binary, burnish_error *error)
{
    *text = *binary = (bytes){0};
    if (starts_with(whole, "glTF"))
        return split_glb(whole, text, binary, error);
    if (starts_with(whole, "version https://git-lfs"))
        return FAIL(error, BURNISH_ERROR_FORMAT, "is a Git LFS pointer; run 'git lfs pull'");
    if (!looks_like_json(whole))
        return FAIL(error, BURNISH_ERROR_FORMAT, "is not a glTF file; convert it to .glb or .gltf");
    *text = whole;
    return BURNISH_OK;
}

// The JSON chunk comes first: glTF 2.0, section 4.4.3.
bool glb_find_text(const input *file, size_t *offset, size_t *size)
{
    uint8_t header[GLB_HEADER_SIZE + CHUNK_HEADER_SIZE];
    if (input_read(file, 0, header, sizeof header, NULL) != BURNISH_OK)
        return false;
    bool is_binary = starts_with((bytes){header, sizeof header}, "glTF");
    *offset = is_binary ? sizeof header : 0;
    *size = is_binary ? load_le32(header + GLB_HEADER_SIZE) : file->size;
    return *offset + *size <= file->size;
}
