// burnish bench: the time of each stage of a frame, over one orbit.
#include <math.h>
#include <stdlib.h>

#include "options/draw_options.h"

#define WARM_UP_FRAMES 2

static struct bench_settings {
    draw_settings draw;
    int frame_count;
} settings = {
    .draw.job = {.width = BURNISH_DEFAULT_IMAGE_SIDE, .height = BURNISH_DEFAULT_IMAGE_SIDE},
    .frame_count = 30};

static const burnish_render_job_desc *const job = &settings.draw.job;

#define FIELD(member) offsetof(struct bench_settings, member)

static const option bench_options[] = {
    {"frames", "N", "frames in the orbit (30)", parse_int, FIELD(frame_count), .min = 1,
     .max = 1000000},
    TIME_LIMIT_OPTION(FIELD(draw.job.time_limit_s)),
    {0},
};

static const option_group groups[] = {
    {"Benchmark", bench_options, &settings},
    DRAW_GROUPS(settings.draw),
    {0},
};

static const char *const stage_names[] = {"plan",  "geometry", "raster",
                                          "shade", "resolve",  "frame"};
#define STAGE_COUNT ((int)COUNT_OF(stage_names))

static burnish_camera orbited(burnish_camera camera, double angle)
{
    double x = camera.eye[0] - camera.target[0], z = camera.eye[2] - camera.target[2];
    camera.eye[0] = camera.target[0] + x * cos(angle) + z * sin(angle);
    camera.eye[2] = camera.target[2] + z * cos(angle) - x * sin(angle);
    return camera;
}

// What is made once, before the orbit. Zero is safe to destroy.
typedef struct benchmark {
    burnish_context *context, *limited; // The second has the time limit.
    burnish_scene *scene;
    burnish_ibl *ibl;
    burnish_renderer *renderer;
    burnish_camera camera;
    burnish_image image;
    double load_ms, bake_ms, shadows_ms;
} benchmark;

static burnish_status load_model(benchmark *bench, burnish_error *error)
{
    TRY(burnish_context_with_time_limit(bench->context, job->time_limit_s, &bench->limited, error));
    return burnish_scene_setup(bench->limited, job->model_count ? job->models[0] : NULL,
                               &job->setup, &bench->scene, error);
}

static burnish_status load_part(void *user, size_t index, burnish_error *error)
{
    benchmark *bench = user;
    double start = clock_ms();
    burnish_status status = index == 0 ? load_model(bench, error)
                                       : open_job_ibl(bench->context, job, &bench->ibl, error);
    *(index == 0 ? &bench->load_ms : &bench->bake_ms) = clock_ms() - start;
    return status;
}

static burnish_status load(benchmark *bench, burnish_error *error)
{
    if (job->time_limit_s == 0)
        return burnish_context_run(bench->context, 2, load_part, bench, error);
    TRY(load_part(bench, 1, error)); // The bake must not count, so it comes first.
    return load_part(bench, 0, error);
}

static burnish_status prepare(benchmark *bench, burnish_error *error)
{
    burnish_context *context = bench->limited;
    TRY(burnish_scene_place_cameras(context, bench->scene, &job->views,
                                    (double)job->width / job->height, NULL, &bench->camera, error));
    TRY(burnish_image_create(job->width, job->height, BURNISH_PIXELS_RGBA8, &bench->image, error));
    TRY(burnish_renderer_create(context, &job->renderer, &bench->renderer, error));
    burnish_renderer *renderer = bench->renderer;
    TRY(burnish_renderer_set_ibl(renderer, bench->ibl, error));
    TRY(burnish_renderer_set_scene(renderer, bench->scene, error));
    // First without shadows, so that their time is theirs alone.
    TRY(burnish_renderer_prepare(context, renderer, NULL, job->width, job->height, error));
    if (job->shadows)
        TRY(burnish_renderer_set_shadows(renderer, &(burnish_shadows_desc){0}, error));
    double start = clock_ms();
    TRY(burnish_renderer_prepare(context, renderer, &job->render, job->width, job->height, error));
    bench->shadows_ms = clock_ms() - start;
    return BURNISH_OK;
}

// Fills ms[stage * frame_count + frame]. A GPU is one frame ahead, so it reports the one before.
static burnish_status time_orbit(const benchmark *bench, double *ms, burnish_error *error)
{
    burnish_render_times times = {0};
    burnish_render_desc desc = job->render;
    desc.times = &times;
    for (int frame = -WARM_UP_FRAMES; frame < settings.frame_count; frame++) {
        double start = clock_ms();
        desc.camera = orbited(bench->camera, RADIANS(360.0 * frame / settings.frame_count));
        TRY(burnish_renderer_submit(bench->limited, bench->renderer, &desc, &bench->image, error));
        double stages[] = {times.plan,  times.geometry, times.raster,
                           times.shade, times.resolve,  clock_ms() - start};
        for (int stage = 0; stage < STAGE_COUNT && frame >= 0; stage++)
            ms[stage * settings.frame_count + frame] = stages[stage];
    }
    return burnish_renderer_wait(bench->renderer, error);
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void print_times(const benchmark *bench, double *ms)
{
    const int frame_count = settings.frame_count;
    const char *gpu_name = burnish_renderer_gpu_name(bench->renderer);
    printf("%dx%d, %d threads, %s; medians of %d frames\n", job->width, job->height,
           burnish_context_threads(bench->context),
           gpu_name ? gpu_name : burnish_context_isa(bench->context), frame_count);
    printf("%-9s %8.2f ms\n%-9s %8.2f ms%s\n", "load", bench->load_ms, "bake", bench->bake_ms,
           job->time_limit_s > 0 ? "" : ", at the same time");
    if (job->shadows || job->render.ground)
        printf("%-9s %8.2f ms, once for all frames\n", "shadows", bench->shadows_ms);
    for (int stage = 0; stage < STAGE_COUNT; stage++, ms += frame_count) {
        qsort(ms, (size_t)frame_count, sizeof *ms, ascending);
        printf("%-9s %8.2f ms", stage_names[stage], ms[frame_count / 2]);
        if (stage == STAGE_COUNT - 1)
            printf(", from %.2f to %.2f", ms[0], ms[frame_count - 1]);
        putchar('\n');
    }
}

static bool run(invocation *call)
{
    if (!check_job(call, &settings.draw.job))
        return false;
    double *ms = calloc((size_t)settings.frame_count * STAGE_COUNT, sizeof *ms);
    if (!ms)
        return refuse(&call->error, "out of memory");
    benchmark bench = {.context = call->context};
    bool is_loaded = !load(&bench, &call->error);
    bool is_timed =
        is_loaded && !prepare(&bench, &call->error) && !time_orbit(&bench, ms, &call->error);
    const burnish_error cause = call->error;
    if (is_timed)
        print_times(&bench, ms);
    else if (is_loaded && cause.status == BURNISH_ERROR_LIMIT && job->model_count)
        refuse(&call->error, "%.400s: %s", job->models[0], cause.message);
    burnish_renderer_destroy(bench.renderer);
    burnish_image_destroy(&bench.image);
    burnish_scene_destroy(bench.scene);
    burnish_ibl_destroy(bench.ibl);
    burnish_context_destroy(bench.limited);
    free(ms);
    return is_timed;
}

const command bench_command = {
    .name = "bench",
    .synopsis = "[MODEL] [--frames N] [OPTIONS]",
    .summary = "Orbit a model once, and print the time of each stage",
    .max_operands = 1,
    .groups = groups,
    .run = run,
};
