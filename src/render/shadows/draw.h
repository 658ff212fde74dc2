// Drawing the shadow maps, with the CPU back end's rasterizer.
#ifndef RENDER_SHADOWS_DRAW_H
#define RENDER_SHADOWS_DRAW_H

#include "render/lighting/shadow_maps.h"
#include "render/raster/tile.h"

// Fills in `words`.
burnish_status draw_maps(burnish_context *context, burnish_shadows *shadows, burnish_error *error);

// The finest level of a map. Its depths are scale * the rasterizer's - offset.
typedef struct depth_target {
    uint32_t *words;
    float scale, offset;
} depth_target;

// Transparent surfaces attenuate the light of a tile's samples, which is first cleared to 1. The
// second is a batch_function, with no target.
DECLARE_KERNEL(void, clear_transmittance, (tile * t));
DECLARE_KERNEL(void, attenuate_samples, (tile * t, const void *target));
DECLARE_KERNEL(void, store_depths, (const tile *t, const depth_target *target));

// Makes the level of a pyramid that is `side` across from the next finer.
DECLARE_KERNEL(void, halve_shadow_level, (uint32_t * pyramid, int side));

// Fills in a map's silhouette depths from its pyramid. `scratch` has a float for each texel.
DECLARE_KERNEL(void, find_silhouettes,
               (const shadow_map_record *map, uint32_t *words, float *scratch));

#endif
