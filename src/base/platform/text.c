#include "base/platform/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// Puts this thread in the "C" locale, which C libraries keep ready, and returns the one it was in.
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

static void leave_c_locale(locale_t before)
{
    locale_t left = uselocale(before);
    if (left != before)
        freelocale(left);
}

int text_vprint(char *out, size_t size, const char *format, va_list arguments)
{
    locale_t before = enter_c_locale();
    int length = vsnprintf(out, size, format, arguments);
    leave_c_locale(before);
    return length;
}

double text_to_double(const char *text, char **end)
{
    locale_t before = enter_c_locale();
    double number = strtod(text, end);
    leave_c_locale(before);
    return number;
}

void text_append(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    text_vprint(text + length, size - length, format, arguments);
    va_end(arguments);
}

bool text_equal_nocase(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

bool text_equal_nocase_n(const char *a, const char *b, size_t length)
{
    return strncasecmp(a, b, length) == 0;
}

char *text_split(char **rest, const char *separators)
{
    return strsep(rest, separators);
}

const void *memory_find(const void *data, size_t size, const void *wanted, size_t wanted_size)
{
    return memmem(data, size, wanted, wanted_size);
}
