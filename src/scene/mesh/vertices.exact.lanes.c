// Kernels over vertex arrays: ranges, bounds, morphing and linear blend skinning.
#include "scene/mesh/vertices.h"

#include <math.h>

#include "base/macros.h"
#include "scene/mesh/vector_lanes.h"

void KERNEL(index_range)(const uint32_t *indices, size_t count, uint32_t range[2])
{
    // Flipping the top bit gives signed lanes the order of unsigned numbers.
    ints min = INTS((int32_t)indices[0]) ^ INT32_MIN, max = min;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        ints index = lanes_load_ints(indices + i) ^ INT32_MIN;
        min = lanes_min_ints(min, index);
        max = lanes_max_ints(max, index);
    }
    uint32_t low = indices[0], high = low;
    for (int lane = 0; lane < LANES; lane++) {
        low = MIN(low, (uint32_t)(min[lane] ^ INT32_MIN));
        high = MAX(high, (uint32_t)(max[lane] ^ INT32_MIN));
    }
    for (; i < count; i++) {
        low = MIN(low, indices[i]);
        high = MAX(high, indices[i]);
    }
    range[0] = low;
    range[1] = high;
}

size_t KERNEL(repair_floats)(float *values, size_t count)
{
    size_t repaired = 0;
    for (size_t i = 0; i < count; i += LANES) {
        int left = (int)MIN(count - i, LANES);
        real value = lanes_load(values + i);
        mask is_bad = ~(lanes_abs(value) < INFINITY) & (lanes_index() < left);
        if (lanes_any(is_bad)) {
            repaired += (size_t)__builtin_popcount(lanes_bitmask(is_bad));
            lanes_store_first(values + i, lanes_select(is_bad, REAL(0.0f), value), left);
        }
    }
    return repaired;
}

void KERNEL(add_weighted)(float *sum, const float *values, size_t count, float weight)
{
    for (size_t i = 0; i < count; i += LANES)
        lanes_store_first(sum + i, lanes_load(sum + i) + lanes_load(values + i) * weight,
                          (int)MIN(count - i, LANES));
}

void KERNEL(find_bounds)(mesh *shape)
{
    real lower[3], upper[3];
    for (int axis = 0; axis < 3; axis++)
        lower[axis] = upper[axis] = REAL(shape->positions[axis]);
    for (uint32_t first = 0; first < shape->vertex_count; first += LANES) {
        vector p = vector_gather(shape->positions, elements_from(first, shape->vertex_count) * 3);
        const real along[3] = {p.x, p.y, p.z};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            lower[axis] = lanes_min(lower[axis], along[axis]);
            upper[axis] = lanes_max(upper[axis], along[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        shape->lower[axis] = lanes_reduce_min(lower[axis]);
        shape->upper[axis] = lanes_reduce_max(upper[axis]);
    }
}

LANES_INLINE vector broadcast(const float v[3])
{
    return (vector){REAL(v[0]), REAL(v[1]), REAL(v[2])};
}

void KERNEL(find_support)(const float *positions, uint32_t count, const support_query *query,
                          float *out)
{
    real support[SUPPORT_DIRECTIONS];
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
        support[i] = REAL(-INFINITY);
    for (uint32_t first = 0; first < count; first += LANES) {
        vector p = vector_gather(positions, elements_from(first, count) * 3);
        p = vector_sub(p, broadcast(query->origin));
#pragma GCC unroll 6
        for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
            support[i] = lanes_max(vector_dot(p, broadcast(query->directions[i])), support[i]);
    }
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
        out[i] = lanes_reduce_max(support[i]);
}

typedef struct affine_lanes {
    vector x, y, z, origin;
} affine_lanes;

LANES_INLINE void add_joint(affine_lanes *sum, const joint_matrix *palette, real joint, real weight)
{
    if (!lanes_any(weight != 0.0f))
        return;
    ints word = lanes_truncate(joint) * 12;
    real4 x = lanes_gather4(palette, word), y = lanes_gather4(palette, word + 4),
          z = lanes_gather4(palette, word + 8);
    sum->x = vector_add(sum->x, vector_scale((vector){x.x, y.x, z.x}, weight));
    sum->y = vector_add(sum->y, vector_scale((vector){x.y, y.y, z.y}, weight));
    sum->z = vector_add(sum->z, vector_scale((vector){x.z, y.z, z.z}, weight));
    sum->origin = vector_add(sum->origin, vector_scale((vector){x.w, y.w, z.w}, weight));
}

LANES_INLINE vector combine(vector x, vector y, vector z, vector amounts)
{
    return vector_add(vector_add(vector_scale(x, amounts.x), vector_scale(y, amounts.y)),
                      vector_scale(z, amounts.z));
}

// These two touch no word past the last vector, since that belongs to another job.
LANES_INLINE vector load_vectors(const float *from, int width, int count)
{
    float words[4 * LANES] = {0};
    for (int lane = 0; lane < count; lane++)
        memcpy(words + 4 * lane, from + width * lane, 3 * sizeof *from);
    real4 v = lanes_load4(words);
    return (vector){v.x, v.y, v.z};
}

LANES_INLINE void store_vectors(float *to, int width, int count, vector v)
{
    float words[4 * LANES];
    lanes_store4(words, (real4){v.x, v.y, v.z, v.z});
    for (int lane = 0; lane < count; lane++)
        memcpy(to + width * lane, words + 4 * lane, 3 * sizeof *to);
}

void KERNEL(skin_vertices)(const skinning *work, uint32_t first, uint32_t end)
{
    mesh *shape = work->shape;
    for (; first < end; first += LANES) {
        ints vertex = elements_from(first, end);
        int count = (int)MIN(end - first, LANES);
        affine_lanes m = {0};
        for (size_t i = 0; i < work->set_count; i++) {
            real4 joints = lanes_gather4(work->sets[i].joints, vertex * 4);
            real4 weights = lanes_gather4(work->sets[i].weights, vertex * 4);
            add_joint(&m, work->palette, joints.x, weights.x);
            add_joint(&m, work->palette, joints.y, weights.y);
            add_joint(&m, work->palette, joints.z, weights.z);
            add_joint(&m, work->palette, joints.w, weights.w);
        }
        vector position =
            combine(m.x, m.y, m.z, load_vectors(shape->positions + 3 * first, 3, count));
        store_vectors(shape->positions + 3 * first, 3, count, vector_add(position, m.origin));
        if (shape->tangents) {
            vector tangent =
                combine(m.x, m.y, m.z, load_vectors(shape->tangents + 4 * first, 4, count));
            store_vectors(shape->tangents + 4 * first, 4, count, vector_unit(tangent));
        }
        if (shape->normals) { // By the inverse transpose, which is the cofactor matrix up to scale.
            vector yz = vector_cross(m.y, m.z);
            vector normal = combine(yz, vector_cross(m.z, m.x), vector_cross(m.x, m.y),
                                    load_vectors(shape->normals + 3 * first, 3, count));
            normal = vector_scale(normal, lanes_flip_sign(REAL(1.0f), vector_dot(m.x, yz)));
            store_vectors(shape->normals + 3 * first, 3, count, vector_unit(normal));
        }
    }
}
