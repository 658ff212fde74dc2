// The part of setting a scene up that a render job does by itself, with lights that it has shared.
#ifndef DATASET_SETUP_H
#define DATASET_SETUP_H

#include "burnish/burnish.h"

// Adds `desc->lights`, and then `set`, which may be NULL.
burnish_status setup_add_lights(burnish_scene *scene, const burnish_scene_setup_desc *desc,
                                const burnish_light_set *set, burnish_error *error);

#endif
