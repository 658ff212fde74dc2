#include "render/settings.h"

#include <math.h>

#include "base/macros.h"
#include "image/view.h"
#include "shading/choices.h"

static const char *const tonemap_names[] = {
    [TONEMAP_NEUTRAL] = "neutral",   [TONEMAP_ACES] = "aces", [TONEMAP_AGX] = "agx",
    [TONEMAP_REINHARD] = "reinhard", [TONEMAP_NONE] = "none",
};

static const char *const irradiance_names[] = {"cube", "harmonics"};

const debug_view debug_views[] = {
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

burnish_status settings_check(const burnish_render_desc *desc, burnish_error *error)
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

burnish_status target_check(const burnish_image *target, burnish_image *out, burnish_error *error)
{
    if (MIN(target->width, target->height) < 1 ||
        MAX(target->width, target->height) > BURNISH_MAX_RENDER_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT, "the image is %dx%d, but its sides must be 1 to %d",
                    target->width, target->height, BURNISH_MAX_RENDER_SIDE);
    return AT(error, image_check_view(target, out, error), "image");
}
