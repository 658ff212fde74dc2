// The inside of a render job.
#ifndef DATASET_JOB_JOB_H
#define DATASET_JOB_JOB_H

#include "base/stream/output.h"
#include "dataset/job/model_list.h"
#include "dataset/job/output_names.h"
#include "dataset/parts.h"

typedef struct render_job {
    // Made once, before the first model is drawn, and only read from then on.
    burnish_context *context;
    burnish_render_job_desc desc; // With its size, its bake and its pixel format filled in.
    bool is_batch; // It was given several models, a folder or a list, however many those held.
    model_list models;
    output_names names;
    burnish_transforms cameras; // Of `cameras_file`.
    burnish_ibl *own_ibl;
    burnish_light_set *light_set;
    burnish_renderer *gpu; // NULL on the CPU, where each model has a renderer of its own.
    output_log report;

    mutex lock; // Over the rest, and held during `on_progress` and `on_result`.
    size_t models_done, models_failed;
    burnish_status first_failure;
    bool is_stopped;
    burnish_error stop_cause;
} render_job;

// One model, from its loading to its last file. Its images are numbered through the views of the
// first frame, then those of the next.
typedef struct model_task {
    render_job *job;
    const listed_model *model;
    burnish_context context; // The job's, with this model's time limit.
    double spent_ms;         // In the steps that have ended. Waiting between them does not count.
    burnish_status status;
    burnish_error error;
    bool is_skipped;
    size_t images_written;

    burnish_scene *scene;
    int view_count;
    burnish_time_range frames; // One frame for a still. A count of 0 is not yet known.
    scene_box bounds;          // Over all frames. Measured for several images, or to normalize.
    burnish_camera *cameras;   // One for each view; of a model's own camera, for each frame.
} model_task;

static inline size_t image_count(const model_task *task)
{
    return (size_t)task->view_count * (size_t)task->frames.frame_count;
}

static inline image_key image_key_at(const model_task *task, size_t image)
{
    size_t views = (size_t)task->view_count;
    return (image_key){task->model->name, (int)(image % views),
                       task->frames.first_frame + (int)(image / views)};
}

static inline burnish_camera image_camera(const model_task *task, size_t image)
{
    size_t view = image % (size_t)task->view_count;
    if (task->job->cameras.count)
        return task->job->cameras.frames[view].camera;
    return task->cameras[task->job->desc.views.camera ? image : view];
}

// Whether the job draws this burnish_pass. It always draws BURNISH_NO_PASS.
static inline bool job_has_pass(const render_job *job, int pass)
{
    return pass == BURNISH_NO_PASS || job->desc.passes >> pass & 1;
}

// check.c. Fills in `desc`, `is_batch` and `names`.
burnish_status job_check(const burnish_render_job_desc *desc, render_job *out,
                         burnish_error *error);

// protect_inputs.c. Keeps the outputs off inputs that have not been read yet, which the context
// cannot know of. It covers the whole list, other shards included.
burnish_status job_protect_inputs(const render_job *job, burnish_error *error);

// batch.c. Runs the shard's models. If the only one is loaded already, that is `loaded`.
burnish_status job_run_models(render_job *job, model_task *loaded, burnish_error *error);
// Calls `on_progress`, with these counts of one model's images.
void job_report_progress(render_job *job, size_t images_done, size_t images);

// model_task.c. A task is loaded and then finished, on the threads of `context`, and each step
// leaves its outcome in it. Loading needs no bake, so it may run during it. With a GPU, finish on
// the GPU's thread. `threads` is how many this model can count on.
void task_load(render_job *job, const listed_model *model, const burnish_context *context,
               model_task *out);
void task_finish(model_task *task, const burnish_context *context, int threads);
void task_destroy(model_task *task);
// Puts the model's path before the task's error, unless it is there.
void task_prefix_error(model_task *task);

// pipeline.c
burnish_status task_draw_images(model_task *task, int threads, burnish_error *error);

// model_files.c. Whether `resume` may skip an image, or the whole model.
bool task_has_image(model_task *task, size_t image);
bool task_has_all_files(model_task *task);
burnish_status task_save_transforms(model_task *task, burnish_error *error);

#endif
