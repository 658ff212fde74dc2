#include "base/stream/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static burnish_status cannot_write(const char *path, burnish_error *error)
{
    bool is_full = errno == ENOSPC || errno == EDQUOT;
    return FAIL(error, is_full ? BURNISH_ERROR_DISK_FULL : BURNISH_ERROR_IO,
                "%s: cannot write: %s%s", path, strerror(errno),
                is_full ? "; make room or choose another output" : "");
}

static burnish_status check_replaceable(burnish_context *context, const char *path, bool is_log,
                                        burnish_error *error)
{
    struct stat existing;
    if (stat(path, &existing))
        return BURNISH_OK;
    if (!S_ISREG(existing.st_mode))
        return is_log ? BURNISH_OK
                      : FAIL(error, BURNISH_ERROR_IO,
                             "%s: exists and is not a file; choose another output", path);
    if (context_is_input(context, &existing))
        return FAIL(error, BURNISH_ERROR_IO, "%s: is one of the inputs; choose another output",
                    path);
    return BURNISH_OK;
}

// Makes the folders first, because a path such as new/../input has no meaning before.
static burnish_status prepare_place(burnish_context *context, const char *path, bool is_log,
                                    burnish_error *error)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*folder && access(folder, F_OK) && mkdir(folder, 0777) && errno != EEXIST)
            return cannot_write(path, error);
        *slash = '/';
    }
    return check_replaceable(context, path, is_log, error);
}

// Keeps burnish_context_abandon_outputs() waiting until end_naming(), even if it fails.
static burnish_status begin_naming(burnish_context *context, const char *path, burnish_error *error)
{
    pthread_rwlock_rdlock(&context->shared->naming);
    return context->shared->is_abandoned ? FAIL(error, BURNISH_ERROR_IO, "%s: was abandoned", path)
                                         : BURNISH_OK;
}

static void end_naming(burnish_context *context)
{
    pthread_rwlock_unlock(&context->shared->naming);
}

void burnish_context_abandon_outputs(burnish_context *context)
{
    pthread_rwlock_wrlock(&context->shared->naming);
    context->shared->is_abandoned = true;
    for (size_t i = 0; i < context->shared->draft_paths.count; i++)
        unlink(context->shared->draft_paths.items[i]);
    end_naming(context);
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// The one path that a file without a name has.
typedef struct proc_path {
    char text[32];
} proc_path;

static proc_path path_of(int descriptor)
{
    proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

// Leaves the descriptor negative where that cannot be done: on NFS, or without /proc.
static void create_nameless(output *file)
{
    char folder[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(file->path), file->path);
    file->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (file->descriptor >= 0 && access(path_of(file->descriptor).text, F_OK)) {
        close(file->descriptor);
        file->descriptor = -1;
    }
}

// Gives the nameless draft a name that is not taken, or creates a draft if there is none.
static bool take_name(output *file, const char *name)
{
    if (file->descriptor >= 0)
        return !linkat(AT_FDCWD, path_of(file->descriptor).text, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0;
}

static burnish_status name_draft(output *file, burnish_error *error)
{
    char name[PATH_MAX + 64];
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, sizeof name, "%.*s.burnish-%d-%u.part", folder_length(file->path),
                 file->path, (int)getpid(), attempt);
        if (take_name(file, name))
            break;
        if (errno != EEXIST)
            return cannot_write(file->path, error);
    }
    burnish_context *context = file->context;
    file->draft_path = strdup(name);
    pthread_mutex_lock(&context->shared->file_lock);
    bool is_noted = file->draft_path && ARRAY_PUSH(context->shared->draft_paths, file->draft_path);
    pthread_mutex_unlock(&context->shared->file_lock);
    if (is_noted)
        return BURNISH_OK;
    unlink(name);
    return FAIL_MEMORY(error);
}

static void forget_draft(burnish_context *context, const char *draft_path)
{
    pthread_mutex_lock(&context->shared->file_lock);
    const char **paths = context->shared->draft_paths.items;
    for (size_t i = 0; i < context->shared->draft_paths.count; i++)
        if (paths[i] == draft_path)
            paths[i] = paths[--context->shared->draft_paths.count];
    pthread_mutex_unlock(&context->shared->file_lock);
}

burnish_status output_open(burnish_context *context, const char *path, output *out,
                           burnish_error *error)
{
    *out = (output){0};
    TRY(prepare_place(context, path, false, error));
    *out = (output){context, strdup(path), .descriptor = -1};
    if (!out->path)
        return FAIL_MEMORY(error);
    create_nameless(out);
    if (out->descriptor >= 0)
        return BURNISH_OK;
    burnish_status status = begin_naming(context, path, error);
    if (status == BURNISH_OK)
        status = name_draft(out, error);
    end_naming(context);
    return status == BURNISH_OK ? status : output_finish(out, 1, status, error);
}

burnish_status output_write(const output *file, size_t offset, const void *data, size_t size,
                            burnish_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = pwrite(file->descriptor, (const char *)data + done, size - done,
                             (off_t)(offset + done));
        if (put < 0 && errno != EINTR)
            return cannot_write(file->path, error);
        done += put > 0 ? (size_t)put : 0;
    }
    return BURNISH_OK;
}

