#include "base/stream/buffer.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/platform/text.h"

// Makes room up to `end`, and for the zero byte after it.
static bool reserve(byte_buffer *buffer, size_t end)
{
    if (!buffer->has_failed)
        buffer->has_failed = !memory_reserve(&buffer->data, &buffer->capacity, end + 1, 1);
    return !buffer->has_failed;
}

void buffer_write_at(byte_buffer *buffer, size_t offset, const void *data, size_t size)
{
    if (!size || !reserve(buffer, offset + size))
        return;
    if (offset > buffer->size)
        memset(buffer->data + buffer->size, 0, offset - buffer->size);
    memcpy(buffer->data + offset, data, size);
    buffer->size = MAX(buffer->size, offset + size);
}

void buffer_append(byte_buffer *buffer, const void *data, size_t size)
{
    buffer_write_at(buffer, buffer->size, data, size);
}

void buffer_puts(byte_buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(byte_buffer *buffer, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = text_vprint(NULL, 0, format, arguments);
    buffer->has_failed |= length < 0;
    if (reserve(buffer, buffer->size + (size_t)length)) {
        text_vprint((char *)buffer->data + buffer->size, (size_t)length + 1, format, again);
        buffer->size += (size_t)length;
    }
    va_end(again);
    va_end(arguments);
}

burnish_status buffer_finish(byte_buffer *buffer, bytes *out, burnish_error *error)
{
    *out = (bytes){0};
    if (reserve(buffer, buffer->size)) {
        buffer->data[buffer->size] = 0;
        *out = (bytes){buffer->data, buffer->size};
    } else {
        free(buffer->data);
    }
    *buffer = (byte_buffer){0};
    return out->data ? BURNISH_OK : FAIL_MEMORY(error);
}
