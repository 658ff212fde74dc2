#include "render/view/view.h"

#include <math.h>

#include "base/macros.h"
#include "image/image.h"
#include "shading/presets.h"

static const char *const tonemap_names[] = {
    [TONEMAP_NEUTRAL] = "neutral",   [TONEMAP_ACES] = "aces", [TONEMAP_AGX] = "agx",
    [TONEMAP_REINHARD] = "reinhard", [TONEMAP_NONE] = "none",
};

static const char *const irradiance_names[] = {"cube", "harmonics"};

static const struct {
    const char *name;
    bool is_light; // It is exposed and tone-mapped.
    bool is_color; // It is encoded in sRGB.
} debug_views[] = {
    [VIEW_SHADED] = {"none", true, true},
    [VIEW_D] = {"d", false, true},
    [VIEW_G] = {"g", false, true},
    [VIEW_F] = {"f", false, true},
    [VIEW_DIFFUSE] = {"diffuse", true, true},
    [VIEW_SPECULAR] = {"specular", true, true},
    [VIEW_BASE_COLOR] = {"base-color", false, true},
    [VIEW_ROUGHNESS] = {"roughness", false, false},
    [VIEW_METALLIC] = {"metallic", false, false},
    [VIEW_OCCLUSION] = {"occlusion", false, false},
    [VIEW_NORMALS] = {"normals", false, false},
    [VIEW_TANGENTS] = {"tangents", false, false},
    [VIEW_UV] = {"uv", false, false},
    [VIEW_ENERGY] = {"energy", false, true},
};

static const char *const pass_names[BURNISH_PASS_COUNT] = {"depth",     "normal",   "albedo",
                                                           "roughness", "metallic", "id"};

const char *burnish_pass_name(int index)
{
    return IS_INDEX_OF(index, pass_names) ? pass_names[index] : NULL;
}

const char *burnish_tonemap_name(int index)
{
    return IS_INDEX_OF(index, tonemap_names) ? tonemap_names[index] : NULL;
}

const char *burnish_irradiance_name(int index)
{
    return IS_INDEX_OF(index, irradiance_names) ? irradiance_names[index] : NULL;
}

const char *burnish_debug_view_name(int index)
{
    return IS_INDEX_OF(index, debug_views) ? debug_views[index].name : NULL;
}

static burnish_status check_desc(const burnish_render_desc *desc, burnish_error *error)
{
    if ((unsigned)desc->background > BURNISH_BACKGROUND_COLOR ||
        !IS_INDEX_OF(desc->tonemap, tonemap_names) || !IS_INDEX_OF(desc->debug, debug_views) ||
        !IS_INDEX_OF(desc->irradiance, irradiance_names))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the background, tone mapper, irradiance or debug view is unknown");
    if (desc->background == BURNISH_BACKGROUND_ENVIRONMENT && !desc->ibl)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the background is the environment, but ibl is NULL");
    if (!(fabsf(desc->exposure_ev) <= BURNISH_MAX_EXPOSURE_EV) || !isfinite(desc->env_rotation_rad))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "exposure_ev must be within %d of 0, and env_rotation_rad finite",
                    BURNISH_MAX_EXPOSURE_EV);
    for (int c = 0; c < 3; c++)
        if (!(desc->background_color[c] >= 0 && desc->background_color[c] <= 1))
            return FAIL(error, BURNISH_ERROR_ARGUMENT, "background_color must be from 0 to 1");
    return BURNISH_OK;
}

burnish_status view_create(burnish_context *context, const burnish_scene *scene,
                           const burnish_render_desc *desc, int width, int height, frame_view *out,
                           burnish_error *error)
{
    *out = (frame_view){0};
    if (desc)
        out->desc = *desc;
    desc = &out->desc;
    TRY(check_desc(desc, error));
    TRY(terms_from(&desc->shading, &out->model, error));
    TRY(viewport_create(context, scene, &desc->camera, width, height, &out->camera, error));
    bool is_light = debug_views[desc->debug].is_light;
    out->exposure = is_light ? exp2f(desc->exposure_ev) : 1;
    out->tonemap = is_light ? (int)desc->tonemap : TONEMAP_NONE;
    out->encodes_srgb = debug_views[desc->debug].is_color;
    out->shows_refraction = is_light && !desc->shader;
    return lighting_create(context, scene, desc, out->camera.eye, &out->lit, error);
}

void view_destroy(frame_view *view)
{
    lighting_destroy(&view->lit);
}

burnish_status target_check(const burnish_image *target, burnish_image *out, burnish_error *error)
{
    if (MIN(target->width, target->height) < 1 ||
        MAX(target->width, target->height) > BURNISH_MAX_RENDER_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT, "the image is %dx%d, but its sides must be 1 to %d",
                    target->width, target->height, BURNISH_MAX_RENDER_SIDE);
    return AT(error, image_validate(target, out, error), "image");
}

burnish_status pass_view_create(burnish_context *context, const burnish_scene *scene,
                                const burnish_camera *camera, const burnish_image *targets,
                                pass_view *out, burnish_error *error)
{
    *out = (pass_view){0};
    const burnish_image *first = NULL;
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        if (!targets[pass].pixels)
            continue;
        TRY(target_check(&targets[pass], &out->images[pass], error));
        first = first ? first : &targets[pass];
        if (targets[pass].format != BURNISH_PIXELS_RGBA32F || targets[pass].width != first->width ||
            targets[pass].height != first->height)
            return FAIL(error, BURNISH_ERROR_ARGUMENT,
                        "passes must be RGBA32F, and all of one size");
    }
    if (!first)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "none of the passes has pixels");
    return viewport_create(context, scene, camera ? camera : &(burnish_camera){0}, first->width,
                           first->height, &out->camera, error);
}
