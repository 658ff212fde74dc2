// The analytic lights that cast shadows.
#ifndef RENDER_SHADOWS_LIGHTS_H
#define RENDER_SHADOWS_LIGHTS_H

#include "render/shadows/layout.h"

// Lays out the strongest of them and the bake's sun, with maps of up to `side`, and fills in
// `parts`. False when memory runs out.
bool add_analytic_lights(burnish_context *context, burnish_shadows *shadows,
                         const scene_extent *extent, int side);

// Taps for a light whose shadow shows by itself.
#define SHARP_TAPS 12

#endif
