// Jobs pass to the worker, and back, by setting and clearing `job`.
#include "view/worker.h"

#include <errno.h>

#include "window/window.h"

static void set_job(worker *self, worker_job job)
{
    mutex_lock(&self->lock);
    self->job = job;
    condition_broadcast(&self->changed);
    mutex_unlock(&self->lock);
}

// Waits until there is a job, which it returns, or else until there is none.
static worker_job wait_for(worker *self, bool has_job)
{
    mutex_lock(&self->lock);
    while ((self->job != NULL) != has_job)
        condition_wait(&self->changed, &self->lock);
    worker_job job = self->job;
    mutex_unlock(&self->lock);
    return job;
}

// Never called: its address tells the thread to end.
static void quit(void *user)
{
    (void)user;
}

static void *run_jobs(void *argument)
{
    worker *self = argument;
    for (worker_job job; (job = wait_for(self, true)) != quit;) {
        job(self->user);
        set_job(self, NULL);
        window_wake();
    }
    return NULL;
}

bool worker_create(worker *out, void *user, burnish_error *error)
{
    *out = (worker){.user = user};
    out->exists = thread_start(&out->handle, run_jobs, out);
    return out->exists || refuse(error, "cannot start a thread: %s", strerror(errno));
}

void worker_destroy(worker *self, worker_job last_job)
{
    if (!self->exists)
        return;
    wait_for(self, false);
    set_job(self, last_job);
    wait_for(self, false);
    set_job(self, quit);
    thread_join(self->handle);
}

void worker_start(worker *self, worker_job job)
{
    self->is_busy = true;
    set_job(self, job);
}

bool worker_collect(worker *self)
{
    mutex_lock(&self->lock);
    bool has_ended = self->is_busy && !self->job;
    mutex_unlock(&self->lock);
    self->is_busy &= !has_ended;
    return has_ended;
}
