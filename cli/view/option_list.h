// What the viewer shows, held as the options of a `render` command. Its settings are only ever made
// by parsing these, so the command that it prints gives the same image.
#ifndef CLI_VIEW_OPTION_LIST_H
#define CLI_VIEW_OPTION_LIST_H

#include "options/draw_options.h"

typedef struct option_list {
    const char *model; // May be NULL.
    draw_settings settings;
    unsigned version; // Rises with each change.
    struct option_list_item *items;
    int count;
    struct kept_text *kept;
} option_list;

// Takes those of `given` that describe the image. Destroy *out even on failure.
bool option_list_create(option_list *out, const char *model, const given_option *given,
                        burnish_error *error);
void option_list_destroy(option_list *self);

// The row of one of the image's options.
const option *find_draw_option(const char *name);

// The option's text, "" for a flag, or NULL if it is not there.
const char *option_list_get(const option_list *self, const char *name);

// `text` is as option_list_get() gives it. It must be valid, and must outlast the list.
void option_list_set(option_list *self, const char *name, const char *text);
// The same for short text that is formatted here, such as numbers.
__attribute__((format(printf, 3, 4))) void option_list_format(option_list *self, const char *name,
                                                              const char *format, ...);
// A copy that lasts as long as the option list, or NULL if memory has run out.
const char *option_list_keep(option_list *self, const char *text);

// The command for a shell, with this integrator and these samples (0 for the default) in place of
// the list's. NULL if memory runs out. Release it with free().
char *option_list_command(const option_list *self, burnish_integrator integrator, int samples);

#endif
