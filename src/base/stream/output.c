#include "base/stream/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform/text.h"
#include "base/stream/memory_fs.h"

static burnish_status cannot_write(const char *path, burnish_error *error)
{
    bool is_full = disk_is_full();
    return FAIL(error, is_full ? BURNISH_ERROR_DISK_FULL : BURNISH_ERROR_IO,
                "%s: cannot write: %s%s", path, strerror(errno),
                is_full ? "; make room or choose another output" : "");
}

static burnish_status check_replaceable(burnish_context *context, const char *path, bool is_log,
                                        burnish_error *error)
{
    file_info existing;
    if (!file_stat(path, &existing))
        return BURNISH_OK;
    if (existing.kind != FILE_REGULAR)
        return is_log ? BURNISH_OK
                      : FAIL(error, BURNISH_ERROR_IO,
                             "%s: exists and is not a file; choose another output", path);
    if (fs_is_protected(context, existing.id))
        return FAIL(error, BURNISH_ERROR_IO, "%s: is one of the inputs; choose another output",
                    path);
    return BURNISH_OK;
}

// Makes the folders first, because a path such as new/../input has no meaning before.
static burnish_status prepare_path(burnish_context *context, const char *path, bool is_log,
                                   burnish_error *error)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*folder && !folder_create(folder))
            return cannot_write(path, error);
        *slash = '/';
    }
    return check_replaceable(context, path, is_log, error);
}

// Keeps burnish_context_abandon_outputs() waiting until end_naming(), even if it fails.
static burnish_status begin_naming(context_shared *shared, const char *path, burnish_error *error)
{
    mutex_lock(&shared->file_lock);
    shared->naming_count++;
    bool is_abandoned = shared->is_abandoned;
    mutex_unlock(&shared->file_lock);
    return is_abandoned ? FAIL(error, BURNISH_ERROR_IO, "%s: was abandoned", path) : BURNISH_OK;
}

static void end_naming(context_shared *shared)
{
    mutex_lock(&shared->file_lock);
    if (--shared->naming_count == 0)
        condition_broadcast(&shared->naming_ended);
    mutex_unlock(&shared->file_lock);
}

void burnish_context_abandon_outputs(burnish_context *context)
{
    if (!context)
        return;
    context_shared *shared = context->shared;
    mutex_lock(&shared->file_lock);
    shared->is_abandoned = true;
    while (shared->naming_count)
        condition_wait(&shared->naming_ended, &shared->file_lock);
    for (size_t i = 0; i < shared->temporary_paths.count; i++)
        file_remove(shared->temporary_paths.items[i]);
    mutex_unlock(&shared->file_lock);
}

static int folder_length(const char *path)
{
    return (int)(path_file_name(path) - path);
}

// Gives the unnamed file a name that is not taken, or creates a file if there is none.
static bool take_name(output *file, const char *name)
{
    return file->handle != NO_FILE ? file_link(file->handle, name)
                                   : (file->handle = file_create(name)) != NO_FILE;
}

static burnish_status take_temporary_name(output *file, burnish_error *error)
{
    char name[PATH_MAX + 64];
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, sizeof name, "%.*s.burnish-%d-%u.part", folder_length(file->path),
                 file->path, process_id(), attempt);
        if (take_name(file, name))
            break;
        if (errno != EEXIST)
            return cannot_write(file->path, error);
    }
    context_shared *shared = file->context->shared;
    char *copy = strdup(name);
    mutex_lock(&shared->file_lock);
    bool is_noted = copy && ARRAY_PUSH(shared->temporary_paths, copy);
    mutex_unlock(&shared->file_lock);
    file->temporary_path = copy;
    if (is_noted)
        return BURNISH_OK;
    file_remove(name);
    return FAIL_MEMORY(error);
}

static void forget_temporary_path(context_shared *shared, const char *path)
{
    mutex_lock(&shared->file_lock);
    const char **paths = shared->temporary_paths.items;
    for (size_t i = 0; i < shared->temporary_paths.count; i++)
        if (paths[i] == path)
            paths[i] = paths[--shared->temporary_paths.count];
    mutex_unlock(&shared->file_lock);
}

static burnish_status open_on_disk(output *file, burnish_error *error)
{
    TRY(prepare_path(file->context, file->path, false, error));
    char folder[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(file->path), file->path);
    if ((file->handle = file_create_unnamed(folder)) != NO_FILE)
        return BURNISH_OK;
    burnish_status status = begin_naming(file->context->shared, file->path, error);
    if (status == BURNISH_OK)
        status = take_temporary_name(file, error);
    end_naming(file->context->shared);
    return status;
}

burnish_status output_open(burnish_context *context, const char *path, output *out,
                           burnish_error *error)
{
    *out = (output){context, strdup(path), .handle = NO_FILE};
    if (!out->path)
        return FAIL_MEMORY(error);
    burnish_status status = BURNISH_OK;
    if (!context->memory_fs)
        status = open_on_disk(out, error);
    else if (!(out->contents = ALLOC_ZEROED(byte_buffer, 1)))
        status = FAIL_MEMORY(error);
    return status == BURNISH_OK ? status : output_finish(out, 1, status, error);
}

