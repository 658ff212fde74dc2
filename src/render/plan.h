// The frame plan: all that a back end needs to draw one image, checked and put in order.
#ifndef RENDER_PLAN_H
#define RENDER_PLAN_H

#include "render/lighting.h"
#include "render/program.h"
#include "render/settings.h"
#include "render/view.h"
#include "shading/choices.h"

typedef struct draw {
    const mesh *geometry;
    const affine *to_world;
    const program *shader;
    uint32_t id; // For BURNISH_PASS_ID.
} draw;

typedef struct frame_plan {
    burnish_render_desc desc;
    viewport camera;
    terms model;
    lighting lit;
    program_set materials;
    draw *draws; // By pass, and within a pass by program.
    uint32_t draw_count;
    bool needs_backdrop;
    bool is_for_passes;

    // How light becomes pixels, once the debug view has had its say.
    float exposure;
    int tonemap;
    bool encodes_srgb;
} frame_plan;

// Destroy *out whether or not this succeeds.
burnish_status plan_create(burnish_context *context, const burnish_scene *scene,
                           const burnish_render_desc *desc, int width, int height, frame_plan *out,
                           burnish_error *error);
// A plan for the data passes, in which nothing is blended. `images` become the checked `targets`.
burnish_status plan_create_passes(burnish_context *context, const burnish_scene *scene,
                                  const burnish_camera *camera, const burnish_image *targets,
                                  burnish_image images[BURNISH_PASS_COUNT], frame_plan *out,
                                  burnish_error *error);
void plan_destroy(frame_plan *plan);

#endif
