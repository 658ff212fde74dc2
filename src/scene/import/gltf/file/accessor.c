// Finding and checking the bytes behind buffer views and accessors.
#include "scene/import/gltf/file/accessor.h"

#define MAX_BYTES ((int64_t)1 << 48) // Keeps sums of sizes far from overflow.
#define MAX_STRIDE 65535             // glTF allows 252, but wider vertices do no harm.
#define MAX_UNBACKED (1 << 24) // Elements of an accessor with no view, which cost a file nothing.

static size_t get_size(json value)
{
    return (size_t)json_integer(value, 0, MAX_BYTES, 0);
}

// A build without meshopt ignores the extension, and so reads a view's uncompressed fallback.
static json meshopt_extension(json view)
{
    return BURNISH_WITH_MESHOPT ? gltf_extension(view, MESHOPT_EXTENSION)
                                : (json){view.document, NULL};
}

static bytes load_buffer(gltf *file, json reference)
{
    int index = gltf_index(file, reference, BUFFERS);
    if (index < 0 || file->buffers[index].data)
        return index < 0 ? (bytes){0} : file->buffers[index];
    json buffer = file->items[BUFFERS][index], uri = json_get(buffer, "uri");
    size_t size = get_size(json_require(buffer, "byteLength"));
    if (!BURNISH_WITH_MESHOPT && !uri.node && gltf_extension(buffer, MESHOPT_EXTENSION).node)
        gltf_fail_left_out(file, buffer, MESHOPT_EXTENSION);
    bytes content = uri.node ? gltf_read_uri(file, uri, false) : file->binary_chunk;
    if (!content.data)
        json_fail(buffer, "has no \"uri\", and the file has no binary chunk");
    else if (content.size < size)
        json_fail(buffer, "is truncated: it has %zu of its %zu bytes", content.size, size);
    else
        file->buffers[index] = content;
    return file->buffers[index];
}

// The bytes that "buffer", "byteOffset" and "byteLength" name.
static bytes slice_buffer(gltf *file, json slice)
{
    size_t offset = get_size(json_get(slice, "byteOffset"));
    size_t size = get_size(json_require(slice, "byteLength"));
    bytes buffer = load_buffer(file, json_require(slice, "buffer"));
    if (offset + size > buffer.size)
        json_fail(slice, "ends at byte %zu, but its buffer has %zu", offset + size, buffer.size);
    return gltf_ok(file) ? (bytes){buffer.data + offset, size} : (bytes){0};
}

static bytes find_view(gltf *file, json reference)
{
    int index = gltf_index(file, reference, BUFFER_VIEWS);
    if (index < 0 || !gltf_ok(file))
        return (bytes){0};
    if (!file->views[index].data) {
        json view = file->items[BUFFER_VIEWS][index], compressed = meshopt_extension(view);
        file->views[index] =
            BURNISH_WITH_MESHOPT && compressed.node
                ? meshopt_plan(file, index, compressed, slice_buffer(file, compressed))
                : slice_buffer(file, view);
    }
    return file->views[index];
}

bytes gltf_view(gltf *file, json reference)
{
    if (meshopt_extension(gltf_item(file, reference, BUFFER_VIEWS)).node)
        json_fail(reference,
                  "is compressed with " MESHOPT_EXTENSION ", which is only for accessors");
    return find_view(file, reference);
}

void gltf_charge_views(gltf *file)
{
    for (size_t i = 0; i < file->counts[BUFFER_VIEWS]; i++) {
        json compressed = meshopt_extension(file->items[BUFFER_VIEWS][i]);
        gltf_charge(file, compressed, get_size(json_get(compressed, "count")),
                    get_size(json_get(compressed, "byteStride")));
    }
}

static bool is_unsigned(component_type type)
{
    return type == COMPONENT_UINT8 || type == COMPONENT_UINT16 || type == COMPONENT_UINT32;
}

static component_type get_component_type(json object)
{
    json value = json_require(object, "componentType");
    int64_t type = json_integer(value, COMPONENT_INT8, COMPONENT_FLOAT, COMPONENT_FLOAT);
    if (type == COMPONENT_UINT32 - 1)
        json_fail(value, "is 5124, which glTF does not allow");
    return (component_type)type;
}

