// The output folder for each of several inputs.
#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/platform/file.h"
#include "base/platform/text.h"
#include "burnish/export.h"

#define NAME_ROOM 40 // For a slash, "environment", "-" and a number.

// Some file systems ignore case, and the folders may be copied to one.
static bool is_taken(char *const *folders, size_t index)
{
    for (size_t earlier = 0; earlier < index; earlier++)
        if (text_equal_nocase(folders[earlier], folders[index]))
            return true;
    return false;
}

static void name_folder(const char *input, const char *parent, char *const *folders, size_t index)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", input);
    for (size_t end = strlen(copy); end && copy[end - 1] == '/'; end--)
        copy[end - 1] = '\0';
    const char *name = path_file_name(copy);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    const char *stem = name[strspn(name, ".")] ? name : "environment";
    const char *separator = parent[strlen(parent) - 1] == '/' ? "" : "/";
    const int length = sprintf(folders[index], "%s%s%s", parent, separator, stem);
    for (int repeat = 2; is_taken(folders, index); repeat++)
        sprintf(folders[index] + length, "-%d", repeat);
}

// The context protects the inputs that it has read, which leaves out those still to come.
static burnish_status check_not_overwritten(const char *const *inputs, char *const *folders,
                                            size_t index, burnish_error *error)
{
    char copy[PATH_MAX];
    if (!file_real_path(inputs[index], copy))
        return BURNISH_OK;
    copy[path_file_name(copy) - copy] = '\0';
    file_info home, folder;
    if (!file_stat(copy, &home))
        return BURNISH_OK;
    for (size_t earlier = 0; earlier < index; earlier++)
        if (file_stat(folders[earlier], &folder) && file_id_equal(folder.id, home.id))
            return FAIL(error, BURNISH_ERROR_IO,
                        "%s: is in the folder that %s is baked to; choose another -o",
                        inputs[index], inputs[earlier]);
    return BURNISH_OK;
}

burnish_status burnish_export_folders(const char *const *inputs, size_t count, const char *parent,
                                      char ***out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(inputs, parent);
    if (!*parent)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the folder's name is empty");
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(inputs[i]);
        room = MAX(room, strlen(parent) + strlen(inputs[i]) + NAME_ROOM);
    }
    char **folders = memory_alloc(count, sizeof *folders + room);
    if (!folders)
        return FAIL_MEMORY(error);
    burnish_status status = BURNISH_OK;
    for (size_t i = 0; i < count && status == BURNISH_OK; i++) {
        folders[i] = (char *)(folders + count) + i * room;
        if (count == 1)
            snprintf(folders[i], room, "%s", parent);
        else
            name_folder(inputs[i], parent, folders, i);
        status = check_not_overwritten(inputs, folders, i, error);
    }
    if (status == BURNISH_OK)
        *out = folders;
    else
        free(folders);
    return status;
}
