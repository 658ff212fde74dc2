// Vectors and affine transforms in double precision, for work done once for a scene or a draw.
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include <math.h>

typedef struct dvec3 {
    double x, y, z;
} dvec3;

// From an array of three floats or doubles.
#define DVEC3(array) ((dvec3){(array)[0], (array)[1], (array)[2]})

static inline void dvec3_store(dvec3 v, double out[3])
{
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline void dvec3_store_floats(dvec3 v, float out[3])
{
    out[0] = (float)v.x, out[1] = (float)v.y, out[2] = (float)v.z;
}

static inline dvec3 dvec3_add(dvec3 a, dvec3 b)
{
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 v, double factor)
{
    return (dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double dvec3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length(dvec3 v)
{
    return sqrt(dvec3_dot(v, v));
}

// Zero stays zero.
static inline dvec3 dvec3_normalize(dvec3 v)
{
    double length = dvec3_length(v);
    return length > 0 ? dvec3_scale(v, 1 / length) : v;
}

// The columns of a 3x4 matrix: where the three axes and the origin go.
typedef struct affine {
    dvec3 x, y, z, origin;
} affine;

#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline dvec3 affine_vector(const affine *m, dvec3 v)
{
    return dvec3_add(dvec3_add(dvec3_scale(m->x, v.x), dvec3_scale(m->y, v.y)),
                     dvec3_scale(m->z, v.z));
}

static inline dvec3 affine_point(const affine *m, dvec3 p)
{
    return dvec3_add(affine_vector(m, p), m->origin);
}

// `inner` is applied first.
static inline affine affine_compose(const affine *outer, const affine *inner)
{
    return (affine){affine_vector(outer, inner->x), affine_vector(outer, inner->y),
                    affine_vector(outer, inner->z), affine_point(outer, inner->origin)};
}

static inline double affine_determinant(const affine *m)
{
    return dvec3_dot(m->x, dvec3_cross(m->y, m->z));
}

// The inverse transpose times the determinant, which exists even for a flattening transform.
static inline affine affine_cofactors(const affine *m)
{
    return (affine){
        dvec3_cross(m->y, m->z), dvec3_cross(m->z, m->x), dvec3_cross(m->x, m->y), {0, 0, 0}};
}

#endif
