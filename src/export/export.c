// Writes a bake's files. Every map is packed before any file is made, since packing can fail.
#include <stdlib.h>

#include "base/stream/memory_fs.h"
#include "export/folder.h"
#include "ibl/harmonics.h"

static const uint8_t three_loader[] = {
#include "embedded/environment.js.inc"
};

static bool skybox_is_level_0(const bake_export *work)
{
    return work->chains[BAKE_SKYBOX].levels == work->ibl->specular;
}

static burnish_status pack_map(void *data, size_t which, int worker, burnish_error *error)
{
    (void)worker;
    bake_export *work = data;
    if (!*work->names[which] || (which == BAKE_SKYBOX && skybox_is_level_0(work)))
        return BURNISH_OK;
    if (which == BAKE_LUT)
        return pack_lut(work->context, &work->desc.lut, &work->maps[which], error);
    // RGBD exists only inside a .env file.
    bool is_beside_env = work->format == TEXEL_RGBD && container_type_for(work->names[which]);
    return AT(error,
              pack_cubes(work->context, work->chains[which], work->target,
                         is_beside_env ? TEXEL_RGBA16F : work->format, &work->maps[which], error),
              "%s", work->names[which]);
}

static burnish_status write_map(const bake_export *work, bake_file which, burnish_error *error)
{
    const container *map = &work->maps[which];
    const container_type *type = container_type_for(work->names[which]);
    if (!type)
        return babylon_write(work->context, map, &work->irradiance, &work->files[which], error);
    bytes text = {0};
    if (which == BAKE_SPECULAR && work->desc.target == BURNISH_TARGET_FILAMENT)
        TRY(harmonics_print(&work->irradiance, HARMONICS_FILAMENT_KEY, &text, error));
    const container_extras extras = {work->target->uses_zstd, text.data ? "sh" : NULL,
                                     (const char *)text.data};
    burnish_status status = type->write(map, extras, &work->files[which], error);
    free(text.data);
    return status;
}

static burnish_status write_file(void *data, size_t which, int worker, burnish_error *error)
{
    (void)worker;
    const bake_export *work = data;
    if (!*work->names[which])
        return BURNISH_OK;
    if (which < MAP_COUNT)
        return write_map(work, which, error);
    if (which == BAKE_THREE_LOADER)
        return output_write(&work->files[which], 0, three_loader, sizeof three_loader, error);
    harmonics_style style = which == BAKE_CMGEN_HARMONICS ? HARMONICS_CMGEN_FILE
                                                          : (harmonics_style)work->desc.harmonics;
    bytes text;
    TRY(which == BAKE_MANIFEST ? manifest_print(work, &text, error)
                               : harmonics_print(&work->irradiance, style, &text, error));
    burnish_status status = output_write(&work->files[which], 0, text.data, text.size, error);
    free(text.data);
    return status;
}

static burnish_status write_files(bake_export *work, const char *folder, burnish_error *error)
{
    TRY(folder_plan(work, folder, error));
    TRY(jobs_try(work->context->jobs, MAP_COUNT, pack_map, work, error));
    if (skybox_is_level_0(work)) {
        container *sky = &work->maps[BAKE_SKYBOX];
        *sky = work->maps[BAKE_SPECULAR];
        sky->level_count = 1;
        sky->owned = NULL;
    }
    for (bake_file which = 0; which < BAKE_FILE_COUNT; which++) {
        char path[PATH_MAX];
        TRY(folder_path(folder, work->names[which], path, error));
        if (*work->names[which])
            TRY(output_open(work->context, path, &work->files[which], error));
    }
    return jobs_try(work->context->jobs, BAKE_FILE_COUNT, write_file, work, error);
}

burnish_status burnish_ibl_export(burnish_context *context, const burnish_ibl *ibl,
                                  const burnish_export_desc *desc, const char *folder,
                                  burnish_error *error)
{
    REQUIRE(context, ibl, folder);
    bake_export work = {context, ibl, .desc = desc ? *desc : (burnish_export_desc){0}};
    TRY(target_choose_format(&work.desc, &work.format, error));
    work.target = target_at((int)work.desc.target);
    TRY(target_check_levels(work.target, ibl->specular->size, ibl->level_count, error));
    work.radiance = harmonics_to_axes(ibl->sh_radiance, work.target->world);
    harmonics_to_irradiance(work.radiance.terms, work.irradiance.terms);
    burnish_status status = write_files(&work, folder, error);
    for (bake_file which = 0; which < MAP_COUNT; which++)
        container_close(&work.maps[which]);
    return output_finish(work.files, BAKE_FILE_COUNT, status, error);
}

burnish_status burnish_ibl_export_memory(burnish_context *context, const burnish_ibl *ibl,
                                         const burnish_export_desc *desc, const char *name,
                                         burnish_files *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    memory_fs fs;
    memory_fs_for_writing(context, &fs);
    return memory_fs_finish(&fs, burnish_ibl_export(&fs.context, ibl, desc, name, error), out);
}
