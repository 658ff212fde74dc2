// The angle-weighted tangent of each triangle corner.
#include "scene/mesh/tangents.h"

#include "base/lanes/math.h"
#include "scene/mesh/vector_lanes.h"

// The direction of the part of `v` that is at right angles to `normal`.
LANES_INLINE vector project_to_plane(vector v, vector normal)
{
    return vector_unit(vector_sub(v, vector_scale(normal, vector_dot(normal, v))));
}

void KERNEL(find_corner_tangents)(const mesh *shape, int uv_set, const corner_vertices *corners,
                                  uint32_t count, corner_tangent *tangents)
{
    const float *positions = shape->positions, *uvs = shape->uvs[uv_set];
    for (uint32_t first = 0; first < count; first += LANES) {
        real4 corner = lanes_gather4(corners + first, elements_from(0, count - first) * 4);
        ints own = (ints)corner.x, next = (ints)corner.y, previous = (ints)corner.z;
        vector position = vector_gather(positions, own * 3);
        vector edge1 = vector_sub(vector_gather(positions, next * 3), position);
        vector edge2 = vector_sub(vector_gather(positions, previous * 3), position);
        vector uv = vector_gather(uvs, own * 2);
        vector step1 = vector_sub(vector_gather(uvs, next * 2), uv);
        vector step2 = vector_sub(vector_gather(uvs, previous * 2), uv);

        // v runs down a glTF texture and the bitangent up it, so a negative area is the usual one.
        real area = step1.x * step2.y - step1.y * step2.x;
        real side = lanes_flip_sign(REAL(1.0f), area);
        vector along_u = vector_sub(vector_scale(edge1, step2.y), vector_scale(edge2, step1.y));
        along_u = vector_unit(vector_scale(along_u, side));
        mask has_area = (lanes_abs(area) > 0.0f) & (vector_dot(along_u, along_u) > 0.0f);

        vector normal = vector_unit(vector_gather(shape->normals, own * 3));
        vector side1 = project_to_plane(edge1, normal), side2 = project_to_plane(edge2, normal);
        vector across = vector_cross(side1, side2);
        real angle = lanes_atan2(lanes_sqrt(vector_dot(across, across)), vector_dot(side1, side2));
        vector weighted =
            vector_scale(project_to_plane(along_u, normal), (real)((ints)angle & has_area));
        lanes_store4(tangents + first,
                     (real4){weighted.x, weighted.y, weighted.z, (real)((ints)-side & has_area)});
    }
}
