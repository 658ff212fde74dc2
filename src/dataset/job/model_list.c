// Gathering a job's models from files, folders and lists of paths, and choosing its shard.
#include "dataset/job/model_list.h"

#include <errno.h>
#include <stdlib.h>

#include "base/platform/text.h"
#include "base/stream/buffer.h"
#include "base/stream/fs.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// The folders that a search is inside, innermost first.
typedef struct open_folder {
    file_id id;
    const struct open_folder *parent;
} open_folder;

static burnish_status add_path(model_list *list, const char *path, burnish_error *error)
{
    char *copy = strdup(path);
    size_t position = list->all.count;
    if (copy && ARRAY_PUSH(list->all, (listed_model){copy, .position = position}))
        return BURNISH_OK;
    free(copy);
    return FAIL_MEMORY(error);
}

static bool has_model_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (text_equal_nocase(dot, ".glb") || text_equal_nocase(dot, ".gltf"));
}

// Adds a model, or the models under a folder in order of name. Hidden entries are left out, and
// with them the "._model.glb" that macOS puts beside each file.
static burnish_status search(burnish_context *context, model_list *list, const char *path,
                             const open_folder *parent, burnish_error *error)
{
    file_info info;
    if (!fs_stat(context, path, &info) || info.kind != FILE_FOLDER)
        return !parent || has_model_extension(path) ? add_path(list, path, error) : BURNISH_OK;
    for (const open_folder *outer = parent; outer; outer = outer->parent)
        if (file_id_equal(outer->id, info.id)) // A link has led back.
            return BURNISH_OK;
    TRY(context_poll(context, error));
    folder_listing names;
    if (!fs_list(context, path, &names)) // Listing it has it reported as a bad model is.
        return errno == ENOMEM ? FAIL_MEMORY(error) : add_path(list, path, error);
    burnish_status status = BURNISH_OK;
    for (size_t i = 0; i < names.count && status == BURNISH_OK; i++) {
        if (names.items[i][0] == '.')
            continue;
        byte_buffer entry = {0};
        buffer_printf(&entry, "%s%s%s", path, *path_file_name(path) ? "/" : "", names.items[i]);
        status = entry.has_failed ? FAIL_MEMORY(error)
                                  : search(context, list, (char *)entry.data,
                                           &(open_folder){info.id, parent}, error);
        free(entry.data);
    }
    folder_listing_destroy(&names);
    return status;
}

// What ends in a zero byte is one path, as from find -print0. The rest is lines. `text` is followed
// by a zero byte of its own.
static burnish_status add_listed(model_list *list, char *text, size_t size, burnish_error *error)
{
    for (const char *end = text + size;; text += strlen(text) + 1) {
        if (strncmp(text, "glTF\2", 5) == 0 || strncmp(text, "\xFF\xFE", 2) == 0)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "expected a list of paths in UTF-8, one a line");
        if (text + strlen(text) == end)
            break;
        if (*text)
            TRY(add_path(list, text, error));
    }
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (char *line; (line = text_split(&text, "\r\n"));)
        if (line[strspn(line, " \t")])
            TRY(add_path(list, line, error));
    return BURNISH_OK;
}

static burnish_status add_models(burnish_context *context, const burnish_render_job_desc *desc,
                                 model_list *list, burnish_error *error)
{
    for (size_t i = 0; i < desc->model_count; i++)
        TRY(search(context, list, desc->models[i], NULL, error));
    const burnish_file *file = desc->list;
    if (!file && !list->all.count)
        return FAIL(error, BURNISH_ERROR_IO, "%s: holds no .glb or .gltf file", desc->models[0]);
    if (!file)
        return BURNISH_OK;
    char *text = ALLOC_ZEROED(char, file->size + 1);
    if (text && file->size)
        memcpy(text, file->data, file->size);
    burnish_status status = text ? add_listed(list, text, file->size, error) : FAIL_MEMORY(error);
    free(text);
    if (status == BURNISH_OK && !list->all.count)
        status = FAIL(error, BURNISH_ERROR_FORMAT, "lists no model");
    return AT(error, status, "%s", file->name ? file->name : "the list");
}

static burnish_status add_unnamed(const burnish_render_job_desc *desc, model_list *list,
                                  burnish_error *error)
{
    const char *name = desc->scene || desc->setup.model_files ? "model"
                       : desc->setup.material                 ? "material"
                                                              : "chart";
    bool fits = ARRAY_PUSH(list->all, (listed_model){0}) && (list->all.items->name = strdup(name));
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

static int by_position(const void *a, const void *b)
{
    return ((const listed_model *)a)->position < ((const listed_model *)b)->position ? -1 : 1;
}

// By the hash of its name, a model stays in its shard when the list is reordered or grows.
static void move_shard_to_front(model_list *list, int index, int count)
{
    for (size_t i = 0; i < list->all.count; i++) {
        listed_model model = list->all.items[i];
        if (count && stable_hash(model.name, 0) % (unsigned)count != (unsigned)index)
            continue;
        list->all.items[i] = list->all.items[list->shard_size];
        list->all.items[list->shard_size++] = model;
    }
    qsort(list->all.items, list->shard_size, sizeof *list->all.items, by_position);
}

burnish_status model_list_create(burnish_context *context, const burnish_render_job_desc *desc,
                                 model_list *out, burnish_error *error)
{
    *out = (model_list){0};
    const burnish_file *in_memory = desc->setup.model_file_count ? desc->setup.model_files : NULL;
    if (desc->model_count || desc->list)
        TRY(add_models(context, desc, out, error));
    else if (in_memory && in_memory->name)
        TRY(add_path(out, in_memory->name, error));
    if (!out->all.count)
        TRY(add_unnamed(desc, out, error));
    else if (!model_list_assign_names(out))
        return FAIL_MEMORY(error);
    move_shard_to_front(out, desc->shard_index, desc->shard_count);
    return BURNISH_OK;
}

void model_list_destroy(model_list *list)
{
    for (size_t i = 0; i < list->all.count; i++) {
        free(list->all.items[i].path);
        free(list->all.items[i].name);
    }
    free(list->all.items);
}
