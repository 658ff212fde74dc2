// What the viewer shows, held as the options of a `render` command. Its settings are only ever made
// by parsing these, so the command that it prints gives the same picture.
#ifndef CLI_VIEW_RECIPE_H
#define CLI_VIEW_RECIPE_H

#include "picture/settings.h"

typedef struct recipe {
    const char *model; // May be NULL.
    picture_settings settings;
    unsigned version; // Rises with each change.
    struct recipe_item *items;
    int count;
    struct kept_text *kept;
} recipe;

// Takes those of `given` that describe the picture. Destroy *out even on failure.
bool recipe_create(recipe *out, const char *model, const given_option *given, burnish_error *error);
void recipe_destroy(recipe *self);

// The row of one of the picture's options.
const option *recipe_option(const char *name);

// The option's text, "" for a flag, or NULL if it is not there.
const char *recipe_get(const recipe *self, const char *name);

// `text` is as recipe_get() gives it. It must be valid, and must last as long as the recipe.
void recipe_set(recipe *self, const char *name, const char *text);
// For numbers.
__attribute__((format(printf, 3, 4))) void recipe_format(recipe *self, const char *name,
                                                         const char *format, ...);
// A copy that lasts as long as the recipe, or NULL if memory has run out.
const char *recipe_keep(recipe *self, const char *text);

// Prints the command for a shell, with no newline. Its integrator and its samples, which are 0 for
// the default, are those of `drawn`.
void recipe_print(const recipe *self, const burnish_render_desc *drawn, FILE *stream);

#endif
