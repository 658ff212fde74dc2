// A model may only read files under its own folder and under --asset-root. So only the models that
// share a tree with the outputs have to be opened, which in most large batches is none of them.
#include "render/guard.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The real path of the folder that `path` is in, ending with a slash. False if it does not exist.
static bool find_folder(const char *path, char out[PATH_MAX + 1])
{
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    if (!realpath(folder, out))
        return false;
    if (out[1])
        memcpy(out + strlen(out), "/", 2);
    return true;
}

static size_t shared_length(const char *first, const char *second)
{
    size_t length = 0;
    for (size_t i = 0; first[i] && first[i] == second[i]; i++)
        length = first[i] == '/' ? i + 1 : length;
    return length;
}

// Makes `tree`, which starts out empty, hold the folder of `path` too, if that exists.
static void widen(char tree[PATH_MAX + 1], const char *path)
{
    char folder[PATH_MAX + 1];
    if (!find_folder(path, folder))
        return;
    if (*tree)
        tree[shared_length(tree, folder)] = '\0';
    else
        memcpy(tree, folder, strlen(folder) + 1);
}

// Whether the folder of `path` is in `tree`, or the other way round.
static bool overlaps(const char *tree, const char *path)
{
    char folder[PATH_MAX + 1];
    if (!*tree || !find_folder(path, folder))
        return false;
    size_t length = shared_length(tree, folder);
    return !tree[length] || !folder[length];
}

typedef struct guard {
    const studio *set;
    const model_list *list;
    char outputs[PATH_MAX + 1], report[PATH_MAX + 1]; // The trees where a file may be replaced.
    bool reaches_all;
} guard;

static bool is_at_risk(const guard *work, const char *path)
{
    return overlaps(work->outputs, path) || overlaps(work->report, path);
}

static burnish_status guard_model(void *user, size_t index, burnish_error *error)
{
    const guard *work = user;
    const char *path = work->list->items[index].path;
    if (!path || !(*work->outputs || *work->report))
        return BURNISH_OK;
    if (!work->reaches_all && !is_at_risk(work, path)) // It may still be a link into those trees.
        return burnish_context_protect(work->set->context, path, error);
    return burnish_model_protect(work->set->context, path,
                                 work->set->settings->picture.load.asset_root, error);
}

burnish_status guard_inputs(const studio *set, const model_list *list, burnish_error *error)
{
    const render_settings *settings = set->settings;
    guard work = {set, list, .reaches_all = false};
    char path[PATH_MAX + 1];
    for (size_t i = 0; i < list->own_count; i++)
        if (name_folder(&set->names, list->items[i].name, path, error))
            widen(work.outputs, path);
    struct stat report; // It is written in place, and so through any link.
    if (settings->report && !stat(settings->report, &report) && S_ISREG(report.st_mode) &&
        realpath(settings->report, path)) {
        widen(work.report, path);
        work.reaches_all = report.st_nlink > 1;
    }
    if (settings->picture.load.asset_root) {
        snprintf(path, sizeof path, "%s/", settings->picture.load.asset_root);
        work.reaches_all |= is_at_risk(&work, path);
    }
    return burnish_context_run(set->context, list->count, guard_model, &work, error);
}
