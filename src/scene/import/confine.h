// Keeping a file that names other files, such as a model, inside its own folder.
#ifndef SCENE_IMPORT_CONFINE_H
#define SCENE_IMPORT_CONFINE_H

#include "base/error.h"

// Both are real paths: absolute, with no links. Zero is safe to destroy.
typedef struct confinement {
    char *folder;
    char *asset_root; // May be NULL.
} confinement;

// `owner` is the path of the file that names the others. `asset_root` may be NULL.
burnish_status confinement_create(const char *owner, const char *asset_root, confinement *out,
                                  burnish_error *error);
void confinement_destroy(confinement *bounds);

// The real path of `name`, which is relative to the folder, to be released with free(). Fails with
// BURNISH_ERROR_IO if there is no such file, and with BURNISH_ERROR_FORMAT if it is, or would be,
// under neither folder. Messages name `name`. Case is ignored where no name has it right.
burnish_status confinement_resolve(const confinement *bounds, const char *name, char **out,
                                   burnish_error *error);
// The same for a name that was written in a file, perhaps on Windows: a backslash is a slash.
burnish_status confinement_resolve_written(const confinement *bounds, const char *name, char **out,
                                           burnish_error *error);

#endif
