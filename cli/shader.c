// burnish shader: the shading model as text.
#include "options/draw_options.h"

static burnish_shader_source_desc desc;

static const option shader_options[] = {
    {"lang", NULL, "GLSL 4.50 (the default), GLSL ES 3.00 or HLSL", parse_choice,
     offsetof(burnish_shader_source_desc, language), .choice = burnish_language_name},
    {"no-version", NULL, "leave out #version, to include the file in another", parse_flag,
     .offset = offsetof(burnish_shader_source_desc, omit_version)},
    {0},
};

static const option_group groups[] = {
    {"Language", shader_options, &desc},
    {"Shading", shading_options, &desc.shading},
    {0},
};

static bool run(invocation *call)
{
    char *text;
    if (burnish_shader_source(&desc, &text, &call->error) != BURNISH_OK)
        return false;
    fputs(text, stdout);
    burnish_free(text);
    return true;
}

const command shader_command = {
    .name = "shader",
    .synopsis = "--lang glsl|essl|hlsl [--shading PRESET]",
    .summary = "Print the shading model as one file for another engine",
    .groups = groups,
    .run = run,
};
