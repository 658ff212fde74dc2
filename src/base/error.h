// Reporting errors that a file or a caller can cause. Our own bugs are asserts.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdarg.h>
#include <string.h>

#include "base/macros.h"
#include "burnish/context.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Formats one line: control characters, which names from files may hold, become '?'.
__attribute__((format(printf, 3, 0))) void format_line(char *line, size_t size, const char *format,
                                                       va_list arguments);

PRINTF_LIKE(3) void error_set(burnish_error *error, burnish_status status, const char *format, ...);

// Puts "PLACE: " before the message if `status` is a failure.
PRINTF_LIKE(3)
void error_prefix(burnish_error *error, burnish_status status, const char *format, ...);

// These are macros so that static analysis sees which status comes back.
// return FAIL(error, BURNISH_ERROR_FORMAT, "width is %d", width);
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (burnish_status)(status))
#define FAIL_MEMORY(error) FAIL(error, BURNISH_ERROR_MEMORY, "out of memory")

// The first lines of a public function, whose error parameter is called `error`. Each returns
// BURNISH_ERROR_ARGUMENT for a NULL pointer, and names it. CLEAR_OUT also zeroes what it points to.
//     CLEAR_OUT(out);
//     REQUIRE(context, scene);
#define REQUIRE(...)                                                                           \
    do {                                                                                       \
        const void *const required[] = {__VA_ARGS__};                                          \
        for (size_t nth = 0; nth < COUNT_OF(required); nth++)                                  \
            if (!required[nth])                                                                \
                return error_null(error, __func__, #__VA_ARGS__, nth), BURNISH_ERROR_ARGUMENT; \
    } while (0)
#define CLEAR_OUT(out)                                                          \
    do {                                                                        \
        REQUIRE(out);                                                           \
        memset(out, 0, sizeof *(out)); /* NOLINT(bugprone-sizeof-expression) */ \
    } while (0)
void error_null(burnish_error *error, const char *function, const char *names, size_t nth);

// Gives the status of `call`, with a prefix on its message if it failed.
// return AT(error, parse(...), "%s", path);
#define AT(error, call, ...)                               \
    __extension__({                                        \
        burnish_status prefixed_status = (call);           \
        error_prefix(error, prefixed_status, __VA_ARGS__); \
        prefixed_status;                                   \
    })

#endif
