// Resolving the paths that a file names, and refusing those outside the allowed folders.
#include "scene/import/confine.h"

#include <errno.h>
#include <stdio.h>

#include "base/platform/text.h"

#define MAX_CASE_REPAIRS 8 // In one path. Each is a search of a folder.

// Drops the last part of a path. False if there was no folder before it.
static bool cut_to_folder(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || strcmp(path, "/") == 0)
        return false;
    slash[slash == path] = 0;
    return true;
}

burnish_status confinement_init(burnish_context *context, const char *owner, const char *asset_root,
                                confinement *out, burnish_error *error)
{
    out->context = context;
    *out->asset_root = 0;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", owner);
    bool has_folder = fs_is_folder(context, owner) || cut_to_folder(folder);
    if (!fs_real_path(context, has_folder ? folder : ".", out->folder))
        return FAIL(error, BURNISH_ERROR_IO, "cannot find its folder: %s", strerror(errno));
    if (!asset_root && context->memory_fs)
        asset_root = "/";
    if (asset_root && !fs_real_path(context, asset_root, out->asset_root))
        return FAIL(error, BURNISH_ERROR_IO, "asset root %s: %s", asset_root, strerror(errno));
    return BURNISH_OK;
}

static bool is_under(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return *folder && !strncmp(path, folder, length) && (path[length] == '/' || path[length] == 0);
}

static bool is_allowed(const confinement *allowed, const char *real)
{
    return is_under(real, allowed->folder) || is_under(real, allowed->asset_root);
}

// Cuts an absolute path that leads nowhere to the last folder on it that exists, and gives that
// folder's real path, or an empty one.
static void cut_to_existing(const burnish_context *context, char *path, char real[PATH_MAX])
{
    while (cut_to_folder(path) && !fs_exists(context, path))
        continue;
    if (!fs_real_path(context, path, real))
        *real = 0;
}

// Windows and macOS ignore case, so files from there often get it wrong. This corrects the first
// missing part of a path, if exactly one name in its folder differs from it only in case.
static bool repair_case(const confinement *allowed, char *path)
{
    char start[PATH_MAX], real[PATH_MAX];
    snprintf(start, sizeof start, "%s", path);
    cut_to_existing(allowed->context, start, real);
    char *part = path + strlen(start);
    part += strspn(part, "/");
    size_t length = strcspn(part, "/"), count = 0;
    folder_listing names;
    if (!is_allowed(allowed, real) || !fs_list(allowed->context, real, &names))
        return false;
    const char *match = NULL;
    for (size_t i = 0; i < names.count; i++)
        if (strlen(names.items[i]) == length && text_equal_nocase_n(names.items[i], part, length))
            match = names.items[i], count++;
    bool is_repaired = count == 1 && memcmp(part, match, length) != 0;
    if (is_repaired)
        memcpy(part, match, length);
    folder_listing_destroy(&names);
    return is_repaired;
}

burnish_status confinement_resolve(const confinement *allowed, const char *name, char **out,
                                   burnish_error *error)
{
    *out = NULL;
    char path[PATH_MAX], real[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", *name == '/' ? "" : allowed->folder, name) >= PATH_MAX)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%.60s...: is too long for a path", name);
    int cause = fs_real_path(allowed->context, path, real) ? 0 : errno;
    for (int i = 0; i < MAX_CASE_REPAIRS && cause == ENOENT && repair_case(allowed, path); i++)
        cause = fs_real_path(allowed->context, path, real) ? 0 : errno;
    // A missing file is judged by the nearest folder that exists, so that the message does not tell
    // which files there are outside.
    if (cause)
        cut_to_existing(allowed->context, path, real);
    if (!is_allowed(allowed, real))
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "%.400s: is outside the folder of the file that names it; allow it with "
                    "--asset-root",
                    name);
    if (cause)
        return FAIL(error, BURNISH_ERROR_IO, "%.400s: cannot open: %s", name, strerror(cause));
    return (*out = strdup(real)) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status confinement_resolve_written(const confinement *allowed, const char *name, char **out,
                                           burnish_error *error)
{
    char slashed[PATH_MAX]; // What is cut short here is still too long for a path.
    snprintf(slashed, sizeof slashed, "%s", name);
    for (char *slash = slashed; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return confinement_resolve(allowed, slashed, out, error);
}
