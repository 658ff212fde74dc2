// The table of targets, and checking an export's options against it.
#include "export/targets.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/macros.h"

// clang-format off
#define PLUS_X {1, 0, 0}
#define MINUS_X {-1, 0, 0}
#define PLUS_Z {0, 0, 1}
#define MINUS_Z {0, 0, -1}
// clang-format on

#define FLOATS (1u << TEXEL_RGBA16F | 1u << TEXEL_RGBA32F)
#define PACKED (1u << TEXEL_RGB9E5 | 1u << TEXEL_R11G11B10F)
#define PAIRS (1u << TEXEL_RG16F | 1u << TEXEL_RG16)

static const target_info engines[] = {
    [BURNISH_TARGET_GLTF] =
        {
            "gltf",
            .lookup = {PLUS_X, PLUS_Z},
            .world = {PLUS_X, PLUS_Z},
            .curve = BURNISH_CURVE_LINEAR,
            .format = TEXEL_RGBA16F,
            .other_formats = FLOATS | PACKED,
            .files = {"specular.ktx2", "sheen.ktx2", "irradiance.ktx2", "skybox.ktx2", "lut.ktx2"},
            .advice = "sample specular.ktx2 along the reflection, at the level whose roughness "
                      "ibl.json gives, times F0 * lut.r + lut.g; add albedo * irradiance.ktx2",
        },
    [BURNISH_TARGET_FILAMENT] =
        {
            "filament",
            .lookup = {PLUS_Z, MINUS_X},
            .world = {PLUS_Z, MINUS_X},
            .curve = BURNISH_CURVE_FILAMENT,
            .needs_skybox = true,
            .format = TEXEL_R11G11B10F,
            .files =
                {"*_ibl.ktx", [BAKE_SKYBOX] = "*_skybox.ktx", [BAKE_CMGEN_HARMONICS] = "sh.txt"},
            .advice = "scene.setIndirectLight(engine.createIblFromKtx1(the _ibl.ktx file)); "
                      "scene.setSkybox(engine.createSkyFromKtx1(the _skybox.ktx file))",
        },
    [BURNISH_TARGET_THREE] =
        {
            "three",
            .lookup = {MINUS_X, PLUS_Z},
            .world = {PLUS_X, PLUS_Z},
            .curve = BURNISH_CURVE_FILAMENT,
            .smallest_face = 8,
            .format = TEXEL_RGBA16F,
            .other_formats = FLOATS,
            .files = {"specular.ktx2", [BAKE_SKYBOX] = "skybox.ktx2",
                      [BAKE_THREE_LOADER] = "environment.js"},
            .advice = "import { loadEnvironment } from './environment.js'; scene.environment = "
                      "await loadEnvironment(); // three.js r187 or later",
        },
    [BURNISH_TARGET_BABYLON] =
        {
            "babylon",
            .lookup = {PLUS_Z, PLUS_X},
            .world = {PLUS_Z, PLUS_X},
            .curve = BURNISH_CURVE_BABYLON,
            .smallest_face = 1,
            .format = TEXEL_RGBD,
            .files = {"environment.env", [BAKE_SKYBOX] = "skybox.dds"},
            .advice = "scene.environmentTexture = "
                      "BABYLON.CubeTexture.CreateFromPrefilteredData('environment.env', scene)",
        },
    [BURNISH_TARGET_BEVY] =
        {
            "bevy",
            .lookup = {PLUS_X, MINUS_Z},
            .world = {PLUS_X, PLUS_Z},
            .curve = BURNISH_CURVE_LINEAR,
            .uses_zstd = true,
            .format = TEXEL_RGB9E5,
            .other_formats = FLOATS | PACKED,
            .files = {"specular.ktx2", [BAKE_IRRADIANCE] = "irradiance.ktx2", "skybox.ktx2"},
            .advice = "give the camera an EnvironmentMapLight with diffuse_map: irradiance.ktx2 "
                      "and specular_map: specular.ktx2 (Cargo features ktx2 and zstd)",
        },
    [BURNISH_TARGET_DDS] =
        {
            "dds",
            .lookup = {PLUS_X, PLUS_Z},
            .world = {PLUS_X, PLUS_Z},
            .curve = BURNISH_CURVE_UE4,
            .format = TEXEL_RGBA16F,
            .other_formats = FLOATS | PACKED,
            .files = {"specular.dds", "sheen.dds", "irradiance.dds", "skybox.dds", "lut.dds"},
            .advice = "sample specular.dds along the reflection, at the level whose roughness "
                      "ibl.json gives, times F0 * lut.r + lut.g; add albedo * irradiance.dds",
        },
};

