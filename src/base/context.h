// The private fields of a context, and the calls that reach its callbacks.
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/error.h"
#include "base/hash_map.h"
#include "base/jobs.h"
#include "base/kernel.h"
#include "base/memory.h"
#include "base/platform/thread.h"

// What a context has in common with those derived from it.
typedef struct context_shared {
    mutex callback_lock; // Apart, so that a callback that blocks holds up no output.

    mutex file_lock;                     // Over the rest.
    hash_map inputs;                     // The file_id of each protected file.
    ARRAY(const char *) temporary_paths; // Of the open outputs that have one.
    int naming_count;                    // Threads that are making or changing a file's name.
    condition naming_ended;
    bool is_abandoned;
} context_shared;

// A derived context is a copy of this with other limits or files, so it may live on the stack.
struct burnish_context {
    burnish_context_desc desc;
    job_pool *jobs;
    int threads;
    isa isa;
    context_shared *shared;
    bool is_derived;             // It borrows `jobs` and `shared`.
    double time_limit_s;         // 0 for none.
    double deadline_ms;          // On clock_ms().
    struct memory_fs *memory_fs; // NULL for the disk.
};

// Sets the deadline to `seconds` after `start_ms`, unless it is earlier already. 0 adds no limit.
void context_limit_time(burnish_context *context, double seconds, double start_ms);

// Fails if the caller has asked to stop, or the time limit has passed. Long work calls this between
// its parts, from any thread.
burnish_status context_poll(const burnish_context *context, burnish_error *error);

PRINTF_LIKE(2) void context_warn(burnish_context *context, const char *format, ...);
void context_progress(burnish_context *context, const char *task, float fraction);

#endif
