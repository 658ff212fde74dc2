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

#endif
