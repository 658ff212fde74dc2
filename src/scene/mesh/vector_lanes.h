// Three-component vectors over lanes, for the kernels that work on vertices.
#ifndef SCENE_MESH_VECTOR_LANES_H
#define SCENE_MESH_VECTOR_LANES_H

#include "base/lanes/memory.h"

typedef struct vector {
    real x, y, z;
} vector;

// The elements from `first` on. Lanes at or past `end` repeat the last element.
LANES_INLINE ints elements_from(uint32_t first, uint32_t end)
{
    return lanes_min_ints(lanes_index() + (int32_t)first, INTS((int32_t)end - 1));
}

LANES_INLINE vector vector_gather(const float *base, ints word)
{
    real4 v = lanes_gather4(base, word);
    return (vector){v.x, v.y, v.z};
}

LANES_INLINE vector vector_add(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE vector vector_sub(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE vector vector_scale(vector v, real factor)
{
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

LANES_INLINE real vector_dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE vector vector_cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero, if the squared length underflows or is not finite.
LANES_INLINE vector vector_unit(vector v)
{
    real square = vector_dot(v, v);
    mask usable = (square >= 0x1p-126f) & (square < __builtin_inff());
    v = vector_scale(v, 1.0f / lanes_sqrt(square));
    return (vector){(real)((ints)v.x & usable), (real)((ints)v.y & usable),
                    (real)((ints)v.z & usable)};
}

#endif
