// Drawing the shadow maps, with the CPU back end's rasterizer.
#ifndef RENDER_SHADOWS_DRAW_H
#define RENDER_SHADOWS_DRAW_H

#include "render/shadows/shadows.h"

// Fills in `words`.
burnish_status draw_maps(burnish_context *context, burnish_shadows *shadows, burnish_error *error);

// Makes the level of a pyramid that is `side` across from the next finer.
DECLARE_KERNEL(void, halve_shadow_level, (uint32_t * pyramid, int side));

// The floats of scratch that find_outlines() needs.
static inline size_t outline_scratch(size_t map_side)
{
    return map_side * map_side;
}

// Fills in a map's outline depths from its pyramid.
DECLARE_KERNEL(void, find_outlines,
               (const shadow_map_record *map, uint32_t *words, float *scratch));

#endif
