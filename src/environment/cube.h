// A cube map in floats.
#ifndef ENVIRONMENT_CUBE_H
#define ENVIRONMENT_CUBE_H

#include "base/context.h"
#include "base/geometry.h"

// Faces are +X -X +Y -Y +Z -Z, top row first. Values are finite and not negative.
typedef struct cube {
    int size;
    float *planes[3]; // Red, green and blue, each [face][y][x], with the slack of base/memory.h.
} cube;

// Allocates uninitialized planes, one after another in one block. False when memory runs out.
bool cube_create(int size, cube *out);
// Accepts a zeroed cube, and leaves one.
void cube_destroy(cube *map);

// The texels in one plane.
static inline size_t cube_texels(int size)
{
    return 6 * (size_t)size * (size_t)size;
}

// The point (u, v) of a face, each from -1 to 1 with v downwards, lies at
// normal + u * right + v * down.
typedef struct cube_face {
    float normal[3], right[3], down[3];
} cube_face;

static const cube_face cube_faces[6] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static inline dvec3 cube_face_point(int face, double u, double v)
{
    const cube_face *axes = &cube_faces[face];
    return dvec3_add(DVEC3(axes->normal), dvec3_add(dvec3_scale(DVEC3(axes->right), u),
                                                    dvec3_scale(DVEC3(axes->down), v)));
}

typedef struct cube_texel {
    int face, x, y;
} cube_texel;

// For a texel one step beyond an edge of its face, gives the texel of the adjacent face that lies
// there. Beyond a corner, it gives one of the two.
cube_texel cube_across_edge(int size, cube_texel outside);

// The smallest power of two, up to BURNISH_MAX_FACE_SIZE, that is `texels` or more.
int cube_size_for(int texels);

// These rotate about +Y, as in burnish_bake_desc.
void rotate_about_y(const float from[3], double rotation_rad, float to[3]);
cube_face cube_face_rotated(const cube_face *face, double rotation_rad);

#endif
