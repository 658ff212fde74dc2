#include "base/platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"

static file_info info_of(const struct stat *status)
{
    file_kind kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                     : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                : FILE_OTHER;
    return (file_info){
        kind, {status->st_dev, status->st_ino}, (size_t)status->st_size, status->st_nlink};
}

bool file_stat(const char *path, file_info *out)
{
    struct stat status;
    bool exists = !stat(path, &status);
    *out = exists ? info_of(&status) : (file_info){.kind = FILE_OTHER};
    return exists;
}

bool file_name_exists(const char *path)
{
    struct stat status;
    return !lstat(path, &status);
}

bool file_real_path(const char *path, char out[PATH_MAX])
{
    return realpath(path, out) != NULL;
}

bool file_remove(const char *path)
{
    return !unlink(path);
}

bool file_rename(const char *from, const char *to)
{
    return !rename(from, to);
}

bool file_swap(const char *first, const char *second)
{
#ifdef RENAME_EXCHANGE
    return !renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE);
#else
    errno = file_name_exists(first) && file_name_exists(second) ? ENOSYS : ENOENT;
    return false;
#endif
}

bool folder_create(const char *path)
{
    return !access(path, F_OK) || !mkdir(path, 0777) || errno == EEXIST;
}

bool folder_visit(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool is_ok = true;
    for (const struct dirent *entry; is_ok && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            is_ok = visit(user, entry->d_name);
    int cause = errno;
    closedir(folder);
    errno = cause;
    return is_ok;
}

file_handle file_open(const char *path, file_info *info)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file < 0 || fstat(file, &status)) {
        file_close(file);
        return NO_FILE;
    }
    *info = info_of(&status);
    return file;
}

file_handle file_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

// The one path that an unnamed file has.
static const char *proc_path(file_handle file, char path[32])
{
    snprintf(path, 32, "/proc/self/fd/%d", (int)file);
    return path;
}

file_handle file_create_unnamed(const char *folder)
{
#ifdef O_TMPFILE
    int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (file >= 0 && !access(proc_path(file, (char[32]){0}), F_OK))
        return file;
    file_close(file);
#endif
    return NO_FILE;
}

bool file_link(file_handle unnamed, const char *path)
{
    return !linkat(AT_FDCWD, proc_path(unnamed, (char[32]){0}), AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

file_handle file_open_log(const char *path)
{
    return path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666)
                : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
}

bool file_close(file_handle file)
{
    return file == NO_FILE || !close((int)file);
}

ptrdiff_t file_read_at(file_handle file, size_t offset, void *destination, size_t size)
{
    size_t done = 0;
    for (ssize_t got = 1; got != 0 && done < size; done += (size_t)MAX(got, 0)) {
        got = pread((int)file, (char *)destination + done, size - done, (off_t)(offset + done));
        if (got < 0 && errno != EINTR)
            return -1;
    }
    return (ptrdiff_t)done;
}

bool file_write_at(file_handle file, size_t offset, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put =
            pwrite((int)file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (put < 0 && errno != EINTR)
            return false;
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

bool file_append(file_handle file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = write((int)file, (const char *)data + done, size - done);
        if (put < 0 && errno != EINTR) {
            int cause = errno;
            if (done)
                ftruncate((int)file, lseek((int)file, 0, SEEK_CUR) - (off_t)done);
            errno = cause;
            return false;
        }
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

bool disk_is_full(void)
{
    return errno == ENOSPC || errno == EDQUOT;
}

int process_id(void)
{
    return (int)getpid();
}
