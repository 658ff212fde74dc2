// The lights, probes and environment of one frame, relative to the eye.
#ifndef RENDER_LIGHTING_LIGHTING_H
#define RENDER_LIGHTING_LIGHTING_H

#include "burnish/render.h"
#include "ibl/lookup/lookup.h"
#include "render/lighting/shadow_maps.h"

// The model's `emitter`, in floats.
typedef struct frame_light {
    int type;
    float color[3], position[3], direction[3];
    float inverse_range2, cone_scale, cone_offset;
    float half_width[3], half_height[3], radius;
    float intensity[3];   // Of the point light that an area light is from far away.
    shadow_range shadows; // Of its shadow.
} frame_light;

// Fills in an area light's shape, and its radiance from the `intensity` that is already there.
void light_set_shape(const burnish_light *source, frame_light *out);

// A sphere beyond which a light gives nothing.
typedef struct light_bounds {
    float center[3], radius2;
} light_bounds;

// The model's `probe`, in floats.
typedef struct frame_probe {
    environment_view sky;
    bool is_box;
    float center[3], half_size[3], origin[3], inverse_fade;
    float volume;
} frame_probe;

typedef struct lighting {
    environment_view sky; // Its maps are NULL if there is no environment.
    int integrator, samples;
    frame_light *lights;
    light_bounds *bounds; // Padded to a multiple of MAX_LANES with spheres that reach nothing.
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
