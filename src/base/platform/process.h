// Signals and the standard streams. These belong to a whole process, so only the command has them:
// process.c is not part of the library.
#ifndef BASE_PLATFORM_PROCESS_H
#define BASE_PLATFORM_PROCESS_H

#include <stdbool.h>

// Call this first. A closed pipe or a file size limit then gives a failed write and not a signal,
// and no file can take the place of a standard stream that was closed.
void process_prepare_streams(void);

// Call this once, before any thread starts. When the process is asked to end, by Ctrl-C or
// otherwise, `clean_up` runs on a thread of its own, which alone can still print to stderr. The
// process then dies of the signal.
void process_on_termination(void (*clean_up)(bool is_ctrl_c));

bool stderr_is_terminal(void);

// A path that leads to the file that standard input was redirected from.
#define STDIN_PATH "/dev/stdin"

#endif
