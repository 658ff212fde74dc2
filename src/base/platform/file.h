// Files and folders on disk. A call that fails returns false or NO_FILE, and sets errno. The
// library's loaders and savers use base/stream/ instead, which also serves files in memory.
#ifndef BASE_PLATFORM_FILE_H
#define BASE_PLATFORM_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef PATH_MAX
#define PATH_MAX 4096 // With the zero byte.
#endif
#ifndef NAME_MAX
#define NAME_MAX 255 // Without it.
#endif

typedef enum file_kind {
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_OTHER, // A pipe, a socket or a device.
} file_kind;

// The same for every path that leads to one file.
typedef struct file_id {
    uint64_t device, inode;
} file_id;

typedef struct file_info {
    file_kind kind;
    file_id id;
    size_t size, link_count;
} file_info;

static inline bool file_id_equal(file_id a, file_id b)
{
    return a.device == b.device && a.inode == b.inode;
}

// Follows symbolic links.
bool file_stat(const char *path, file_info *out);
// Whether the name is taken, even by a symbolic link that leads nowhere.
bool file_name_exists(const char *path);
// The absolute path of an existing file, with no symbolic link, "." or "..".
bool file_real_path(const char *path, char out[PATH_MAX]);
bool file_remove(const char *path);
// Replaces any file at `to` in one step.
bool file_rename(const char *from, const char *to);
// Exchanges two files in one step. Not every file system can. ENOENT if one of them is missing.
bool file_swap(const char *first, const char *second);

// Succeeds if the path exists already.
bool folder_create(const char *path);
// Calls visit() with each name but "." and "..", in no order, and fails as soon as that does.
bool folder_visit(const char *path, bool (*visit)(void *user, const char *name), void *user);

typedef intptr_t file_handle;
#define NO_FILE ((file_handle)-1)

// For reading. It does not wait for the other end of a pipe.
file_handle file_open(const char *path, file_info *info);
// For writing. EEXIST if the name is taken.
file_handle file_create(const char *path);
// For writing: a file that vanishes on closing unless file_link() has named it. Not every file
// system has these.
file_handle file_create_unnamed(const char *folder);
bool file_link(file_handle unnamed, const char *path);
// For file_append(): creates or empties a file, or opens a pipe. NULL selects standard output.
file_handle file_open_log(const char *path);
// Accepts NO_FILE. NFS reports a full disk only here.
bool file_close(file_handle file);

// Many threads may call these on one file. Reading gives the count, which is under `size` only at
// the end of the file, or -1.
ptrdiff_t file_read_at(file_handle file, size_t offset, void *destination, size_t size);
bool file_write_at(file_handle file, size_t offset, const void *data, size_t size);
// If it fails, it takes back the part that it wrote, unless that went down a pipe.
bool file_append(file_handle file, const void *data, size_t size);

// Whether the last failure was for lack of room on the disk, or of quota.
bool disk_is_full(void);
// For names that no other process chooses.
int process_id(void);

#endif
