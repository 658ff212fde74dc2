// Threads and locks. A zeroed lock or condition is ready for use, and none needs destroying.
#ifndef BASE_PLATFORM_THREAD_H
#define BASE_PLATFORM_THREAD_H

#include <stdbool.h>
#include <stdint.h>

// Each is room for the system's own type.
typedef struct mutex {
    uint64_t opaque[8];
} mutex;

typedef struct condition {
    uint64_t opaque[8];
} condition;

typedef struct thread {
    uintptr_t id;
} thread;

void mutex_lock(mutex *lock);
void mutex_unlock(mutex *lock);

// Releases `lock` while it sleeps. It may wake for no reason, so call it in a loop.
void condition_wait(condition *changed, mutex *lock);
void condition_broadcast(condition *changed);

// Calls run(user) on a new thread, whose stack is as large as a main thread's. On failure it
// returns false and sets errno.
bool thread_start(thread *out, void *(*run)(void *user), void *user);
void thread_join(thread other);
bool thread_is_current(thread other);

#endif
