// What the kernels that shade a batch of fragments share.
#ifndef RENDER_RASTER_SHADE_SHADE_LANES_H
#define RENDER_RASTER_SHADE_SHADE_LANES_H

#include "render/lighting/shading_point.h"
#include "render/raster/color.h"
#include "render/raster/tile_lanes.h"
#include "render/surface/hit.h"
#include "render/view/camera_lanes.h"

#include "render/raster/resolve/transparency.glsl.h"
#include "render/raster/shade/fragment.glsl.h"

SHADING vec3 position_at(const camera_rays *camera, const fragment_batch *in, int at)
{
    vec3 screen = load3(in->screen, at);
    return ray_point(*camera, screen.x, screen.y, screen.z);
}

SHADING hit load_hit(const camera_rays *camera, const fragment_batch *in, int at, bool is_debug,
                     int integrator)
{
    vec3 screen = load3(in->screen, at);
    return fragment_hit(*camera, screen.x, screen.y, screen.z, load_interpolated(&in->surface, at),
                        is_debug || has(in->material->features, FEATURES_WITH_TANGENTS),
                        integrator);
}

// For a batch that no analytic light reaches. False, with nothing done, if it needs more than the
// fast path has.
bool KERNEL(shade_fast_path)(const tile *t, const frame_view *view,
                             const material_lanes materials[BATCH / LANES],
                             vec3 out[BATCH / LANES]);

// The color that the user's shader gives the fragments at `at` in the batch.
vec3 KERNEL(call_user_shader)(const tile *t, const frame_view *view, const shading_point *p,
                              int at);

// Adds what comes through a transmissive surface to `out`, whose color is what it reflects.
void KERNEL(add_transmission)(const tile *t, const color_target *target, const shading_point *p,
                              transparent_fragment *out);

SHADING vec2 first_uv(const fragment_batch *in, int at)
{
    return vec2(lanes_load(in->surface.uv[0][0][0] + at), lanes_load(in->surface.uv[0][1][0] + at));
}

#endif
