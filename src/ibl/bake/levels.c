// Checks a bake's options, fills in their defaults, and maps mip levels to roughness.
#include "ibl/bake/levels.h"

#include <math.h>

#include "burnish/camera.h"
#include "environment/environment.h"

#define DEFAULT_IRRADIANCE_SIZE 32
#define MAX_AUTO_SKYBOX_SIZE 2048 // As sharp as an 8k panorama; 200 MB in half floats.

static const struct {
    const char *name;
    int last_size; // Where its levels end by default.
} curves[] = {
    [BURNISH_CURVE_LINEAR] = {"linear", 16},
    [BURNISH_CURVE_FILAMENT] = {"filament", 16},
    [BURNISH_CURVE_UE4] = {"ue4", 1},
    [BURNISH_CURVE_BABYLON] = {"babylon", 1},
};

const char *burnish_roughness_curve_name(int index)
{
    return (size_t)index < COUNT_OF(curves) ? curves[index].name : NULL;
}

// The inverses of the formulas that burnish_roughness_curve states.
float level_roughness(const burnish_bake_desc *desc, int level)
{
    if (level == 0)
        return 0;
    const double linear = level / (desc->level_count - 1.0);
    const double roughness[COUNT_OF(curves)] = {
        [BURNISH_CURVE_LINEAR] = linear,
        [BURNISH_CURVE_FILAMENT] = 1 - sqrt(1 - linear),
        [BURNISH_CURVE_UE4] = exp2((level + 4 - desc->level_count) / 1.15),
        [BURNISH_CURVE_BABYLON] = sqrt(exp2(level / 0.8) / desc->face_size - 0.0005),
    };
    return (float)fmin(roughness[desc->curve], 1);
}

static burnish_status check_size(const char *what, int size, burnish_error *error)
{
    if (size < 0 || size > BURNISH_MAX_FACE_SIZE || (size & (size - 1)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the %s is %d; use a power of two up to %d",
                    what, size, BURNISH_MAX_FACE_SIZE);
    return BURNISH_OK;
}

static burnish_status check_values(const burnish_bake_desc *desc, burnish_error *error)
{
    TRY(check_size("face size", desc->face_size, error));
    TRY(check_size("irradiance size", desc->irradiance_size, error));
    if (desc->skybox_size != BURNISH_SKYBOX_AUTO)
        TRY(check_size("skybox size", desc->skybox_size, error));
    if (!burnish_roughness_curve_name((int)desc->curve))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown roughness curve %d", (int)desc->curve);
    if (!(desc->skybox_roughness >= 0 && desc->skybox_roughness <= 1))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the skybox roughness is %g; use 0 to 1",
                    desc->skybox_roughness);
    return environment_check_adjustments(desc->rotation_rad, desc->exposure_ev, error);
}

static int sharp_skybox_size(const burnish_environment *environment)
{
    const int size = burnish_environment_face_size(environment);
    return MIN(size, MAX_AUTO_SKYBOX_SIZE);
}

int burnish_environment_background_size(const burnish_environment *environment, int image_height,
                                        double fov_y_rad)
{
    const double fov_rad = fov_y_rad > 0 ? fov_y_rad : RADIANS(BURNISH_DEFAULT_FOV_DEG);
    const double pixels_per_face = image_height / tan(fov_rad / 2);
    int size = sharp_skybox_size(environment);
    while (size > BURNISH_DEFAULT_FACE_SIZE && size > 1.5 * pixels_per_face)
        size /= 2;
    return size > BURNISH_DEFAULT_FACE_SIZE ? size : 0;
}

burnish_status bake_desc_complete(const burnish_environment *environment,
                                  const burnish_bake_desc *desc, burnish_bake_desc *out,
                                  burnish_error *error)
{
    *out = desc ? *desc : (burnish_bake_desc){0};
    TRY(check_values(out, error));
    if (!out->face_size)
        out->face_size = BURNISH_DEFAULT_FACE_SIZE;
    if (!out->irradiance_size)
        out->irradiance_size = DEFAULT_IRRADIANCE_SIZE;
    if (out->skybox_size == BURNISH_SKYBOX_AUTO)
        out->skybox_size =
            out->skybox_roughness > 0 ? out->face_size : sharp_skybox_size(environment);
    int max_levels = ilogb(out->face_size) + 1;
    if (!out->level_count)
        out->level_count = CLAMP(max_levels - ilogb(curves[out->curve].last_size), 2, max_levels);
    if (out->level_count < 1 || out->level_count > max_levels)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "a face of %d texels has 1 to %d levels, not %d; use fewer, or a larger size",
                    out->face_size, max_levels, out->level_count);
    return BURNISH_OK;
}
