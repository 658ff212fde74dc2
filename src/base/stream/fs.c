#include "base/stream/fs.h"

#include <errno.h>
#include <stdlib.h>

#include "base/stream/memory_fs.h"

bool fs_stat(const burnish_context *context, const char *path, file_info *out)
{
    return context->memory_fs ? memory_fs_stat(context->memory_fs, path, out)
                              : file_stat(path, out);
}

bool fs_real_path(const burnish_context *context, const char *path, char out[PATH_MAX])
{
    return context->memory_fs ? memory_fs_real_path(context->memory_fs, path, out)
                              : file_real_path(path, out);
}

bool fs_exists(const burnish_context *context, const char *path)
{
    file_info info;
    return fs_stat(context, path, &info);
}

bool fs_is_folder(const burnish_context *context, const char *path)
{
    file_info info;
    return fs_stat(context, path, &info) && info.kind == FILE_FOLDER;
}

static bool add_name(void *user, const char *name)
{
    folder_listing *names = user;
    char *copy = strdup(name);
    if (copy && ARRAY_PUSH(*names, copy))
        return true;
    free(copy);
    errno = ENOMEM;
    return false;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_unique(folder_listing *names)
{
    qsort(names->items, names->count, sizeof *names->items, by_name);
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) == 0)
            free(names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

bool fs_list(const burnish_context *context, const char *folder, folder_listing *out)
{
    *out = (folder_listing){0};
    bool is_listed = context->memory_fs ? memory_fs_visit(context->memory_fs, folder, add_name, out)
                                        : folder_visit(folder, add_name, out);
    if (!is_listed)
        folder_listing_destroy(out);
    else if (out->count)
        sort_unique(out);
    return is_listed;
}

void folder_listing_destroy(folder_listing *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (folder_listing){0};
}

bool fs_protect(burnish_context *context, file_id file)
{
    if (!context->desc.protect_inputs || context->memory_fs)
        return true;
    mutex_lock(&context->shared->file_lock);
    bool fits = hash_map_insert(&context->shared->inputs, &file, sizeof file) != NULL;
    mutex_unlock(&context->shared->file_lock);
    return fits;
}

bool fs_is_protected(burnish_context *context, file_id file)
{
    mutex_lock(&context->shared->file_lock);
    bool is_found = hash_map_find(&context->shared->inputs, &file, sizeof file) != NULL;
    mutex_unlock(&context->shared->file_lock);
    return is_found;
}

burnish_status burnish_context_protect(burnish_context *context, const char *path,
                                       burnish_error *error)
{
    REQUIRE(context, path);
    file_info info;
    return !fs_stat(context, path, &info) || fs_protect(context, info.id) ? BURNISH_OK
                                                                          : FAIL_MEMORY(error);
}

bool burnish_context_is_protected(burnish_context *context, const char *path)
{
    file_info info;
    return context && path && fs_stat(context, path, &info) && fs_is_protected(context, info.id);
}
