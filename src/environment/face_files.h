// Cubes that are kept as six files, whose names differ in a word such as px, posx or right.
#ifndef ENVIRONMENT_FACE_FILES_H
#define ENVIRONMENT_FACE_FILES_H

#include "base/stream/fs.h"
#include "environment/environment.h"

// The suffixes that Burnish writes: px, nx, py, ny, pz and nz.
extern const char *const *const face_words;

typedef struct face_files {
    char paths[6][PATH_MAX];
    int count; // Of those that exist.
} face_files;

// Finds the set that a file belongs to, or the one set in a folder. A file whose name has no face's
// word gives a count of 0.
burnish_status face_files_find(burnish_context *context, const char *path, face_files *out,
                               burnish_error *error);

// Reads them as one source image (source_image.h). The caller destroys *out, even after a failure.
burnish_status face_files_read(burnish_context *context, const face_files *files,
                               burnish_environment **out, burnish_error *error);

#endif
