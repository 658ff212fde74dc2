// What the command tells its user.
#ifndef CLI_CORE_MESSAGES_H
#define CLI_CORE_MESSAGES_H

#include "core/options.h"

// Prints "burnish: " and one line on standard error.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

// For a context's `on_warning`.
void show_warning(void *user, const char *message);

// Draws a bar on standard error, which must be a terminal. A `fraction` of 1 clears it.
void show_progress(const char *task, float fraction);
// The same for a count, and only if standard error is a terminal.
void show_count(const char *things, size_t done, size_t count);

// False if anything that was printed on standard output has been lost.
bool flush_output(burnish_error *error);

#endif
