#include "picture/picture.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_FOV_DEG 30
#define CHART_FOV_DEG 12     // A wider lens makes eggs of the outer spheres.
#define PLAIN_FACE_SIZE 32   // For an environment with no detail.
#define MAX_SKYBOX_SIZE 2048 // As sharp as an 8k panorama, in 500 MiB.

// A background is as sharp as its source, or as the image can show.
static int skybox_size(const picture_settings *settings, const burnish_environment *environment)
{
    if (settings->background.kind != BURNISH_BACKGROUND_ENVIRONMENT)
        return 0;
    double fov = RADIANS(settings->fov_deg > 0 ? settings->fov_deg : DEFAULT_FOV_DEG);
    double shown = settings->size.height / tan(fov / 2);
    int size = (int)fmin(burnish_environment_face_size(environment), MAX_SKYBOX_SIZE);
    while (size > 1.5 * shown)
        size /= 2;
    return size > BURNISH_DEFAULT_FACE_SIZE ? size : 0;
}

// Any other folder holds the six faces of a cube.
static bool is_baked_folder(const char *name)
{
    char manifest[PATH_MAX];
    snprintf(manifest, sizeof manifest, "%s/ibl.json", name);
    return !burnish_environment_is_builtin(name) && !access(manifest, F_OK);
}

burnish_status prepare_light(burnish_context *context, const picture_settings *settings,
                             burnish_ibl **out, burnish_error *error)
{
    *out = NULL;
    const char *name = settings->env;
    if (strcmp(name, "none") == 0)
        return BURNISH_OK;
    if (is_baked_folder(name))
        return burnish_ibl_load(context, name, out, error);

    burnish_environment *environment;
    burnish_status status =
        open_environment(context, name, &settings->environment, &environment, error);
    if (status != BURNISH_OK)
        return status;
    burnish_bake_desc bake = {.face_size = strcmp(name, "white") == 0 ? PLAIN_FACE_SIZE
                                                                      : BURNISH_DEFAULT_FACE_SIZE,
                              .skybox_size = skybox_size(settings, environment)};
    status = burnish_ibl_bake(context, environment, &bake, out, error);
    burnish_environment_destroy(environment);
    return status;
}

typedef struct preparation {
    burnish_context *context;
    const picture_settings *settings;
    const char *model;
    picture *out;
} preparation;

static burnish_status prepare_part(void *user, size_t index, burnish_error *error)
{
    const preparation *work = user;
    const picture_settings *settings = work->settings;
    double start = clock_ms();
    burnish_status status = index == 0
                                ? stage_scene(work->context, work->model, &settings->load,
                                              &settings->look, &work->out->staged, error)
                                : prepare_light(work->context, settings, &work->out->ibl, error);
    *(index == 0 ? &work->out->load_ms : &work->out->bake_ms) = clock_ms() - start;
    return status;
}

burnish_status picture_prepare(burnish_context *context, const picture_settings *settings,
                               const char *model, picture *out, burnish_error *error)
{
    *out = (picture){0};
    return burnish_context_run(context, 2, prepare_part,
                               &(preparation){context, settings, model, out}, error);
}

void picture_destroy(picture *prepared)
{
    staged_scene_destroy(&prepared->staged);
    burnish_ibl_destroy(prepared->ibl);
}

burnish_status prepare_shadows(burnish_context *context, const picture_settings *settings,
                               const burnish_scene *scene, const burnish_ibl *ibl,
                               const double *ground_height, burnish_shadows **out,
                               burnish_error *error)
{
    *out = NULL;
    if (!settings->shadows && !settings->desc.ground)
        return BURNISH_OK;
    burnish_shadows_desc desc = {.image_size = MAX(settings->size.width, settings->size.height),
                                 .has_ground_height = ground_height != NULL,
                                 .ground_height = ground_height ? *ground_height : 0};
    return burnish_shadows_create(
        context, scene, ibl, describe_render(settings, ibl).env_rotation_rad, &desc, out, error);
}

burnish_frame_desc describe_orbit(const picture_settings *settings, bool is_chart)
{
    // The chart is a flat grid, best seen square on.
    numbers orbit = settings->orbit.count ? settings->orbit : (numbers){{0, is_chart ? 90 : 75}, 2};
    burnish_frame_desc frame = {.theta_rad = RADIANS(orbit.at[0]),
                                .phi_rad = RADIANS(orbit.at[1]),
                                .radius = orbit.count == 3 ? orbit.at[2] : 0,
                                .has_target = settings->target.count > 0,
                                .fov_y_rad = RADIANS(settings->fov_deg),
                                .aspect = (double)settings->size.width / settings->size.height};
    if (is_chart && frame.fov_y_rad == 0 && frame.radius == 0 && !settings->eye.count)
        frame.fov_y_rad = RADIANS(CHART_FOV_DEG);
    memcpy(frame.target, settings->target.at, sizeof frame.target);
    return frame;
}

burnish_status check_eye(const double eye[3], const double target[3], burnish_error *error)
{
    if (eye[0] != target[0] || eye[1] != target[1] || eye[2] != target[2])
        return BURNISH_OK;
    refuse(error, "--eye is the middle of the model; add a --target");
    return BURNISH_ERROR_ARGUMENT;
}

burnish_status choose_camera(burnish_context *context, const picture_settings *settings,
                             const burnish_scene *scene, bool is_chart, burnish_camera *out,
                             burnish_error *error)
{
    double fov = RADIANS(settings->fov_deg);
    if (settings->camera) {
        burnish_status status = burnish_scene_find_camera(scene, settings->camera, out, error);
        out->fov_y_rad = fov > 0 ? fov : out->fov_y_rad;
        return status;
    }
    if (settings->eye.count) {
        double lower[3] = {0}, upper[3] = {0};
        if (!settings->target.count)
            burnish_scene_bounds(context, scene, lower, upper);
        *out = (burnish_camera){.fov_y_rad = fov};
        for (int i = 0; i < 3; i++) {
            out->eye[i] = settings->eye.at[i];
            out->target[i] =
                settings->target.count ? settings->target.at[i] : (lower[i] + upper[i]) / 2;
        }
        return check_eye(out->eye, out->target, error);
    }
    burnish_frame_desc frame = describe_orbit(settings, is_chart);
    return burnish_scene_frame(context, scene, &frame, out, error);
}

burnish_render_desc describe_render(const picture_settings *settings, const burnish_ibl *ibl)
{
    burnish_render_desc desc = settings->desc;
    desc.ibl = ibl;
    desc.env_rotation_rad = (float)RADIANS(fmod(settings->env_rotate_deg, 360));
    desc.background = settings->background.kind;
    memcpy(desc.background_color, settings->background.color, sizeof desc.background_color);
    return desc;
}

burnish_status open_device(burnish_context *context, const picture_settings *settings,
                           const burnish_ibl *ibl, burnish_gpu **out, burnish_error *error)
{
    *out = NULL;
    if (settings->device == DEVICE_CPU)
        return BURNISH_OK;
    burnish_status status = burnish_gpu_create(context, NULL, out, error);
    if (status != BURNISH_OK)
        return status;
    if (burnish_gpu_is_software(*out))
        say("warning: %s is not a GPU; --device cpu is faster", burnish_gpu_name(*out));
    return burnish_gpu_set_ibl(*out, ibl, error);
}
