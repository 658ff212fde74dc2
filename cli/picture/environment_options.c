#include "picture/environment_options.h"

const option environment_options[] = {
    {"layout", NULL, "how the image wraps around the sphere", parse_choice,
     offsetof(burnish_environment_desc, layout), .choice = burnish_layout_name},
    {0},
};

burnish_status open_environment(burnish_context *context, const char *name,
                                const burnish_environment_desc *desc, burnish_environment **out,
                                burnish_error *error)
{
    return burnish_environment_is_builtin(name)
               ? burnish_environment_builtin(context, name, out, error)
               : burnish_environment_load(context, name, desc, out, error);
}
