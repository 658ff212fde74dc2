// Data URIs and files. Nothing here opens a socket: every other scheme is refused.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/macros.h"
#include "scene/gltf/document.h"

#define BYTES_PER_READ ((size_t)4 << 20)
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

typedef struct reading {
    input source;
    uint8_t *data;
} reading;

static burnish_status read_part(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const reading *work = data;
    size_t offset = index * BYTES_PER_READ;
    return input_read(&work->source, offset, work->data + offset,
                      MIN(BYTES_PER_READ, work->source.size - offset), error);
}

// A file is read once, however many buffers and images name it.
static burnish_status read_once(gltf *file, const input *source, bytes *out, burnish_error *error)
{
    struct stat facts = {0};
    fstat(source->descriptor, &facts); // Opening it has just done the same.
    size_t *id = gltf_memo(file, (memo_key){MEMO_FILE, 0, {facts.st_dev, facts.st_ino}});
    if (!id)
        return FAIL_MEMORY(error);
    if (*id) {
        *out = file->files.items[*id - 1];
        return BURNISH_OK;
    }
    reading work = {*source, NULL};
    if (!gltf_charge(file, file->root, source->size, 1) ||
        !(work.data = gltf_keep(file, ALLOC(uint8_t, source->size))))
        return AT(error, json_status(&file->json, error), "%s", source->path);
    TRY(jobs_try(file->context->jobs, DIVIDE_UP(source->size, BYTES_PER_READ), read_part, &work,
                 error));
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

// Returns the length. A % that starts no escape stands for itself, as in "100%.png".
static size_t decode_percents(const char *text, uint8_t *out)
{
    size_t length = 0;
    for (; *text; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            out[length++] = (uint8_t)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        } else {
            out[length++] = (uint8_t)*text;
        }
    }
    out[length] = 0;
    return length;
}

// In place. Takes both alphabets of RFC 4648, with or without padding and line breaks.
static bool decode_base64(bytes *text)
{
    enum {
        SKIPPED = 64,
        INVALID = 128
    };
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (int i = 0; i < 64; i++)
        values[(uint8_t)(LETTERS "0123456789+/")[i]] = (uint8_t)i;
    values['-'] = values['+'], values['_'] = values['/'];
    values['='] = values[' '] = values['\t'] = values['\r'] = values['\n'] = SKIPPED;

    const uint8_t *in = text->data, *end = in + text->size;
    uint8_t *out = text->data;
    for (; end - in >= 4; in += 4, out += 3) { // Whole groups, up to the first oddity.
        uint32_t a = values[in[0]], b = values[in[1]], c = values[in[2]], d = values[in[3]];
        if ((a | b | c | d) >= SKIPPED)
            break;
        uint32_t group = a << 18 | b << 12 | c << 6 | d;
        out[0] = (uint8_t)(group >> 16), out[1] = (uint8_t)(group >> 8), out[2] = (uint8_t)group;
    }
    for (uint32_t bits = 0, bit_count = 0; in < end; in++) {
        if (values[*in] == INVALID)
            return false;
        if (values[*in] == SKIPPED)
            continue;
        bits = bits << 6 | values[*in];
        if ((bit_count += 6) >= 8)
            *out++ = (uint8_t)(bits >> (bit_count -= 8));
    }
    text->size = (size_t)(out - text->data);
    return true;
}

bool is_data_uri(const char *text)
{
    return strncasecmp(text, "data:", 5) == 0;
}

// RFC 2397. The media type is not trusted, so it is not read.
static bytes read_data_uri(gltf *file, json uri, const char *text)
{
    static const char marker[] = ";base64";
    const ptrdiff_t marker_length = sizeof marker - 1;
    const char *comma = strchr(text, ',');
    if (!comma) {
        json_fail(uri, "is a data URI with no comma");
        return (bytes){0};
    }
    bytes content = {.size = strlen(comma + 1)};
    if (!gltf_charge(file, uri, content.size, 1) ||
        !(content.data = gltf_keep(file, memory_copy(comma + 1, content.size + 1, 1))))
        return (bytes){0};
    if (memchr(content.data, '%', content.size))
        content.size = decode_percents(comma + 1, content.data);
    if (comma - text >= marker_length &&
        !strncasecmp(comma - marker_length, marker, marker_length) && !decode_base64(&content)) {
        json_fail(uri, "is a data URI that is not valid base64");
        return (bytes){0};
    }
    return content;
}

static burnish_status locate(gltf *file, const char *text, char *name, char **path,
                             burnish_error *error)
{
    size_t scheme = isalpha((unsigned char)*text) ? strspn(text, LETTERS "0123456789+-.") : 0;
    bool has_scheme = scheme > 0 && text[scheme] == ':';
    if (has_scheme && scheme == 1)
        return FAIL(error, BURNISH_ERROR_IO,
                    "%.400s: is on a Windows drive; export the model with relative paths", text);
    if (has_scheme || strncmp(text, "//", 2) == 0)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%.400s: is a URL, and Burnish never uses the network; put the file beside the "
                    "model and give its relative path",
                    text);
    size_t length = decode_percents(text, (uint8_t *)name);
    if (length == 0 || length != strlen(name))
        return FAIL(error, BURNISH_ERROR_FORMAT, "\"%.400s\" is not a file name", text);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return confinement_resolve(&file->bounds, name, path, error);
}

bytes gltf_read_uri(gltf *file, json uri, bool may_be_missing)
{
    const char *text = json_string(uri, NULL);
    bytes content = {0};
    if (!text || !gltf_ok(file))
        return content;
    if (is_data_uri(text))
        return read_data_uri(file, uri, text);
    char *name = ALLOC(char, strlen(text) + 1), *path = NULL;
    burnish_error *error = &file->cause;
    burnish_status status = name ? locate(file, text, name, &path, error) : FAIL_MEMORY(error);
    if (status == BURNISH_OK)
        status = gltf_read_file(file, path, &content, error);
    free(name);
    free(path);
    if (status == BURNISH_ERROR_IO && may_be_missing)
        context_warn(file->context, "%s: leaving out %s", file->path, error->message);
    else
        gltf_try(file, uri, status);
    return content;
}

bool gltf_protect_uri(gltf *file, json uri)
{
    const char *text = json_string(uri, NULL);
    if (!text || is_data_uri(text))
        return true;
    char *name = ALLOC(char, strlen(text) + 1), *path = NULL;
    burnish_status status = name ? locate(file, text, name, &path, NULL) : BURNISH_ERROR_MEMORY;
    if (status == BURNISH_OK)
        status = burnish_context_protect(file->context, path, NULL);
    free(name);
    free(path);
    return status != BURNISH_ERROR_MEMORY;
}
