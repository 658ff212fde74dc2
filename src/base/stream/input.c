#include "base/stream/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static burnish_status inspect(burnish_context *context, input *file, burnish_error *error)
{
    struct stat facts;
    if (file->descriptor < 0 || fstat(file->descriptor, &facts))
        return FAIL(error, BURNISH_ERROR_IO, "%s: cannot open: %s", file->path, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return FAIL(error, BURNISH_ERROR_IO, "%s: is %s, not a file", file->path,
                    S_ISDIR(facts.st_mode) ? "a folder" : "a pipe or a device");
    file->size = (size_t)facts.st_size;
    return context_note_input(context, &facts) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status input_open(burnish_context *context, const char *path, input *out,
                          burnish_error *error)
{
    if (context->desc.on_read) {
        pthread_mutex_lock(&context->shared->callback_lock);
        context->desc.on_read(context->desc.user, path);
        pthread_mutex_unlock(&context->shared->callback_lock);
    }
    *out = (input){.path = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    burnish_status status = inspect(context, out, error);
    if (status != BURNISH_OK)
        input_close(out);
    return status;
}

void input_close(input *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

burnish_status input_read(const input *file, size_t offset, void *destination, size_t size,
                          burnish_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file->descriptor, (char *)destination + done, size - done,
                            (off_t)(offset + done));
        if (got == 0)
            return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated", file->path);
        if (got < 0 && errno != EINTR)
            return FAIL(error, BURNISH_ERROR_IO, "%s: cannot read: %s", file->path,
                        strerror(errno));
        done += got > 0 ? (size_t)got : 0;
    }
    return BURNISH_OK;
}

burnish_status input_read_all(burnish_context *context, const char *path, bytes *out,
                              burnish_error *error)
{
    *out = (bytes){0};
    input file;
    TRY(input_open(context, path, &file, error));
    uint8_t *data = ALLOC(uint8_t, file.size + 1);
    burnish_status status = data ? input_read(&file, 0, data, file.size, error)
                                 : AT(error, FAIL_MEMORY(error), "%s", path);
    input_close(&file);
    if (status != BURNISH_OK) {
        free(data);
        return status;
    }
    data[file.size] = 0;
    *out = (bytes){data, file.size};
    return BURNISH_OK;
}

bool path_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}
