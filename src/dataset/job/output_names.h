// From a job's output pattern to the path of each file.
#ifndef DATASET_JOB_OUTPUT_NAMES_H
#define DATASET_JOB_OUTPUT_NAMES_H

#include "base/platform/file.h"
#include "burnish/render_job.h"

// Patterns, in which {model}, {view} and {frame} are still to be filled in.
typedef struct output_names {
    char image[PATH_MAX];
    size_t folder_length; // Of the part of `image`, up to a slash, that a model's files all share.
    const char *transforms; // Its name in that folder.
    burnish_pixel_format format;
} output_names;

// Adds the fields that `desc->output` lacks, so that no two images have one name.
burnish_status output_names_create(const burnish_render_job_desc *desc, bool is_batch,
                                   output_names *out, burnish_error *error);

// What tells one image from the others.
typedef struct image_key {
    const char *model;
    int view, frame;
} image_key;

// Each fails if the path is too long.
burnish_status output_image_path(const output_names *names, image_key key, int pass,
                                 char path[PATH_MAX], burnish_error *error);
// Of `file`, a pattern, in the folder that all of a model's files share.
burnish_status output_model_path(const output_names *names, const char *model, const char *file,
                                 char path[PATH_MAX], burnish_error *error);

static inline bool is_folder_on_disk(const char *path)
{
    file_info info;
    return file_stat(path, &info) && info.kind == FILE_FOLDER;
}

#endif
