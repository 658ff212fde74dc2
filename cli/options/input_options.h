// The options of every command that loads a model or an environment.
#ifndef CLI_OPTIONS_INPUT_OPTIONS_H
#define CLI_OPTIONS_INPUT_OPTIONS_H

#include "core/command.h"

extern const option model_options[];       // For a burnish_load_desc.
extern const option environment_options[]; // For a burnish_environment_desc.

// A row for the double at this offset.
#define TIME_LIMIT_OPTION(field_offset)                                                       \
    {                                                                                         \
        "time-limit", "SECONDS", "fail a model that takes longer, the bake aside (no limit)", \
            parse_double, field_offset, .max = 1e9                                            \
    }

#endif
