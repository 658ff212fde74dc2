// Parsing options and their values, and listing them for --help.
#include "core/options.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

bool refuse(burnish_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = BURNISH_ERROR_ARGUMENT;
    return false;
}

int scan_numbers(const char *text, char separator, double *numbers, int max)
{
    for (int count = 0; count < max;) {
        char *end;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count++]))
            return 0;
        end += strspn(end, " ");
        if (!*end)
            return count;
        if (*end != separator)
            return 0;
        text = end + 1;
    }
    return 0;
}

bool parse_flag(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row, (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool parse_text(const option *row, const char *text, void *field, burnish_error *error)
{
    *(const char **)field = text;
    return *text || refuse(error, "expected %s", row->value);
}

bool parse_double(const option *row, const char *text, void *field, burnish_error *error)
{
    double *number = field;
    return (scan_numbers(text, ',', number, 1) && *number >= row->min && *number <= row->max) ||
           refuse(error, "expected a number from %.10g to %.10g", row->min, row->max);
}

bool parse_float(const option *row, const char *text, void *field, burnish_error *error)
{
    double number;
    if (!parse_double(row, text, &number, error))
        return false;
    *(float *)field = (float)number;
    return true;
}

bool parse_degrees(const option *row, const char *text, void *field, burnish_error *error)
{
    float *angle = field;
    if (!parse_float(row, text, angle, error))
        return false;
    *angle = (float)RADIANS(*angle);
    return true;
}

bool parse_int(const option *row, const char *text, void *field, burnish_error *error)
{
    double number;
    if (!parse_double(row, text, &number, error) || number != floor(number))
        return refuse(error, "expected a whole number from %.0f to %.0f", row->min, row->max);
    *(int *)field = (int)number;
    return true;
}

void options_join_choices(const option *row, const char *separator, char text[MAX_CHOICES_TEXT])
{
    text[0] = '\0';
    for (int index = 0; row->choice && row->choice(index); index++)
        text_append(text, MAX_CHOICES_TEXT, "%s%s", index ? separator : "", row->choice(index));
}

bool parse_choice(const option *row, const char *text, void *field, burnish_error *error)
{
    for (int index = 0; row->choice(index); index++) {
        if (text_equal_nocase(text, row->choice(index))) {
            memcpy(field, &index, sizeof index);
            return true;
        }
    }
    char choices[MAX_CHOICES_TEXT];
    options_join_choices(row, "|", choices);
    return refuse(error, "expected %s", choices);
}

// `word` is the argument up to any '='.
static bool is_spelling_of(const option *row, const char *word, size_t length)
{
    if (word[1] != '-')
        return length == 2 && word[1] == row->letter;
    return length - 2 == strlen(row->name) && strncmp(word + 2, row->name, length - 2) == 0;
}

// `next` is the argument after `word`, or NULL. Sets *took_next if it was the value.
static bool set_option(const option_group *groups, const char *word, const char *next,
                       bool *took_next, given_option *given, burnish_error *error)
{
    size_t length = strcspn(word, "=");
    const char *text = word[length] ? word + length + 1 : NULL;
    for (const option_group *group = groups; group->rows; group++) {
        for (const option *row = group->rows; row->name; row++) {
            if (!is_spelling_of(row, word, length))
                continue;
            bool needs_value = row->value || row->choice;
            *took_next = needs_value && !text;
            text = *took_next ? next : text;
            if (needs_value != (text != NULL))
                return refuse(error, "--%s %s value", row->name, text ? "takes no" : "needs a");
            *given = (given_option){row, text};
            burnish_error cause;
            return row->parse(row, text, (char *)group->settings + row->offset, &cause) ||
                   refuse(error, "--%s '%s': %s", row->name, text, cause.message);
        }
    }
    return refuse(error, "unknown option %.*s", (int)length, word);
}

bool options_parse(const option_group *groups, char **arguments, int *count, given_option *given,
                   burnish_error *error)
{
    int kept = 0;
    bool options_ended = false;
    for (int i = 0; i < *count; i++) {
        char *word = arguments[i], *next = i + 1 < *count ? arguments[i + 1] : NULL;
        bool took_next = false;
        if (options_ended || word[0] != '-' || !word[1])
            arguments[kept++] = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!set_option(groups, word, next, &took_next, given++, error))
            return false;
        i += took_next;
    }
    *count = kept;
    return true;
}

void options_print(const option_group *groups, FILE *stream)
{
    const int help_column = 30;
    for (const option_group *group = groups; group->rows; group++) {
        fprintf(stream, "\n%s:\n", group->title);
        for (const option *row = group->rows; row->name; row++) {
            char choices[MAX_CHOICES_TEXT];
            options_join_choices(row, "|", choices);
            int width =
                row->letter ? fprintf(stream, "  -%c, ", row->letter) : fprintf(stream, "  ");
            width += fprintf(stream, "--%s %s", row->name, row->value ? row->value : choices);
            if (width >= help_column)
                width = fprintf(stream, "\n") - 1;
            fprintf(stream, "%*s%s\n", help_column - width, "", row->help);
        }
    }
}
