#include "view/worker.h"

#include <string.h>

#include "window/window.h"

#define STACK_BYTES ((size_t)8 << 20) // The library expects as much as a main thread has.

static void wait_for(sem_t *signal)
{
    while (sem_wait(signal))
        continue;
}

static void *serve(void *argument)
{
    worker *self = argument;
    for (wait_for(&self->started); self->job; wait_for(&self->started)) {
        self->job(self->user);
        sem_post(&self->finished);
        window_wake();
    }
    return NULL;
}

bool worker_create(worker *out, void *user, burnish_error *error)
{
    *out = (worker){.user = user};
    sem_init(&out->started, 0, 0);
    sem_init(&out->finished, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cause = pthread_create(&out->thread, &attributes, serve, out);
    pthread_attr_destroy(&attributes);
    out->exists = !cause;
    return out->exists || refuse(error, "cannot start a thread: %s", strerror(cause));
}

void worker_destroy(worker *self, void (*last_job)(void *user))
{
    if (!self->exists)
        return;
    if (self->is_busy)
        wait_for(&self->finished);
    if (last_job) {
        worker_start(self, last_job);
        wait_for(&self->finished);
    }
    worker_start(self, NULL);
    pthread_join(self->thread, NULL);
}

void worker_start(worker *self, void (*job)(void *user))
{
    self->job = job;
    self->is_busy = true;
    sem_post(&self->started);
}

bool worker_collect(worker *self)
{
    bool has_ended = self->is_busy && sem_trywait(&self->finished) == 0;
    self->is_busy &= !has_ended;
    return has_ended;
}
