// One model of a job: loading it, placing its cameras, and then having it drawn.
#include <stdlib.h>

#include "base/platform/clock.h"
#include "dataset/job/job.h"

void task_prefix_error(model_task *task)
{
    const char *path = task->model->path;
    if (path && strncmp(task->error.message, path, strlen(path)) != 0)
        error_prefix(&task->error, task->status, "%s", path);
}

static burnish_status load_scene(model_task *task, burnish_error *error)
{
    const burnish_render_job_desc *desc = &task->job->desc;
    // The caller's lights come later: probes are baked once, and normalizing must not move them.
    burnish_scene_setup_desc setup = desc->setup;
    setup.light_count = 0;
    setup.light_file = NULL;
    setup.load.first_animation |= desc->has_frames;
    task->scene = desc->scene;
    if (!task->scene)
        TRY(burnish_scene_setup(&task->context, task->model->path, &setup, &task->scene, error));

    const char *name = task->model->path ? task->model->path : task->model->name;
    task->frames.frame_count = burnish_scene_count_frames(task->scene, &task->frames);
    if (image_count(task) > BURNISH_MAX_TRANSFORMS)
        return FAIL(error, BURNISH_ERROR_LIMIT, "%s: would take %.7g images, but the limit is %d",
                    name, (double)image_count(task), BURNISH_MAX_TRANSFORMS);
    if (desc->has_frames && burnish_scene_duration(task->scene) == 0)
        context_warn(&task->context, "%s: has no animation, so every frame is the same", name);
    return BURNISH_OK;
}

static burnish_status place_cameras(model_task *task, burnish_error *error)
{
    const burnish_render_job_desc *desc = &task->job->desc;
    burnish_time_range frames = task->frames;
    const burnish_time_range *range = desc->has_frames ? &frames : NULL;
    if (desc->normalize || image_count(task) > 1)
        TRY(burnish_scene_animation_bounds(&task->context, task->scene, range, task->bounds.min,
                                           task->bounds.max, error));
    if (desc->normalize)
        TRY(burnish_scene_normalize(task->scene, task->bounds.min, task->bounds.max, error));
    if (task->job->cameras.count)
        return BURNISH_OK;
    // A model's own camera moves, so it is placed anew for each frame.
    int places = desc->views.camera ? frames.frame_count : 1;
    if (!(task->cameras = ALLOC(burnish_camera, (size_t)places * task->view_count)))
        return FAIL_MEMORY(error);
    for (int i = 0; i < places; i++, frames.first_frame++) {
        TRY(context_poll(&task->context, error));
        TRY(views_place(&task->context, task->scene, &desc->views,
                        (double)desc->width / desc->height, range, &task->bounds, &task->cameras[i],
                        error));
    }
    return BURNISH_OK;
}

void task_load(render_job *job, const listed_model *model, const burnish_context *context,
               model_task *out)
{
    const burnish_render_job_desc *desc = &job->desc;
    *out = (model_task){
        job,
        model,
        *context,
        .view_count = job->cameras.count ? (int)job->cameras.count : MAX(desc->views.count, 1),
        .frames = desc->has_frames
                      ? desc->frames
                      : (burnish_time_range){desc->setup.load.time_s, .frame_count = 1},
    };
    double start_ms = clock_ms();
    context_limit_time(&out->context, desc->time_limit_s, start_ms);
    bool is_count_known = image_count(out) > 0;
    out->is_skipped = is_count_known && task_has_all_files(out);
    if (!out->is_skipped && (out->status = load_scene(out, &out->error)) == BURNISH_OK) {
        out->is_skipped = !is_count_known && task_has_all_files(out);
        out->status = out->is_skipped ? BURNISH_OK : place_cameras(out, &out->error);
        if (out->status != BURNISH_OK)
            task_prefix_error(out);
    }
    out->spent_ms = clock_ms() - start_ms;
}

static burnish_status draw_and_save(model_task *task, int threads, burnish_error *error)
{
    const render_job *job = task->job;
    TRY(setup_add_lights(task->scene, &job->desc.setup, job->light_set, error));
    TRY(task_draw_images(task, threads, error));
    return job->desc.transforms ? task_save_transforms(task, error) : BURNISH_OK;
}

void task_finish(model_task *task, const burnish_context *context, int threads)
{
    double start_ms = clock_ms() - task->spent_ms; // As if it had never waited for its turn.
    task->context = *context;
    context_limit_time(&task->context, task->job->desc.time_limit_s, start_ms);
    if (task->status == BURNISH_OK && !task->is_skipped)
        task->status = draw_and_save(task, threads, &task->error);
    task_destroy(task);
    task->spent_ms = clock_ms() - start_ms;
}

void task_destroy(model_task *task)
{
    if (task->scene != task->job->desc.scene)
        burnish_scene_destroy(task->scene);
    free(task->cameras);
    task->scene = NULL;
    task->cameras = NULL;
}
