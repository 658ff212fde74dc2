#include "base/error.h"

#include <stdio.h>

void format_line(char *line, size_t size, const char *format, va_list arguments)
{
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses error_set()'s va_start.
    vsnprintf(line, size, format, arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
}

void error_set(burnish_error *error, burnish_status status, const char *format, ...)
{
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    format_line(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(burnish_error *error, burnish_status status, const char *format, ...)
{
    if (!error || status == BURNISH_OK)
        return;
    char place[sizeof error->message / 2]; // A long place must leave room for the cause.
    va_list arguments;
    va_start(arguments, format);
    format_line(place, sizeof place, format, arguments);
    va_end(arguments);
    burnish_error cause = *error;
    error_set(error, status, "%s: %s", place, cause.message);
}

void error_null(burnish_error *error, const char *function, const char *names, size_t nth)
{
    for (; nth > 0; nth--)
        names += strcspn(names, ",") + strlen(", ");
    error_set(error, BURNISH_ERROR_ARGUMENT, "%s: %.*s is NULL", function, (int)strcspn(names, ","),
              names);
}
