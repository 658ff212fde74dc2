// What the subcommands that read an environment share.
#ifndef CLI_PICTURE_ENVIRONMENT_OPTIONS_H
#define CLI_PICTURE_ENVIRONMENT_OPTIONS_H

#include "core/options.h"

// For a burnish_environment_desc.
extern const option environment_options[];

// `name` is a built-in environment or a path.
burnish_status open_environment(burnish_context *context, const char *name,
                                const burnish_environment_desc *desc, burnish_environment **out,
                                burnish_error *error);

#endif
