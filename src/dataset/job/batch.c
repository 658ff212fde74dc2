// Running many models at once. Each of a few slots takes one model after another from loading to
// its last file. A thread with no slot, or whose slot is waiting, helps inside the others, so the
// cores stay busy to the end.
#include <stdlib.h>

#include "dataset/job/job.h"

typedef struct batch_slot {
    burnish_context context;
    model_task task; // It has no model while the slot is empty.
} batch_slot;

typedef struct model_batch {
    render_job *job;
    batch_slot *slots;
    int slot_count;
    size_t next_model; // Under the job's lock.
} model_batch;

// Call this with the job's lock held. The first cause is the one that is kept.
static void stop_on_failure(render_job *job, burnish_status status, const burnish_error *cause)
{
    if (status == BURNISH_OK || job->is_stopped)
        return;
    error_set(&job->stop_cause, status, "%s", cause->message);
    job->is_stopped = true;
}

static burnish_status append_to_report(output_log *report, const burnish_report_line *line,
                                       burnish_error *error)
{
    char *text;
    TRY(burnish_report_format(line, &text, error));
    burnish_status status = output_log_append(report, text, strlen(text), error);
    free(text);
    return status;
}

void job_report_progress(render_job *job, size_t images_done, size_t images)
{
    mutex_lock(&job->lock);
    const burnish_job_progress progress = {job->models_done, job->models.shard_size, images_done,
                                           .image_count = images};
    if (job->desc.on_progress)
        job->desc.on_progress(job->desc.user, &progress);
    mutex_unlock(&job->lock);
}

static void finish_and_record(model_task *task, const burnish_context *context, int threads)
{
    task_finish(task, context, threads);
    render_job *job = task->job;
    const burnish_render_job_desc *desc = &job->desc;
    const burnish_status status = task->status;
    // With one model and no report, only a limit's message needs to name the model.
    if (status == BURNISH_ERROR_LIMIT || job->is_batch || desc->report)
        task_prefix_error(task);
    const burnish_job_result result = {
        .line = {.model = task->model->path,
                 .name = task->model->name,
                 .status = status             ? "failed"
                           : task->is_skipped ? "skipped"
                                              : "ok",
                 .error = status ? task->error.message : NULL,
                 .images = task->images_written,
                 .seconds = task->spent_ms / 1e3},
        .status = status,
        .ends_job = status && (!job->is_batch || status == BURNISH_ERROR_DISK_FULL ||
                               status == BURNISH_ERROR_STOPPED),
    };
    // Outside the lock, since a pipe may keep us waiting.
    burnish_error cause = {0};
    burnish_status logged =
        desc->report ? append_to_report(&job->report, &result.line, &cause) : BURNISH_OK;

    mutex_lock(&job->lock);
    job->models_done++;
    if (status && job->models_failed++ == 0)
        job->first_failure = status;
    stop_on_failure(job, result.ends_job ? status : BURNISH_OK, &task->error);
    stop_on_failure(job, logged, &cause);
    if (desc->on_result)
        stop_on_failure(job, desc->on_result(desc->user, &result, &cause), &cause);
    mutex_unlock(&job->lock);
    job_report_progress(job, 0, 0);
}

// False, and an empty slot, when no model is left.
static bool load_next(model_batch *batch, batch_slot *slot)
{
    render_job *job = batch->job;
    burnish_error cause;
    burnish_status polled = context_poll(job->context, &cause);
    mutex_lock(&job->lock);
    if (batch->next_model < job->models.shard_size)
        stop_on_failure(job, polled, &cause);
    size_t index = job->is_stopped ? SIZE_MAX : batch->next_model++;
    mutex_unlock(&job->lock);
    slot->task.model = NULL;
    if (index < job->models.shard_size)
        task_load(job, &job->models.all.items[index], &slot->context, &slot->task);
    return slot->task.model != NULL;
}

static void run_slot(void *data, size_t index, int worker)
{
    (void)worker;
    model_batch *batch = data;
    batch_slot *slot = &batch->slots[index];
    while (load_next(batch, slot) && !batch->job->gpu)
        finish_and_record(&slot->task, &slot->context,
                          batch->job->context->threads / batch->slot_count);
}

// A GPU belongs to this thread, so the slots only load their models, which are then drawn in turn.
static void run_slots(model_batch *batch)
{
    render_job *job = batch->job;
    do {
        jobs_run(job->context->jobs, (size_t)batch->slot_count, run_slot, batch);
        for (batch_slot *slot = batch->slots; slot < batch->slots + batch->slot_count; slot++)
            if (slot->task.model)
                finish_and_record(&slot->task, job->context, job->context->threads);
    } while (!job->is_stopped && batch->next_model < job->models.shard_size);
}

// Under a time limit each slot keeps to its own share of the threads. Otherwise the time that a
// model's thread spent helping a slow one would count against the wrong model.
static burnish_status run_batch(render_job *job, burnish_error *error)
{
    const int threads = job->context->threads;
    size_t count = MIN((size_t)(job->desc.jobs ? MIN(job->desc.jobs, threads) : threads),
                       job->models.shard_size);
    model_batch batch = {job, ALLOC_ZEROED(batch_slot, count), .slot_count = (int)count};
    if (!batch.slots)
        return FAIL_MEMORY(error);
    bool has_own_pools = job->desc.time_limit_s > 0 && count > 1, fits = true;
    for (int i = 0; i < batch.slot_count; i++) {
        burnish_context *context = &batch.slots[i].context;
        *context = *job->context;
        if (has_own_pools) {
            context->threads = (threads + i) / batch.slot_count;
            fits &= (context->jobs = jobs_create(context->threads)) != NULL;
        }
    }
    if (fits)
        run_slots(&batch);
    for (int i = 0; i < batch.slot_count && has_own_pools; i++)
        jobs_destroy(batch.slots[i].context.jobs);
    free(batch.slots);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status job_run_models(render_job *job, model_task *loaded, burnish_error *error)
{
    const size_t count = job->models.shard_size;
    if (loaded)
        finish_and_record(loaded, job->context, job->context->threads);
    else if (count)
        TRY(run_batch(job, error));
    const burnish_error *cause = &job->stop_cause;
    if (job->is_stopped && job->is_batch)
        return FAIL(error, cause->status,
                    "%.900s; stopped with %zu of %zu models done, and --resume goes on from there",
                    cause->message, job->models_done - job->models_failed, count);
    if (job->is_stopped)
        return FAIL(error, cause->status, "%s", cause->message);
    if (job->models_failed)
        return FAIL(error, job->first_failure, "%zu of %zu models failed", job->models_failed,
                    count);
    return BURNISH_OK;
}
