// The job pool: parallel loops that may nest. Idle threads sleep and never spin.
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "burnish/context.h"

typedef struct job_pool job_pool;

// `threads` counts the caller's. If the system grants fewer, the pool works with those.
job_pool *jobs_create(int threads);
void jobs_destroy(job_pool *pool);

// `worker` is under the pool's thread count. No two jobs of one loop hold the same value at once,
// so it can index scratch memory. Nothing that is computed may depend on it.
typedef void (*job_function)(void *data, size_t index, int worker);

// Runs job(data, 0 ... count - 1), started in order, and returns when all have ended. Jobs flush
// denormals to zero, where the CPU lets them. While it waits, the caller helps with newer loops.
void jobs_run(job_pool *pool, size_t count, job_function job, void *data);

// The same for jobs that can fail; see burnish_context_run().
typedef burnish_status (*fallible_job)(void *data, size_t index, int worker, burnish_error *error);
burnish_status jobs_try(job_pool *pool, size_t count, fallible_job job, void *data,
                        burnish_error *error);

#endif
