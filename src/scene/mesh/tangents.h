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
typedef struct corner_vote {
    float tangent[3]; // At right angles to the normal, and as long as the corner's angle.
    float sign;       // Of the bitangent; 0 if the triangle has no area in the texture.
} corner_vote;

// A corner's vertex, and those after and before it in its triangle.
typedef struct corner_ring {
    uint32_t own, next, previous;
    uint32_t corner; // Its place among the indices.
} corner_ring;

// `votes` has room for `count` rounded up to MAX_LANES.
DECLARE_KERNEL(void, vote_on_tangents,
               (const mesh *shape, int uv_set, const corner_ring *rings, uint32_t count,
                corner_vote *votes));

#endif
