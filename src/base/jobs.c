#include "base/jobs.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/lanes/denormals.h"
#include "base/memory.h"
#include "base/platform/thread.h"

typedef struct loop {
    job_function job;
    void *data;
    size_t count;
    atomic_size_t next;
    // The rest is under the pool's lock.
    int participants;
    bool has_joined[BURNISH_MAX_THREADS];
    struct loop *newer;
} loop;

typedef struct worker_thread {
    job_pool *pool;
    thread thread;
} worker_thread;

struct job_pool {
    mutex lock;
    condition changed;
    loop *oldest;
    bool closing;
    int thread_count;
    worker_thread workers[BURNISH_MAX_THREADS]; // Worker 0 is whoever calls from outside.
};

static int current_worker(const job_pool *pool)
{
    for (int worker = 1; worker < pool->thread_count; worker++)
        if (thread_is_current(pool->workers[worker].thread))
            return worker;
    return 0;
}

static void run_jobs(loop *work, int worker)
{
    float_mode saved = denormals_flush();
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        work->job(work->data, index, worker);
    denormals_restore(saved);
}

// The functions from here to worker_main are called with the lock held.
static void join_loop(job_pool *pool, loop *work, int worker)
{
    work->participants++;
    work->has_joined[worker] = true;
    mutex_unlock(&pool->lock);
    run_jobs(work, worker);
    mutex_lock(&pool->lock);
    work->has_joined[worker] = false;
    if (--work->participants == 0)
        condition_broadcast(&pool->changed);
}

// The oldest loop comes first: its jobs are the largest, and the small ones then fill the gaps.
// A thread that waits for its own loop helps only with newer ones. A job of an older loop would
// hold it, and its caller's memory, long after its own loop had ended.
static void help_or_sleep(job_pool *pool, loop *first, int worker)
{
    for (loop *work = first; work; work = work->newer) {
        if (!work->has_joined[worker] && atomic_load(&work->next) < work->count) {
            join_loop(pool, work, worker);
            return;
        }
    }
    condition_wait(&pool->changed, &pool->lock);
}

static loop **link_to(job_pool *pool, const loop *work)
{
    loop **link = &pool->oldest;
    while (*link != work)
        link = &(*link)->newer;
    return link;
}

static void *worker_main(void *argument)
{
    worker_thread *self = argument;
    job_pool *pool = self->pool;
    mutex_lock(&pool->lock);
    while (!pool->closing)
        help_or_sleep(pool, pool->oldest, (int)(self - pool->workers));
    mutex_unlock(&pool->lock);
    return NULL;
}

job_pool *jobs_create(int threads)
{
    job_pool *pool = ALLOC_ZEROED(job_pool, 1);
    if (!pool)
        return NULL;
    for (pool->thread_count = 1; pool->thread_count < threads; pool->thread_count++) {
        worker_thread *worker = &pool->workers[pool->thread_count];
        worker->pool = pool;
        if (!thread_start(&worker->thread, worker_main, worker))
            break;
    }
    return pool;
}

void jobs_destroy(job_pool *pool)
{
    if (!pool)
        return;
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_broadcast(&pool->changed);
    mutex_unlock(&pool->lock);
    for (int worker = 1; worker < pool->thread_count; worker++)
        thread_join(pool->workers[worker].thread);
    free(pool);
}

void jobs_run(job_pool *pool, size_t count, job_function job, void *data)
{
    loop work = {.job = job, .data = data, .count = count};
    int worker = current_worker(pool);
    if (count <= 1 || pool->thread_count == 1) {
        run_jobs(&work, worker);
        return;
    }
    mutex_lock(&pool->lock);
    *link_to(pool, NULL) = &work;
    condition_broadcast(&pool->changed);
    join_loop(pool, &work, worker);
    while (work.participants)
        help_or_sleep(pool, work.newer, worker);
    *link_to(pool, &work) = work.newer;
    mutex_unlock(&pool->lock);
}

typedef struct fallible_loop {
    job_pool *pool;
    fallible_job job;
    void *data;
    atomic_size_t first_failure;
    burnish_error error;
} fallible_loop;

static void run_fallible_job(void *data, size_t index, int worker)
{
    fallible_loop *all = data;
    if (index > atomic_load(&all->first_failure))
        return;
    burnish_error error;
    error.message[0] = '\0';
    error.status = all->job(all->data, index, worker, &error);
    if (error.status == BURNISH_OK)
        return;
    mutex_lock(&all->pool->lock);
    if (index < atomic_load(&all->first_failure)) {
        atomic_store(&all->first_failure, index);
        all->error = error;
    }
    mutex_unlock(&all->pool->lock);
}

burnish_status jobs_try(job_pool *pool, size_t count, fallible_job job, void *data,
                        burnish_error *error)
{
    fallible_loop all = {.pool = pool, .job = job, .data = data, .first_failure = SIZE_MAX};
    jobs_run(pool, count, run_fallible_job, &all);
    if (error && all.error.status != BURNISH_OK)
        *error = all.error;
    return all.error.status;
}
