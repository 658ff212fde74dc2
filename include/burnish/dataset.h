// The files that go with the images of a data set, as docs/datasets.md describes them.
#ifndef BURNISH_DATASET_H
#define BURNISH_DATASET_H

#include "burnish/camera.h"
#include "burnish/files.h"
#include "burnish/image.h"

#define BURNISH_MAX_TRANSFORMS 1000000

// The axes of the world in a transforms.json. Cameras in memory are always in glTF's.
typedef enum burnish_world_up {
    BURNISH_WORLD_UP_Y, // glTF's.
    BURNISH_WORLD_UP_Z, // Blender's, in which glTF's (x, y, z) is (x, -z, y).
} burnish_world_up;

// The name of each burnish_world_up, then NULL.
BURNISH_API const char *burnish_world_up_name(int index);

// Turns a normal pass, which is RGBA32F and drawn in glTF's axes, to those of `up`.
BURNISH_API burnish_status burnish_normal_pass_convert(const burnish_image *normals,
                                                       burnish_world_up up, burnish_error *error);

typedef struct burnish_transform {
    burnish_camera camera;
    char *file_path; // From the folder of the JSON file. NULL when loaded.
    double time_s;   // In the animation. 0 when loaded.
} burnish_transform;

// The cameras of a set of images, in the JSON that NeRF tools read.
typedef struct burnish_transforms {
    int width, height; // Of the images.
    burnish_transform *frames;
    size_t count;
} burnish_transforms;

// Gives the cameras for images of `out->width` by `out->height`, which keep the file's horizontal
// field of view. Sides of 0 are replaced by the file's, or else by `default_side`. The caller
// releases *out with burnish_transforms_destroy(); it has no frames on failure.
BURNISH_API burnish_status burnish_transforms_load(burnish_context *context, const char *path,
                                                   burnish_world_up up, int default_side,
                                                   burnish_transforms *out, burnish_error *error);
// The same from memory; see files.h.
BURNISH_API burnish_status burnish_transforms_load_memory(burnish_context *context,
                                                          const burnish_file *files, size_t count,
                                                          burnish_world_up up, int default_side,
                                                          burnish_transforms *out,
                                                          burnish_error *error);

// Releases `frames` and each `file_path`. A program that fills these in itself either releases them
// itself, or takes them from malloc().
BURNISH_API void burnish_transforms_destroy(burnish_transforms *transforms);

// Needs at least one frame. The file appears whole or not at all.
BURNISH_API burnish_status burnish_transforms_save(burnish_context *context,
                                                   const burnish_transforms *transforms,
                                                   burnish_world_up up, const char *path,
                                                   burnish_error *error);
// The same to memory; see files.h. The caller releases *out with burnish_files_destroy().
BURNISH_API burnish_status burnish_transforms_save_memory(burnish_context *context,
                                                          const burnish_transforms *transforms,
                                                          burnish_world_up up, const char *name,
                                                          burnish_files *out, burnish_error *error);

// What became of one model of a batch.
typedef struct burnish_report_line {
    const char *model;  // Its path. NULL for one that is not a file.
    const char *name;   // What {model} stands for in the names of its outputs.
    const char *status; // "ok", "skipped" or "failed".
    const char *error;  // NULL if there was none.
    size_t images;      // Written in this run.
    double seconds;
} burnish_report_line;

// Gives one line of JSON, with its newline. The caller releases *text, which is NULL on failure,
// with burnish_free().
BURNISH_API burnish_status burnish_report_format(const burnish_report_line *line, char **text,
                                                 burnish_error *error);

#endif
