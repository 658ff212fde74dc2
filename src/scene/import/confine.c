#include "scene/import/confine.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define MOST_CASE_REPAIRS 8 // In one path. Each is a search of a folder.

// Drops the last part of a path. False if there was no folder before it.
static bool cut_to_folder(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || strcmp(path, "/") == 0)
        return false;
    slash[slash == path] = 0;
    return true;
}

burnish_status confinement_create(const char *owner, const char *asset_root, confinement *out,
                                  burnish_error *error)
{
    *out = (confinement){0};
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", owner);
    out->folder = realpath(cut_to_folder(folder) ? folder : ".", NULL);
    if (!out->folder)
        return FAIL(error, BURNISH_ERROR_IO, "cannot find its folder: %s", strerror(errno));
    if (!asset_root || (out->asset_root = realpath(asset_root, NULL)))
        return BURNISH_OK;
    error_set(error, BURNISH_ERROR_IO, "asset root %s: %s", asset_root, strerror(errno));
    confinement_destroy(out);
    return BURNISH_ERROR_IO;
}

void confinement_destroy(confinement *bounds)
{
    free(bounds->folder);
    free(bounds->asset_root);
    *bounds = (confinement){0};
}

static bool is_under(const char *path, const char *folder)
{
    if (!folder)
        return false;
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == 0);
}

// Cuts an absolute path that leads nowhere to the last folder on it that exists. It halves the
// doubt each time, since a file can give thousands of paths with thousands of parts.
static void cut_to_existing(char *path)
{
    size_t found = 1, missing = strlen(path) + 1;
    while (missing - found > 1) {
        size_t middle = (found + missing) / 2;
        char start[PATH_MAX];
        snprintf(start, sizeof start, "%.*s", (int)middle, path);
        if (cut_to_folder(start) && access(start, F_OK))
            missing = middle;
        else
            found = middle;
    }
    path[found] = 0;
    cut_to_folder(path);
}

static bool is_allowed(const confinement *bounds, const char *real)
{
    return is_under(real, bounds->folder) || is_under(real, bounds->asset_root);
}

// Windows and macOS ignore case, so files from there often get it wrong. This mends the first
// part of a path that is missing, if just one name in its folder differs in nothing else.
static bool repair_case(const confinement *bounds, char *path)
{
    char start[PATH_MAX], real[PATH_MAX], match[NAME_MAX + 1];
    snprintf(start, sizeof start, "%s", path);
    cut_to_existing(start);
    char *part = path + strlen(start);
    part += strspn(part, "/");
    size_t length = strcspn(part, "/"), count = 0;
    DIR *folder = realpath(start, real) && is_allowed(bounds, real) ? opendir(real) : NULL;
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strlen(entry->d_name) == length && !strncasecmp(entry->d_name, part, length) &&
            !count++)
            memcpy(match, entry->d_name, length);
    closedir(folder);
    if (count != 1 || !memcmp(part, match, length))
        return false;
    memcpy(part, match, length);
    return true;
}

burnish_status confinement_resolve(const confinement *bounds, const char *name, char **out,
                                   burnish_error *error)
{
    *out = NULL;
    char path[PATH_MAX], real[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", *name == '/' ? "" : bounds->folder, name) >= PATH_MAX)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%.60s...: is too long for a path", name);
    int cause = realpath(path, real) ? 0 : errno;
    for (int i = 0; i < MOST_CASE_REPAIRS && cause == ENOENT && repair_case(bounds, path); i++)
        cause = realpath(path, real) ? 0 : errno;
    // A missing file is judged by the nearest folder that exists, so that the message does not tell
    // which files there are outside.
    if (cause) {
        cut_to_existing(path);
        if (!realpath(path, real))
            *real = 0;
    }
    if (!is_allowed(bounds, real))
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "%.400s: is outside the folder of the file that names it; allow it with "
                    "--asset-root",
                    name);
    if (cause)
        return FAIL(error, BURNISH_ERROR_IO, "%.400s: cannot open: %s", name, strerror(cause));
    return (*out = strdup(real)) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status confinement_resolve_written(const confinement *bounds, const char *name, char **out,
                                           burnish_error *error)
{
    char slashed[PATH_MAX]; // What is cut short here is still too long for a path.
    snprintf(slashed, sizeof slashed, "%s", name);
    for (char *slash = slashed; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return confinement_resolve(bounds, slashed, out, error);
}
