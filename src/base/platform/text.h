// String functions that ISO C lacks. Numbers have a decimal point, whatever locale the program
// that we are part of has set.
#ifndef BASE_PLATFORM_TEXT_H
#define BASE_PLATFORM_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

// As vsnprintf() and strtod().
__attribute__((format(printf, 3, 0))) int text_vprint(char *out, size_t size, const char *format,
                                                      va_list arguments);
double text_to_double(const char *text, char **end);

// Adds to the string in `size` bytes at `text`. What does not fit is cut off.
__attribute__((format(printf, 3, 4))) void text_append(char *text, size_t size, const char *format,
                                                       ...);

// As !strcasecmp(), !strncasecmp(), strsep() and memmem().
bool text_equal_nocase(const char *a, const char *b);
bool text_equal_nocase_n(const char *a, const char *b, size_t length);
char *text_split(char **rest, const char *separators);
const void *memory_find(const void *data, size_t size, const void *wanted, size_t wanted_size);

// As strnlen().
static inline size_t text_length(const char *text, size_t limit)
{
    const char *end = (const char *)memchr(text, 0, limit);
    return end ? (size_t)(end - text) : limit;
}

// As mempcpy(): returns the end of the copy.
static inline void *memory_put(void *destination, const void *source, size_t size)
{
    return (char *)memcpy(destination, source, size) + size;
}

// What follows the last slash, as GNU's basename(). All before it is the folder.
static inline const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

#endif