static bool swap_with_draft(const output *file)
{
    return !renameat2(AT_FDCWD, file->draft_path, AT_FDCWD, file->path, RENAME_EXCHANGE);
}

// A link cannot replace a file. Only then is a nameless draft named, for a moment. An earlier file
// is swapped with its draft where that can be done: it can then be put back, and ext4 does not
// stop to write the draft out, as it does for a rename.
static burnish_status take_place(output *file, burnish_error *error)
{
    if (!file->draft_path) {
        file->is_new = take_name(file, file->path);
        if (file->is_new)
            return BURNISH_OK;
        TRY(errno == EEXIST ? name_draft(file, error) : cannot_write(file->path, error));
    }
    TRY(check_replaceable(file->context, file->path, false, error)); // A swap would move a folder.
    file->is_swapped = swap_with_draft(file);
    if (file->is_swapped)
        return BURNISH_OK;
    bool is_free = errno == ENOENT;
    if (rename(file->draft_path, file->path))
        return cannot_write(file->path, error);
    file->is_new = is_free;
    return BURNISH_OK;
}

static void close_one(output *file, bool is_kept)
{
    if (file->is_new && !is_kept)
        unlink(file->path);
    if (file->is_swapped && !is_kept)
        swap_with_draft(file);
    if (file->draft_path && (file->is_swapped || !is_kept))
        unlink(file->draft_path);
    if (file->descriptor >= 0)
        close(file->descriptor);
    forget_draft(file->context, file->draft_path);
    free(file->path);
    free(file->draft_path);
    *file = (output){0};
}

burnish_status output_finish(output *files, size_t count, burnish_status status,
                             burnish_error *error)
{
    // NFS reports a full disk only on closing, so close the named drafts before replacing anything.
    const output *opened = NULL;
    for (output *file = files; file < files + count; file++) {
        opened = file->path ? file : opened;
        if (!file->draft_path)
            continue;
        if (close(file->descriptor) && status == BURNISH_OK)
            status = cannot_write(file->path, error);
        file->descriptor = -1;
    }
    if (!opened)
        return status;
    burnish_context *context = opened->context;
    burnish_status naming = begin_naming(context, opened->path, status ? NULL : error);
    status = status ? status : naming;
    for (output *file = files; file < files + count; file++)
        if (file->path && status == BURNISH_OK)
            status = take_place(file, error);
    for (output *file = files; file < files + count; file++)
        if (file->path)
            close_one(file, status == BURNISH_OK);
    end_naming(context);
    return status;
}

burnish_status output_write_all(burnish_context *context, const char *path, const void *data,
                                size_t size, burnish_error *error)
{
    output file;
    TRY(output_open(context, path, &file, error));
    return output_finish(&file, 1, output_write(&file, 0, data, size, error), error);
}

burnish_status output_open_log(burnish_context *context, const char *path, int *descriptor,
                               burnish_error *error)
{
    *descriptor = -1;
    TRY(prepare_place(context, path, true, error));
    *descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    return *descriptor < 0 ? cannot_write(path, error) : BURNISH_OK;
}

burnish_status output_append(burnish_context *context, int descriptor, const char *name,
                             const void *record, size_t size, burnish_error *error)
{
    burnish_status status = begin_naming(context, name, error);
    end_naming(context); // At once: a pipe may keep us waiting for ever.
    size_t done = 0;
    while (done < size && status == BURNISH_OK) {
        ssize_t put = write(descriptor, (const char *)record + done, size - done);
        if (put < 0 && errno != EINTR)
            status = cannot_write(name, error);
        done += put > 0 ? (size_t)put : 0;
    }
    if (status != BURNISH_OK && done)
        ftruncate(descriptor, lseek(descriptor, 0, SEEK_CUR) - (off_t)done);
    return status;
}
