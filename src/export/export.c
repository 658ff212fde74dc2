// Writes a bake's folder. Every map is packed before any file is made, since packing can fail.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "export/babylon.h"
#include "export/folder.h"

static const uint8_t three_loader[] = {
#include "embedded/environment.js.inc"
};

burnish_status folder_path(const char *folder, const char *name, char out[PATH_MAX],
                           burnish_error *error)
{
    if (!*folder)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the folder's name is empty");
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(out, PATH_MAX, "%s%s%s", folder, separator, name) >= PATH_MAX)
        return FAIL(error, BURNISH_ERROR_IO, "%.200s...: the path is too long", folder);
    return BURNISH_OK;
}

// As cmgen does it: the folder's own name, less any extension.
static burnish_status name_after_folder(const char *folder, const char *ending,
                                        char out[NAME_MAX + 1], burnish_error *error)
{
    char path[PATH_MAX], resolved[PATH_MAX];
    TRY(folder_path(folder, "", path, error));
    size_t length = strlen(path);
    while (length > 1 && (path[length - 1] == '/' || strcmp(path + length - 2, "/.") == 0))
        path[--length] = '\0';
    const char *name = basename(path);
    if (!name[strspn(name, ".")]) {
        if (!realpath(path, resolved))
            return FAIL(error, BURNISH_ERROR_IO, "%s: %s", folder, strerror(errno));
        name = basename(resolved);
    }
    const char *dot = strrchr(name, '.');
    length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    if (snprintf(out, NAME_MAX + 1, "%.*s%s", (int)length, name, ending) > NAME_MAX)
        return FAIL(error, BURNISH_ERROR_IO, "%s: the name is too long to end in %s", folder,
                    ending);
    return BURNISH_OK;
}

static burnish_status plan_files(export_folder *work, const char *folder, burnish_error *error)
{
    static const float rough = 1;
    const burnish_ibl *ibl = work->ibl;
    work->chains[PART_SPECULAR] = (cube_chain){ibl->specular, ibl->roughness, ibl->level_count};
    work->chains[PART_SHEEN] = (cube_chain){ibl->sheen, ibl->roughness, ibl->level_count};
    work->chains[PART_IRRADIANCE] = (cube_chain){&ibl->irradiance, &rough, 1};
    work->chains[PART_SKYBOX] = !ibl->skybox.size && work->target->needs_skybox
                                    ? (cube_chain){ibl->specular, ibl->roughness, 1}
                                    : (cube_chain){&ibl->skybox, &ibl->skybox_roughness, 1};
    for (part which = 0; which < PART_COUNT; which++) {
        const char *name = which == PART_MANIFEST ? MANIFEST_NAME
                           : which == PART_SHADER_HARMONICS
                               ? harmonics_file_name(work->desc.harmonics)
                               : work->target->files[which];
        if (!name || (which < PART_LUT && !work->chains[which].levels->size))
            continue;
        if (*name == '*')
            TRY(name_after_folder(folder, name + 1, work->names[which], error));
        else
            snprintf(work->names[which], sizeof *work->names, "%s", name);
    }
    return BURNISH_OK;
}

static file_type type_of(const export_folder *work, part which)
{
    file_type type = FILE_KTX2;
    file_type_for(work->names[which], &type);
    return type;
}

static bool is_sky_level_0(const export_folder *work)
{
    return work->chains[PART_SKYBOX].levels == work->ibl->specular;
}

static burnish_status pack_map(void *data, size_t which, int worker, burnish_error *error)
{
    (void)worker;
    export_folder *work = data;
    if (!*work->names[which] || (which == PART_SKYBOX && is_sky_level_0(work)))
        return BURNISH_OK;
    if (which == PART_LUT)
        return pack_lut(work->context, &work->desc.lut, &work->maps[which], error);
    // RGBD exists only inside a .env file.
    bool is_beside_env = work->format == TEXEL_RGBD && type_of(work, which) != FILE_BABYLON;
    return AT(error,
              pack_cubes(work->context, work->chains[which], work->target,
                         is_beside_env ? TEXEL_RGBA16F : work->format, &work->maps[which], error),
              "%s", work->names[which]);
}

