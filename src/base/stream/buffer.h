// Text or bytes that grow in memory. Running out of memory is reported once, at the end.
//
//   byte_buffer out = {0};
//   buffer_printf(&out, "%d levels\n", count);
//   TRY(buffer_finish(&out, &text, error));
#ifndef BASE_STREAM_BUFFER_H
#define BASE_STREAM_BUFFER_H

#include "base/error.h"

typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

// To drop one unfinished, free() its `data`.
typedef struct byte_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool has_failed;
} byte_buffer;

void buffer_append(byte_buffer *buffer, const void *data, size_t size);
void buffer_puts(byte_buffer *buffer, const char *text); // Adds no newline.
// Numbers have a decimal point in every locale.
PRINTF_LIKE(2) void buffer_printf(byte_buffer *buffer, const char *format, ...);
// A gap between the end and `offset` is filled with zeros.
void buffer_write_at(byte_buffer *buffer, size_t offset, const void *data, size_t size);

// Hands over the contents, followed by a zero byte that `size` does not count, and leaves the
// buffer empty. Release `data` with free(); it is NULL on failure.
burnish_status buffer_finish(byte_buffer *buffer, bytes *out, burnish_error *error);

#endif
