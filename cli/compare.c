// burnish compare: error figures for two images, a heat map, and a threshold for CI.
#include <math.h>

#include "core/command.h"

typedef struct compare_settings {
    const char *heat_map;
    float scale;
    int metric;
    double threshold;
} compare_settings;

static compare_settings settings = {.threshold = INFINITY};

static const char *metric_name(int index)
{
    static const char *const names[] = {"rms", "mean", "max", "relative", NULL};
    return names[index];
}

static double metric_value(const burnish_comparison *result, int index)
{
    return (double[]){result->rms, result->mean, result->max, result->relative}[index];
}

static const option options[] = {
    {"output", "FILE", "write a heat map of the errors", parse_text,
     offsetof(compare_settings, heat_map), .letter = 'o'},
    {"scale", "ERROR", "the error that the heat map shows as white (the largest)", parse_float,
     offsetof(compare_settings, scale), .min = 1e-9, .max = 1e9},
    {"threshold", "ERROR", "fail if the error is above this", parse_double,
     offsetof(compare_settings, threshold), .max = 1e9},
    {"metric", NULL, "the figure that the threshold is for", parse_choice,
     offsetof(compare_settings, metric), .choice = metric_name},
    {0},
};

typedef struct compare_run {
    invocation *call;
    burnish_image images[2];
    burnish_comparison result;
} compare_run;

static burnish_status load_image(void *user, size_t index, burnish_error *error)
{
    compare_run *job = user;
    return burnish_image_load(job->call->context, job->call->operands[index], &job->images[index],
                              error);
}

static bool measure(compare_run *job)
{
    invocation *call = job->call;
    burnish_error cause;
    return burnish_image_compare(call->context, &job->images[0], &job->images[1], &job->result,
                                 &cause) == BURNISH_OK ||
           refuse(&call->error, "%s and %s: %s", call->operands[0], call->operands[1],
                  cause.message);
}

static bool write_heat_map(const compare_run *job)
{
    invocation *call = job->call;
    burnish_image map;
    bool is_written =
        burnish_image_heat_map(call->context, &job->images[0], &job->images[1], settings.scale,
                               &map, &call->error) == BURNISH_OK &&
        burnish_image_save(call->context, &map, settings.heat_map, &call->error) == BURNISH_OK;
    burnish_image_destroy(&map);
    return is_written;
}

static void print_figures(const compare_run *job)
{
    const burnish_comparison *result = &job->result;
    printf("values     %s\n", result->is_linear ? "linear" : "sRGB");
    for (int index = 0; metric_name(index); index++)
        printf("%-10s %.6g\n", metric_name(index), metric_value(result, index));
    printf("psnr       %.2f dB\n", result->psnr);
    printf("worst      %d,%d\n", result->max_x, result->max_y);
    printf("differing  %zu of %d pixels\n", result->differing_pixels,
           job->images[0].width * job->images[0].height);
}

static bool check_threshold(const burnish_comparison *result, invocation *call)
{
    const char *image = call->operands[0], *reference = call->operands[1];
    if (result->invalid_pixels)
        return refuse(&call->error, "%s and %s: NaN or infinity in %zu pixels, first at %d,%d",
                      image, reference, result->invalid_pixels, result->max_x, result->max_y);
    double error = metric_value(result, settings.metric);
    return error <= settings.threshold ||
           refuse(&call->error, "%s: the %s error against %s is %.6g, above the threshold of %g",
                  image, metric_name(settings.metric), reference, error, settings.threshold);
}

static bool run(invocation *call)
{
    burnish_pixel_format format;
    if (settings.heat_map &&
        (burnish_image_format_for_path(settings.heat_map, &format, NULL) != BURNISH_OK ||
         format != BURNISH_PIXELS_RGBA8))
        return MISUSE(call, "%s: a heat map is a .png, .jpg or .webp file", settings.heat_map);

    compare_run job = {.call = call};
    bool is_measured =
        burnish_context_run(call->context, 2, load_image, &job, &call->error) == BURNISH_OK &&
        measure(&job) && (!settings.heat_map || write_heat_map(&job));
    if (is_measured)
        print_figures(&job);
    burnish_image_destroy(&job.images[0]);
    burnish_image_destroy(&job.images[1]);
    return is_measured && check_threshold(&job.result, call);
}

const command compare_command = {
    .name = "compare",
    .synopsis = "IMAGE REFERENCE [OPTIONS]",
    .summary = "Measure how two images differ",
    .min_operands = 2,
    .max_operands = 2,
    .groups = (const option_group[]){{"Comparison", options, &settings}, {0}},
    .run = run,
};
