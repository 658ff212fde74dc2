// burnish bake: environments in, the maps that an engine needs out.
#include <math.h>

#include "base/platform/file.h"
#include "options/input_options.h"

#define NOT_GIVEN (-1)

typedef struct bake_settings {
    const char *output;
    int target, curve;
    float skybox_blur;
    bool skybox, preview, lut_only, quiet;
    burnish_environment_desc environment;
    burnish_bake_desc bake;
    burnish_export_desc files;
} bake_settings;

static bake_settings settings = {.target = NOT_GIVEN,
                                 .curve = NOT_GIVEN,
                                 .skybox_blur = NOT_GIVEN,
                                 .bake.face_size = BURNISH_DEFAULT_FACE_SIZE};

#define FIELD(name) offsetof(bake_settings, name)

static bool parse_size(const option *row, const char *text, void *field, burnish_error *error)
{
    const int *size = field;
    return (parse_int(row, text, field, error) && !(*size & (*size - 1))) ||
           refuse(error, "expected a power of two from %.0f to %.0f", row->min, row->max);
}

static const option file_options[] = {
    {"output", "DIR", "the folder; several inputs get one each inside it", parse_text,
     FIELD(output), .letter = 'o'},
    {"target", NULL, "the engine; naming gltf adds its sheen cube", parse_choice, FIELD(target),
     .choice = burnish_target_name},
    {"format", "FORMAT", "rgba16f, rgba32f, rgb9e5 or r11g11b10f (the target's own)", parse_choice,
     FIELD(files.format), .choice = burnish_texel_format_name},
    {"harmonics", NULL, "also write them as a shader function", parse_choice,
     FIELD(files.harmonics), .choice = burnish_harmonics_code_name},
    {"preview", NULL, "draw the levels and the chart into preview.png", parse_flag,
     .offset = FIELD(preview)},
    {"quiet", NULL, "do not say how to load the files", parse_flag, FIELD(quiet), .letter = 'q'},
    {0},
};

static const option map_options[] = {
    {"size", "N", "texels along a face of level 0 (256)", parse_size, FIELD(bake.face_size),
     .min = 1, .max = BURNISH_MAX_FACE_SIZE},
    {"levels", "N", "levels of roughness (the target's own)", parse_int, FIELD(bake.level_count),
     .min = 1, .max = BURNISH_MAX_LEVELS},
    {"curve", NULL, "which level holds which roughness (the target's own)", parse_choice,
     FIELD(curve), .choice = burnish_roughness_curve_name},
    {"irradiance-size", "N", "texels along a face of the irradiance map (32)", parse_size,
     FIELD(bake.irradiance_size), .min = 1, .max = BURNISH_MAX_FACE_SIZE},
    {"sheen", NULL, "also write the Charlie sheen cube", parse_flag, .offset = FIELD(bake.sheen)},
    {"skybox", NULL, "also write a background, as sharp as the source", parse_flag,
     .offset = FIELD(skybox)},
    {"skybox-size", "N", "the same, of this size", parse_size, FIELD(bake.skybox_size), .min = 1,
     .max = BURNISH_MAX_FACE_SIZE},
    {"skybox-blur", "ROUGHNESS", "the same, blurred: 0 to 1", parse_float, FIELD(skybox_blur),
     .max = 1},
    {0},
};

static const option light_options[] = {
    {"rotate", "DEG", "turn it about +Y, counterclockwise from above", parse_degrees,
     FIELD(bake.rotation_rad), .min = -3600, .max = 3600},
    {"exposure", "EV", "scale the light by 2^EV", parse_float, FIELD(bake.exposure_ev),
     .min = -BURNISH_MAX_EXPOSURE_EV, .max = BURNISH_MAX_EXPOSURE_EV},
    {"extract-sun", NULL, "move the sun from the maps to a light in ibl.json", parse_flag,
     .offset = FIELD(bake.extract_sun)},
    {0},
};

static const option lut_options[] = {
    {"lut-only", NULL, "write just the table, to -o DIR or a .ktx2, .ktx or .dds file", parse_flag,
     .offset = FIELD(lut_only)},
    {"lut-size", "N", "texels along a side (128)", parse_size, FIELD(files.lut.size), .min = 16,
     .max = BURNISH_MAX_LUT_SIZE},
    {"lut-format", "FORMAT", "rgba16f (the default), rgba32f, rg16f or rg16", parse_choice,
     FIELD(files.lut.format), .choice = burnish_texel_format_name},
    {"shading", NULL, "the preset whose terms are integrated", parse_choice,
     FIELD(files.lut.shading.preset), .choice = burnish_preset_name},
    {"visibility", NULL, "swap the visibility term", parse_choice,
     FIELD(files.lut.shading.visibility), .choice = burnish_visibility_term_name},
    {"fresnel", NULL, "swap the Fresnel term", parse_choice, FIELD(files.lut.shading.fresnel),
     .choice = burnish_fresnel_term_name},
    {"diffuse", NULL, "put this term's integral in blue, in place of the sheen's", parse_choice,
     FIELD(files.lut.shading.diffuse), .choice = burnish_diffuse_term_name},
    {0},
};

