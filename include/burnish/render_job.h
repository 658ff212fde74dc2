// A render job: all that `burnish render` does, in one call. It draws each view of each frame of
// each model, and writes the images, their passes and their cameras. docs/datasets.md has the
// details, and examples/turntable.c a whole program.
//
// Messages name the command's options, which the fields follow.
#ifndef BURNISH_RENDER_JOB_H
#define BURNISH_RENDER_JOB_H

#include "burnish/dataset.h"
#include "burnish/renderer.h"
#include "burnish/setup.h"
#include "burnish/views.h"

#define BURNISH_DEFAULT_IMAGE_SIDE 1024
#define BURNISH_DEFAULT_ENV "studio"
#define BURNISH_NO_PASS (-1) // Where a burnish_pass may stand: the shaded image.

// What the callbacks are given. All of it lasts only until they return.

typedef struct burnish_job_progress {
    size_t models_done, model_count; // Of this shard. Failed and skipped models are done.
    size_t images_done, image_count; // Of the model that has just advanced; 0 if it has ended.
    BURNISH_RESERVED(8);
} burnish_job_progress;

typedef struct burnish_job_image {
    burnish_context *context; // For the callback's own calls. It has the model's time limit.
    const char *name;         // The model's.
    int view, frame;
    int pass; // A burnish_pass, or BURNISH_NO_PASS.
    double time_s;
    burnish_camera camera;
    // To keep the pixels without copying them, copy *image and then zero it. Release that copy with
    // burnish_image_destroy().
    burnish_image *image;
    BURNISH_RESERVED(16);
} burnish_job_image;

typedef struct burnish_job_result {
    burnish_report_line line;
    burnish_status status;
    bool ends_job; // The model failed, and the job is about to fail with the same message.
    BURNISH_RESERVED(16);
} burnish_job_result;

typedef struct burnish_render_job_desc {
    // The models. With none, the job draws what burnish_scene_setup() makes without a path.
    const char *const *models; // Files, or folders to search for .glb and .gltf files.
    size_t model_count;
    const burnish_file *list; // Optional: paths of more files, one a line or each ended by a zero.
    burnish_scene_setup_desc setup;
    // Optional: the caller's own scene, in place of all the above. The job poses and normalizes it.
    burnish_scene *scene;
    bool normalize; // As burnish_scene_normalize(), over all frames. `setup`'s lights do not move.

    // The images.
    int width, height; // 0 selects those of `cameras_file`, or 1024. A height of 0 is the width.
    burnish_render_desc render; // Its `camera`, `shadows` and `times` are not used.
    const char *env; // As in burnish_ibl_open(), unless `render.ibl` is set. NULL selects "studio".
    burnish_environment_desc environment;
    bool shadows;    // `render.ground` turns them on too.
    uint32_t passes; // Those to draw as well, such as 1 << BURNISH_PASS_DEPTH.
    burnish_renderer_desc renderer;

    // Views and frames. A model may take up to BURNISH_MAX_TRANSFORMS images.
    burnish_views_desc views;
    const char *cameras_file; // Optional: a transforms.json, in place of `views`.
    bool has_frames;          // Plays `setup.load.animation`, or else the first one.
    burnish_time_range frames;

    // The files. None replaces an input, if the context has `protect_inputs`.
    // An image or a folder, with the fields {model}, {view} and {frame}; those that are needed and
    // missing are added. NULL selects "render.png", or "render/" for a batch.
    const char *output;
    bool transforms;           // Also write each model's cameras.
    burnish_world_up world_up; // Of those, of `cameras_file` and of the normal pass.
    const char *report;        // Optional: gets a line of JSON for each model. "-" is stdout.
    bool resume;               // Skip the images whose files are all there.

    // Sharing the work.
    int shard_index, shard_count; // Draw one part of the models; from 0. A count of 0 draws all.
    int jobs;                     // The most models in memory at once. 0 selects one per thread.
    double time_limit_s; // On each model's loading, shadows and images. 0 selects no limit.

    // The callbacks are optional, and come from any thread. These two come one at a time, and must
    // not use the job's context. `on_result` comes as each model ends; its failure ends the job.
    void (*on_progress)(void *user, const burnish_job_progress *progress);
    burnish_status (*on_result)(void *user, const burnish_job_result *result, burnish_error *error);
    // Takes the images in place of files. One model's come one at a time, in the order of their
    // frames, views and passes; those of a batch's other models may come at once. A failure fails
    // that model. Passes are RGBA32F, and shaded images have `pixel_format`.
    burnish_status (*on_image)(void *user, const burnish_job_image *image, burnish_error *error);
    burnish_pixel_format pixel_format;
    void *user;
    BURNISH_RESERVED(128);
} burnish_render_job_desc;

// Fails, with BURNISH_ERROR_ARGUMENT, for options that are out of range or contradict each other.
// It reads no file. Running does the same first: this is for telling wrong usage from a failure.
BURNISH_API burnish_status burnish_render_job_check(const burnish_render_job_desc *desc,
                                                    burnish_error *error);

// Several models, a folder or a list make a batch, which goes on past a model that fails, and ends
// with the status of the first that did. A full disk, a report that cannot be written, or the
// context's `should_stop` ends it early.
BURNISH_API burnish_status burnish_render_job_run(burnish_context *context,
                                                  const burnish_render_job_desc *desc,
                                                  burnish_error *error);

#endif
