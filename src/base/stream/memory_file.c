#include "base/stream/memory_file.h"

#include <stdlib.h>
#include <string.h>

// A failure waits for the closing, so that no writer has to check.
static ssize_t append(void *cookie, const char *data, size_t size)
{
    memory_file *file = cookie;
    file->has_failed = file->has_failed || !ARRAY_RESERVE(file->written, size);
    if (size && !file->has_failed) {
        memcpy(file->written.items + file->written.count, data, size);
        file->written.count += size;
    }
    return (ssize_t)size;
}

burnish_status memory_file_open(memory_file *out, burnish_error *error)
{
    *out = (memory_file){.stream = fopencookie(out, "w", (cookie_io_functions_t){.write = append})};
    return out->stream ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status memory_file_close(memory_file *file, bytes *out, burnish_error *error)
{
    *out = (bytes){0};
    fputc('\0', file->stream);
    if (fclose(file->stream) || file->has_failed) {
        free(file->written.items);
        return FAIL_MEMORY(error);
    }
    *out = (bytes){file->written.items, file->written.count - 1};
    return BURNISH_OK;
}
