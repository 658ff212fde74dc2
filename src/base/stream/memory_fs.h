// A file system in memory. With its context, everything in base/stream/ works on it and not on the
// disk, so that a function whose name ends in _memory only wraps the one that takes a path:
//
//   memory_fs fs;
//   TRY(memory_fs_for_reading(context, files, count, &fs, error));
//   return burnish_image_load(&fs.context, fs.first_path, out, error);
//
//   memory_fs fs;
//   memory_fs_for_writing(context, &fs);
//   return memory_fs_finish(&fs, burnish_image_save(&fs.context, image, name, error), out);
//
// The current folder is the root, and a folder exists if a file is in it.
#ifndef BASE_STREAM_MEMORY_FS_H
#define BASE_STREAM_MEMORY_FS_H

#include "base/stream/fs.h"
#include "burnish/files.h"

// It must stay where it is, and nothing may keep its context after the call.
typedef struct memory_fs {
    burnish_context context;
    const burnish_file *inputs; // Borrowed.
    size_t input_count;
    const char *first_path;
    char first_folder[PATH_MAX]; // The folder that the first input is in.
    mutex lock;                  // Over `outputs`, and the contents of those that are still open.
    ARRAY(burnish_file) outputs;
} memory_fs;

// Checks the caller's arguments. There is nothing to release afterwards.
burnish_status memory_fs_for_reading(burnish_context *context, const burnish_file *files,
                                     size_t count, memory_fs *out, burnish_error *error);

void memory_fs_for_writing(burnish_context *context, memory_fs *out);
// Hands over what was written if `status` is BURNISH_OK, and otherwise drops it. Returns `status`.
burnish_status memory_fs_finish(memory_fs *fs, burnish_status status, burnish_files *out);

// For fs.c, as their namesakes in platform/file.h. A file's inode is its index in `inputs`.
bool memory_fs_stat(const memory_fs *fs, const char *path, file_info *out);
bool memory_fs_real_path(const memory_fs *fs, const char *path, char out[PATH_MAX]);
// It visits a folder's name once for each file under it.
bool memory_fs_visit(const memory_fs *fs, const char *path,
                     bool (*visit)(void *user, const char *name), void *user);

#endif
