// The options of every command that draws: what the picture shows, and how.
#ifndef CLI_PICTURE_SETTINGS_H
#define CLI_PICTURE_SETTINGS_H

#include "core/command.h"
#include "picture/environment_options.h"
#include "picture/look_options.h"
#include "picture/model_options.h"

// One to three numbers that were given together. A count of 0 means that the option was not.
typedef struct numbers {
    double at[3];
    int count;
} numbers;

typedef struct image_size {
    int width, height;
} image_size;

typedef struct backdrop_choice {
    burnish_background kind;
    float color[3];
} backdrop_choice;

typedef enum device_choice {
    DEVICE_CPU,
    DEVICE_GPU,
} device_choice;

typedef struct picture_settings {
    device_choice device;
    image_size size;
    const char *env;
    burnish_environment_desc environment;
    float env_rotate_deg;
    backdrop_choice background;
    bool shadows; // `desc.ground` asks for them too.

    numbers orbit, eye, target;
    double fov_deg;
    const char *camera;

    burnish_render_desc desc; // The fields that options set directly.
    burnish_load_desc load;
    look_settings look;
} picture_settings;

#define DEFAULT_IMAGE_SIDE 1024
#define DEFAULT_ENV "studio"
#define PICTURE_DEFAULTS                                                     \
    {                                                                        \
        .size = {DEFAULT_IMAGE_SIDE, DEFAULT_IMAGE_SIDE}, .env = DEFAULT_ENV \
    }

extern const option picture_options[], camera_options[], shading_options[];

// The groups of a command's table that fill in a picture_settings.
#define PICTURE_GROUPS(settings)                                       \
    {"Picture", picture_options, &(settings)},                         \
        {"Environment", environment_options, &(settings).environment}, \
        {"Camera", camera_options, &(settings)},                       \
        {"Shading", shading_options, &(settings).desc.shading},        \
        {"Material and lights", look_options, &(settings).look},       \
    {                                                                  \
        "Model", model_options, &(settings).load                       \
    }

// Refuses options that contradict each other.
bool check_picture_settings(invocation *call, const picture_settings *settings);

#endif
