// The files of one model: which are there already, and its transforms.json.
#include <stdlib.h>

#include "base/platform/text.h"
#include "dataset/job/job.h"

// A file only ever appears whole, so to be there is to be finished. But a power cut can leave an
// empty one, and an input of this name is not our work.
static bool is_finished(burnish_context *context, const char *path)
{
    file_info info;
    return fs_stat(context, path, &info) && info.kind == FILE_REGULAR && info.size > 0 &&
           !fs_is_protected(context, info.id);
}

bool task_has_image(model_task *task, size_t image)
{
    const render_job *job = task->job;
    bool is_there = job->desc.resume;
    char path[PATH_MAX];
    for (int pass = BURNISH_NO_PASS; pass < BURNISH_PASS_COUNT && is_there; pass++)
        if (job_has_pass(job, pass))
            is_there =
                !output_image_path(&job->names, image_key_at(task, image), pass, path, NULL) &&
                is_finished(&task->context, path);
    return is_there;
}

bool task_has_all_files(model_task *task)
{
    for (size_t image = 0; image < image_count(task); image++)
        if (!task_has_image(task, image))
            return false;
    const output_names *names = &task->job->names;
    char path[PATH_MAX];
    return !task->job->desc.transforms ||
           (!output_model_path(names, task->model->name, names->transforms, path, NULL) &&
            is_finished(&task->context, path));
}

static burnish_status save_transforms(model_task *task, burnish_transforms *all,
                                      burnish_error *error)
{
    const render_job *job = task->job;
    char json_path[PATH_MAX], path[PATH_MAX];
    TRY(output_model_path(&job->names, task->model->name, job->names.transforms, json_path, error));
    ptrdiff_t folder_length = path_file_name(json_path) - json_path;
    if (!(all->frames = ALLOC(burnish_transform, image_count(task))))
        return FAIL_MEMORY(error);
    for (size_t image = 0; image < image_count(task); image++) {
        image_key key = image_key_at(task, image);
        TRY(output_image_path(&job->names, key, BURNISH_NO_PASS, path, error));
        all->frames[all->count++] =
            (burnish_transform){image_camera(task, image), strdup(path + folder_length),
                                time_of_frame(&task->frames, key.frame)};
        if (!all->frames[image].file_path)
            return FAIL_MEMORY(error);
    }
    return burnish_transforms_save(&task->context, all, job->desc.world_up, json_path, error);
}

burnish_status task_save_transforms(model_task *task, burnish_error *error)
{
    burnish_transforms all = {.width = task->job->desc.width, .height = task->job->desc.height};
    burnish_status status = save_transforms(task, &all, error);
    burnish_transforms_destroy(&all);
    return status;
}
