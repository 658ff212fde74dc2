// A FILE that writes to memory. glibc's open_memstream() will not do: when it cannot grow it drops
// the bytes, and neither ferror() nor fclose() says so.
#ifndef BASE_STREAM_MEMORY_FILE_H
#define BASE_STREAM_MEMORY_FILE_H

#include <stdio.h>

#include "base/stream/input.h"

// It must stay where it is while it is open.
typedef struct memory_file {
    FILE *stream;
    ARRAY(uint8_t) written;
    bool has_failed;
} memory_file;

burnish_status memory_file_open(memory_file *out, burnish_error *error);

// Gives all that was written, followed by a zero byte that `size` does not count. Release `data`
// with free(); it is NULL on failure.
burnish_status memory_file_close(memory_file *file, bytes *out, burnish_error *error);

#endif
