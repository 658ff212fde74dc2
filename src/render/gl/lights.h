// A plan's lighting on the device. Maps and tables stay from frame to frame.
#ifndef RENDER_GL_LIGHTS_H
#define RENDER_GL_LIGHTS_H

#include "render/gl/compiler.h"
#include "render/gl/objects.h"
#include "render/plan.h"

typedef struct held_chain {
    cube_chain source;
    size_t start; // In texels.
} held_chain;

// Zero is empty.
typedef struct light_store {
    ARRAY(held_chain) held; // What `chains` holds.
    bool holds_probes;
    gl_buffer chains, skies, sky_points, lights;
    GLuint albedos;
    terms albedo_terms;
} light_store;

// Uploads what has changed, and binds it all.
burnish_status lights_bind(const gl_api *gl, const frame_plan *plan, light_store *store,
                           burnish_error *error);
// For when a bake may have gone.
void lights_forget(light_store *store);
void lights_destroy(const gl_api *gl, light_store *store);

// The macros of shaders/lookups.glsl and shaders/lighting.glsl.
void define_lighting(text *macros, const lighting *lit);

#endif
