// Vertex welding: finding the corners of a triangle mesh whose position, normal and UV are equal.
#ifndef SCENE_MESH_WELD_H
#define SCENE_MESH_WELD_H

#include "scene/mesh/mesh.h"

typedef struct welding {
    uint32_t *canonical; // For each vertex, the first that is equal to it.
    uint32_t *corners;   // Positions in the index array, sorted by welded vertex.
    uint32_t *starts;    // For each vertex, where its corners start. One more entry ends the last.
    uint64_t seed;       // For hashing. No result depends on it.
} welding;

// False if memory runs out. Destroy *out whatever the result.
bool welding_create(burnish_context *context, const mesh *shape, int uv_set, welding *out);
void welding_destroy(welding *welds);

// Start with the seed, which a file cannot know, so that it cannot make many keys collide.
static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15; // Knuth's multiplier.
    hash = (hash ^ word) * golden_ratio;
    return hash ^ hash >> 29;
}

static inline uint32_t hash_below(uint32_t hash, uint32_t limit)
{
    return (uint32_t)((uint64_t)hash * limit >> 32);
}

#endif
