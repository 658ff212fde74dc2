// burnish convert: an environment in another layout, size or type of file.
#include <math.h>

#include "core/command.h"
#include "picture/environment_options.h"

typedef struct convert_settings {
    burnish_environment_desc input;
    burnish_convert_desc output;
    float rotation_deg;
} convert_settings;

static convert_settings settings;

#define FIELD(name) offsetof(convert_settings, name)

static const option options[] = {
    {"to", NULL, "the layout of OUT (a cube for KTX and DDS, or else a panorama)", parse_choice,
     FIELD(output.layout), .choice = burnish_layout_name},
    {"size", "N", "pixels along a face, or across an image with no faces (as sharp as IN)",
     parse_int, FIELD(output.size), .least = 1, .most = BURNISH_MAX_CONVERTED_WIDTH},
    {"rotate", "DEG", "turn it about +Y, counterclockwise from above", parse_float,
     FIELD(rotation_deg), .least = -3600, .most = 3600},
    {"exposure", "EV", "scale the light by 2^EV", parse_float, FIELD(output.exposure_ev),
     .least = -BURNISH_MAX_EXPOSURE_EV, .most = BURNISH_MAX_EXPOSURE_EV},
    {0},
};

static bool run(invocation *call)
{
    burnish_environment *environment;
    if (open_environment(call->context, call->operands[0], &settings.input, &environment,
                         &call->error) != BURNISH_OK)
        return false;
    settings.output.rotation_rad = (float)RADIANS(settings.rotation_deg);
    burnish_status status = burnish_environment_save(call->context, environment, &settings.output,
                                                     call->operands[1], &call->error);
    burnish_environment_destroy(environment);
    call->is_misused = status == BURNISH_ERROR_ARGUMENT;
    return status == BURNISH_OK;
}

const command convert_command = {
    .name = "convert",
    .synopsis = "IN OUT [OPTIONS]",
    .summary = "Change an environment's layout, size or type of file, keeping its light",
    .least_operands = 2,
    .most_operands = 2,
    .groups = (const option_group[]){{"Input", environment_options, &settings.input},
                                     {"Output", options, &settings},
                                     {0}},
    .run = run,
};
