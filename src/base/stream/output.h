// Writing files so that they appear whole or not at all. Messages name the path. Nothing is
// synced: after a power cut, files from its last seconds may have to be made again.
#ifndef BASE_STREAM_OUTPUT_H
#define BASE_STREAM_OUTPUT_H

#include "base/stream/buffer.h"
#include "base/stream/fs.h"

// A temporary file beside its final place. Where the file system allows, it has no name, so that
// not even a kill can leave it behind. Zero is an output that was never opened.
typedef struct output {
    burnish_context *context;
    char *path;
    char *temporary_path; // NULL while it has no name.
    file_handle handle;
    byte_buffer *contents;   // In place of the handle, for a file in memory.
    bool is_new, is_swapped; // How it was committed, so that it can be rolled back.
} output;

// Makes the missing folders. Refuses a path that is an input of the context, or is not a file.
burnish_status output_open(burnish_context *context, const char *path, output *out,
                           burnish_error *error);

// Many threads may write to different parts of one output at once.
burnish_status output_write(const output *file, size_t offset, const void *data, size_t size,
                            burnish_error *error);

// Closes a set of outputs, opened or not. If `status` is BURNISH_OK they are all committed;
// otherwise they are all dropped, and earlier files stay. Returns the final status.
burnish_status output_finish(output *files, size_t count, burnish_status status,
                             burnish_error *error);

// All three steps, for one file that is ready in memory.
burnish_status output_write_all(burnish_context *context, const char *path, const void *data,
                                size_t size, burnish_error *error);

// A log is the exception: it is emptied and written in place, a whole record at a time, and may be
// a pipe. It is always on disk.
typedef struct output_log {
    context_shared *shared;
    const char *name; // NULL for a log that was never opened.
    file_handle handle;
    mutex lock;
} output_log;

// A NULL `path` selects standard output. It and `context` must outlast the log.
burnish_status output_log_open(burnish_context *context, const char *path, output_log *out,
                               burnish_error *error);
// From any thread.
burnish_status output_log_append(output_log *log, const void *record, size_t size,
                                 burnish_error *error);
// Returns `status` if that is a failure, and otherwise whether closing succeeded.
burnish_status output_log_close(output_log *log, burnish_status status, burnish_error *error);

#endif
