// The options of every command that draws: what the image shows, and how.
#ifndef CLI_OPTIONS_DRAW_OPTIONS_H
#define CLI_OPTIONS_DRAW_OPTIONS_H

#include "options/input_options.h"

#define MAX_LIGHT_OPTIONS 256

// `bench` and `view` describe their image as a render job does, though they draw it themselves.
typedef struct draw_settings {
    burnish_render_job_desc job;
    burnish_light lights[MAX_LIGHT_OPTIONS]; // What `job.setup.lights` points to.
} draw_settings;

extern const option image_options[], camera_options[], shading_options[], lighting_options[];

// The groups of a command's table that fill in a draw_settings.
#define DRAW_GROUPS(settings)                                              \
    {"Image", image_options, &(settings).job},                             \
        {"Environment", environment_options, &(settings).job.environment}, \
        {"Camera", camera_options, &(settings).job.views},                 \
        {"Shading", shading_options, &(settings).job.render.shading},      \
        {"Material and lights", lighting_options, &(settings)},            \
    {                                                                      \
        "Model", model_options, &(settings).job.setup.load                 \
    }

// Makes the operands the job's models, and refuses options that contradict each other.
bool check_job(invocation *call, burnish_render_job_desc *job);

// The bake of --env, for images of the job's size.
burnish_status open_job_ibl(burnish_context *context, const burnish_render_job_desc *job,
                            burnish_ibl **out, burnish_error *error);

#endif
