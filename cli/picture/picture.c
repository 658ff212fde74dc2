#include "picture/picture.h"

#include <math.h>
#include <string.h>

#define PLAIN_FACE_SIZE 32   // For an environment with no detail.
#define MAX_SKYBOX_SIZE 2048 // As sharp as an 8k panorama, in 500 MiB.

// A background is as sharp as its source, or as the image can show.
static int skybox_size(const picture_settings *settings, const burnish_environment *environment)
{
    if (settings->background.kind != BURNISH_BACKGROUND_ENVIRONMENT)
        return 0;
    double fov = RADIANS(settings->fov_deg > 0 ? settings->fov_deg : BURNISH_DEFAULT_FOV_DEG);
    double shown = settings->size.height / tan(fov / 2);
    int size = (int)fmin(burnish_environment_face_size(environment), MAX_SKYBOX_SIZE);
    while (size > 1.5 * shown)
        size /= 2;
    return size > BURNISH_DEFAULT_FACE_SIZE ? size : 0;
}

burnish_status prepare_light(burnish_context *context, const picture_settings *settings,
                             burnish_ibl **out, burnish_error *error)
{
    *out = NULL;
    const char *name = settings->env;
    if (strcmp(name, "none") == 0)
        return BURNISH_OK;
    if (burnish_path_is_bake(name))
        return burnish_ibl_load(context, name, out, error);

    burnish_environment *environment;
    TRY(open_environment(context, name, &settings->environment, &environment, error));
    burnish_bake_desc bake = {.face_size = strcmp(name, "white") == 0 ? PLAIN_FACE_SIZE
                                                                      : BURNISH_DEFAULT_FACE_SIZE,
                              .skybox_size = skybox_size(settings, environment)};
    burnish_status status = burnish_ibl_bake(context, environment, &bake, out, error);
    burnish_environment_destroy(environment);
    return status;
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
    TRY(burnish_gpu_create(context, NULL, out, error));
    if (burnish_gpu_is_software(*out))
        say("warning: %s is not a GPU; --device cpu is faster", burnish_gpu_name(*out));
    return burnish_gpu_set_ibl(*out, ibl, error);
}
