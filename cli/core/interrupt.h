// Ctrl-C, SIGTERM and a hang-up: one line, no draft left behind, and then death by that signal, so
// that the shell's loop or the scheduler knows what happened.
#ifndef CLI_CORE_INTERRUPT_H
#define CLI_CORE_INTERRUPT_H

#include "burnish/burnish.h"

// Call before the process has other threads: they must all inherit the blocking of these signals.
bool interruptible_context_create(const burnish_context_desc *desc, burnish_context **out,
                                  burnish_error *error);

// Does not return if a signal has come.
void interruptible_context_destroy(burnish_context *context);

#endif
