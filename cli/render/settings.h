// The options that `burnish render` has beyond those of every command that draws.
#ifndef CLI_RENDER_SETTINGS_H
#define CLI_RENDER_SETTINGS_H

#include "picture/picture.h"

#define MAX_SHOTS BURNISH_MAX_TRANSFORMS // Views times frames, of one model.
#define TO_THE_END (-1)

typedef enum spread {
    SPREAD_TURNTABLE,
    SPREAD_SPHERE,
    SPREAD_HEMISPHERE,
} spread;

typedef struct frame_range {
    bool is_given;
    int first, last; // `last` is drawn too. It may be TO_THE_END.
} frame_range;

typedef struct shard {
    int index, count; // The index is under the count.
} shard;

// A number or a name that is 0 was not given.
typedef struct render_settings {
    picture_settings picture;

    const char *output;
    bool passes[BURNISH_PASS_COUNT];
    bool transforms;
    burnish_world_up world_up;

    int views;
    spread spread;
    const char *cameras;
    bool normalize;
    frame_range frames;
    double fps;

    const char *report;
    bool resume;
    shard shard;
    int jobs;
} render_settings;

// Their settings are a render_settings.
extern const option output_options[], shot_options[], batch_options[];

// Refuses options that contradict each other.
bool check_render_settings(invocation *call, const render_settings *settings);

#endif
