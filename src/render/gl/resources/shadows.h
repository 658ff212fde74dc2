// Shadow maps on the device. The CPU has drawn them, and they stay for as long as frames use them.
#ifndef RENDER_GL_RESOURCES_SHADOWS_H
#define RENDER_GL_RESOURCES_SHADOWS_H

#include "render/gl/api/objects.h"
#include "render/lighting/shadow_maps.h"

// Zero is empty.
typedef struct shadow_store {
    const burnish_shadows *source; // Only to compare: it may have gone.
    double made_ms;
    bool has_ground;
    gl_buffer words, block;
} shadow_store;

// Uploads them if they are not those of the last frame, and binds them.
burnish_status shadows_bind(const gl_api *gl, const shadow_view *view, shadow_store *store,
                            burnish_error *error);
void shadows_destroy(const gl_api *gl, shadow_store *store);

#endif
