// burnish info: what a file holds.
#include <stdlib.h>

#include "core/command.h"
#include "picture/environment_options.h"
#include "picture/model_options.h"

typedef struct info_settings {
    bool json;
    burnish_load_desc model;
    burnish_environment_desc environment;
} info_settings;

static info_settings settings;

static const option options[] = {
    {"json", NULL, "print JSON", parse_flag, .offset = offsetof(info_settings, json)},
    {0},
};

static burnish_status describe(burnish_context *context, const char *name, char **text,
                               burnish_error *error)
{
    if (!burnish_environment_is_builtin(name) && burnish_file_is_model(context, name))
        return burnish_model_describe(context, name, &settings.model, settings.json, text, error);
    burnish_environment *environment;
    burnish_status status =
        open_environment(context, name, &settings.environment, &environment, error);
    if (status == BURNISH_OK)
        status = burnish_environment_describe(context, environment, settings.json, text, error);
    burnish_environment_destroy(environment);
    return status;
}

static bool run(invocation *call)
{
    char *text = NULL;
    if (describe(call->context, call->operands[0], &text, &call->error) != BURNISH_OK)
        return false;
    fputs(text, stdout);
    free(text);
    return true;
}

const command info_command = {
    .name = "info",
    .synopsis = "FILE [OPTIONS]",
    .summary = "List what a model or an environment holds",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const option_group[]){{"Output", options, &settings},
                                     {"Model", model_options, &settings.model},
                                     {"Environment", environment_options, &settings.environment},
                                     {0}},
    .run = run,
};
