// Writes a bake's folder. Every map is packed before any file is made, since packing can fail.
#include <stdlib.h>

#include "export/babylon.h"
#include "export/folder.h"

static const uint8_t three_loader[] = {
#include "embedded/environment.js.inc"
};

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
    bool is_beside_env = work->format == TEXEL_RGBD && container_type_for(work->names[which]);
    return AT(error,
              pack_cubes(work->context, work->chains[which], work->target,
                         is_beside_env ? TEXEL_RGBA16F : work->format, &work->maps[which], error),
              "%s", work->names[which]);
}

static burnish_status write_map(const export_folder *work, part which, burnish_error *error)
{
    const container *map = &work->maps[which];
    const container_type *type = container_type_for(work->names[which]);
    if (!type)
        return babylon_write(work->context, map, &work->irradiance, &work->files[which], error);
    bytes text = {0};
    if (which == PART_SPECULAR && work->desc.target == BURNISH_TARGET_FILAMENT)
        TRY(harmonics_print(&work->irradiance, HARMONICS_FILAMENT_KEY, &text, error));
    const container_extras extras = {work->target->uses_zstd, text.data ? "sh" : NULL,
                                     (const char *)text.data};
    burnish_status status = type->write(map, extras, &work->files[which], error);
    free(text.data);
    return status;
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
    TRY(folder_plan(work, folder, error));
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