burnish_status output_write(const output *file, size_t offset, const void *data, size_t size,
                            burnish_error *error)
{
    if (!file->contents)
        return file_write_at(file->handle, offset, data, size) ? BURNISH_OK
                                                               : cannot_write(file->path, error);
    mutex_lock(&file->context->memory_fs->lock);
    buffer_write_at(file->contents, offset, data, size);
    bool has_failed = file->contents->has_failed;
    mutex_unlock(&file->context->memory_fs->lock);
    return has_failed ? FAIL_MEMORY(error) : BURNISH_OK;
}

// A link cannot replace a file, so only then does an unnamed file get a temporary name. It is
// swapped with the earlier file where that can be done: that one can then be put back, and ext4
// does not stop to flush the new one, as it does for a rename.
static burnish_status commit_to_disk(output *file, burnish_error *error)
{
    if (!file->temporary_path) {
        file->is_new = take_name(file, file->path);
        if (file->is_new)
            return BURNISH_OK;
        TRY(errno == EEXIST ? take_temporary_name(file, error) : cannot_write(file->path, error));
    }
    TRY(check_replaceable(file->context, file->path, false, error)); // A swap would move a folder.
    file->is_swapped = file_swap(file->temporary_path, file->path);
    if (file->is_swapped)
        return BURNISH_OK;
    bool is_free = errno == ENOENT;
    if (!file_rename(file->temporary_path, file->path))
        return cannot_write(file->path, error);
    file->is_new = is_free;
    return BURNISH_OK;
}

// There is no need to undo this, since memory_fs_finish() drops everything after a failure.
static burnish_status commit_to_memory(output *file, burnish_error *error)
{
    memory_fs *fs = file->context->memory_fs;
    bytes contents;
    TRY(buffer_finish(file->contents, &contents, error));
    mutex_lock(&fs->lock);
    bool fits = ARRAY_PUSH(fs->outputs, (burnish_file){file->path, contents.data, contents.size});
    mutex_unlock(&fs->lock);
    if (!fits) {
        free(contents.data);
        return FAIL_MEMORY(error);
    }
    file->path = NULL;
    return BURNISH_OK;
}

static void close_output(output *file, bool is_kept)
{
    if (file->is_new && !is_kept)
        file_remove(file->path);
    if (file->is_swapped && !is_kept)
        file_swap(file->temporary_path, file->path);
    if (file->temporary_path && (file->is_swapped || !is_kept))
        file_remove(file->temporary_path);
    file_close(file->handle);
    forget_temporary_path(file->context->shared, file->temporary_path);
    if (file->contents)
        free(file->contents->data);
    free(file->contents);
    free(file->path);
    free(file->temporary_path);
    *file = (output){0};
}

burnish_status output_finish(output *files, size_t count, burnish_status status,
                             burnish_error *error)
{
    // NFS reports a full disk only on closing, so close the named files before replacing anything.
    const output *opened = NULL;
    for (output *file = files; file < files + count; file++) {
        opened = file->path ? file : opened;
        if (!file->temporary_path)
            continue;
        if (!file_close(file->handle) && status == BURNISH_OK)
            status = cannot_write(file->path, error);
        file->handle = NO_FILE;
    }
    if (!opened)
        return status;
    context_shared *shared = opened->context->shared;
    burnish_status naming = begin_naming(shared, opened->path, status ? NULL : error);
    status = status ? status : naming;
    for (output *file = files; file < files + count; file++)
        if (file->path && status == BURNISH_OK)
            status = file->contents ? commit_to_memory(file, error) : commit_to_disk(file, error);
    for (output *file = files; file < files + count; file++)
        if (file->context)
            close_output(file, status == BURNISH_OK);
    end_naming(shared);
    return status;
}

burnish_status output_write_all(burnish_context *context, const char *path, const void *data,
                                size_t size, burnish_error *error)
{
    output file;
    TRY(output_open(context, path, &file, error));
    return output_finish(&file, 1, output_write(&file, 0, data, size, error), error);
}

burnish_status output_log_open(burnish_context *context, const char *path, output_log *out,
                               burnish_error *error)
{
    *out = (output_log){0};
    if (path)
        TRY(prepare_path(context, path, true, error));
    *out = (output_log){context->shared, path ? path : "standard output",
                        .handle = file_open_log(path)};
    return out->handle != NO_FILE ? BURNISH_OK : cannot_write(out->name, error);
}

burnish_status output_log_append(output_log *log, const void *record, size_t size,
                                 burnish_error *error)
{
    mutex_lock(&log->lock);
    burnish_status status = begin_naming(log->shared, log->name, error);
    end_naming(log->shared); // At once: a pipe may keep us waiting for ever.
    if (status == BURNISH_OK && !file_append(log->handle, record, size))
        status = cannot_write(log->name, error);
    mutex_unlock(&log->lock);
    return status;
}

burnish_status output_log_close(output_log *log, burnish_status status, burnish_error *error)
{
    bool is_closed = !log->name || file_close(log->handle);
    return is_closed || status != BURNISH_OK ? status : cannot_write(log->name, error);
}
