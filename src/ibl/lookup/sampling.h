// What the sampling integrators need of a bake: its sharpest map with box-filtered mip levels, and
// directions drawn in proportion to its light.
#ifndef IBL_LOOKUP_SAMPLING_H
#define IBL_LOOKUP_SAMPLING_H

#include "ibl/lookup/lookup.h"

// Fills in the view's `radiance`, and `point_count` points, which the caller releases with free().
// A black environment gives no points. False when memory runs out.
bool environment_view_prepare_sampling(burnish_context *context, const burnish_ibl *ibl,
                                       int point_count, environment_view *view);

// Averages by solid angle.
DECLARE_KERNEL(void, halve_cube_face, (const cube *source, int face, const cube *half));
// Looks up the radiance of each of the view's points.
DECLARE_KERNEL(void, fetch_importance_samples, (const environment_view *sky));

#endif
