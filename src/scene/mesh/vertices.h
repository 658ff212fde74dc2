// Kernels over the arrays of a mesh. Each array has the slack of base/memory.h.
#ifndef SCENE_MESH_VERTICES_H
#define SCENE_MESH_VERTICES_H

#include "scene/mesh/mesh.h"

// The minimum and maximum of `count` indices, of which there is at least one.
DECLARE_KERNEL(void, index_range, (const uint32_t *indices, size_t count, uint32_t range[2]));

// Puts zero in place of each NaN and infinity, and returns how many there were.
DECLARE_KERNEL(size_t, repair_floats, (float *values, size_t count));

// sum += weight * values
DECLARE_KERNEL(void, add_weighted, (float *sum, const float *values, size_t count, float weight));

// Sets `lower` and `upper`.
DECLARE_KERNEL(void, find_bounds, (mesh * shape));

// The support function of a mesh about a point, for a few directions at once.
#define SUPPORT_DIRECTIONS 6

typedef struct support_query {
    float origin[3];
    float directions[SUPPORT_DIRECTIONS][3];
} support_query;

// The greatest (position - origin) . direction, for each.
DECLARE_KERNEL(void, find_support,
               (const float *positions, uint32_t count, const support_query *query, float *out));

// Four joints, as whole numbers, and their four weights for each vertex.
typedef struct influence_set {
    float *joints, *weights;
} influence_set;

typedef struct joint_matrix {
    float rows[3][4];
} joint_matrix;

typedef struct skinning {
    mesh *shape; // Changed in place.
    const influence_set *sets;
    size_t set_count;
    const joint_matrix *palette; // With an entry for every joint that the sets name.
} skinning;

// Linear blend skinning of the vertices from `first` up to `end`.
DECLARE_KERNEL(void, skin_vertices, (const skinning *work, uint32_t first, uint32_t end));

#endif
