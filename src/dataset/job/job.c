// Running a render job: first what all its models share, and then the models.
#include "dataset/job/job.h"

// A file of cameras sets the size, unless the caller has.
static burnish_status choose_size(render_job *job, burnish_error *error)
{
    burnish_render_job_desc *desc = &job->desc;
    burnish_transforms *cameras = &job->cameras;
    cameras->width = desc->width;
    cameras->height = desc->height ? desc->height : desc->width;
    if (desc->cameras_file)
        TRY(burnish_transforms_load(job->context, desc->cameras_file, desc->world_up,
                                    BURNISH_DEFAULT_IMAGE_SIDE, cameras, error));
    desc->width = cameras->width ? cameras->width : BURNISH_DEFAULT_IMAGE_SIDE;
    desc->height = cameras->height ? cameras->height : BURNISH_DEFAULT_IMAGE_SIDE;
    return BURNISH_OK;
}

static burnish_status open_ibl(render_job *job, burnish_error *error)
{
    const burnish_render_job_desc *desc = &job->desc;
    if (desc->render.ibl)
        return BURNISH_OK;
    const burnish_ibl_open_desc options = {
        .environment = desc->environment,
        .background_height =
            desc->render.background == BURNISH_BACKGROUND_ENVIRONMENT ? desc->height : 0,
        .background_fov_y_rad =
            job->cameras.count ? job->cameras.frames->camera.fov_y_rad : desc->views.fov_y_rad,
    };
    return burnish_ibl_open(job->context, desc->env ? desc->env : BURNISH_DEFAULT_ENV, &options,
                            &job->own_ibl, error);
}

// A bad material then fails once and not for every model, and its files are protected.
static burnish_status try_material(const render_job *job, burnish_error *error)
{
    const burnish_scene_setup_desc *setup = &job->desc.setup;
    const burnish_scene_setup_desc ball = {.load = setup->load, .material = setup->material};
    burnish_scene *scene = NULL;
    if (ball.material)
        TRY(burnish_scene_setup(job->context, NULL, &ball, &scene, error));
    burnish_scene_destroy(scene);
    return BURNISH_OK;
}

typedef struct shared_loading {
    render_job *job;
    model_task *lone_task; // Optional: the only model, which loads during the bake.
} shared_loading;

static burnish_status load_part(void *user, size_t index, burnish_error *error)
{
    const shared_loading *work = user;
    render_job *job = work->job;
    const burnish_scene_setup_desc *setup = &job->desc.setup;
    if (index == 1)
        return open_ibl(job, error);
    if (index == 2)
        return burnish_light_set_load(job->context, setup->light_file, setup->load.asset_root,
                                      &job->light_set, error);
    if (!work->lone_task)
        return try_material(job, error);
    task_load(job, job->models.all.items, job->context, work->lone_task);
    return work->lone_task->status;
}

static burnish_status open_gpu(render_job *job, burnish_error *error)
{
    TRY(burnish_renderer_create(job->context, &job->desc.renderer, &job->gpu, error));
    if (burnish_renderer_gpu_name(job->gpu))
        return burnish_renderer_set_ibl(job->gpu, job->desc.render.ibl, error);
    burnish_renderer_destroy(job->gpu);
    job->gpu = NULL;
    return BURNISH_OK;
}

static burnish_status run_job(render_job *job, model_task *task, burnish_error *error)
{
    burnish_render_job_desc *desc = &job->desc;
    TRY(model_list_create(job->context, desc, &job->models, error));
    TRY(choose_size(job, error));
    // Reports and resuming need the inputs protected first, and a time limit must not count the
    // bake's use of the threads.
    bool is_lone = !job->is_batch && job->models.shard_size && !desc->report && !desc->resume &&
                   desc->time_limit_s == 0;
    shared_loading work = {job, is_lone ? task : NULL};
    burnish_status status =
        burnish_context_run(job->context, desc->setup.light_file ? 3 : 2, load_part, &work, error);
    if (task->status != BURNISH_OK)
        return job_run_models(job, task, error); // It reports the failure.
    TRY(status);
    desc->render.ibl = job->own_ibl ? job->own_ibl : desc->render.ibl;
    TRY(open_gpu(job, error));
    if (!is_lone)
        TRY(job_protect_inputs(job, error));
    if (desc->report)
        TRY(output_log_open(job->context, strcmp(desc->report, "-") == 0 ? NULL : desc->report,
                            &job->report, error));
    return job_run_models(job, work.lone_task, error);
}

burnish_status burnish_render_job_run(burnish_context *context, const burnish_render_job_desc *desc,
                                      burnish_error *error)
{
    REQUIRE(context, desc);
    render_job job = {.context = context};
    TRY(job_check(desc, &job, error));
    model_task task = {.job = &job};
    burnish_status status = run_job(&job, &task, error);
    task_destroy(&task);
    burnish_renderer_destroy(job.gpu);
    burnish_light_set_destroy(job.light_set);
    burnish_ibl_destroy(job.own_ibl);
    burnish_transforms_destroy(&job.cameras);
    model_list_destroy(&job.models);
    return output_log_close(&job.report, status, error);
}
