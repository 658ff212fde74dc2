// burnish render: from one image of one model to a data set.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "base/platform/process.h"
#include "options/draw_options.h"

#define MAX_FRAME_NUMBER 100000000
#define MAX_SHARDS 1000000

// Digits alone. Moves *text past them.
static bool scan_count(const char **text, int max, int *out)
{
    char *end;
    long number = strtol(*text, &end, 10);
    bool is_valid = isdigit((unsigned char)**text) && number <= max;
    *out = is_valid ? (int)number : 0;
    *text = end;
    return is_valid;
}

// A count of 0 runs to the animation's end.
static bool scan_frames(const char *text, int *first, int *count)
{
    *first = *count = 0;
    if (text_equal_nocase(text, "all"))
        return true;
    if (!text[strcspn(text, ":-")])
        return scan_count(&text, MAX_FRAME_NUMBER, count) && !*text && *count > 0;
    if (!scan_count(&text, MAX_FRAME_NUMBER, first) || (*text != ':' && *text != '-'))
        return false;
    if (!*++text)
        return true;
    int last;
    bool is_read = scan_count(&text, MAX_FRAME_NUMBER, &last) && !*text;
    *count = last - *first + 1;
    return is_read && *count > 0;
}

static bool parse_frames(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    burnish_render_job_desc *job = field;
    job->has_frames = true;
    return scan_frames(text, &job->frames.first_frame, &job->frames.frame_count) ||
           refuse(error, "expected all, a count, FIRST:LAST in rising order, or FIRST:");
}

// Schedulers count from 0 or from 1, so N is another name for 0.
static bool parse_shard(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    burnish_render_job_desc *job = field;
    if (!scan_count(&text, MAX_SHARDS, &job->shard_index) || *text++ != '/' ||
        !scan_count(&text, MAX_SHARDS, &job->shard_count) || *text || !job->shard_count ||
        job->shard_index > job->shard_count)
        return refuse(error, "expected I/N, with N from 1 to %d and I no greater", MAX_SHARDS);
    job->shard_index %= job->shard_count;
    return true;
}

static bool parse_passes(const option *row, const char *text, void *field, burnish_error *error)
{
    uint32_t *passes = field;
    const option one_pass = {.choice = burnish_pass_name};
    (void)row;
    do {
        char name[32];
        size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        int pass;
        if (!parse_choice(&one_pass, name, &pass, error))
            return false;
        *passes |= 1u << pass;
        text += length;
    } while (*text++);
    return true;
}

#define FIELD(member) offsetof(burnish_render_job_desc, member)

static const option output_options[] = {
    {"output", "FILE|DIR/",
     ".png, .jpg, .webp, .exr or .hdr, with {model}, {view:03}, {frame} (render.png)", parse_text,
     FIELD(output), .letter = 'o'},
    {"aov", "LIST", "also NAME.PASS.exr, of depth,normal,albedo,roughness,metallic,id",
     parse_passes, .offset = FIELD(passes)},
    {"transforms", NULL, "also write the cameras to transforms.json", parse_flag,
     .offset = FIELD(transforms)},
    {"world-up", NULL, "in those and the normal pass: glTF's axes (y) or Blender's", parse_choice,
     FIELD(world_up), .choice = burnish_world_up_name},
    {0},
};

static const option view_options[] = {
    {"views", "N", "cameras around the model", parse_int, FIELD(views.count), .min = 1,
     .max = BURNISH_MAX_VIEWS},
    {"spread", NULL, "where they stand (turntable)", parse_choice, FIELD(views.spread),
     .choice = burnish_spread_name},
    {"cameras", "FILE", "take the cameras from a transforms.json", parse_text,
     .offset = FIELD(cameras_file)},
    {"normalize", NULL, "fit the model into a unit box at the origin", parse_flag,
     .offset = FIELD(normalize)},
    {"frames", "all|N|FIRST:LAST", "frames of the animation; frame 0 is at --time", parse_frames,
     .offset = 0},
    {"fps", "N", "frames in a second (30)", parse_double, FIELD(frames.fps), .min = 0.001,
     .max = 1e6},
    {0},
};

static const option batch_options[] = {
    {"report", "FILE|-", "write a line of JSON for each model", parse_text,
     .offset = FIELD(report)},
    {"resume", NULL, "skip the images that are there already", parse_flag, .offset = FIELD(resume)},
    {"shard", "I/N", "do one of N parts of the list, counted from 0 or from 1", parse_shard,
     .offset = 0},
    {"jobs", "N", "models in memory at once (one for each thread)", parse_int, FIELD(jobs),
     .min = 1, .max = BURNISH_MAX_THREADS},
    TIME_LIMIT_OPTION(FIELD(time_limit_s)),
    {0},
};

static draw_settings settings;

static const option_group groups[] = {
    {"Output", output_options, &settings.job},
    DRAW_GROUPS(settings),
    {"Views and frames", view_options, &settings.job},
    {"Batches", batch_options, &settings.job},
    {0},
};

static void show_job_progress(void *user, const burnish_job_progress *progress)
{
    invocation *call = user;
    call->has_own_progress = progress->model_count > 1 || progress->image_count > 1;
    if (progress->model_count > 1 && !progress->image_count)
        show_count("models", progress->models_done, progress->model_count);
    else if (progress->model_count == 1 && progress->image_count > 1)
        show_count("images", progress->images_done, progress->image_count);
}

static burnish_status show_failure(void *user, const burnish_job_result *result,
                                   burnish_error *error)
{
    (void)user, (void)error;
    if (result->line.error && !result->ends_job)
        say("%s", result->line.error);
    return BURNISH_OK;
}

// Removes each "-" from the operands, and returns whether there was one.
static bool take_dashes(invocation *call)
{
    int count = call->operand_count;
    call->operand_count = 0;
    for (int i = 0; i < count; i++)
        if (strcmp(call->operands[i], "-") != 0)
            call->operands[call->operand_count++] = call->operands[i];
    return call->operand_count < count;
}

// Release `out->data` with free(), even on failure.
static bool read_standard_input(invocation *call, burnish_file *out)
{
    for (size_t capacity = BUFSIZ; !feof(stdin); capacity *= 2) {
        char *data = realloc((void *)out->data, capacity);
        if (!data)
            return refuse(&call->error, "out of memory");
        out->data = data;
        out->size += fread(data + out->size, 1, capacity - out->size, stdin);
        if (ferror(stdin))
            return refuse(&call->error, "standard input: %s", strerror(errno));
    }
    return !burnish_context_protect(call->context, STDIN_PATH, &call->error);
}

static bool run(invocation *call)
{
    burnish_file list = {.name = "standard input"};
    burnish_render_job_desc job = settings.job;
    job.list = take_dashes(call) ? &list : NULL;
    job.frames.start_s = job.setup.load.time_s;
    job.on_progress = show_job_progress;
    job.on_result = show_failure;
    job.user = call;
    bool is_done = check_job(call, &job) && (!job.list || read_standard_input(call, &list)) &&
                   burnish_render_job_run(call->context, &job, &call->error) == BURNISH_OK;
    free((void *)list.data);
    return is_done;
}

const command render_command = {
    .name = "render",
    .synopsis = "[MODEL|DIR|-]... [-o OUT.png] [OPTIONS]",
    .summary = "Draw glTF models, or else the material chart",
    .max_operands = INT_MAX,
    .groups = groups,
    .run = run,
};
