// The options for loading a model or an environment.
#include "options/input_options.h"

#include <float.h>
#include <math.h>

#define FIELD(name) .offset = offsetof(burnish_load_desc, name)
#define MAX_TIME_S 1e9
#define MAX_MEBIBYTES (1 << 24)

// To the library, a time of exactly 0 with no animation is the rest pose.
static bool parse_time(const option *row, const char *text, void *field, burnish_error *error)
{
    if (!parse_double(row, text, field, error))
        return false;
    double *time_s = field;
    *time_s = fmax(*time_s, DBL_MIN);
    return true;
}

static bool parse_mebibytes(const option *row, const char *text, void *field, burnish_error *error)
{
    int mebibytes = 0;
    bool is_read = parse_int(row, text, &mebibytes, error);
    *(size_t *)field = (size_t)mebibytes << 20;
    return is_read;
}

const option model_options[] = {
    {"scene", "INDEX|NAME", "the scene to draw (the file's default)", parse_text, FIELD(scene)},
    {"variant", "INDEX|NAME", "a variant of the materials", parse_text, FIELD(variant)},
    {"animation", "INDEX|NAME", "pose the model by this animation", parse_text, FIELD(animation)},
    {"time", "S", "seconds into the animation (0)", parse_time, FIELD(time_s), .max = MAX_TIME_S},
    {"asset-root", "DIR", "also let the model read files under this folder", parse_text,
     FIELD(asset_root)},
    {"allow-missing", NULL, "leave out textures whose files are missing", parse_flag,
     FIELD(allow_missing)},
    {"memory-limit", "MIB", "fail a model that takes more to load and draw (8192)", parse_mebibytes,
     FIELD(memory_limit), .min = 1, .max = MAX_MEBIBYTES},
    {0},
};

const option environment_options[] = {
    {"layout", NULL, "how the image wraps around the sphere", parse_choice,
     offsetof(burnish_environment_desc, layout), .choice = burnish_layout_name},
    {0},
};
