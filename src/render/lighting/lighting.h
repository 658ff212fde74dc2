// The lights, probes and environment of one frame, relative to the eye.
#ifndef RENDER_LIGHTING_LIGHTING_H
#define RENDER_LIGHTING_LIGHTING_H

#include "burnish/render.h"
#include "ibl/lookup/lookup.h"
#include "render/lighting/shadow_maps.h"

// Fills in an area light's shape, and its radiance from the `intensity` that is already there.
void light_set_shape(const burnish_light *source, light_record *out);

typedef struct frame_probe {
    probe_record shape;
    environment_view sky;
} frame_probe;

typedef struct lighting {
    environment_view sky; // Its maps are NULL if there is no environment.
    int integrator, samples;
    light_record *lights;
    float4 *bounds; // Each light's again, padded to MAX_LANES with spheres that reach nothing.
    int light_count;
    frame_probe *probes; // The smallest first.
    int probe_count;
    shadow_view shadows;
    burnish_ibl *white; // Owned, in a furnace.
} lighting;

// Destroy *out whether or not this succeeds.
burnish_status lighting_create(burnish_context *context, const burnish_scene *scene,
                               const burnish_render_desc *desc, dvec3 eye, lighting *out,
                               burnish_error *error);
// An even white surround, and nothing else.
burnish_status lighting_create_furnace(burnish_context *context, const burnish_render_desc *desc,
                                       lighting *out, burnish_error *error);
void lighting_destroy(lighting *lit);

#endif
