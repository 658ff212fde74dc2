// The inside of a context.
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include <pthread.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/jobs.h"
#include "base/kernel.h"
#include "base/memory.h"

typedef struct file_identity {
    dev_t device;
    ino_t inode;
} file_identity;

// An open-addressed hash table. A zeroed slot is empty.
typedef struct file_set {
    file_identity *slots;
    size_t count, capacity; // The capacity is a power of two, or 0.
} file_set;

// What a context has in common with those derived from it.
typedef struct context_shared {
    pthread_mutex_t callback_lock; // Apart, so that a callback that blocks holds up no output.

    pthread_mutex_t file_lock; // Over `inputs` and `draft_paths`.
    file_set inputs;
    ARRAY(const char *) draft_paths; // Of the outputs whose drafts have names.
    pthread_rwlock_t naming;         // Shared while an output makes or changes a name.
    bool is_abandoned;               // Under `naming`.
} context_shared;

// A derived context is a copy of this with other limits, so it may live on the stack.
struct burnish_context {
    burnish_context_desc desc;
    job_pool *jobs;
    int threads;
    isa isa;
    context_shared *shared;
    bool is_derived;     // It borrows `jobs` and `shared`.
    double time_limit_s; // 0 for none.
    double deadline_ms;  // On clock_ms().
};

// Fails if the caller has asked to stop, or the time limit has passed. Long work calls this between
// its parts, from any thread.
burnish_status context_poll(const burnish_context *context, burnish_error *error);

PRINTF_LIKE(2) void context_warn(burnish_context *context, const char *format, ...);
void context_progress(burnish_context *context, const char *task, float fraction);

// protection.c: the record behind `protect_inputs`. Noting fails only when memory runs out.
bool context_note_input(burnish_context *context, const struct stat *file);
bool context_is_input(burnish_context *context, const struct stat *file);

#endif
