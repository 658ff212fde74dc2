#include "picture/look_options.h"

static bool parse_light(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    struct light_list *lights = field;
    if (lights->count == MAX_LIGHT_OPTIONS)
        return refuse(error, "more than %d lights need a file; use --lights", MAX_LIGHT_OPTIONS);
    return burnish_light_parse(text, &lights->items[lights->count++], error) == BURNISH_OK;
}

// Since --light adds up, someone will expect this to, and must not lose lights unawares.
static bool parse_light_file(const option *row, const char *text, void *field, burnish_error *error)
{
    return *(const char **)field ? refuse(error, "only one file of lights is read")
                                 : parse_text(row, text, field, error);
}

const option look_options[] = {
    {"material", "FILE|DIR", "a JSON material or a folder of textures, on the model or a ball",
     parse_text, .offset = offsetof(look_settings, material)},
    {"light", "SPEC", "add a light, such as point:position=0,2,1:intensity=20", parse_light,
     .offset = offsetof(look_settings, lights)},
    {"lights", "FILE", "add the lights and probes of a JSON file", parse_light_file,
     .offset = offsetof(look_settings, light_file)},
    {0},
};
