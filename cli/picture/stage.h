// Loading a scene, and giving it the user's material and lights.
#ifndef CLI_PICTURE_STAGE_H
#define CLI_PICTURE_STAGE_H

#include "picture/look_options.h"

// A scene with the look applied. Zero is safe to destroy.
typedef struct staged_scene {
    burnish_scene *scene;
    burnish_light_set *light_set; // Holds the bakes of the scene's probes.
} staged_scene;

// Loads `model`; if that is NULL, makes the ball for a material and else the chart. Destroy *out
// even on failure.
burnish_status stage_scene(burnish_context *context, const char *model,
                           const burnish_load_desc *load, const look_settings *look,
                           staged_scene *out, burnish_error *error);
void staged_scene_destroy(staged_scene *staged);

// Those of --light, and then `set`, which may be NULL.
burnish_status add_lights(burnish_scene *scene, const look_settings *look,
                          const burnish_light_set *set, burnish_error *error);

#endif
