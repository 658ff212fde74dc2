// Questions about paths, put to a context's file system: the disk, or that of memory_fs.h. A call
// that fails returns false and sets errno.
#ifndef BASE_STREAM_FS_H
#define BASE_STREAM_FS_H

#include "base/context.h"
#include "base/platform/file.h"

// As file_stat() and file_real_path().
bool fs_stat(const burnish_context *context, const char *path, file_info *out);
bool fs_real_path(const burnish_context *context, const char *path, char out[PATH_MAX]);

bool fs_exists(const burnish_context *context, const char *path);
bool fs_is_folder(const burnish_context *context, const char *path);

typedef ARRAY(char *) folder_listing;

// The names in a folder, without "." and "..", in strcmp()'s order. Empty after a failure, which
// may be ENOMEM.
bool fs_list(const burnish_context *context, const char *folder, folder_listing *out);
void folder_listing_destroy(folder_listing *names);

// The record behind `protect_inputs`. Adding to it fails only when memory runs out.
bool fs_protect(burnish_context *context, file_id file);
bool fs_is_protected(burnish_context *context, file_id file);

#endif