static burnish_status write_filament_cube(const export_folder *work, part which,
                                          burnish_error *error)
{
    bytes text = {0};
    if (which == PART_SPECULAR)
        TRY(harmonics_print(&work->irradiance, HARMONICS_FILAMENT_KEY, &text, error));
    burnish_status status = ktx1_write(&work->maps[which], text.data ? "sh" : NULL,
                                       (const char *)text.data, &work->files[which], error);
    free(text.data);
    return status;
}

static burnish_status write_map(const export_folder *work, part which, burnish_error *error)
{
    const container *map = &work->maps[which];
    const output *file = &work->files[which];
    switch (type_of(work, which)) {
    case FILE_KTX1:
        return write_filament_cube(work, which, error);
    case FILE_DDS:
        return dds_write(map, file, error);
    case FILE_BABYLON:
        return babylon_write(work->context, map, &work->irradiance, file, error);
    default:
        return ktx2_write(work->context, map, work->target->uses_zstd, file, error);
    }
}

static burnish_status write_part(void *data, size_t which, int worker, burnish_error *error)
{
    (void)worker;
    const export_folder *work = data;
    if (!*work->names[which])
        return BURNISH_OK;
    if (which < MAP_COUNT)
        return write_map(work, which, error);
    if (which == PART_THREE_LOADER)
        return output_write(&work->files[which], 0, three_loader, sizeof three_loader, error);
    harmonics_style style = which == PART_CMGEN_HARMONICS ? HARMONICS_CMGEN_FILE
                                                          : (harmonics_style)work->desc.harmonics;
    bytes text;
    TRY(which == PART_MANIFEST ? manifest_print(work, &text, error)
                               : harmonics_print(&work->irradiance, style, &text, error));
    burnish_status status = output_write(&work->files[which], 0, text.data, text.size, error);
    free(text.data);
    return status;
}

static burnish_status write_drafts(export_folder *work, const char *folder, burnish_error *error)
{
    TRY(plan_files(work, folder, error));
    TRY(jobs_try(work->context->jobs, MAP_COUNT, pack_map, work, error));
    if (is_sky_level_0(work)) {
        container *sky = &work->maps[PART_SKYBOX];
        *sky = work->maps[PART_SPECULAR];
        sky->level_count = 1;
        sky->owned = NULL;
    }
    for (part which = 0; which < PART_COUNT; which++) {
        char path[PATH_MAX];
        TRY(folder_path(folder, work->names[which], path, error));
        if (*work->names[which])
            TRY(output_open(work->context, path, &work->files[which], error));
    }
    return jobs_try(work->context->jobs, PART_COUNT, write_part, work, error);
}

burnish_status burnish_ibl_export(burnish_context *context, const burnish_ibl *ibl,
                                  const burnish_export_desc *desc, const char *folder,
                                  burnish_error *error)
{
    export_folder work = {context, ibl, .desc = desc ? *desc : (burnish_export_desc){0}};
    TRY(engine_choose_format(&work.desc, &work.format, error));
    work.target = engine_at((int)work.desc.target);
    TRY(engine_check_levels(work.target, ibl->specular->size, ibl->level_count, error));
    work.radiance = harmonics_turn(ibl->sh_radiance, work.target->world);
    work.irradiance = harmonics_to_irradiance(&work.radiance);
    burnish_status status = write_drafts(&work, folder, error);
    for (part which = 0; which < MAP_COUNT; which++)
        container_close(&work.maps[which]);
    return output_finish(work.files, PART_COUNT, status, error);
}

static burnish_status write_lut(burnish_context *context, const container *lut, file_type type,
                                const char *path, burnish_error *error)
{
    output file;
    TRY(output_open(context, path, &file, error));
    burnish_status status = type == FILE_KTX2   ? ktx2_write(context, lut, false, &file, error)
                            : type == FILE_KTX1 ? ktx1_write(lut, NULL, NULL, &file, error)
                                                : dds_write(lut, &file, error);
    return output_finish(&file, 1, status, error);
}

burnish_status burnish_lut_export(burnish_context *context, const burnish_lut_desc *desc,
                                  const char *path, burnish_error *error)
{
    file_type type;
    if (!file_type_for(path, &type) || type == FILE_BABYLON)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "%s: unknown type for a LUT; end the name in .ktx2, .ktx or .dds", path);
    container lut = {0};
    burnish_status status = pack_lut(context, desc ? desc : &(burnish_lut_desc){0}, &lut, error);
    if (status == BURNISH_OK)
        status = write_lut(context, &lut, type, path, error);
    container_close(&lut);
    return status;
}
