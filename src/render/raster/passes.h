// The data passes (AOVs): one sample at each pixel's center, with no lighting and no transparency.
#ifndef RENDER_RASTER_PASSES_H
#define RENDER_RASTER_PASSES_H

#include "render/raster/tile.h"
#include "render/view/view.h"

// `scene` is prepared for passes.
burnish_status raster_draw_passes(burnish_context *context, const prepared_scene *scene,
                                  const pass_view *view, burnish_error *error);

// A batch_function for a pass_view.
DECLARE_KERNEL(void, write_passes, (tile * t, const void *target));

#endif
