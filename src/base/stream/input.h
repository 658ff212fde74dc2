// Reading files. Only regular files are opened, so that a pipe or a device cannot hang us.
// Messages name the path.
#ifndef BASE_STREAM_INPUT_H
#define BASE_STREAM_INPUT_H

#include "base/context.h"

typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

typedef struct input {
    const char *path; // Borrowed.
    int descriptor;
    size_t size;
} input;

burnish_status input_open(burnish_context *context, const char *path, input *out,
                          burnish_error *error);
void input_close(input *file);

// Reads exactly `size` bytes. Many threads may read one input at once.
burnish_status input_read(const input *file, size_t offset, void *destination, size_t size,
                          burnish_error *error);

// The whole file, followed by a zero byte that `size` does not count. Release `data` with free().
burnish_status input_read_all(burnish_context *context, const char *path, bytes *out,
                              burnish_error *error);

bool path_is_folder(const char *path);

#endif
