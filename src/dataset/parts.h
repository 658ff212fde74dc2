// The parts of setup.c and views.c that a render job calls by themselves.
#ifndef DATASET_PARTS_H
#define DATASET_PARTS_H

#include "burnish/burnish.h"

// Adds `desc->lights`, and then `set`, which may be NULL.
burnish_status setup_add_lights(burnish_scene *scene, const burnish_scene_setup_desc *desc,
                                const burnish_light_set *set, burnish_error *error);

typedef struct scene_box {
    double min[3], max[3];
} scene_box;

// `frame` is a frame's own number, and not its place in the range.
static inline double time_of_frame(const burnish_time_range *range, int frame)
{
    return range->start_s + frame / (range->fps > 0 ? range->fps : BURNISH_DEFAULT_FPS);
}

burnish_status views_check(const burnish_views_desc *desc, burnish_error *error);

// As burnish_scene_place_cameras(), for a `desc` and a `range` that are valid. `bounds` is the
// scene's over the range, or NULL to have it measured.
burnish_status views_place(burnish_context *context, burnish_scene *scene,
                           const burnish_views_desc *desc, double aspect,
                           const burnish_time_range *range, const scene_box *bounds,
                           burnish_camera *out, burnish_error *error);

#endif
