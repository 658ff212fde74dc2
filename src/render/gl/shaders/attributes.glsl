// From a primitive's id to its attributes at a fragment.
#include "render/gl/shaders/lookups.glsl"
#include "render/gl/shaders/samples.glsl"
#include "render/raster/barycentrics.glsl.h"
#include "render/raster/shade/fragment.glsl.h"

layout(binding = UNIT_VERTICES) uniform samplerBuffer vertices;
layout(binding = UNIT_INDICES) uniform isamplerBuffer indices;
layout(binding = UNIT_DRAWS) uniform isamplerBuffer draws;

ivec4 draw_row(int index, int row)
{
    return texelFetch(draws, index * DRAW_ROWS + row);
}

#define DRAW_FLOATS(row) intBitsToFloat(draw_row(index, row))
#define DRAW_MAP(row) vec4[3](DRAW_FLOATS(row), DRAW_FLOATS(row + 1), DRAW_FLOATS(row + 2))

uint first_id_of(int index)
{
    return uint(draw_row(index, 3).w);
}

draw_record draw_at(int index)
{
    ivec4 last = draw_row(index, 12);
    return draw_record(DRAW_MAP(0), DRAW_FLOATS(3).xyz, first_id_of(index), DRAW_MAP(4),
                       DRAW_MAP(7), draw_row(index, 10), draw_row(index, 11), last.x, last.y,
                       last.z, intBitsToFloat(last.w));
}

// Which of the draws [first, end) a primitive belongs to.
int find_draw(uint id, int first, int end)
{
    do {
        int middle = (first + end) >> 1;
        bool is_earlier = id < first_id_of(middle);
        end = is_earlier ? middle : end;
        first = is_earlier ? first : middle;
    } while (end - first > 1);
    return first;
}

vec3 applied(vec4 rows[3], vec4 v)
{
    return vec3(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

struct fragment {
    draw_record item;
    ivec3 corners; // A line or a point repeats its last.
    vec3 positions[3];
    vec2 at; // On the screen.
    float view_depth;
    barycentrics w;
};

// It is shaded at the centroid of its samples, which is always inside its triangle.
fragment fragment_of(int draw_index, uint id, uint location)
{
    fragment f;
    f.item = draw_at(draw_index);
    vec4 weight = vec4(covered_samples(coverage_of(location))) /
                  float(max(bitCount(coverage_of(location)), 1));
    f.at = corner_of(pixel_of(location)) +
           vec2(dot(weight, frame.sample_x), dot(weight, frame.sample_y));

    int first = f.item.first_index + int(id - f.item.first_id) * f.item.corners;
    vec4 about[3];
    for (int i = 0; i < 3; i++) {
        f.corners[i] = texelFetch(indices, first + min(i, f.item.corners - 1)).x;
        f.positions[i] = texelFetch(vertices, f.item.planes[PLANE_POSITION] + f.corners[i]).xyz;
        vec3 clip = applied(f.item.to_clip, vec4(f.positions[i] - f.item.pivot, 1.0));
        about[i] = relative_to_fragment(clip, frame.is_ortho != 0, f.at.x, f.at.y);
    }
    f.w = triangle_barycentrics(about[0], about[1], about[2]);
    if (f.item.corners < 3)
        f.w = line_barycentrics(about[0], about[1]);
    f.view_depth = interpolate(f.w, about[0].z, about[1].z, about[2].z).value;
    return f;
}

// An attribute at one corner.
vec4 corner_value(fragment f, int plane, int corner, float absent)
{
    vec4 value = texelFetch(vertices, max(plane, 0) + f.corners[corner]);
    return plane == NO_PLANE ? vec4(absent) : value;
}

#define CORNERS(f, plane, absent)                                         \
    corner_value(f, plane, 0, absent), corner_value(f, plane, 1, absent), \
        corner_value(f, plane, 2, absent)

struct uv_pair {
    dual u, v;
};

uv_pair uv_of(fragment f, int set)
{
    mat3x4 uv = mat3x4(CORNERS(f, f.item.uv_planes[set], 0.0));
    return uv_pair(interpolate(f.w, uv[0].x, uv[1].x, uv[2].x),
                   interpolate(f.w, uv[0].y, uv[1].y, uv[2].y));
}

vec4 color_of(fragment f)
{
    return interpolate4(f.w, CORNERS(f, f.item.planes[PLANE_COLOR], 1.0));
}

interpolated interpolate_attributes(fragment f, bool is_double_sided)
{
    bool is_mirrored = f.item.instance < 0;
    float side =
        flip_sign(1.0, visible_side(f.w, is_mirrored, is_double_sided && f.item.corners == 3));
    vec4 normal = interpolate_normal(f.w, CORNERS(f, f.item.planes[PLANE_NORMAL], 0.0));
    normal.xyz = normal_or_flat(normal.xyz, f.positions[0], f.positions[1], f.positions[2]);
    vec4 tangent = interpolate4(f.w, CORNERS(f, f.item.planes[PLANE_TANGENT], 0.0));
    return interpolated(side * applied(f.item.normal_to_world, vec4(normal.xyz, 0.0)),
                        side * vec4(applied(f.item.to_world, vec4(tangent.xyz, 0.0)),
                                    is_mirrored ? -tangent.w : tangent.w),
                        normal.w, f.item.size);
}

hit hit_at(fragment f, bool is_double_sided, bool needs_tangent, int integrator)
{
    return fragment_hit(camera_rays_with(frame.focal), f.at.x, f.at.y, f.view_depth,
                        interpolate_attributes(f, is_double_sided), needs_tangent, integrator);
}

// The geometric normal, and in w the shadow terminator's offset.
vec4 geometric_normal_of(fragment f)
{
    vec3 a = f.positions[0], b = f.positions[1], c = f.positions[2];
    return vec4(applied(f.item.normal_to_world, vec4(flat_normal(a, b, c), 0.0)),
                f.item.size * terminator_offset_of(f.w, a, b, c,
                                                   CORNERS(f, f.item.planes[PLANE_NORMAL], 0.0)));
}
