// What the shadow maps must cover.
#ifndef RENDER_SHADOWS_EXTENT_H
#define RENDER_SHADOWS_EXTENT_H

#include "scene/scene.h"

typedef struct box {
    dvec3 lower, upper;
} box;

// A small model on a wide floor, or in a room, would get few texels of a map that covered it all.
// So it is covered by maps of its own.
typedef struct scene_extent {
    box whole, detail;
    bool has_surround; // Without one, the two boxes are the same.
} scene_extent;

scene_extent measure_extent(const burnish_scene *scene, box whole);

static inline dvec3 box_center(const box *b)
{
    return dvec3_scale(dvec3_add(b->lower, b->upper), 0.5);
}

static inline double box_radius(const box *b)
{
    return dvec3_length(dvec3_sub(b->upper, b->lower)) / 2;
}

// Each of the low three bits of `index` chooses a side.
static inline dvec3 box_corner(const box *b, int index)
{
    return (dvec3){index & 1 ? b->upper.x : b->lower.x, index & 2 ? b->upper.y : b->lower.y,
                   index & 4 ? b->upper.z : b->lower.z};
}

#endif
