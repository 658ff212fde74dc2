// Describing a file that may be a model or an environment.
#include "base/error.h"
#include "burnish/diagnostics.h"

burnish_status burnish_file_describe(burnish_context *context, const char *name,
                                     const burnish_describe_desc *desc, char **text,
                                     burnish_error *error)
{
    CLEAR_OUT(text);
    REQUIRE(context, name);
    desc = desc ? desc : &(const burnish_describe_desc){0};
    if (!burnish_environment_is_builtin(name) && burnish_file_is_model(context, name))
        return burnish_model_describe(context, name, &desc->load, desc->as_json, text, error);
    burnish_environment *environment;
    TRY(burnish_environment_open(context, name, &desc->environment, &environment, error));
    burnish_status status =
        burnish_environment_describe(context, environment, desc->as_json, text, error);
    burnish_environment_destroy(environment);
    return status;
}
