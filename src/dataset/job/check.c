// Validating a render job's options, before any file is read.
#include <math.h>

#include "base/platform/text.h"
#include "dataset/job/job.h"

// Every other file of a job is an image, or its name ends as a transforms.json's does.
static bool could_be_an_output(const char *path, bool has_transforms)
{
    const char ending[] = "transforms.json";
    const size_t length = strlen(path), tail = strlen(ending);
    burnish_pixel_format unused;
    return burnish_image_format_for_path(path, &unused, NULL) == BURNISH_OK ||
           (has_transforms && length >= tail && text_equal_nocase(path + length - tail, ending));
}

static bool is_valid_range(const burnish_time_range *frames)
{
    return isfinite(frames->start_s) && isfinite(frames->fps) && frames->fps >= 0 &&
           frames->first_frame >= 0 && frames->first_frame <= INT_MAX - BURNISH_MAX_TRANSFORMS &&
           frames->frame_count >= 0;
}

// What the command's parser cannot give, but a program can.
static const char *find_bad_value(const burnish_render_job_desc *desc)
{
    for (size_t i = 0; i < desc->model_count; i++)
        if (!desc->models || !desc->models[i])
            return "one of the models is NULL";
    if (desc->list && desc->list->size && !desc->list->data)
        return "the list's data is NULL";
    if (MIN(desc->width, desc->height) < 0 || (desc->height && !desc->width) ||
        MAX(desc->width, desc->height) > BURNISH_MAX_RENDER_SIDE)
        return "width or height is out of range";
    if (desc->passes >> BURNISH_PASS_COUNT || !burnish_world_up_name((int)desc->world_up))
        return "a pass or the up axis is unknown";
    if (!is_valid_range(&desc->frames))
        return "frames: start_s must be finite, and the other values 0 or more";
    if (desc->shard_index < 0 || desc->shard_count < 0 ||
        desc->shard_index >= MAX(desc->shard_count, 1))
        return "shard_index must be from 0 to one less than shard_count";
    if (desc->jobs < 0 || !(desc->time_limit_s >= 0))
        return "jobs and time_limit_s must be 0 or more";
    return NULL;
}

static const char *find_conflict(const burnish_render_job_desc *desc)
{
    const burnish_views_desc *views = &desc->views;
    const burnish_scene_setup_desc *setup = &desc->setup;
    bool has_paths = desc->model_count || desc->list;
    if (has_paths && setup->model_files)
        return "setup.model_files cannot be used with models or a list";
    if (desc->scene && (has_paths || setup->model_files || setup->material || setup->light_count ||
                        setup->light_file))
        return "scene cannot be used with other models, a material or lights; add those to it";
    if (desc->on_image && (desc->output || desc->transforms || desc->resume))
        return "on_image takes the place of files, so output, transforms and resume cannot be set";
    if (desc->cameras_file && (views->count || views->camera || views->has_eye ||
                               views->has_target || views->has_orbit || views->fov_y_rad > 0))
        return "--cameras cannot be used with --views or another camera option";
    if (desc->frames.fps > 0 && !desc->has_frames)
        return "--fps needs --frames";
    if (!desc->render.ibl && desc->env && strcmp(desc->env, "none") == 0 &&
        desc->render.background == BURNISH_BACKGROUND_ENVIRONMENT)
        return "--background env cannot be used with --env none";
    if (!has_paths && !setup->model_files &&
        (setup->load.scene || setup->load.variant || setup->load.animation))
        return "--scene, --variant and --animation need a model";
    return NULL;
}

burnish_status job_check(const burnish_render_job_desc *desc, render_job *out, burnish_error *error)
{
    const char *problem = find_bad_value(desc);
    problem = problem ? problem : find_conflict(desc);
    if (problem)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s", problem);
    TRY(views_check(&desc->views, error));
    if (desc->report && could_be_an_output(desc->report, desc->transforms))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "--report '%s': that could be an output's name; end it in .jsonl",
                    desc->report);
    out->desc = *desc;
    out->is_batch = desc->list || desc->model_count > 1 ||
                    (desc->model_count && is_folder_on_disk(desc->models[0]));
    if (desc->on_image)
        return BURNISH_OK;
    TRY(output_names_create(desc, out->is_batch, &out->names, error));
    out->desc.pixel_format = out->names.format;
    return BURNISH_OK;
}

burnish_status burnish_render_job_check(const burnish_render_job_desc *desc, burnish_error *error)
{
    REQUIRE(desc);
    return job_check(desc, &(render_job){0}, error);
}
