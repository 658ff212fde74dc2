#include "environment/cube.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "burnish/environment.h"

bool cube_create(int size, cube *out)
{
    size_t texels = cube_texels(size);
    float *block = ALLOC(float, 3 * texels);
    *out = block ? (cube){size, {block, block + texels, block + 2 * texels}} : (cube){0};
    return block;
}

bool cube_copy(const cube *map, cube *out)
{
    if (!cube_create(map->size, out))
        return false;
    for (int channel = 0; channel < 3; channel++)
        memcpy(out->planes[channel], map->planes[channel], cube_texels(map->size) * sizeof(float));
    return true;
}

void cube_destroy(cube *map)
{
    free(map->planes[0]);
    *map = (cube){0};
}

int cube_size_for(int texels)
{
    int size = 1;
    while (size < texels && size < BURNISH_MAX_FACE_SIZE)
        size *= 2;
    return size;
}

void turn_about_y(const float from[3], double rotation_rad, float to[3])
{
    double cosine = cos(rotation_rad), sine = sin(rotation_rad);
    to[0] = (float)(cosine * from[0] + sine * from[2]);
    to[1] = from[1];
    to[2] = (float)(cosine * from[2] - sine * from[0]);
}

cube_face cube_face_turned(const cube_face *face, double rotation_rad)
{
    cube_face turned;
    turn_about_y(face->normal, rotation_rad, turned.normal);
    turn_about_y(face->right, rotation_rad, turned.right);
    turn_about_y(face->down, rotation_rad, turned.down);
    return turned;
}
