// On Linux's C libraries, the static initializers of a mutex and a condition are all zeros.
#include "base/platform/thread.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>

// Kernels keep a tile's vectors on the stack, and some C libraries give threads only 128 KiB.
#define STACK_BYTES ((size_t)8 << 20)

static_assert(sizeof(pthread_mutex_t) <= sizeof(mutex), "no room for a mutex");
static_assert(sizeof(pthread_cond_t) <= sizeof(condition), "no room for a condition");
static_assert(sizeof(pthread_t) <= sizeof(thread), "no room for a thread");

void mutex_lock(mutex *lock)
{
    pthread_mutex_lock((pthread_mutex_t *)lock);
}

void mutex_unlock(mutex *lock)
{
    pthread_mutex_unlock((pthread_mutex_t *)lock);
}

void condition_wait(condition *changed, mutex *lock)
{
    pthread_cond_wait((pthread_cond_t *)changed, (pthread_mutex_t *)lock);
}

void condition_broadcast(condition *changed)
{
    pthread_cond_broadcast((pthread_cond_t *)changed);
}

bool thread_start(thread *out, void *(*run)(void *user), void *user)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t id = 0;
    int cause = pthread_create(&id, &attributes, run, user);
    out->id = (uintptr_t)id;
    pthread_attr_destroy(&attributes);
    errno = cause;
    return !cause;
}

void thread_join(thread other)
{
    pthread_join((pthread_t)other.id, NULL);
}

bool thread_is_current(thread other)
{
    return pthread_equal((pthread_t)other.id, pthread_self());
}
