// Confining a file that names other files, such as a model, to its own folder.
#ifndef SCENE_IMPORT_CONFINE_H
#define SCENE_IMPORT_CONFINE_H

#include "base/stream/fs.h"

// The folders that may be read, as real paths in the context's file system: absolute, with no
// links.
typedef struct confinement {
    burnish_context *context;
    char folder[PATH_MAX];
    char asset_root[PATH_MAX]; // Empty if there is none.
} confinement;

// `owner` is the file that names the others, or its folder. `asset_root` may be NULL, which among
// files in memory allows all of them.
burnish_status confinement_init(burnish_context *context, const char *owner, const char *asset_root,
                                confinement *out, burnish_error *error);

// The real path of `name`, which is relative to the folder, to be released with free(). Fails with
// BURNISH_ERROR_IO if there is no such file, and with BURNISH_ERROR_FORMAT if it is, or would be,
// under neither folder. Messages name `name`. Without an exact match, case is ignored.
burnish_status confinement_resolve(const confinement *allowed, const char *name, char **out,
                                   burnish_error *error);
// The same for a name that was written in a file, perhaps on Windows: a backslash is a slash.
burnish_status confinement_resolve_written(const confinement *allowed, const char *name, char **out,
                                           burnish_error *error);

#endif
