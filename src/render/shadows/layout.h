// Which maps each light gets, and where they look. All lengths are in shadow space.
#ifndef RENDER_SHADOWS_LAYOUT_H
#define RENDER_SHADOWS_LAYOUT_H

#include "render/lighting/shadow_maps.h"
#include "render/shadows/extent.h"

#define MIN_MAP_SIDE 32 // One tile.
#define MAX_MAP_SIDE 4096
#define SHARP_TAPS 12 // For a light whose shadow shows by itself.

typedef struct light_request {
    shadow_light_record light; // Without its maps.
    float softness; // The radius of a local light, or else the tangent of its angular radius.
    int side;       // Of its maps; a power of two.
    dvec3 aim;      // A local light shines only within the angle of this cosine from here.
    double min_cosine;
} light_request;

// Appends the light and its maps, which are not yet finished. False when memory runs out.
bool layout_add(burnish_shadows *shadows, const scene_extent *extent, const light_request *request);

// In lights.c: adds the strongest analytic lights and the bake's sun, with maps of up to `side`,
// and fills in `ranges`. False when memory runs out.
bool layout_add_analytic_lights(burnish_context *context, burnish_shadows *shadows,
                                const scene_extent *extent, int side);

// Makes the maps fit the memory that they may have, and gives each its part of `word_count`.
burnish_status layout_finish(burnish_context *context, burnish_shadows *shadows,
                             burnish_error *error);

#endif
