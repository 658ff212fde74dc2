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

struct burnish_context {
    burnish_context_desc desc;
    job_pool *jobs;
    int threads;
    isa isa;
    pthread_mutex_t callback_lock; // Apart, so that a callback that blocks holds up no output.

    pthread_mutex_t file_lock; // Over `inputs` and `draft_paths`.
    file_set inputs;
    ARRAY(const char *) draft_paths; // Of the outputs whose drafts have names.
    pthread_rwlock_t naming;         // Shared while an output makes or changes a name.
    bool is_abandoned;               // Under `naming`.
};

PRINTF_LIKE(2) void context_warn(burnish_context *context, const char *format, ...);
void context_progress(burnish_context *context, const char *task, float fraction);

// protection.c: the record behind `protect_inputs`. Noting fails only when memory runs out.
bool context_note_input(burnish_context *context, const struct stat *file);
bool context_is_input(burnish_context *context, const struct stat *file);

#endif
