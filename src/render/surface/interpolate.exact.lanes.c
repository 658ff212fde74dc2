#include "render/surface/interpolate.h"

LANES_INLINE void store_direction(float out[3][BATCH_ROOM], int at, const float rows[3][4], vec3 v,
                                  real flip)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        lanes_store(out[i] + at,
                    lanes_flip_sign(rows[i][0] * v.x + rows[i][1] * v.y + rows[i][2] * v.z, flip));
}

LANES_INLINE void store_frame(surface_batch *out, int at, const mesh *geometry,
                              const normal_transform *transform, const corners *vertex,
                              const barycentrics *w, real flip, bool needs_tangent)
{
    real4 smooth = {0}, corner[3];
    if (geometry->normals) {
        gather_corners(geometry->normals, 3, vertex, corner);
        smooth = interpolate_normal(*w, corner[0], corner[1], corner[2]);
    }
    vec3 normal = xyz(smooth);
    if (any(is_missing_normal(normal))) {
        gather_corners(geometry->positions, 3, vertex, corner);
        normal = normal_or_flat(normal, xyz(corner[0]), xyz(corner[1]), xyz(corner[2]));
    }
    store_direction(out->normal, at, transform->normal_to_world, normal, flip);
    lanes_store(out->normal_variance + at, smooth.w);
    lanes_store(out->scale + at, REAL(transform->scale));
    if (!needs_tangent)
        return;
    real4 tangent = {0};
    if (geometry->tangents) {
        gather_corners(geometry->tangents, 4, vertex, corner);
        tangent = interpolate4(*w, corner[0], corner[1], corner[2]);
    }
    store_direction(out->tangent, at, transform->to_world, xyz(tangent), flip);
    lanes_store(out->tangent[3] + at,
                lanes_flip_sign(transform->is_mirrored ? -tangent.w : tangent.w, flip));
}

LANES_INLINE void store_geometric_normal(surface_batch *out, int at, const mesh *geometry,
                                         const normal_transform *transform, const corners *vertex,
                                         const barycentrics *w)
{
    real4 p[3];
    gather_corners(geometry->positions, 3, vertex, p);
    vec3 a = xyz(p[0]), b = xyz(p[1]), c = xyz(p[2]);
    store_direction(out->geometric_normal, at, transform->normal_to_world, flat_normal(a, b, c),
                    REAL(0.0f));
    real terminator_offset = {0};
    if (geometry->normals) {
        real4 n[3];
        gather_corners(geometry->normals, 3, vertex, n);
        terminator_offset = terminator_offset_of(*w, a, b, c, n[0], n[1], n[2]);
    }
    lanes_store(out->geometric_normal[3] + at, transform->scale * terminator_offset);
}

LANES_INLINE void store_dual(float out[3][BATCH_ROOM], int at, dual c)
{
    lanes_store(out[0] + at, c.value);
    lanes_store(out[1] + at, c.dx);
    lanes_store(out[2] + at, c.dy);
}

LANES_INLINE void store_uv(float out[2][3][BATCH_ROOM], int at, const float *uvs,
                           const corners *vertex, const barycentrics *w)
{
    real4 corner[3] = {0};
    if (uvs)
        gather_corners(uvs, 2, vertex, corner);
    store_dual(out[0], at, interpolate(*w, corner[0].x, corner[1].x, corner[2].x));
    store_dual(out[1], at, interpolate(*w, corner[0].y, corner[1].y, corner[2].y));
}

LANES_INLINE void store_color(surface_batch *out, int at, const float *colors,
                              const corners *vertex, const barycentrics *w)
{
    real4 color = {REAL(1.0f), REAL(1.0f), REAL(1.0f), REAL(1.0f)}, corner[3];
    if (colors) {
        gather_corners(colors, 4, vertex, corner);
        color = interpolate4(*w, corner[0], corner[1], corner[2]);
    }
    lanes_store(out->color[0] + at, color.x);
    lanes_store(out->color[1] + at, color.y);
    lanes_store(out->color[2] + at, color.z);
    lanes_store(out->color[3] + at, color.w);
}

void KERNEL(interpolate_attributes)(const draw *item, const surface_points *points, int count,
                                    unsigned wanted, surface_batch *out)
{
    const mesh *geometry = item->geometry;
    const compiled_material *compiled = item->material;
    const bool wants_unused = wanted & INTERPOLATE_UNUSED;
    const bool needs_tangent = wants_unused || compiled->features & FEATURES_WITH_TANGENTS;
    const bool is_two_sided = compiled->is_double_sided && geometry->topology == BURNISH_TRIANGLES;
    normal_transform transform = {0};
    if (wanted & (INTERPOLATE_NORMAL | INTERPOLATE_GEOMETRIC_NORMAL))
        transform = normal_transform_of(item->to_world);
    for (int at = out->count; at < out->count + count; at += LANES, points++) {
        const corners *vertex = &points->vertices;
        const barycentrics *w = &points->w;
        for (unsigned sets = compiled->uv_sets | wants_unused; sets; sets &= sets - 1)
            store_uv(out->uv[__builtin_ctz(sets)], at, geometry->uvs[__builtin_ctz(sets)], vertex,
                     w);
        if (compiled->has_colors)
            store_color(out, at, geometry->colors, vertex, w);
        if (wanted & INTERPOLATE_NORMAL)
            store_frame(out, at, geometry, &transform, vertex, w,
                        visible_side(*w, transform.is_mirrored, is_two_sided), needs_tangent);
        if (wanted & INTERPOLATE_GEOMETRIC_NORMAL)
            store_geometric_normal(out, at, geometry, &transform, vertex, w);
    }
    out->count += count;
    pad_rows((float(*)[BATCH_ROOM])out, offsetof(surface_batch, count) / sizeof(float[BATCH_ROOM]),
             out->count);
}