const target_info *target_at(int target)
{
    return (size_t)target < COUNT_OF(engines) ? &engines[target] : NULL;
}

const char *burnish_target_name(int index)
{
    return target_at(index) ? engines[index].name : NULL;
}

const char *burnish_target_advice(burnish_target target)
{
    return target_at((int)target) ? engines[target].advice : NULL;
}

// After AUTO, the public formats are the first of texel_format, in order.
_Static_assert(BURNISH_TEXELS_RG16 - 1 == TEXEL_RG16, "the two lists of formats must agree");

const char *burnish_texel_format_name(int index)
{
    if (index == BURNISH_TEXELS_AUTO)
        return "auto";
    return index > 0 && index <= BURNISH_TEXELS_RG16 ? texel_layouts[index - 1].name : NULL;
}

static burnish_status choose_format(burnish_texel_format requested, texel_format native,
                                    unsigned others, const char *user, texel_format *out,
                                    burnish_error *error)
{
    if (!burnish_texel_format_name((int)requested))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown texel format %d", (int)requested);
    unsigned allowed = others | 1u << native;
    *out = requested == BURNISH_TEXELS_AUTO ? native : (texel_format)(requested - 1);
    if (allowed >> *out & 1)
        return BURNISH_OK;
    char names[128] = "";
    for (int format = 0; format < TEXEL_FORMAT_COUNT; format++)
        if (allowed >> format & 1)
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s",
                     *names ? ", " : "", texel_layouts[format].name);
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s cannot take %s texels, only %s", user,
                texel_layouts[*out].name, names);
}

burnish_status lut_choose_format(const burnish_lut_desc *desc, texel_format *out,
                                 burnish_error *error)
{
    if (desc->size < 0 || desc->size > BURNISH_MAX_LUT_SIZE || desc->size % MAX_LANES)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the LUT's size is %d, but must be a multiple of %d up to %d", desc->size,
                    MAX_LANES, BURNISH_MAX_LUT_SIZE);
    bool needs_blue = desc->shading.diffuse != BURNISH_DIFFUSE_PRESET;
    return choose_format(desc->format, TEXEL_RGBA16F, needs_blue ? FLOATS : FLOATS | PAIRS,
                         needs_blue ? "a LUT with a diffuse channel" : "the LUT", out, error);
}

burnish_status target_choose_format(const burnish_export_desc *desc, texel_format *out,
                                    burnish_error *error)
{
    const target_info *target = target_at((int)desc->target);
    if (!target)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown target %d", (int)desc->target);
    if (!burnish_harmonics_code_name((int)desc->harmonics))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown harmonics code %d",
                    (int)desc->harmonics);
    TRY(lut_choose_format(&desc->lut, out, error));
    return choose_format(desc->format, target->format, target->other_formats, target->name, out,
                         error);
}

static int levels_between(int face_size, int smallest_face)
{
    int count = 1;
    while (face_size >> count >= smallest_face)
        count++;
    return count;
}

burnish_status target_check_levels(const target_info *target, int face_size, int level_count,
                                   burnish_error *error)
{
    if (target->smallest_face == 1 && level_count != levels_between(face_size, 1))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s needs all %d levels at size %d, not %d",
                    target->name, levels_between(face_size, 1), face_size, level_count);
    return BURNISH_OK;
}

burnish_status burnish_export_prepare(const burnish_export_desc *desc, burnish_bake_desc *bake,
                                      burnish_error *error)
{
    REQUIRE(desc, bake);
    texel_format format;
    TRY(target_choose_format(desc, &format, error));
    const target_info *target = &engines[desc->target];
    int face_size = bake->face_size ? bake->face_size : BURNISH_DEFAULT_FACE_SIZE;
    bake->curve = target->curve;
    if (bake->sheen && !target->files[BAKE_SHEEN])
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s has no use for a sheen cube", target->name);
    if (bake->level_count)
        return target_check_levels(target, face_size, bake->level_count, error);
    if (target->smallest_face && face_size > target->smallest_face)
        bake->level_count = levels_between(face_size, target->smallest_face);
    return BURNISH_OK;
}
