// All the light that leaves a vector of surfaces: the loops that the model's functions go in.
#ifndef RENDER_CPU_ILLUMINATE_H
#define RENDER_CPU_ILLUMINATE_H

#include "render/lighting.h"
#include "render/program.h"

#include "ibl/lookup/lookup_lanes.h"
#include "shading/model.h"
#include "shading/shadows/receiver.h"

// A material, as the model reads it and as a program fills it.
typedef union material_lanes {
    material m;
    real parameters[PARAMETER_COUNT + 1];
} material_lanes;

// The corners of the box around all the lanes, in every lane.
SHADING vec3 lowest_lane(vec3 p)
{
    return vec3(lanes_smallest(p.x), lanes_smallest(p.y), lanes_smallest(p.z));
}

SHADING vec3 highest_lane(vec3 p)
{
    return vec3(lanes_largest(p.x), lanes_largest(p.y), lanes_largest(p.z));
}

SHADING emitter light_from(const frame_light *l)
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

// The environment and the probes, before occlusion. `noise` is as for sampled_light().
// `visible` scales the environment, and may be NULL. A probe was captured with its shadows in it.
void KERNEL(image_light)(const lighting *lit, const surface *s, const vec2 *noise,
                         const shade *visible, shade *out);

// Adds the lights whose indices are listed.
void KERNEL(add_analytic_light)(const lighting *lit, const int32_t *indices, int count,
                                const surface *s, const receiver *r, shade *sum);

// Fills in a surface. This and the two above are compiled once each, being large.
void KERNEL(prepare_surface)(terms model, int features, const material *m, const hit *g,
                             surface *out);

#endif
