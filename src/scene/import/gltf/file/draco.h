// KHR_draco_mesh_compression: a C face for the Draco library.
#ifndef SCENE_IMPORT_GLTF_FILE_DRACO_H
#define SCENE_IMPORT_GLTF_FILE_DRACO_H

#include "burnish/context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

// Packed values, one for each point. They last as long as the mesh.
typedef struct draco_values {
    const uint8_t *data;
    uint32_t count;
    int width;
    int component_type; // In glTF's numbers.
} draco_values;

// What is known before decoding, which bounds the memory that it takes. Zero is no data.
typedef struct draco_plan {
    const uint8_t *data;
    size_t size;
    uint32_t triangle_count;
    int seam_table_count; // Of attributes that have a connectivity of their own.
    size_t value_count;   // The components of all attributes of all points. The caller sets it.
} draco_plan;

burnish_status draco_read_header(const uint8_t *data, size_t size, draco_plan *out,
                                 burnish_error *error);
size_t draco_scratch_bytes(const draco_plan *plan);

// Fills the triangles' indices, or fails if the data holds far more values than were planned. The
// caller owns *out, whatever the result.
burnish_status draco_decode(const draco_plan *plan, uint32_t *indices, draco_mesh **out,
                            burnish_error *error);
burnish_status draco_attribute(draco_mesh *mesh, int id, draco_values *out, burnish_error *error);
void draco_destroy(draco_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
