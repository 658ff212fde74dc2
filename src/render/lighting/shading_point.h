// Lighting a vector of surfaces on the CPU. The kernels here are large, so each is compiled once
// and takes its arguments by pointer.
#ifndef RENDER_LIGHTING_SHADING_POINT_H
#define RENDER_LIGHTING_SHADING_POINT_H

#include "ibl/lookup/lookup_lanes.h"
#include "render/lighting/lighting.h"
#include "render/surface/material.h"

#include "render/lighting/culling.glsl.h"
#include "shading/model.h"
#include "shading/shadows/receiver.h"

// A vector of surfaces, and the lights around them.
typedef struct shading_point {
    const lighting *lit;
    const int32_t *lights; // The indices of those that culling has left.
    int light_count;
    const material *m;
    hit g;
    surface s;
    receiver r; // Only with shadows.
    vec2 noise; // As for sampled_light().
} shading_point;

// The corners of the box around all the lanes, in every lane.
SHADING vec3 lowest_lane(vec3 p)
{
    return vec3(lanes_reduce_min(p.x), lanes_reduce_min(p.y), lanes_reduce_min(p.z));
}

SHADING vec3 highest_lane(vec3 p)
{
    return vec3(lanes_reduce_max(p.x), lanes_reduce_max(p.y), lanes_reduce_max(p.z));
}

SHADING emitter light_from(const light_record *l)
{
    return (emitter){l->type,
                     splat3(l->color),
                     splat3(l->position),
                     splat3(l->direction),
                     REAL(l->inverse_range2),
                     REAL(l->cone_scale),
                     REAL(l->cone_offset),
                     splat3(l->half_width),
                     splat3(l->half_height),
                     REAL(l->radius)};
}

// In shading_point.lanes.c.
void KERNEL(prepare_surface)(terms model, int features, const material *m, const hit *g,
                             surface *out);
// As lit_color() and image_based_light() of shading/lighting.h.
vec3 KERNEL(light_point)(const shading_point *p, int view);
void KERNEL(image_light)(const shading_point *p, reflected_light *out);
// The irradiance over pi that the environment gives, after shadows.
vec3 KERNEL(ambient_light)(const shading_point *p);

// In shadow.lanes.c.
void KERNEL(prepare_receiver)(shading_point *p, const vec3 *geometric_normal,
                              real terminator_offset);
// As sky_visibility() of shading/shadows/shadows.h.
void KERNEL(sky_shadow)(const shading_point *p, reflected_light *visible);
// What a light's shadow leaves of `attenuation`.
real KERNEL(shadow_attenuation)(const shading_point *p, const light_record *light,
                                real attenuation);
// The opacity of the ground's shadow, along rays from `origin`.
real KERNEL(ground_shadow)(const lighting *lit, const vec3 *origin, const vec3 *direction);

#endif
