#include "base/stream/input.h"

#include <errno.h>
#include <stdlib.h>

#include "base/stream/memory_fs.h"

static bool open_file(burnish_context *context, input *file, file_info *info)
{
    const memory_fs *fs = context->memory_fs;
    if (fs) {
        bool is_found = memory_fs_stat(fs, file->path, info);
        file->data = is_found ? fs->inputs[info->id.inode].data : NULL;
        return is_found;
    }
    if (context->desc.on_read) {
        mutex_lock(&context->shared->callback_lock);
        context->desc.on_read(context->desc.user, file->path);
        mutex_unlock(&context->shared->callback_lock);
    }
    return (file->handle = file_open(file->path, info)) != NO_FILE;
}

burnish_status input_open(burnish_context *context, const char *path, input *out,
                          burnish_error *error)
{
    *out = (input){.path = path, .handle = NO_FILE};
    file_info info;
    if (!open_file(context, out, &info))
        return FAIL(error, BURNISH_ERROR_IO, "%s: cannot open: %s", path, strerror(errno));
    out->size = info.size;
    out->id = info.id;
    if (info.kind == FILE_REGULAR && fs_protect(context, info.id))
        return BURNISH_OK;
    input_close(out);
    return info.kind == FILE_REGULAR
               ? FAIL_MEMORY(error)
               : FAIL(error, BURNISH_ERROR_IO, "%s: is %s, not a file", path,
                      info.kind == FILE_FOLDER ? "a folder" : "a pipe or a device");
}

burnish_status input_keep(input *file, burnish_error *error)
{
    if (!file->data || file->copy)
        return BURNISH_OK;
    if (!(file->copy = memory_copy(file->data, file->size, 1)))
        return AT(error, FAIL_MEMORY(error), "%s", file->path);
    file->data = file->copy;
    return BURNISH_OK;
}

void input_close(input *file)
{
    file_close(file->handle);
    free(file->copy);
    file->handle = NO_FILE;
    file->data = file->copy = NULL;
}

burnish_status input_read(const input *file, size_t offset, void *destination, size_t size,
                          burnish_error *error)
{
    ptrdiff_t count = 0;
    if (file->handle != NO_FILE) {
        count = file_read_at(file->handle, offset, destination, size);
    } else if (size && offset < file->size) {
        count = (ptrdiff_t)MIN(size, file->size - offset);
        memcpy(destination, file->data + offset, (size_t)count);
    }
    if (count < 0)
        return FAIL(error, BURNISH_ERROR_IO, "%s: cannot read: %s", file->path, strerror(errno));
    return (size_t)count < size ? FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated", file->path)
                                : BURNISH_OK;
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
