// Command-line options as rows of tables, which drive both the parser and the help text.
#ifndef CLI_CORE_OPTIONS_H
#define CLI_CORE_OPTIONS_H

#include <stdio.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "base/platform/text.h"
#include "burnish/burnish.h"

typedef struct option option;

// Stores `text` in `field`, or says in `error` what was expected.
typedef bool (*option_parser)(const option *row, const char *text, void *field,
                              burnish_error *error);

struct option {
    const char *name;  // Without its dashes. NULL ends a table.
    const char *value; // What the help calls the value. NULL, without `choice`, makes a flag.
    const char *help;
    option_parser parse;
    size_t offset;                    // Of the field, in the group's settings.
    char letter;                      // The short form, if any.
    double min, max;                  // For numbers.
    const char *(*choice)(int index); // For parse_choice: each name, then NULL.
};

typedef struct option_group {
    const char *title;
    const option *rows;
    void *settings;
} option_group;

// One option, as it was typed. `text` is NULL for a flag.
typedef struct given_option {
    const option *row;
    const char *text;
} given_option;

// The comment names the field's type.
bool parse_flag(const option *row, const char *text, void *field, burnish_error *error);   // bool
bool parse_text(const option *row, const char *text, void *field, burnish_error *error);   // char *
bool parse_int(const option *row, const char *text, void *field, burnish_error *error);    // int
bool parse_float(const option *row, const char *text, void *field, burnish_error *error);  // float
bool parse_double(const option *row, const char *text, void *field, burnish_error *error); // double
bool parse_choice(const option *row, const char *text, void *field, burnish_error *error); // enum

// As parse_double, in degrees; the field is a float, in radians.
bool parse_degrees(const option *row, const char *text, void *field, burnish_error *error);

// Reads up to `max` finite numbers between `separator`s. Returns how many, or 0 for bad text.
int scan_numbers(const char *text, char separator, double *numbers, int max);

// Sets the options in `arguments` and moves the other arguments to its front, leaving their number
// in *count. `groups` ends with a zeroed group. The options are listed in `given`, which has room
// for *count of them.
bool options_parse(const option_group *groups, char **arguments, int *count, given_option *given,
                   burnish_error *error);

// Empty for a row with no choices.
#define MAX_CHOICES_TEXT 512
void options_join_choices(const option *row, const char *separator, char text[MAX_CHOICES_TEXT]);

void options_print(const option_group *groups, FILE *stream);

// Fills in `error`, and returns false.
__attribute__((format(printf, 2, 3))) bool refuse(burnish_error *error, const char *format, ...);

#endif
