// KHR_draco_mesh_compression: a C interface to the Draco library.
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

// A mesh has 1 to `max_triangles` triangles. The caller owns *out, whatever the result.
burnish_status draco_decode(const uint8_t *data, size_t size, size_t max_triangles,
                            draco_mesh **out, uint32_t *triangle_count, burnish_error *error);
// Writes three for each triangle. They are not checked against the number of points.
void draco_indices(const draco_mesh *mesh, uint32_t *out);
burnish_status draco_attribute(draco_mesh *mesh, int id, draco_values *out, burnish_error *error);
void draco_destroy(draco_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
