#include "base/context.h"

#include <stdlib.h>

#include "base/platform/clock.h"

burnish_status burnish_context_create(const burnish_context_desc *desc, burnish_context **out,
                                      burnish_error *error)
{
    CLEAR_OUT(out);
    burnish_context_desc settings = desc ? *desc : (burnish_context_desc){0};
    if (settings.threads < 0 || settings.threads > BURNISH_MAX_THREADS)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "threads is %d, but must be from 0 to %d",
                    settings.threads, BURNISH_MAX_THREADS);
    isa set;
    TRY(isa_choose(settings.isa ? settings.isa : getenv("BURNISH_ISA"), &set, error));

    // One block, which the context's own address releases.
    struct {
        burnish_context context;
        context_shared shared;
    } *block = memory_zeroed(1, sizeof *block);
    int threads = settings.threads ? settings.threads : cpus_available();
    job_pool *jobs = block ? jobs_create(threads) : NULL;
    if (!jobs) {
        free(block);
        return FAIL_MEMORY(error);
    }
    block->context = (burnish_context){settings, jobs, threads, set, .shared = &block->shared};
    *out = &block->context;
    return BURNISH_OK;
}

burnish_status burnish_context_with_time_limit(burnish_context *parent, double seconds,
                                               burnish_context **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(parent);
    if (!(seconds >= 0))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the time limit is %g, but must be 0 or more",
                    seconds);
    if (!(*out = memory_copy(parent, 1, sizeof *parent)))
        return FAIL_MEMORY(error);
    (*out)->is_derived = true;
    context_limit_time(*out, seconds, clock_ms());
    return BURNISH_OK;
}

void context_limit_time(burnish_context *context, double seconds, double start_ms)
{
    double deadline_ms = start_ms + 1000 * seconds;
    if (seconds > 0 && (context->time_limit_s == 0 || deadline_ms < context->deadline_ms)) {
        context->time_limit_s = seconds;
        context->deadline_ms = deadline_ms;
    }
}

burnish_status context_poll(const burnish_context *context, burnish_error *error)
{
    if (context->desc.should_stop && context->desc.should_stop(context->desc.user))
        return FAIL(error, BURNISH_ERROR_STOPPED, "was stopped");
    if (context->time_limit_s > 0 && clock_ms() > context->deadline_ms)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "took longer than the time limit of %g s; raise it with --time-limit",
                    context->time_limit_s);
    return BURNISH_OK;
}

void burnish_context_destroy(burnish_context *context)
{
    if (context && !context->is_derived) {
        jobs_destroy(context->jobs);
        hash_map_destroy(&context->shared->inputs);
        free(context->shared->temporary_paths.items);
    }
    free(context);
}

void burnish_free(void *block)
{
    free(block);
}

int burnish_context_threads(const burnish_context *context)
{
    return context ? context->threads : 0;
}

const char *burnish_context_isa(const burnish_context *context)
{
    return context ? isa_name(context->isa) : NULL;
}

const char *burnish_version(void)
{
    return BURNISH_VERSION;
}

typedef struct user_job {
    burnish_job job;
    void *user;
} user_job;

static burnish_status run_user_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const user_job *call = data;
    return call->job(call->user, index, error);
}

burnish_status burnish_context_run(burnish_context *context, size_t count, burnish_job job,
                                   void *user, burnish_error *error)
{
    REQUIRE(context);
    if (!job)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: job is NULL", __func__);
    return jobs_try(context->jobs, count, run_user_job, &(user_job){job, user}, error);
}

void context_warn(burnish_context *context, const char *format, ...)
{
    if (!context->desc.on_warning)
        return;
    burnish_error warning;
    va_list arguments;
    va_start(arguments, format);
    format_line(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    mutex_lock(&context->shared->callback_lock);
    context->desc.on_warning(context->desc.user, warning.message);
    mutex_unlock(&context->shared->callback_lock);
}

void context_progress(burnish_context *context, const char *task, float fraction)
{
    if (!context->desc.on_progress)
        return;
    mutex_lock(&context->shared->callback_lock);
    context->desc.on_progress(context->desc.user, task, fraction);
    mutex_unlock(&context->shared->callback_lock);
}
