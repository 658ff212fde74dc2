// From a batch's attributes to the model's `hit`.
#ifndef RENDER_CPU_GEOMETRY_H
#define RENDER_CPU_GEOMETRY_H

#include "render/cpu/samples.h"

#include "ibl/lookup/lookup_lanes.h"
#include "render/cpu/rays.h"
#include "render/shared/point.h"

SHADING vec3 load3(const float from[3][BATCH_ROOM], int at)
{
    return vec3(lanes_load(from[0] + at), lanes_load(from[1] + at), lanes_load(from[2] + at));
}

SHADING vec3 position_at(const lens *through, const batch *in, int at)
{
    return ray_point(*through, lanes_load(in->x + at), lanes_load(in->y + at),
                     lanes_load(in->distance + at));
}

SHADING void load_geometry(const frame_plan *plan, const program *shader, const lens *through,
                           const batch *in, int at, hit *g)
{
    bool needs_tangent = plan->desc.debug || has(shader->features, FEATURES_WITH_TANGENTS);
    interpolated point = {lanes_load(in->x + at),
                          lanes_load(in->y + at),
                          lanes_load(in->distance + at),
                          load3(in->normal, at),
                          with_alpha(load3(in->tangent, at), lanes_load(in->tangent[3] + at)),
                          lanes_load(in->curvature + at),
                          lanes_load(in->size + at)};
    *g = hit_of(*through, point, needs_tangent, plan->lit.integrator);
}

#endif
