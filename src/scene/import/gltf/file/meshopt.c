// EXT_meshopt_compression: the one file that includes meshoptimizer. The library asserts on its
// arguments, so everything that the specification demands of them is checked first.
#include <meshoptimizer.h>

#include "scene/import/gltf/file/accessor.h"

#define MAX_STRIDE 256
#define NEWER_ATTRIBUTES_HEADER 0xa1 // Allowed only by KHR_meshopt_compression.

enum {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES
};
enum {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
};
static const char *const mode_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filter_names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
    meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
static void (*const filters[])(void *, size_t, size_t) = {
    NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

static bool is_allowed(int mode, int filter, size_t count, size_t stride)
{
    if (mode != MODE_ATTRIBUTES)
        return filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (mode == MODE_INDICES || count % 3 == 0);
    return stride % 4 == 0 && (filter != FILTER_OCTAHEDRAL || stride <= 8) &&
           (filter != FILTER_QUATERNION || stride == 8);
}

bytes meshopt_plan(gltf *file, int view, json extension, bytes compressed)
{
    int mode = json_choice(json_require(extension, "mode"), mode_names, MODE_ATTRIBUTES);
    int filter = json_choice(json_get(extension, "filter"), filter_names, FILTER_NONE);
    size_t count = (size_t)json_integer(json_require(extension, "count"), 1, UINT32_MAX, 1);
    size_t stride = (size_t)json_integer(json_require(extension, "byteStride"), 2, MAX_STRIDE, 4);
    if (!is_allowed(mode, filter, count, stride))
        json_fail(extension,
                  "has %zu elements of %zu bytes, which %s with the filter %s cannot hold", count,
                  stride, mode_names[mode], filter_names[filter]);
    if (mode == MODE_ATTRIBUTES && compressed.size && compressed.data[0] == NEWER_ATTRIBUTES_HEADER)
        GLTF_FAIL(file, extension, BURNISH_ERROR_UNSUPPORTED,
                  "uses version 1 of the vertex codec; compress the model with version 0");
    uint8_t *data = gltf_ok(file) ? gltf_own(file, memory_alloc(count, stride)) : NULL;
    meshopt_view packed = {view, mode, filter, count, stride, compressed, data};
    return data && gltf_allocated(file, ARRAY_PUSH(file->meshopt_views, packed))
               ? (bytes){data, count * stride}
               : (bytes){0};
}

burnish_status meshopt_decode_view(const meshopt_view *packed, burnish_error *error)
{
    if (decoders[packed->mode](packed->data, packed->count, packed->stride, packed->compressed.data,
                               packed->compressed.size) != 0)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "bufferViews[%d]: its compressed data is damaged or truncated", packed->view);
    if (filters[packed->filter])
        filters[packed->filter](packed->data, packed->count, packed->stride);
    return BURNISH_OK;
}
