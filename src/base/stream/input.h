// Reading files. Only regular files are opened, so that a pipe or a device cannot hang us.
// Messages name the path.
#ifndef BASE_STREAM_INPUT_H
#define BASE_STREAM_INPUT_H

#include "base/stream/buffer.h"
#include "base/stream/fs.h"

typedef struct input {
    const char *path; // Borrowed.
    size_t size;
    file_id id;
    file_handle handle;  // NO_FILE for a file in memory,
    const uint8_t *data; // which has this instead.
    uint8_t *copy;       // Of `data`, after input_keep().
} input;

burnish_status input_open(burnish_context *context, const char *path, input *out,
                          burnish_error *error);
void input_close(input *file);

// For an input that stays open after the call that opened it returns: copies a file in memory,
// which is borrowed only that long.
burnish_status input_keep(input *file, burnish_error *error);

// Reads exactly `size` bytes. Many threads may read one input at once.
burnish_status input_read(const input *file, size_t offset, void *destination, size_t size,
                          burnish_error *error);

// The whole file, followed by a zero byte that `size` does not count. Release `data` with free().
burnish_status input_read_all(burnish_context *context, const char *path, bytes *out,
                              burnish_error *error);

#endif
