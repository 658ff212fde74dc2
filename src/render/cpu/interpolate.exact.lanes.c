// Gathers the corners of each fragment's primitive, and blends their attributes.
#include "base/macros.h"
#include "render/cpu/samples.h"
#include "render/cpu/vertices.h"
#include "shading/prelude_lanes.h"

#include "render/shared/barycentric.h"

// A fragment is shaded at the centroid of its samples. That is the pixel's center if it has all
// four, and is always inside its triangle, where the attributes mean something.
LANES_INLINE real centroid(ints place, const int cell[SAMPLES])
{
    float table[16] = {0.5f};
#pragma GCC unroll 16
    for (int cover = 1; cover < 16; cover++) {
        int sum = (cover & 1) * cell[0] + (cover >> 1 & 1) * cell[1] + (cover >> 2 & 1) * cell[2] +
                  (cover >> 3) * cell[3];
        table[cover] = ((float)sum / (float)__builtin_popcount(cover) + 0.5f) / 4;
    }
    return lanes_lookup16(table, place >> COVER_SHIFT);
}

// The vertices of a vector of fragments. Most often they all belong to one primitive.
typedef struct owned_corners {
    corners of;
    bool are_alike;
} owned_corners;

LANES_INLINE void gather_corners(const float *values, int stride, const owned_corners *vertex,
                                 real4 out[3])
{
    if (vertex->are_alike) {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const float *v = values + (size_t)vertex->of.at[i][0] * stride;
            out[i] = (real4){REAL(v[0]), REAL(v[1]), REAL(v[2]), REAL(v[3])};
        }
        return;
    }
    SPILL_INDICES(a, vertex->of.at[0] * stride);
    SPILL_INDICES(b, vertex->of.at[1] * stride);
    SPILL_INDICES(c, vertex->of.at[2] * stride);
    out[0] = lanes_gather4_at(values, a.at);
    out[1] = lanes_gather4_at(values, b.at);
    out[2] = lanes_gather4_at(values, c.at);
}

LANES_INLINE void store_direction(float out[3][BATCH_ROOM], int at, const float rows[3][4], vec3 v,
                                  real flip)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        lanes_store(out[i] + at,
                    lanes_flip_sign(rows[i][0] * v.x + rows[i][1] * v.y + rows[i][2] * v.z, flip));
}

LANES_INLINE void store_frame(batch *out, int at, const mesh *geometry, const placement *place,
                              const owned_corners *vertex, const real4 position[3],
                              const weights *w, real flip, bool needs_tangent)
{
    real4 smooth = {0}, corner[3];
    if (geometry->normals) {
        gather_corners(geometry->normals, 3, vertex, corner);
        smooth = blend_normals(*w, corner[0], corner[1], corner[2]);
    }
    vec3 normal = normal_or_flat(xyz(smooth), xyz(position[0]), xyz(position[1]), xyz(position[2]));
    store_direction(out->normal, at, place->normal_to_world, normal, flip);
    lanes_store(out->curvature + at, smooth.w);
    lanes_store(out->size + at, REAL(place->size));
    if (!needs_tangent)
        return;
    real4 tangent = {0};
    if (geometry->tangents) {
        gather_corners(geometry->tangents, 4, vertex, corner);
        tangent = blend4(*w, corner[0], corner[1], corner[2]);
    }
    store_direction(out->tangent, at, place->to_world, xyz(tangent), flip);
    lanes_store(out->tangent[3] + at,
                lanes_flip_sign(place->is_mirrored ? -tangent.w : tangent.w, flip));
}

LANES_INLINE void store_facet(batch *out, int at, const mesh *geometry, const placement *place,
                              const owned_corners *vertex, const real4 p[3], const weights *w)
{
    vec3 a = xyz(p[0]), b = xyz(p[1]), c = xyz(p[2]);
    store_direction(out->facet, at, place->normal_to_world, flat_normal(a, b, c), REAL(0.0f));
    real bulge = {0};
    if (geometry->normals) {
        real4 n[3];
        gather_corners(geometry->normals, 3, vertex, n);
        bulge = bulge_of(*w, a, b, c, n[0], n[1], n[2]);
    }
    lanes_store(out->facet[3] + at, place->size * bulge);
}

LANES_INLINE void store_coordinate(float out[3][BATCH_ROOM], int at, coordinate c)
{
    lanes_store(out[0] + at, c.value);
    lanes_store(out[1] + at, c.dx);
    lanes_store(out[2] + at, c.dy);
}