// The elements that "bufferView" and "byteOffset" lead to.
static elements find_elements(gltf *file, json object, component_type type, int width, size_t count)
{
    json reference = json_require(object, "bufferView");
    bytes view = find_view(file, reference);
    json stride_value = json_get(gltf_item(file, reference, BUFFER_VIEWS), "byteStride");
    size_t size = (size_t)component_size(type) * width;
    size_t stride = (size_t)json_integer(stride_value, 0, MAX_STRIDE, 0);
    stride = stride ? stride : size;
    size_t offset = get_size(json_get(object, "byteOffset"));
    size_t end = count ? offset + stride * (count - 1) + size : offset;
    if (stride < size)
        json_fail(object, "has elements of %zu bytes, but its view's stride is %zu", size, stride);
    if (end > view.size)
        json_fail(object, "ends at byte %zu, but its view has %zu", end, view.size);
    return (elements){gltf_ok(file) ? view.data + offset : NULL, (uint32_t)stride, type};
}

static void find_sparse(gltf *file, json sparse, accessor *out)
{
    json indices = json_require(sparse, "indices");
    component_type type = get_component_type(indices);
    if (!is_unsigned(type))
        json_fail(indices, "must hold unsigned whole numbers");
    size_t count = (size_t)json_integer(json_require(sparse, "count"), 0, out->count, 0);
    out->sparse_count = (uint32_t)count;
    out->sparse_indices = find_elements(file, indices, type, 1, count);
    out->sparse_values =
        find_elements(file, json_require(sparse, "values"), out->dense.type, out->width, count);
    gltf_charge(file, sparse, count, sizeof(uint32_t)); // Bounds the time that checking takes.
}

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
static const int type_widths[] = {1, 2, 3, 4, 16};

static void resolve(gltf *file, json object, accessor *out)
{
    static const uint8_t zeros[16 * sizeof(float)];
    out->width = type_widths[json_choice(json_require(object, "type"), type_names, 0)];
    out->count = (uint32_t)json_integer(json_require(object, "count"), 0, UINT32_MAX, 0);
    out->is_normalized = json_bool(json_get(object, "normalized"), false);
    out->dense = (elements){zeros, 0, get_component_type(object)};
    if (json_get(object, "bufferView").node)
        out->dense = find_elements(file, object, out->dense.type, out->width, out->count);
    else if (out->count > MAX_UNBACKED)
        GLTF_FAIL(file, object, BURNISH_ERROR_LIMIT,
                  "has %u elements and no buffer view, but the limit for that is %d", out->count,
                  MAX_UNBACKED);
    if (json_get(object, "sparse").node)
        find_sparse(file, json_get(object, "sparse"), out);
}

const accessor *gltf_accessor(gltf *file, json reference, unsigned kinds)
{
    int index = gltf_index(file, reference, ACCESSORS);
    if (index < 0 || !gltf_ok(file))
        return NULL;
    accessor *found = &file->accessors[index];
    if (!found->width)
        resolve(file, file->items[ACCESSORS][index], found);
    for (int i = 0; !(kinds & 1u << found->width) && type_names[i]; i++)
        if (kinds & 1u << type_widths[i])
            json_fail(reference, "needs a %s, but the elements of accessors[%d] have %d components",
                      type_names[i], index, found->width);
    if (kinds & UNSIGNED && !is_unsigned(found->dense.type))
        json_fail(reference, "needs unsigned whole numbers, but accessors[%d] has the type %d",
                  index, found->dense.type);
    return gltf_ok(file) ? found : NULL;
}

uint32_t gltf_accessor_count(gltf *file, json reference)
{
    json count = json_get(gltf_item(file, reference, ACCESSORS), "count");
    return (uint32_t)json_integer(count, 0, UINT32_MAX, 0);
}

static burnish_status decode_view(void *data, size_t index, burnish_error *error)
{
    const gltf *file = data;
    TRY(context_poll(file->context, error));
    return BURNISH_WITH_MESHOPT ? meshopt_decode_view(&file->meshopt_views.items[index], error)
                                : BURNISH_OK;
}

static burnish_status check_sparse(const accessor *source, burnish_error *error)
{
    for (size_t i = 0; i < source->sparse_count; i++)
        if (element_index(&source->sparse_indices, i) >= source->count)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "has the index %u, but the accessor has only %u elements",
                        element_index(&source->sparse_indices, i), source->count);
    return BURNISH_OK;
}

burnish_status gltf_prepare_accessors(gltf *file, burnish_error *error)
{
    TRY(burnish_context_run(file->context, file->meshopt_views.count, decode_view, file, error));
    for (size_t i = 0; i < file->counts[ACCESSORS]; i++) {
        TRY(context_poll(file->context, error));
        TRY(AT(error, check_sparse(&file->accessors[i], error), "accessors[%zu].sparse.indices",
               i));
    }
    return BURNISH_OK;
}
