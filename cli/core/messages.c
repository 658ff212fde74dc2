// Messages and progress bars, on standard error.
#include "core/messages.h"

#include <errno.h>
#include <stdarg.h>

#include "base/platform/process.h"

#define CLEAR_LINE "\r\033[K"

void say(const char *format, ...)
{
    char line[2 * sizeof(burnish_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++) // An argument may hold anything.
        if ((unsigned char)*c < ' ')
            *c = '?';
    fprintf(stderr, "%sburnish: %s\n", stderr_is_terminal() ? CLEAR_LINE : "", line);
}

void show_warning(void *user, const char *message)
{
    (void)user;
    say("warning: %s", message);
}

void show_progress(const char *task, float fraction)
{
    static const char bar[] = "##############################";
    const int width = sizeof bar - 1;
    if (fraction >= 1)
        fputs(CLEAR_LINE, stderr);
    else
        fprintf(stderr, CLEAR_LINE "%s [%-*.*s] %2d%%", task, width, (int)(fraction * width), bar,
                (int)(fraction * 100));
}

void show_count(const char *things, size_t done, size_t count)
{
    char task[80];
    snprintf(task, sizeof task, "%zu of %zu %s", done, count, things);
    if (stderr_is_terminal())
        show_progress(task, (float)done / (float)count);
}

bool flush_output(burnish_error *error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           refuse(error, "cannot write to standard output: %s", strerror(errno));
}
