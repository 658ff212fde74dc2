#include "render/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_FRAME_NUMBER 100000000
#define MAX_SHARDS 1000000

// Digits alone. Moves *text past them.
static bool scan_count(const char **text, int most, int *out)
{
    char *end;
    long number = strtol(*text, &end, 10);
    bool is_valid = isdigit((unsigned char)**text) && number <= most;
    *out = is_valid ? (int)number : 0;
    *text = end;
    return is_valid;
}

static bool scan_frames(const char *text, frame_range *range)
{
    *range = (frame_range){true, 0, TO_THE_END};
    if (strcasecmp(text, "all") == 0)
        return true;
    if (!scan_count(&text, MAX_FRAME_NUMBER, &range->first))
        return false;
    if (!*text) {
        *range = (frame_range){true, 0, range->first - 1};
        return range->last >= 0;
    }
    if (*text != ':' && *text != '-')
        return false;
    text++;
    return !*text || (scan_count(&text, MAX_FRAME_NUMBER, &range->last) && !*text &&
                      range->last >= range->first);
}

static bool parse_frames(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    return scan_frames(text, field) ||
           refuse(error, "expected all, a count, FIRST:LAST in rising order, or FIRST:");
}

// Schedulers count from 0 or from 1, so N is another name for 0.
static bool parse_shard(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    shard *part = field;
    if (!scan_count(&text, MAX_SHARDS, &part->index) || *text++ != '/' ||
        !scan_count(&text, MAX_SHARDS, &part->count) || *text || !part->count ||
        part->index > part->count)
        return refuse(error, "expected I/N, with N from 1 to %d and I no greater", MAX_SHARDS);
    part->index %= part->count;
    return true;
}

static bool parse_passes(const option *row, const char *text, void *field, burnish_error *error)
{
    bool *passes = field;
    const option one_pass = {.choice = burnish_pass_name};
    (void)row;
    do {
        char name[32];
        size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        int pass;
        if (!parse_choice(&one_pass, name, &pass, error))
            return false;
        passes[pass] = true;
        text += length;
    } while (*text++);
    return true;
}

static const char *spread_name(int index)
{
    static const char *const names[] = {"turntable", "sphere", "hemisphere", NULL};
    return names[index];
}

#define AT(member) offsetof(render_settings, member)

const option output_options[] = {
    {"output", "FILE|DIR/",
     ".png, .jpg, .webp, .exr or .hdr, with {model}, {view:03}, {frame} (render.png)", parse_text,
     AT(output), .letter = 'o'},
    {"aov", "LIST", "also NAME.PASS.exr, of depth,normal,albedo,roughness,metallic,id",
     parse_passes, .offset = AT(passes)},
    {"transforms", NULL, "also write the cameras to transforms.json", parse_flag,
     .offset = AT(transforms)},
    {"world-up", NULL, "in those and the normal pass: glTF's axes (y) or Blender's", parse_choice,
     AT(world_up), .choice = burnish_world_up_name},
    {0},
};

const option shot_options[] = {
    {"views", "N", "cameras around the model", parse_int, AT(views), .least = 1, .most = MAX_SHOTS},
    {"spread", NULL, "where they stand (turntable)", parse_choice, AT(spread),
     .choice = spread_name},
    {"cameras", "FILE", "take the cameras from a transforms.json", parse_text,
     .offset = AT(cameras)},
    {"normalize", NULL, "fit the model into a unit box at the origin", parse_flag,
     .offset = AT(normalize)},
    {"frames", "all|N|FIRST:LAST", "frames of the animation; frame 0 is at --time", parse_frames,
     .offset = AT(frames)},
    {"fps", "N", "frames in a second (30)", parse_double, AT(fps), .least = 0.001, .most = 1e6},
    {0},
};

const option batch_options[] = {
    {"report", "FILE|-", "write a line of JSON for each model", parse_text, .offset = AT(report)},
    {"resume", NULL, "skip the images that are there already", parse_flag, .offset = AT(resume)},
    {"shard", "I/N", "do one of N parts of the list, counted from 0 or from 1", parse_shard,
     .offset = AT(shard)},
    {"jobs", "N", "models in memory at once (one for each thread)", parse_int, AT(jobs), .least = 1,
     .most = BURNISH_MAX_THREADS},
    {0},
};

// Every other file of a run is an image or ends so.
static bool could_be_an_output(const char *path, bool has_transforms)
{
    const char ending[] = "transforms.json";
    const size_t length = strlen(path), tail = strlen(ending);
    burnish_pixel_format unused;
    return burnish_image_format_for_path(path, &unused, NULL) == BURNISH_OK ||
           (has_transforms && length >= tail && strcasecmp(path + length - tail, ending) == 0);
}

bool check_render_settings(invocation *call, const render_settings *settings)
{
    const picture_settings *common = &settings->picture;
    if (settings->cameras && (settings->views || common->camera || common->eye.count ||
                              common->target.count || common->orbit.count || common->fov_deg > 0))
        return MISUSE(call, "--cameras cannot be used with --views or another camera option");
    if (settings->views > 1 && common->camera)
        return MISUSE(call, "--views cannot be used with --camera");
    if (settings->spread != SPREAD_TURNTABLE && !settings->views)
        return MISUSE(call, "--spread needs --views");
    if (settings->fps > 0 && !settings->frames.is_given)
        return MISUSE(call, "--fps needs --frames");
    if (settings->report && could_be_an_output(settings->report, settings->transforms))
        return MISUSE(call, "--report '%s': that could be an output's name; end it in .jsonl",
                      settings->report);
    return check_picture_settings(call, common);
}
