// burnish convert: an environment in another layout, size or type of file.
#include "options/input_options.h"

typedef struct convert_settings {
    burnish_environment_desc input;
    burnish_convert_desc output;
} convert_settings;

static convert_settings settings;

#define FIELD(name) offsetof(convert_settings, name)

static const option options[] = {
    {"to", NULL, "the layout of OUT (a cube for KTX and DDS, or else a panorama)", parse_choice,
     FIELD(output.layout), .choice = burnish_layout_name},
    {"size", "N", "pixels along a face, or across an image with no faces (as sharp as IN)",
     parse_int, FIELD(output.size), .min = 1, .max = BURNISH_MAX_CONVERTED_WIDTH},
    {"rotate", "DEG", "turn it about +Y, counterclockwise from above", parse_degrees,
     FIELD(output.rotation_rad), .min = -3600, .max = 3600},
    {"exposure", "EV", "scale the light by 2^EV", parse_float, FIELD(output.exposure_ev),
     .min = -BURNISH_MAX_EXPOSURE_EV, .max = BURNISH_MAX_EXPOSURE_EV},
    {0},
};

static bool run(invocation *call)
{
    burnish_environment *environment;
    if (burnish_environment_open(call->context, call->operands[0], &settings.input, &environment,
                                 &call->error) != BURNISH_OK)
        return false;
    burnish_status status = burnish_environment_save(call->context, environment, &settings.output,
                                                     call->operands[1], &call->error);
    burnish_environment_destroy(environment);
    return usage_checked(call, status);
}

const command convert_command = {
    .name = "convert",
    .synopsis = "IN OUT [OPTIONS]",
    .summary = "Change an environment's layout, size or type of file, keeping its light",
    .min_operands = 2,
    .max_operands = 2,
    .groups = (const option_group[]){{"Input", environment_options, &settings.input},
                                     {"Output", options, &settings},
                                     {0}},
    .run = run,
};
