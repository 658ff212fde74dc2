// The names of a bake's files.
#include "export/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/platform/text.h"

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
static burnish_status name_after_folder(const burnish_context *context, const char *folder,
                                        const char *ending, char out[NAME_MAX + 1],
                                        burnish_error *error)
{
    char path[PATH_MAX], resolved[PATH_MAX];
    TRY(folder_path(folder, "", path, error));
    size_t length = strlen(path);
    while (length > 1 && (path[length - 1] == '/' || strcmp(path + length - 2, "/.") == 0))
        path[--length] = '\0';
    const char *name = path_file_name(path);
    if (!name[strspn(name, ".")]) {
        if (!fs_real_path(context, path, resolved))
            return FAIL(error, BURNISH_ERROR_IO, "%s: cannot name the files after this folder: %s",
                        folder, strerror(errno));
        name = path_file_name(resolved);
    }
    const char *dot = strrchr(name, '.');
    length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    if (snprintf(out, NAME_MAX + 1, "%.*s%s", (int)length, name, ending) > NAME_MAX)
        return FAIL(error, BURNISH_ERROR_IO, "%s: the name is too long to end in %s", folder,
                    ending);
    return BURNISH_OK;
}

burnish_status folder_plan(bake_export *work, const char *path, burnish_error *error)
{
    static const float rough = 1;
    const burnish_ibl *ibl = work->ibl;
    work->chains[BAKE_SPECULAR] = (cube_levels){ibl->specular, ibl->roughness, ibl->level_count};
    work->chains[BAKE_SHEEN] = (cube_levels){ibl->sheen, ibl->roughness, ibl->level_count};
    work->chains[BAKE_IRRADIANCE] = (cube_levels){&ibl->irradiance, &rough, 1};
    work->chains[BAKE_SKYBOX] = !ibl->skybox.size && work->target->needs_skybox
                                    ? (cube_levels){ibl->specular, ibl->roughness, 1}
                                    : (cube_levels){&ibl->skybox, &ibl->skybox_roughness, 1};
    for (bake_file which = 0; which < BAKE_FILE_COUNT; which++) {
        const char *name = which == BAKE_MANIFEST ? MANIFEST_NAME
                           : which == BAKE_SHADER_HARMONICS
                               ? harmonics_file_name(work->desc.harmonics)
                               : work->target->files[which];
        if (!name || (which < BAKE_LUT && !work->chains[which].levels->size))
            continue;
        if (*name == '*')
            TRY(name_after_folder(work->context, path, name + 1, work->names[which], error));
        else
            snprintf(work->names[which], sizeof *work->names, "%s", name);
    }
    return BURNISH_OK;
}