static bool write_lut(invocation *call)
{
    if (call->operand_count)
        return MISUSE(call, "--lut-only takes no environment: the table is the same for all");
    burnish_lut_desc desc = settings.files.lut;
    desc.format = desc.format ? desc.format : settings.files.format;
    const char *name = path_file_name(settings.output), *dot = strrchr(name, '.');
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/lut.%s", settings.output,
             settings.target == BURNISH_TARGET_DDS ? "dds" : "ktx2");
    file_info info;
    bool is_folder = file_stat(settings.output, &info) && info.kind == FILE_FOLDER;
    bool is_file = !is_folder && dot && dot != name && dot[1];
    return usage_checked(call, burnish_lut_export(call->context, &desc,
                                                  is_file ? settings.output : path, &call->error));
}

static bool complete_options(invocation *call)
{
    burnish_bake_desc *bake = &settings.bake;
    settings.files.target = settings.target == NOT_GIVEN ? BURNISH_TARGET_GLTF : settings.target;
    bake->sheen |= settings.target == BURNISH_TARGET_GLTF;
    bake->skybox_roughness = fmaxf(settings.skybox_blur, 0);
    if (!bake->skybox_size && (settings.skybox || settings.skybox_blur >= 0))
        bake->skybox_size = BURNISH_SKYBOX_AUTO;
    if (bake->level_count > 0 && bake->face_size >> (bake->level_count - 1) == 0)
        return MISUSE(call, "--levels %d needs a --size of at least %d", bake->level_count,
                      1 << (bake->level_count - 1));
    if (!usage_checked(call, burnish_export_prepare(&settings.files, bake, &call->error)))
        return false;
    if (settings.curve != NOT_GIVEN)
        bake->curve = settings.curve;
    return true;
}

static burnish_status bake_input(burnish_context *context, const char *input, burnish_ibl **ibl,
                                 burnish_error *error)
{
    burnish_environment *environment;
    TRY(burnish_environment_open(context, input, &settings.environment, &environment, error));
    burnish_status status = burnish_ibl_bake(context, environment, &settings.bake, ibl, error);
    burnish_environment_destroy(environment);
    return status;
}

static bool write_folder(invocation *call, const char *input, const burnish_ibl *ibl,
                         const char *folder)
{
    burnish_error cause;
    burnish_image sheet = {0};
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/preview.png", folder);
    burnish_status status =
        settings.preview ? burnish_ibl_preview(call->context, ibl, &sheet, &cause) : BURNISH_OK;
    if (status == BURNISH_OK)
        status = burnish_ibl_export(call->context, ibl, &settings.files, folder, &cause);
    if (status == BURNISH_OK && settings.preview)
        status = burnish_image_save(call->context, &sheet, path, &cause);
    burnish_image_destroy(&sheet);
    return status == BURNISH_OK || refuse(&call->error, "%s: %s", input, cause.message);
}

static void report_sun(const char *input, const burnish_ibl *ibl)
{
    burnish_ibl_maps maps;
    burnish_ibl_get_maps(ibl, &maps);
    if (maps.sun.intensity > 0)
        say("%s: add the sun in ibl.json as a directional light of intensity %.4g", input,
            maps.sun.intensity);
}

static bool bake_all(invocation *call, char *const *folders)
{
    for (int i = 0; i < call->operand_count; i++) {
        const char *input = call->operands[i];
        burnish_ibl *ibl = NULL;
        bool is_baked = bake_input(call->context, input, &ibl, &call->error) == BURNISH_OK &&
                        write_folder(call, input, ibl, folders[i]);
        if (is_baked && !settings.quiet && call->operand_count > 1)
            say("%s -> %s", input, folders[i]);
        if (is_baked && !settings.quiet)
            report_sun(input, ibl);
        burnish_ibl_destroy(ibl);
        if (!is_baked)
            return false;
    }
    if (!settings.quiet)
        say("to use %s: %s", call->operand_count > 1 ? "each" : settings.output,
            burnish_target_advice(settings.files.target));
    return true;
}

static bool run(invocation *call)
{
    if (!settings.output || (!call->operand_count && !settings.lut_only))
        return MISUSE(call, "expected: burnish bake ENV -o DIR");
    if (settings.lut_only)
        return write_lut(call);
    char **folders;
    if (!complete_options(call) ||
        burnish_export_folders((const char *const *)call->operands, (size_t)call->operand_count,
                               settings.output, &folders, &call->error))
        return false;
    bool is_done = bake_all(call, folders);
    burnish_free(folders);
    return is_done;
}

const command bake_command = {
    .name = "bake",
    .synopsis = "ENV... -o DIR [OPTIONS]",
    .summary = "Turn an environment into the maps that an engine lights with",
    .max_operands = INT_MAX,
    .groups = (const option_group[]){{"Input", environment_options, &settings.environment},
                                     {"Files", file_options, &settings},
                                     {"Maps", map_options, &settings},
                                     {"Light", light_options, &settings},
                                     {"BRDF table", lut_options, &settings},
                                     {0}},
    .run = run,
};
