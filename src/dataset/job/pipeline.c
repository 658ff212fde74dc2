// Drawing and saving one model's images. They go through in groups: while one group is drawn, image
// after image, the files of the group before are encoded side by side. So an encoder that works on
// one thread holds nothing up.
#include <stdlib.h>

#include "dataset/job/job.h"

#define FILES_PER_IMAGE (1 + BURNISH_PASS_COUNT)
#define GROUP_BYTES ((size_t)128 << 20) // A group stays under this, unless one image is larger.
#define PASS_BYTES ((size_t)512 << 20)  // Past this, passes are drawn and saved one at a time.

// The pixels are allocated when they are first needed, and used again.
typedef struct frame_buffers {
    size_t image;
    burnish_image shaded, passes[BURNISH_PASS_COUNT];
} frame_buffers;

typedef struct image_group {
    frame_buffers *buffers;
    size_t count;
} image_group;

typedef struct image_pipeline {
    render_job *job;
    model_task *task;
    burnish_renderer *renderer;
    size_t next_image, group_size, pass_bytes;
    image_group drawing, saving;
    burnish_image shared_pass; // For passes that are drawn one at a time.
} image_pipeline;

static size_t image_bytes(const render_job *job, burnish_pixel_format format)
{
    return (format == BURNISH_PIXELS_RGBA8 ? 4 : 4 * sizeof(float)) * job->desc.width *
           job->desc.height;
}

static burnish_status allocate_once(const render_job *job, burnish_pixel_format format,
                                    burnish_image *pixels, burnish_error *error)
{
    if (pixels->pixels)
        return BURNISH_OK;
    return burnish_image_create(job->desc.width, job->desc.height, format, pixels, error);
}

// Writes a file, or hands the pixels to the caller.
static burnish_status deliver(const image_pipeline *work, size_t image, int pass,
                              burnish_image *pixels, burnish_error *error)
{
    const render_job *job = work->job;
    model_task *task = work->task;
    image_key key = image_key_at(task, image);
    if (!job->desc.on_image) {
        char path[PATH_MAX];
        TRY(output_image_path(&job->names, key, pass, path, error));
        return burnish_image_save(&task->context, pixels, path, error);
    }
    const burnish_job_image drawn = {.context = &task->context,
                                     .name = key.model,
                                     .view = key.view,
                                     .frame = key.frame,
                                     .pass = pass,
                                     .time_s = time_of_frame(&task->frames, key.frame),
                                     .camera = image_camera(task, image),
                                     .image = pixels};
    return job->desc.on_image(job->desc.user, &drawn, error);
}

static burnish_status fill_passes(const image_pipeline *work, const burnish_camera *camera,
                                  const burnish_image targets[BURNISH_PASS_COUNT],
                                  burnish_error *error)
{
    TRY(burnish_renderer_draw_passes(&work->task->context, work->renderer, camera, targets, error));
    const burnish_image *normals = &targets[BURNISH_PASS_NORMAL];
    return normals->pixels ? burnish_normal_pass_convert(normals, work->job->desc.world_up, error)
                           : BURNISH_OK;
}

static burnish_status draw_passes(image_pipeline *work, const burnish_camera *camera,
                                  frame_buffers *out, burnish_error *error)
{
    // Delivering passes from here would break the order that a callback is promised.
    const bool is_one_at_a_time = work->pass_bytes > PASS_BYTES && !work->job->desc.on_image;
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        if (!job_has_pass(work->job, pass))
            continue;
        burnish_image *pixels = is_one_at_a_time ? &work->shared_pass : &out->passes[pass];
        TRY(allocate_once(work->job, BURNISH_PIXELS_RGBA32F, pixels, error));
        if (!is_one_at_a_time)
            continue;
        burnish_image targets[BURNISH_PASS_COUNT] = {0};
        targets[pass] = *pixels;
        TRY(fill_passes(work, camera, targets, error));
        TRY(deliver(work, out->image, pass, pixels, error));
    }
    return work->pass_bytes && !is_one_at_a_time ? fill_passes(work, camera, out->passes, error)
                                                 : BURNISH_OK;
}

static burnish_status draw_image(image_pipeline *work, frame_buffers *out, burnish_error *error)
{
    const render_job *job = work->job;
    model_task *task = work->task;
    TRY(context_poll(&task->context, error));
    double time_s = time_of_frame(&task->frames, image_key_at(task, out->image).frame);
    if (job->desc.has_frames)
        TRY(burnish_renderer_pose(&task->context, work->renderer, time_s, error));
    TRY(allocate_once(job, job->desc.pixel_format, &out->shaded, error));
    burnish_render_desc desc = job->desc.render;
    desc.camera = image_camera(task, out->image);
    desc.times = NULL;
    TRY(burnish_renderer_submit(&task->context, work->renderer, &desc, &out->shaded, error));
    return draw_passes(work, &desc.camera, out, error);
}

