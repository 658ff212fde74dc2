// Line wrapping, for code whose statements are each on one line.
#ifndef EXPORT_SHADER_LINE_WRAP_H
#define EXPORT_SHADER_LINE_WRAP_H

#include "base/stream/buffer.h"

// Prints `code` with its long lines wrapped, and no two blank lines together.
void print_wrapped(const char *code, byte_buffer *text);

#endif
