#include "base/stream/memory_fs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform/text.h"

static const char *name_of(const burnish_file *file)
{
    return file->name ? file->name : "(memory)";
}

// Gives "/a/b", with no "." or "..", and "" for the root. False if the path is too long.
static bool normalize(const char *path, char out[PATH_MAX])
{
    *out = '\0';
    if (strlen(path) + 1 >= PATH_MAX)
        return false;
    char *end = out;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.')
            end = *out ? strrchr(out, '/') : out;
        else if (length > 1 || (length == 1 && *path != '.'))
            end = memory_put(memory_put(end, "/", 1), path, length);
        *end = '\0';
    }
    return true;
}

// The rest of a file's path after the normalized `start`: "" if that is the file itself, "/..." if
// it is a folder above it, and otherwise NULL.
static char *path_after(const burnish_file *file, const char *start, char scratch[PATH_MAX])
{
    size_t length = strlen(start);
    normalize(name_of(file), scratch);
    bool matches = !strncmp(scratch, start, length) && (!scratch[length] || scratch[length] == '/');
    return matches ? scratch + length : NULL;
}

bool memory_fs_stat(const memory_fs *fs, const char *path, file_info *out)
{
    char wanted[PATH_MAX], scratch[PATH_MAX];
    bool fits = normalize(path, wanted);
    for (size_t i = 0; fits && i < fs->input_count; i++) {
        const char *rest = path_after(&fs->inputs[i], wanted, scratch);
        if (!rest)
            continue;
        *out = *rest ? (file_info){FILE_FOLDER, {strlen(rest), i}, 0, 1}
                     : (file_info){FILE_REGULAR, {0, i}, fs->inputs[i].size, 1};
        return true;
    }
    *out = (file_info){.kind = FILE_OTHER};
    errno = fits ? ENOENT : ENAMETOOLONG;
    return false;
}

bool memory_fs_real_path(const memory_fs *fs, const char *path, char out[PATH_MAX])
{
    if (normalize(path, out) && !*out)
        memcpy(out, "/", 2);
    return memory_fs_stat(fs, path, &(file_info){0});
}

bool memory_fs_visit(const memory_fs *fs, const char *path,
                     bool (*visit)(void *user, const char *name), void *user)
{
    char folder[PATH_MAX], scratch[PATH_MAX];
    bool is_found = false, fits = normalize(path, folder);
    for (size_t i = 0; fits && i < fs->input_count; i++) {
        char *rest = path_after(&fs->inputs[i], folder, scratch);
        if (!rest || !*rest++)
            continue;
        is_found = true;
        if (!visit(user, text_split(&rest, "/")))
            return false;
    }
    errno = ENOENT;
    return is_found;
}

void memory_fs_for_writing(burnish_context *context, memory_fs *out)
{
    *out = (memory_fs){.context = *context};
    out->context.is_derived = true;
    out->context.memory_fs = out;
}

// As on a disk, no part of a name may be longer than NAME_MAX.
static bool is_file_name(const char *name)
{
    char path[PATH_MAX];
    bool is_valid = normalize(name, path) && *path;
    for (char *rest = path; is_valid && rest;)
        is_valid = strlen(text_split(&rest, "/")) <= NAME_MAX;
    return is_valid;
}

burnish_status memory_fs_for_reading(burnish_context *context, const burnish_file *files,
                                     size_t count, memory_fs *out, burnish_error *error)
{
    if (!context || !files || !count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "loading from memory: %s",
                    !context ? "context is NULL"
                    : !files ? "files is NULL"
                             : "count is 0");
    for (size_t i = 0; i < count; i++) {
        if (!files[i].data && files[i].size)
            return FAIL(error, BURNISH_ERROR_ARGUMENT, "files[%zu].data is NULL", i);
        if (!is_file_name(name_of(&files[i])))
            return FAIL(error, BURNISH_ERROR_ARGUMENT,
                        "files[%zu].name is \"%.200s\", which no file can be called", i,
                        files[i].name);
    }
    memory_fs_for_writing(context, out);
    out->inputs = files;
    out->input_count = count;
    out->first_path = name_of(files);
    int length = (int)(path_file_name(out->first_path) - out->first_path);
    snprintf(out->first_folder, PATH_MAX, "%.*s", MAX(length, 1), length ? out->first_path : ".");
    return BURNISH_OK;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const burnish_file *)a)->name, ((const burnish_file *)b)->name);
}

burnish_status memory_fs_finish(memory_fs *fs, burnish_status status, burnish_files *out)
{
    *out = (burnish_files){fs->outputs.items, fs->outputs.count};
    if (status != BURNISH_OK)
        burnish_files_destroy(out);
    else if (out->count)
        qsort(out->items, out->count, sizeof *out->items, by_name);
    return status;
}

void burnish_files_destroy(burnish_files *files)
{
    if (!files)
        return;
    for (size_t i = 0; i < files->count; i++) {
        free((char *)files->items[i].name);
        free((void *)files->items[i].data);
    }
    free(files->items);
    *files = (burnish_files){0};
}
