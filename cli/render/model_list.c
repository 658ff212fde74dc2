#include "render/model_list.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/paths.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool add_path(model_list *list, const char *path, burnish_error *error)
{
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 1;
        listed_model *items = reallocarray(list->items, capacity, sizeof *items);
        if (!items)
            return refuse(error, "out of memory");
        list->items = items;
        list->capacity = capacity;
    }
    listed_model added = {.path = path ? strdup(path) : NULL};
    if (path && !added.path)
        return refuse(error, "out of memory");
    list->items[list->count++] = added;
    return true;
}

static int in_name_order(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

static bool has_model_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".glb") == 0 || strcasecmp(dot, ".gltf") == 0);
}

// Hidden entries are left out, and with them the "._model.glb" that macOS puts beside each file.
static bool add_entry(model_list *list, FTS *walk, FTSENT *entry, burnish_error *error)
{
    int kind = entry->fts_info;
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_errno == ENOMEM)
        return refuse(error, "out of memory");
    // A folder that cannot be searched is listed, so that it is reported as a bad model is.
    bool is_folder = kind == FTS_D || kind == FTS_DP || kind == FTS_DC;
    bool is_listed = kind == FTS_DNR || (!is_folder && has_model_extension(entry->fts_name));
    return !is_listed || add_path(list, entry->fts_path, error);
}

static bool add_folder(model_list *list, char *path, burnish_error *error)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL, in_name_order);
    bool is_ok = true;
    for (FTSENT *entry; walk && is_ok && (entry = fts_read(walk));)
        is_ok = add_entry(list, walk, entry, error);
    if (is_ok && (!walk || errno))
        is_ok = refuse(error, "%s: cannot search: %s", path, strerror(errno));
    if (walk)
        fts_close(walk);
    return is_ok;
}

static bool add_lines(model_list *list, char *text, burnish_error *error)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    bool is_ok = true;
    for (char *line; is_ok && (line = strsep(&text, "\r\n"));)
        is_ok = !line[strspn(line, " \t")] || add_path(list, line, error);
    return is_ok;
}

// What ends in a zero byte is one path, as from find -print0. All else is lines.
static bool add_standard_input(model_list *list, burnish_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    bool is_ok = true;
    for (ssize_t size; is_ok && (size = getdelim(&text, &capacity, '\0', stdin)) > 0;) {
        if (strncmp(text, "glTF\2", 5) == 0 || strncmp(text, "\xFF\xFE", 2) == 0)
            is_ok = refuse(error, "standard input: expected a list of paths in UTF-8, one a line");
        else if (text[size - 1])
            is_ok = add_lines(list, text, error);
        else
            is_ok = !*text || add_path(list, text, error);
    }
    free(text);
    return is_ok && (feof(stdin) || refuse(error, "standard input: %s", strerror(errno)));
}

static bool add_operand(invocation *call, model_list *list, char *operand)
{
    bool is_list = strcmp(operand, "-") == 0;
    if (!is_list && !is_a_folder(operand))
        return add_path(list, operand, &call->error);
    list->is_batch = true;
    if (!is_list)
        return add_folder(list, operand, &call->error);
    return !burnish_context_protect(call->context, "/dev/stdin", &call->error) &&
           add_standard_input(list, &call->error);
}

// By the hash of its name, a model stays in its shard when the list is reordered or grows.
static void put_own_first(model_list *list, shard part)
{
    for (size_t i = 0; i < list->count; i++) {
        listed_model model = list->items[i];
        if (part.count && hash_text(model.name, 0) % (unsigned)part.count != (unsigned)part.index)
            continue;
        list->items[i] = list->items[list->own_count];
        list->items[list->own_count++] = model;
    }
}

static bool add_built_in(model_list *list, const char *name, burnish_error *error)
{
    return add_path(list, NULL, error) &&
           ((list->items->name = strdup(name)) || refuse(error, "out of memory"));
}

static bool add_operands(invocation *call, model_list *list)
{
    for (int i = 0; i < call->operand_count; i++)
        if (!add_operand(call, list, call->operands[i]))
            return false;
    if (list->count)
        return name_models(list) || refuse(&call->error, "out of memory");
    return strcmp(call->operands[0], "-") == 0
               ? refuse(&call->error, "standard input: lists no model")
               : refuse(&call->error, "%s: holds no .glb or .gltf file", call->operands[0]);
}

bool model_list_create(invocation *call, const render_settings *settings, model_list *out)
{
    *out = (model_list){.is_batch = call->operand_count > 1};
    const char *built_in = settings->picture.look.material ? "material" : "chart";
    if (call->operand_count ? !add_operands(call, out) : !add_built_in(out, built_in, &call->error))
        return false;
    put_own_first(out, settings->shard);
    return true;
}

void model_list_destroy(model_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].name);
    }
    free(list->items);
}
