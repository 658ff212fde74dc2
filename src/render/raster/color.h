// The color image: shaded, composited and tone-mapped.
#ifndef RENDER_RASTER_COLOR_H
#define RENDER_RASTER_COLOR_H

#include "render/raster/shade/refraction_source.h"
#include "render/raster/tile.h"
#include "render/view/view.h"

// `image` has its row_bytes filled in. Adds to view->desc.times, if that is set.
burnish_status raster_draw_color(burnish_context *context, const prepared_scene *scene,
                                 const frame_view *view, const burnish_image *image,
                                 burnish_error *error);

// Where the stages of a tile put their colors: the caller's image, or the refraction source.
typedef struct color_target {
    const frame_view *view;
    burnish_image image;
    burnish_background background;
    float exposure;
    const refraction_source *refraction; // Without one, refracting surfaces are drawn as thin.
} color_target;

// A batch_function for a color_target. Fills in the samples' colors, or the transparent fragments.
DECLARE_KERNEL(void, shade_batch, (tile * t, const void *target));
// Sorts the transparent fragments of each sample by depth, and composites them back to front.
DECLARE_KERNEL(burnish_status, composite_transparent, (tile * t, burnish_error *error));
// The MSAA resolve, with the background, the ground and the output transform.
DECLARE_KERNEL(void, resolve, (const tile *t, const color_target *target));

#endif
