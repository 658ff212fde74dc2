// A mesh as plain arrays that have been validated, so that renderers check nothing.
#ifndef SCENE_MESH_MESH_H
#define SCENE_MESH_MESH_H

#include "base/context.h"
#include "burnish/scene.h"

// The arrays are as in burnish_mesh_desc, with the slack of base/memory.h, and every value in them
// is finite. Every vertex is used by some index. There are under 2^28, so the offset of any float
// fits a 32-bit lane.
typedef struct mesh {
    burnish_topology topology;
    uint32_t vertex_count;
    uint32_t primitive_count; // Triangles, lines or points; at least 1.
    float *positions;
    float *normals;  // May be NULL; a normal may have any length, zero included.
    float *tangents; // With normals, on triangles whose material needs them and has its UV set.
    float *uvs[BURNISH_UV_SETS]; // Each may be NULL, which reads as zero.
    float *colors;               // May be NULL.
    uint32_t *indices;           // Never NULL: 3, 2 or 1 for each primitive.
    uint32_t material;           // Index into `materials`.
    uint32_t owner_id;           // If not 0, the arrays belong to the mesh of this id.
    float lower[3], upper[3];    // Bounds of the positions.
} mesh;

typedef enum attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_UV, // The first of the sets.
    ATTRIBUTE_COUNT = ATTRIBUTE_UV + BURNISH_UV_SETS,
} attribute;

// Floats for each vertex.
static inline int attribute_width(attribute which)
{
    return which <= ATTRIBUTE_NORMAL ? 3 : which < ATTRIBUTE_UV ? 4 : 2;
}

static inline int topology_corners(burnish_topology topology)
{
    return topology == BURNISH_TRIANGLES ? 3 : topology == BURNISH_LINES ? 2 : 1;
}

static inline size_t mesh_index_count(const mesh *shape)
{
    return (size_t)shape->primitive_count * topology_corners(shape->topology);
}

float **mesh_attribute(mesh *shape, attribute which);

// Some of the vertices of a longer array, in their order there.
typedef struct selection {
    uint32_t first, count;
    uint32_t *list; // If not NULL, it names each of them. Release with free().
} selection;

static inline uint32_t selection_at(const selection *chosen, size_t i)
{
    return chosen->list ? chosen->list[i] : chosen->first + (uint32_t)i;
}

// A vertex's position in the selection, or `count` or more if it is not selected.
size_t selection_find(const selection *chosen, uint32_t vertex);

// A copy of the chosen vertices' floats, to be released with free(). NULL if memory runs out.
float *selection_gather(const float *from, size_t width, const selection *chosen);

// Finds which of `available` vertices the indices use, renumbers the indices to count only those,
// and sets `vertex_count`. Fails for an index that is out of range.
burnish_status mesh_select_vertices(burnish_context *context, mesh *shape, size_t available,
                                    selection *out, burnish_error *error);

// Gives *out arrays of its own, with the chosen vertices of `source` and no indices.
burnish_status mesh_gather(mesh source, const selection *chosen, mesh *out, burnish_error *error);

// Replaces the vertices by the chosen ones, and leaves the indices for the caller to remap.
burnish_status mesh_replace_vertices(mesh *shape, const selection *chosen, burnish_error *error);

// Gives every corner of a triangle a vertex of its own, with the triangle's normal.
burnish_status mesh_make_flat_normals(mesh *shape, burnish_error *error);

// The last step in making a mesh: its bounds, and tangents along a UV set unless that is -1.
burnish_status mesh_finish(burnish_context *context, mesh *shape, int tangent_uv_set,
                           burnish_error *error);

// The first attribute with a NaN or an infinity, in which they become 0; or else ATTRIBUTE_COUNT.
attribute mesh_find_non_finite(burnish_context *context, mesh *shape);

// About how many bytes it takes, not counting arrays that another mesh owns.
size_t mesh_memory(mesh shape);

// Frees the arrays that the mesh owns, and clears every pointer.
void mesh_destroy(mesh *shape);

#endif
