#include "bake/folders.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// Some file systems ignore case, and the folders may be copied to one.
static bool is_taken(const bake_folder *folders, int index)
{
    for (int earlier = 0; earlier < index; earlier++)
        if (strcasecmp(folders[earlier].path, folders[index].path) == 0)
            return true;
    return false;
}

static bool name_folder(const char *input, const char *parent, bake_folder *folders, int index)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", input);
    char *name = basename(copy), *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    const char *stem = name[strspn(name, "./")] ? name : "environment";
    const char *separator = parent[strlen(parent) - 1] == '/' ? "" : "/";
    char *path = folders[index].path;
    int length = snprintf(path, PATH_MAX, "%s%s%s", parent, separator, stem);
    for (int repeat = 2; length < PATH_MAX && is_taken(folders, index); repeat++)
        length = snprintf(path, PATH_MAX, "%s%s%s-%d", parent, separator, stem, repeat);
    return length < PATH_MAX;
}

// The context protects the inputs that it has read, which leaves out those still to come.
static bool check_not_overwritten(invocation *call, const bake_folder *folders, int index)
{
    char copy[PATH_MAX];
    struct stat home, folder;
    if (!realpath(call->operands[index], copy) || stat(dirname(copy), &home))
        return true;
    for (int earlier = 0; earlier < index; earlier++)
        if (!stat(folders[earlier].path, &folder) && folder.st_dev == home.st_dev &&
            folder.st_ino == home.st_ino)
            return refuse(&call->error,
                          "%s: is in the folder that %s is baked to; choose another -o",
                          call->operands[index], call->operands[earlier]);
    return true;
}

bool choose_bake_folders(invocation *call, const char *parent, bake_folder *out)
{
    for (int i = 0; i < call->operand_count; i++) {
        bool fits = call->operand_count == 1
                        ? snprintf(out->path, PATH_MAX, "%s", parent) < PATH_MAX
                        : name_folder(call->operands[i], parent, out, i);
        if (!fits)
            return refuse(&call->error, "%.200s...: the path is too long", parent);
        if (!check_not_overwritten(call, out, i))
            return false;
    }
    return true;
}
