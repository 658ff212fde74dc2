// burnish bench: the time of each stage of a frame, over one orbit.
#include <math.h>
#include <stdlib.h>

#include "picture/picture.h"

#define WARM_UP_FRAMES 2

static picture_settings settings = PICTURE_DEFAULTS;
static int frame_count = 30;

static const option bench_options[] = {
    {"frames", "N", "frames in the orbit (30)", parse_int, .least = 1, .most = 1000000},
    {0},
};

static const option_group groups[] = {
    {"Benchmark", bench_options, &frame_count},
    PICTURE_GROUPS(settings),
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
typedef struct rehearsal {
    burnish_context *context;
    const char *model;
    picture prepared;
    burnish_camera camera;
    burnish_shadows *shadows;
    double load_ms, bake_ms, shadows_ms;
    burnish_gpu *gpu; // NULL on the CPU.
    burnish_image image;
} rehearsal;

// The model loads while the environment bakes.
static burnish_status prepare_part(void *user, size_t index, burnish_error *error)
{
    rehearsal *out = user;
    double start = clock_ms();
    burnish_status status = index == 0
                                ? stage_scene(out->context, out->model, &settings.load,
                                              &settings.look, &out->prepared.staged, error)
                                : prepare_light(out->context, &settings, &out->prepared.ibl, error);
    *(index == 0 ? &out->load_ms : &out->bake_ms) = clock_ms() - start;
    return status;
}

static burnish_status rehearse(rehearsal *out, burnish_error *error)
{
    burnish_context *context = out->context;
    TRY(burnish_context_run(context, 2, prepare_part, out, error));
    const burnish_scene *scene = out->prepared.staged.scene;
    const burnish_ibl *ibl = out->prepared.ibl;
    double start = clock_ms();
    TRY(prepare_shadows(context, &settings, scene, ibl, NULL, &out->shadows, error));
    out->shadows_ms = clock_ms() - start;
    bool is_chart = !out->model && !settings.look.material;
    TRY(choose_camera(context, &settings, scene, is_chart, &out->camera, error));
    TRY(open_device(context, &settings, ibl, &out->gpu, error));
    if (out->gpu)
        TRY(burnish_gpu_set_scene(out->gpu, scene, error));
    return burnish_image_create(settings.size.width, settings.size.height, BURNISH_PIXELS_RGBA8,
                                &out->image, error);
}

// A GPU is kept one frame ahead, so what arrives is the frame before.
static bool draw_frame(invocation *call, const rehearsal *ready, int frame,
                       burnish_render_times *times)
{
    burnish_render_desc desc = describe_render(&settings, ready->prepared.ibl);
    desc.camera = orbited(ready->camera, RADIANS(360.0 * frame / frame_count));
    desc.shadows = ready->shadows;
    desc.times = times;
    if (!ready->gpu)
        return !burnish_render(call->context, ready->prepared.staged.scene, &desc, &ready->image,
                               &call->error);
    return !burnish_gpu_submit(ready->gpu, &desc, &ready->image, &call->error) &&
           (frame == -WARM_UP_FRAMES ||
            !burnish_gpu_collect(ready->gpu, &ready->image, &call->error));
}

// Fills ms[stage * frame_count + frame].
static bool time_orbit(invocation *call, const rehearsal *ready, double *ms)
{
    burnish_render_times times = {0};
    for (int frame = -WARM_UP_FRAMES; frame < frame_count; frame++) {
        double start = clock_ms();
        if (!draw_frame(call, ready, frame, &times))
            return false;
        double stages[] = {times.plan,  times.geometry, times.raster,
                           times.shade, times.resolve,  clock_ms() - start};
        for (int stage = 0; stage < STAGE_COUNT && frame >= 0; stage++)
            ms[stage * frame_count + frame] = stages[stage];
    }
    return !ready->gpu || !burnish_gpu_collect(ready->gpu, &ready->image, &call->error);
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void report(const invocation *call, const rehearsal *ready, double *ms)
{
    printf("%dx%d, %d threads, %s; medians of %d frames\n", settings.size.width,
           settings.size.height, burnish_context_threads(call->context),
           ready->gpu ? burnish_gpu_name(ready->gpu) : burnish_context_isa(call->context),
           frame_count);
    printf("%-9s %8.2f ms\n%-9s %8.2f ms, at the same time\n", "load", ready->load_ms, "bake",
           ready->bake_ms);
    if (ready->shadows)
        printf("%-9s %8.2f ms, once for all frames\n", "shadows", ready->shadows_ms);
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
    if (!check_picture_settings(call, &settings))
        return false;
    double *ms = calloc((size_t)frame_count * STAGE_COUNT, sizeof *ms);
    if (!ms)
        return refuse(&call->error, "out of memory");
    rehearsal ready = {call->context, .model = call->operand_count ? call->operands[0] : NULL};
    bool ok = !rehearse(&ready, &call->error) && time_orbit(call, &ready, ms);
    if (ok)
        report(call, &ready, ms);
    burnish_image_destroy(&ready.image);
    burnish_gpu_destroy(ready.gpu);
    burnish_shadows_destroy(ready.shadows);
    picture_destroy(&ready.prepared);
    free(ms);
    return ok;
}

const command bench_command = {
    .name = "bench",
    .synopsis = "[MODEL] [--frames N] [OPTIONS]",
    .summary = "Orbit a model once, and print the time of each stage",
    .most_operands = 1,
    .groups = groups,
    .run = run,
};
