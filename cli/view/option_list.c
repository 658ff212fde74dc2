// Editing the viewer's options, parsing them again, and printing them as a command.
#include "view/option_list.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

#define MAX_ADDED 64      // More than there are kinds of option.
#define MAX_NAME_BYTES 40 // Of an option's name, with its dashes, spaces and quotes.
#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.,/:=@%"

typedef struct option_list_item {
    const option *row;
    const char *borrowed; // Or else the text is in `own`.
    char own[96];
} option_list_item;

typedef struct kept_text {
    struct kept_text *next;
    char text[];
} kept_text;

static const char *text_of(const option_list_item *item)
{
    return item->borrowed ? item->borrowed : item->own;
}

// The row of this name and its field in `settings`, or NULL if it is not one of the image's.
static const option *find_option(const char *name, draw_settings *settings, void **field)
{
    const option_group groups[] = {DRAW_GROUPS(*settings), {0}};
    for (const option_group *group = groups; group->rows; group++) {
        for (const option *row = group->rows; row->name; row++) {
            *field = (char *)group->settings + row->offset;
            if (strcmp(row->name, name) == 0)
                return row;
        }
    }
    return NULL;
}

const option *find_draw_option(const char *name)
{
    static draw_settings unused;
    void *field;
    return find_option(name, &unused, &field);
}

static void parse_items(option_list *self)
{
    self->settings = (draw_settings){0};
    for (const option_list_item *item = self->items; item < self->items + self->count; item++) {
        void *field;
        burnish_error error;
        const option *row = find_option(item->row->name, &self->settings, &field);
        bool is_valid = row && row->parse(row, text_of(item), field, &error);
        assert(is_valid);
        (void)is_valid;
    }
    self->version++;
}

bool option_list_create(option_list *out, const char *model, const given_option *given,
                        burnish_error *error)
{
    size_t count = 0;
    while (given[count].row)
        count++;
    *out = (option_list){.model = model, .items = calloc(count + MAX_ADDED, sizeof *out->items)};
    if (!out->items)
        return refuse(error, "out of memory");
    for (; given->row; given++)
        if (find_draw_option(given->row->name))
            out->items[out->count++] = (option_list_item){given->row, .borrowed = given->text};
    parse_items(out);
    return true;
}

void option_list_destroy(option_list *self)
{
    for (kept_text *each = self->kept, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    free(self->items);
}

const char *option_list_get(const option_list *self, const char *name)
{
    for (int i = self->count - 1; i >= 0; i--)
        if (strcmp(self->items[i].row->name, name) == 0)
            return text_of(&self->items[i]);
    return NULL;
}

static void replace(option_list *self, const char *name, const option_list_item *item)
{
    const char *before = option_list_get(self, name);
    if (before && item ? strcmp(before, text_of(item)) == 0 : !before && !item)
        return;
    int kept = 0; // An option keeps its place in the command.
    for (int i = 0; i < self->count; i++) {
        if (strcmp(self->items[i].row->name, name) != 0) {
            self->items[kept++] = self->items[i];
        } else if (item) {
            self->items[kept++] = *item;
            item = NULL;
        }
    }
    if (item)
        self->items[kept++] = *item;
    self->count = kept;
    parse_items(self);
}

void option_list_set(option_list *self, const char *name, const char *text)
{
    replace(self, name,
            text ? &(option_list_item){find_draw_option(name), .borrowed = text} : NULL);
}

void option_list_format(option_list *self, const char *name, const char *format, ...)
{
    option_list_item item = {.row = find_draw_option(name)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item.own, sizeof item.own, format, arguments);
    va_end(arguments);
    replace(self, name, &item);
}

const char *option_list_keep(option_list *self, const char *text)
{
    kept_text *copy = malloc(sizeof *copy + strlen(text) + 1);
    if (!copy)
        return NULL;
    copy->next = self->kept;
    self->kept = copy;
    return memcpy(copy->text, text, strlen(text) + 1);
}

// Appends `prefix` as it is, and `word` quoted for a shell if it needs that.
static void append_word(char *line, size_t size, const char *prefix, const char *word)
{
    const char *quote = word[strspn(word, SHELL_SAFE)] ? "'" : "";
    text_append(line, size, "%s%s", prefix, quote);
    for (const char *next; (next = strchr(word, '\'')); word = next + 1)
        text_append(line, size, "%.*s'\\''", (int)(next - word), word);
    text_append(line, size, "%s%s", word, quote);
}

char *option_list_command(const option_list *self, burnish_integrator integrator, int samples)
{
    // Quoting makes at most four characters of one.
    size_t size = 4 * strlen(self->model ? self->model : "") + 3 * MAX_NAME_BYTES;
    for (int i = 0; i < self->count; i++)
        size += 4 * strlen(text_of(&self->items[i])) + MAX_NAME_BYTES;
    char *line = calloc(size, 1);
    if (!line)
        return NULL;
    text_append(line, size, "burnish render");
    if (self->model)
        append_word(line, size, *self->model == '-' ? " ./" : " ", self->model);
    for (const option_list_item *item = self->items; item < self->items + self->count; item++) {
        if (strcmp(item->row->name, "ibl") == 0 || strcmp(item->row->name, "samples") == 0)
            continue;
        text_append(line, size, " --%s", item->row->name);
        if (*text_of(item))
            append_word(line, size, " ", text_of(item));
    }
    if (integrator != BURNISH_INTEGRATOR_SPLIT_SUM)
        text_append(line, size, " --ibl %s", burnish_integrator_name((int)integrator));
    if (samples)
        text_append(line, size, " --samples %d", samples);
    return line;
}
