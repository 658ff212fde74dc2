// Buffer views, and accessors: typed arrays in them, which may be strided, normalized or sparse.
#ifndef SCENE_IMPORT_GLTF_FILE_ACCESSOR_H
#define SCENE_IMPORT_GLTF_FILE_ACCESSOR_H

#include "scene/import/gltf/file/document.h"
#include "scene/mesh/mesh.h"

typedef enum component_type {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126,
} component_type;

// Checked to lie inside their buffer. They need no alignment.
typedef struct elements {
    const uint8_t *data;
    uint32_t stride; // 0 for the zeros of an accessor with no view.
    component_type type;
} elements;

typedef struct accessor {
    uint32_t count;
    int width; // Components in an element.
    bool is_normalized;
    elements dense;
    uint32_t sparse_count;
    elements sparse_indices, sparse_values;
} accessor;

// What an accessor may be, for gltf_accessor(). The bit of a width is 1 << width.
enum {
    UNSIGNED = 1 << 0, // Only with unsigned whole numbers.
    SCALAR = 1 << 1,
    VEC2 = 1 << 2,
    VEC3 = 1 << 3,
    VEC4 = 1 << 4,
    MAT4 = 1 << 16,
};

// The content of the buffer view that `reference` points to, which may not be meshopt's.
bytes gltf_view(gltf *file, json reference);

// Counts every compressed view against the memory limit. Call it before gltf_accessor().
void gltf_charge_views(gltf *file);

// The accessor that `reference` points to, or NULL. It lasts until the file is closed.
const accessor *gltf_accessor(gltf *file, json reference, unsigned kinds);

// The element count that it declares, without finding its data. 0 if there is no reference.
uint32_t gltf_accessor_count(gltf *file, json reference);

// Prepares the accessors found so far for reading: decompresses their views, and checks their
// sparse indices.
burnish_status gltf_prepare_accessors(gltf *file, burnish_error *error);

// Writes `width` floats for each chosen element. A missing fourth component is `fill`. Values that
// are not finite become 0, and their number is returned. Many threads may read at once.
size_t accessor_read(burnish_context *context, const accessor *source, const selection *chosen,
                     int width, float fill, float *out);

// All of a SCALAR | UNSIGNED accessor.
void accessor_read_indices(const accessor *source, uint32_t *out);

uint32_t element_index(const elements *source, size_t i);

static inline uint32_t component_size(component_type type)
{
    return type <= COMPONENT_UINT8 ? 1 : type <= COMPONENT_UINT16 ? 2 : 4;
}

// meshopt.c: EXT_meshopt_compression.
typedef struct meshopt_view {
    int view, mode, filter;
    size_t count, stride;
    bytes compressed;
    uint8_t *data;
} meshopt_view;

// Adds to `meshopt_views`, given a view's extension object and the bytes that it names. Returns
// where meshopt_decode_view() will put the content.
bytes meshopt_plan(gltf *file, int view, json extension, bytes compressed);
burnish_status meshopt_decode_view(const meshopt_view *packed, burnish_error *error);

#endif
