// The options that change how a scene looks: its material, and lights of the user's own.
#ifndef CLI_PICTURE_LOOK_OPTIONS_H
#define CLI_PICTURE_LOOK_OPTIONS_H

#include "core/options.h"

#define MAX_LIGHT_OPTIONS 256

typedef struct look_settings {
    const char *material, *light_file;
    struct light_list {
        burnish_light items[MAX_LIGHT_OPTIONS];
        int count;
    } lights;
} look_settings;

// {"Material and lights", look_options, &look}
extern const option look_options[];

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

#endif