LANES_INLINE void store_uv(float out[2][3][BATCH_ROOM], int at, const float *uvs,
                           const owned_corners *vertex, const weights *w)
{
    real4 corner[3] = {0};
    if (uvs)
        gather_corners(uvs, 2, vertex, corner);
    store_coordinate(out[0], at, blend(*w, corner[0].x, corner[1].x, corner[2].x));
    store_coordinate(out[1], at, blend(*w, corner[0].y, corner[1].y, corner[2].y));
}

LANES_INLINE void store_color(batch *out, int at, const float *colors, const owned_corners *vertex,
                              const weights *w)
{
    real4 color = {REAL(1.0f), REAL(1.0f), REAL(1.0f), REAL(1.0f)}, corner[3];
    if (colors) {
        gather_corners(colors, 4, vertex, corner);
        color = blend4(*w, corner[0], corner[1], corner[2]);
    }
    lanes_store(out->color[0] + at, color.x);
    lanes_store(out->color[1] + at, color.y);
    lanes_store(out->color[2] + at, color.z);
    lanes_store(out->color[3] + at, color.w);
}

void KERNEL(interpolate)(tile *t, const draw *item, const placement *place, attribute_set wanted,
                         uint32_t first, int count)
{
    const viewport *camera = &t->image->camera;
    const burnish_render_desc *desc = &t->image->plan->desc;
    const mesh *geometry = item->geometry;
    const program *shader = item->shader;
    bool is_inspected = desc->debug || desc->shader,
         has_sides = geometry->topology == BURNISH_TRIANGLES;
    bool needs_tangent = is_inspected || shader->features & FEATURES_WITH_TANGENTS;
    batch *out = &t->attributes;

    // A draw may begin in the middle of one of the batch's vectors, and must fill it to the end.
    int padded = ROUND_UP(out->count + count, LANES) - out->count;
    // These two gathers wait for each other, and overlap best in a loop of their own.
    owned_corners vertices[BATCH / LANES];
    for (int done = 0; done < padded; done += LANES) {
        int i = MIN(done, count - 1);
        ints owner = load_up_to(t->owners.items + first + i, count - i);
        ints primitive = (ints)lanes_gather(t->triangles.items, owner * TRIANGLE_WORDS);
        vertices[done / LANES] =
            (owned_corners){corners_of(geometry, primitive), lanes_all(owner == owner[0])};
    }
    for (int done = 0; done < padded; done += LANES) {
        int i = MIN(done, count - 1), at = out->count + i;
        ints where = load_up_to(t->places.items + first + i, count - i);
        real x = lanes_to_real(PIXEL_X(where)) + ((float)t->x - camera->center_x) +
                 centroid(where, sample_cell_x);
        real y = lanes_to_real(PIXEL_Y(pixel_of(where))) + ((float)t->y - camera->center_y) +
                 centroid(where, sample_cell_y);

        const owned_corners *vertex = &vertices[done / LANES];
        real4 position[3];
        gather_corners(geometry->positions, 3, vertex, position);
        real4 a = about_fragment(xyz(to_clip(place, position[0])), camera->is_ortho, x, y);
        real4 b = about_fragment(xyz(to_clip(place, position[1])), camera->is_ortho, x, y);
        real4 c = about_fragment(xyz(to_clip(place, position[2])), camera->is_ortho, x, y);
        weights w = has_sides ? triangle_weights(a, b, c) : stroke_weights(a, b);

        lanes_store(out->x + at, x);
        lanes_store(out->y + at, y);
        lanes_store(out->distance + at, blend(w, a.z, b.z, c.z).value);
        for (unsigned sets = shader->uv_sets | is_inspected; sets; sets &= sets - 1)
            store_uv(out->uv[__builtin_ctz(sets)], at, geometry->uvs[__builtin_ctz(sets)], vertex,
                     &w);
        if (shader->has_colors)
            store_color(out, at, geometry->colors, vertex, &w);
        if (wanted == ATTRIBUTES_FOR_SHADING) {
            real flip = side_seen(w, place->is_mirrored, shader->is_double_sided && has_sides);
            store_frame(out, at, geometry, place, vertex, position, &w, flip, needs_tangent);
            if (desc->shadows)
                store_facet(out, at, geometry, place, vertex, position, &w);
        }
    }
    out->count += count;
}
