#include "base/context.h"

#include <stdlib.h>

#include "base/cpus.h"

burnish_status burnish_context_create(const burnish_context_desc *desc, burnish_context **out,
                                      burnish_error *error)
{
    *out = NULL;
    burnish_context_desc settings = desc ? *desc : (burnish_context_desc){0};
    if (settings.threads < 0 || settings.threads > BURNISH_MAX_THREADS)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "threads is %d, but must be from 0 to %d",
                    settings.threads, BURNISH_MAX_THREADS);
    isa set;
    TRY(isa_choose(settings.isa ? settings.isa : getenv("BURNISH_ISA"), &set, error));

    burnish_context *context = ALLOC_ZEROED(burnish_context, 1);
    if (!context)
        return FAIL_MEMORY(error);
    context->desc = settings;
    context->isa = set;
    context->threads = settings.threads ? settings.threads : cpus_available();
    pthread_mutex_init(&context->callback_lock, NULL);
    pthread_mutex_init(&context->file_lock, NULL);
    pthread_rwlock_init(&context->naming, NULL);
    context->jobs = jobs_create(context->threads);
    if (!context->jobs) {
        burnish_context_destroy(context);
        return FAIL_MEMORY(error);
    }
    *out = context;
    return BURNISH_OK;
}

void burnish_context_destroy(burnish_context *context)
{
    if (!context)
        return;
    jobs_destroy(context->jobs);
    pthread_mutex_destroy(&context->callback_lock);
    pthread_mutex_destroy(&context->file_lock);
    pthread_rwlock_destroy(&context->naming);
    free(context->inputs.slots);
    free(context->draft_paths.items);
    free(context);
}

int burnish_context_threads(const burnish_context *context)
{
    return context->threads;
}

const char *burnish_context_isa(const burnish_context *context)
{
    return isa_name(context->isa);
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
    pthread_mutex_lock(&context->callback_lock);
    context->desc.on_warning(context->desc.user, warning.message);
    pthread_mutex_unlock(&context->callback_lock);
}

void context_progress(burnish_context *context, const char *task, float fraction)
{
    if (!context->desc.on_progress)
        return;
    pthread_mutex_lock(&context->callback_lock);
    context->desc.on_progress(context->desc.user, task, fraction);
    pthread_mutex_unlock(&context->callback_lock);
}
