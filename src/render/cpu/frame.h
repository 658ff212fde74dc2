// The CPU back end. Triangles are set up and sorted into tiles (bins.h); then each tile is
// rasterized, shaded and resolved by one thread, in its own cache (tile.h).
#ifndef RENDER_CPU_FRAME_H
#define RENDER_CPU_FRAME_H

#include "render/cpu/backdrop.h"
#include "render/cpu/bins.h"

// The finest level of a shadow map, whose depths are scale * the rasterizer's - offset.
typedef struct depth_target {
    uint32_t *words;
    float scale, offset;
} depth_target;

// One image in the making: the picture itself, the backdrop that its glass shows, or a shadow map.
typedef struct canvas {
    const frame_plan *plan;
    viewport camera;
    burnish_image target; // With its row_bytes filled in.
    bool is_backdrop;     // See render/backdrop.h. It has no background and no exposure.
    const backdrop *behind;
    const burnish_image *passes; // If not NULL, these are drawn in place of the target.
    depth_target depths;         // Likewise, if it has words.
    bins triangles;
} canvas;

// These two add to `times`.
burnish_status cpu_draw(burnish_context *context, canvas *image, burnish_render_times *times,
                        burnish_error *error);
burnish_status cpu_render(burnish_context *context, const frame_plan *plan,
                          const burnish_image *target, burnish_render_times *times,
                          burnish_error *error);

burnish_status cpu_render_passes(burnish_context *context, const frame_plan *plan,
                                 const burnish_image images[BURNISH_PASS_COUNT],
                                 burnish_error *error);

#endif
