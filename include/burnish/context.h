// Errors, and the context that owns the threads.
//
// The library has no mutable globals, never exits, and prints only a render job's report that is
// named "-". A context serves one calling thread at a time, and the jobs of burnish_context_run().
// Contexts from separate calls to burnish_context_create() share nothing.
#ifndef BURNISH_CONTEXT_H
#define BURNISH_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BURNISH_API extern "C" __attribute__((visibility("default")))
#else
#define BURNISH_API __attribute__((visibility("default")))
#endif

// Room at the end of a struct for the fields of later versions, so that adding one changes neither
// its size nor any offset. Leave it zero, as any initializer does: zero is every field's default.
#define BURNISH_RESERVED(words) uint64_t reserved[words]

typedef enum burnish_status {
    BURNISH_OK,
    BURNISH_ERROR_ARGUMENT,    // A value that the caller passed is out of range.
    BURNISH_ERROR_STOPPED,     // The context's `should_stop` said so.
    BURNISH_ERROR_IO,          // A file could not be read or written.
    BURNISH_ERROR_FORMAT,      // A file is truncated, inconsistent or not what it should be.
    BURNISH_ERROR_UNSUPPORTED, // A valid file needs something that Burnish does not have.
    BURNISH_ERROR_LIMIT,       // The input or the result is beyond a stated limit.
    BURNISH_ERROR_MEMORY,
    BURNISH_ERROR_DISK_FULL, // Or over its quota. Other files are unlikely to fare better.
} burnish_status;

// Filled in by a call that fails. Every `error` parameter may be NULL.
typedef struct burnish_error {
    burnish_status status;
    char message[1024]; // One line: where, what was found and what to do.
} burnish_error;

typedef struct burnish_context burnish_context;

#define BURNISH_MAX_THREADS 256

typedef struct burnish_context_desc {
    // Up to BURNISH_MAX_THREADS, the caller's included. 0 selects the CPUs that the process may
    // use. No result depends on it.
    int threads;
    // "sse2", "avx2", "avx512", "neon" or "generic", if this build has it. NULL selects the
    // variable BURNISH_ISA or else the best.
    const char *isa;
    // Refuse to write over any file that this context has read.
    bool protect_inputs;
    // Optional. Called from any of the context's threads, one at a time.
    void (*on_warning)(void *user, const char *message);
    void (*on_progress)(void *user, const char *task, float fraction);
    void (*on_read)(void *user, const char *path); // Before a file is opened, even a missing one.
    // Optional. Polled during loading and drawing, by many threads at once.
    bool (*should_stop)(void *user);
    void *user;
    BURNISH_RESERVED(16);
} burnish_context_desc;

// `desc` may be NULL. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_context_create(const burnish_context_desc *desc,
                                                  burnish_context **out, burnish_error *error);
// A context that shares the threads, callbacks and protected files of `parent`, which must outlast
// it. Once `seconds` have passed, loading and drawing with it fail with BURNISH_ERROR_LIMIT. 0 adds
// no limit. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_context_with_time_limit(burnish_context *parent, double seconds,
                                                           burnish_context **out,
                                                           burnish_error *error);
// Like every destroy function, accepts NULL.
BURNISH_API void burnish_context_destroy(burnish_context *context);

BURNISH_API int burnish_context_threads(const burnish_context *context);
BURNISH_API const char *burnish_context_isa(const burnish_context *context);

// Calls job(user, 0 ... count - 1) on the context's threads and returns when all have ended. Jobs
// may call the library with this context, which is how a model loads while its environment bakes.
// Of the jobs that fail, the one with the lowest index is reported; later ones may not be run.
typedef burnish_status (*burnish_job)(void *user, size_t index, burnish_error *error);
BURNISH_API burnish_status burnish_context_run(burnish_context *context, size_t count,
                                               burnish_job job, void *user, burnish_error *error);

// With `protect_inputs`: treats a file as read already, if there is one at `path`.
BURNISH_API burnish_status burnish_context_protect(burnish_context *context, const char *path,
                                                   burnish_error *error);
BURNISH_API bool burnish_context_is_protected(burnish_context *context, const char *path);

// For a program that is about to die, from any thread but not from a signal handler. Waits for the
// files that are being renamed into place, removes the unfinished ones, and makes later writes
// fail.
BURNISH_API void burnish_context_abandon_outputs(burnish_context *context);

// Releases text or bytes that the library has handed over. Accepts NULL.
BURNISH_API void burnish_free(void *block);

// Such as "1.2.3".
BURNISH_API const char *burnish_version(void);

#endif
