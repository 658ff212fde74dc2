// A thread that does one job at a time for the window's thread, and wakes it when that is done.
// Whatever a job uses is the worker's from worker_start() until worker_collect() gives true.
#ifndef CLI_VIEW_WORKER_H
#define CLI_VIEW_WORKER_H

#include "base/platform/thread.h"
#include "core/options.h"

typedef void (*worker_job)(void *user);

// Zero is safe to destroy.
typedef struct worker {
    thread handle;
    mutex lock;
    condition changed;
    worker_job job; // Under the lock. NULL while the thread is idle.
    void *user;
    bool exists, is_busy;
} worker;

bool worker_create(worker *out, void *user, burnish_error *error);
// Waits for the present job, and then for `last_job`, which may be NULL.
void worker_destroy(worker *self, worker_job last_job);

void worker_start(worker *self, worker_job job);
// True once for each job that has ended. It never waits.
bool worker_collect(worker *self);

#endif
