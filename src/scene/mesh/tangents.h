// MikkTSpace tangents (Mikkelsen 2008, Simulation of Wrinkled Surfaces Revisited), which glTF asks
// for and normal maps are baked against.
#ifndef SCENE_MESH_TANGENTS_H
#define SCENE_MESH_TANGENTS_H

#include "scene/mesh/mesh.h"

// For triangles that have this UV set and no tangents. Without normals, they get flat ones first.
// Vertices are split where their triangles need different tangents, as along a mirror seam. After
// a failure the mesh is still valid.
burnish_status mesh_make_tangents(burnish_context *context, mesh *shape, int uv_set,
                                  burnish_error *error);

// What one corner of a triangle adds to the tangent of its vertex.
typedef struct corner_tangent {
    float tangent[3]; // At right angles to the normal, with the corner's angle as its length.
    float sign;       // Of the bitangent; 0 if the triangle has no area in the texture.
} corner_tangent;

// A corner's vertex, and those after and before it in its triangle.
typedef struct corner_vertices {
    uint32_t own, next, previous;
    uint32_t corner; // Its position in the index array.
} corner_vertices;

// `tangents` has room for `count` rounded up to MAX_LANES.
DECLARE_KERNEL(void, find_corner_tangents,
               (const mesh *shape, int uv_set, const corner_vertices *corners, uint32_t count,
                corner_tangent *tangents));

#endif
