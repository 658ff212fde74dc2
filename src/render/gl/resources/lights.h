// A view's lighting on the device. Maps and tables stay from frame to frame.
#ifndef RENDER_GL_RESOURCES_LIGHTS_H
#define RENDER_GL_RESOURCES_LIGHTS_H

#include "render/gl/api/compiler.h"
#include "render/gl/api/objects.h"
#include "render/view/view.h"

typedef struct resident_cubemap {
    packed_cubemap source;
    size_t start; // In texels.
} resident_cubemap;

// Zero is empty.
typedef struct light_store {
    ARRAY(resident_cubemap) resident; // What `cubemaps` holds.
    bool holds_probes;
    gl_buffer cubemaps, skies, importance_samples, lights;
    GLuint albedos;
    terms albedo_terms;
} light_store;

// Uploads what has changed, and binds it all.
burnish_status lights_bind(const gl_api *gl, const frame_view *view, light_store *store,
                           burnish_error *error);
// For when a bake may have gone.
void lights_invalidate(light_store *store);
void lights_destroy(const gl_api *gl, light_store *store);

// The macros of shaders/lookups.glsl and shaders/lighting.glsl.
void define_lighting(byte_buffer *macros, const lighting *lit);

#endif