static burnish_status draw_group(image_pipeline *work, burnish_error *error)
{
    for (size_t i = 0; i < work->drawing.count; i++)
        TRY(draw_image(work, &work->drawing.buffers[i], error));
    return BURNISH_OK;
}

static burnish_status save_file(const image_pipeline *work, size_t index, burnish_error *error)
{
    frame_buffers *drawn = &work->saving.buffers[index / FILES_PER_IMAGE];
    int pass = BURNISH_NO_PASS + (int)(index % FILES_PER_IMAGE);
    burnish_image *pixels = pass == BURNISH_NO_PASS ? &drawn->shaded : &drawn->passes[pass];
    return pixels->pixels ? deliver(work, drawn->image, pass, pixels, error) : BURNISH_OK;
}

// Part 0 draws, and each of the others saves a file. A callback needs its images in order, so then
// part 1 delivers them all.
static burnish_status run_step_part(void *user, size_t index, burnish_error *error)
{
    image_pipeline *work = user;
    if (index == 0)
        return work->job->gpu ? BURNISH_OK : draw_group(work, error);
    if (!work->job->desc.on_image)
        return save_file(work, index - 1, error);
    for (size_t i = 0; i < work->saving.count * FILES_PER_IMAGE; i++)
        TRY(save_file(work, i, error));
    return BURNISH_OK;
}

// A GPU takes its commands from this thread, and draws the group's last image during the saving.
static burnish_status run_step(image_pipeline *work, burnish_error *error)
{
    size_t savers = work->job->desc.on_image ? 1 : work->saving.count * FILES_PER_IMAGE;
    burnish_status status = work->job->gpu ? draw_group(work, error) : BURNISH_OK;
    if (status == BURNISH_OK)
        status = burnish_context_run(&work->task->context, 1 + savers, run_step_part, work, error);
    burnish_status waited = burnish_renderer_wait(work->renderer, status ? NULL : error);
    return status ? status : waited;
}

// What was drawn is now to be saved. False when nothing is left to do.
static bool advance(image_pipeline *work)
{
    image_group next = {work->saving.buffers, 0};
    for (; next.count < work->group_size && work->next_image < image_count(work->task);
         work->next_image++)
        if (!task_has_image(work->task, work->next_image))
            next.buffers[next.count++].image = work->next_image;
    work->saving = work->drawing;
    work->drawing = next;
    return work->drawing.count || work->saving.count;
}

static burnish_status run_pipeline(image_pipeline *work, burnish_error *error)
{
    const burnish_render_job_desc *desc = &work->job->desc;
    model_task *task = work->task;
    if (!work->renderer) {
        TRY(burnish_renderer_create(&task->context, NULL, &work->renderer, error));
        TRY(burnish_renderer_set_ibl(work->renderer, desc->render.ibl, error));
    }
    TRY(burnish_renderer_set_scene(work->renderer, task->scene, error));
    // Through an animation, the ground holds still at the lowest point of any frame.
    const burnish_shadows_desc shadows = {.has_ground_height = task->frames.frame_count > 1,
                                          .ground_height = task->bounds.min[1]};
    TRY(burnish_renderer_set_shadows(
        work->renderer, desc->shadows || desc->render.ground ? &shadows : NULL, error));
    job_report_progress(work->job, 0, image_count(task));
    while (advance(work)) {
        TRY(run_step(work, error));
        task->images_written += work->saving.count;
        job_report_progress(work->job, work->next_image - work->drawing.count, image_count(task));
    }
    return BURNISH_OK;
}

burnish_status task_draw_images(model_task *task, int threads, burnish_error *error)
{
    render_job *job = task->job;
    image_pipeline work = {job, task, .renderer = job->gpu};
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
        work.pass_bytes += job_has_pass(job, pass) ? image_bytes(job, BURNISH_PIXELS_RGBA32F) : 0;
    size_t fitting = GROUP_BYTES / (image_bytes(job, job->desc.pixel_format) + work.pass_bytes);
    work.group_size = CLAMP(fitting, 1, MIN((size_t)threads, image_count(task)));
    frame_buffers *buffers = ALLOC_ZEROED(frame_buffers, 2 * work.group_size);
    if (!buffers)
        return FAIL_MEMORY(error);
    work.drawing.buffers = buffers;
    work.saving.buffers = buffers + work.group_size;
    burnish_status status = run_pipeline(&work, error);
    if (job->gpu)
        burnish_renderer_set_scene(job->gpu, NULL, NULL);
    else
        burnish_renderer_destroy(work.renderer);
    burnish_image_destroy(&work.shared_pass);
    for (frame_buffers *each = buffers; each < buffers + 2 * work.group_size; each++) {
        burnish_image_destroy(&each->shaded);
        for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
            burnish_image_destroy(&each->passes[pass]);
    }
    free(buffers);
    return status;
}
