// Allocating cube maps, and the geometry of their faces.
#include "environment/cube.h"

#include <math.h>
#include <stdlib.h>

#include "burnish/environment.h"

bool cube_create(int size, cube *out)
{
    size_t texels = cube_texels(size);
    float *block = ALLOC(float, 3 * texels);
    *out = block ? (cube){size, {block, block + texels, block + 2 * texels}} : (cube){0};
    return block;
}

void cube_destroy(cube *map)
{
    free(map->planes[0]);
    *map = (cube){0};
}

cube_texel cube_across_edge(int size, cube_texel outside)
{
    const double u = CLAMP((2 * outside.x + 1.0) / size - 1, -1, 1);
    const double v = CLAMP((2 * outside.y + 1.0) / size - 1, -1, 1);
    const bool is_sideways = outside.x < 0 || outside.x == size;
    const dvec3 outward = cube_face_point(outside.face, is_sideways ? u : 0, is_sideways ? 0 : v);
    int face = 0;
    while (face == outside.face || dvec3_dot(DVEC3(cube_faces[face].normal), outward) < 0.5)
        face++;
    const dvec3 on_edge = cube_face_point(outside.face, u, v);
    const int x = (int)((dvec3_dot(on_edge, DVEC3(cube_faces[face].right)) + 1) / 2 * size);
    const int y = (int)((dvec3_dot(on_edge, DVEC3(cube_faces[face].down)) + 1) / 2 * size);
    return (cube_texel){face, MIN(x, size - 1), MIN(y, size - 1)};
}

int cube_size_for(int texels)
{
    int size = 1;
    while (size < texels && size < BURNISH_MAX_FACE_SIZE)
        size *= 2;
    return size;
}

void rotate_about_y(const float from[3], double rotation_rad, float to[3])
{
    double cosine = cos(rotation_rad), sine = sin(rotation_rad);
    to[0] = (float)(cosine * from[0] + sine * from[2]);
    to[1] = from[1];
    to[2] = (float)(cosine * from[2] - sine * from[0]);
}

cube_face cube_face_rotated(const cube_face *face, double rotation_rad)
{
    cube_face rotated;
    rotate_about_y(face->normal, rotation_rad, rotated.normal);
    rotate_about_y(face->right, rotation_rad, rotated.right);
    rotate_about_y(face->down, rotation_rad, rotated.down);
    return rotated;
}
