// One view of a scene: its camera, its lighting relative to that camera, and how radiance becomes
// pixels. A back end draws a frame from this and a prepared scene.
#ifndef RENDER_VIEW_VIEW_H
#define RENDER_VIEW_VIEW_H

#include "render/lighting/lighting.h"
#include "render/view/viewport.h"
#include "shading/choices.h"

typedef struct frame_view {
    burnish_render_desc desc;
    viewport camera;
    terms model;
    lighting lit;
    bool shows_refraction;

    // Those of `desc`, unless a debug view overrides them.
    float exposure;
    int tonemap;
    bool encodes_srgb;
} frame_view;

// `desc` may be NULL. Destroy *out whether or not this succeeds.
burnish_status view_create(burnish_context *context, const burnish_scene *scene,
                           const burnish_render_desc *desc, int width, int height, frame_view *out,
                           burnish_error *error);
void view_destroy(frame_view *view);

// *out is the target with its row_bytes filled in.
burnish_status target_check(const burnish_image *target, burnish_image *out, burnish_error *error);

// The data passes have a camera, and no lighting.
typedef struct pass_view {
    viewport camera;
    burnish_image images[BURNISH_PASS_COUNT]; // As target_check() gives them, or without pixels.
} pass_view;

// `camera` may be NULL.
burnish_status pass_view_create(burnish_context *context, const burnish_scene *scene,
                                const burnish_camera *camera, const burnish_image *targets,
                                pass_view *out, burnish_error *error);

#endif
