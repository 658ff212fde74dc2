// burnish info: what a file holds.
#include "options/input_options.h"

static struct info_settings {
    burnish_describe_desc desc;
    double time_limit_s;
} settings;

#define FIELD(member) offsetof(struct info_settings, member)

static const option options[] = {
    {"json", NULL, "print JSON", parse_flag, .offset = FIELD(desc.as_json)},
    TIME_LIMIT_OPTION(FIELD(time_limit_s)),
    {0},
};

static bool run(invocation *call)
{
    burnish_context *limited;
    char *text = NULL;
    if (!burnish_context_with_time_limit(call->context, settings.time_limit_s, &limited,
                                         &call->error) &&
        !burnish_file_describe(limited, call->operands[0], &settings.desc, &text, &call->error))
        fputs(text, stdout);
    bool is_done = text != NULL;
    burnish_free(text);
    burnish_context_destroy(limited);
    return is_done;
}

const command info_command = {
    .name = "info",
    .synopsis = "FILE [OPTIONS]",
    .summary = "List what a model or an environment holds",
    .min_operands = 1,
    .max_operands = 1,
    .groups =
        (const option_group[]){{"Listing", options, &settings},
                               {"Model", model_options, &settings.desc.load},
                               {"Environment", environment_options, &settings.desc.environment},
                               {0}},
    .run = run,
};
