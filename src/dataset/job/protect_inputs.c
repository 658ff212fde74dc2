// Protecting the inputs of a job that have not been read yet.
//
// A model may only read files under its own folder and under --asset-root. So only the models that
// share a tree with the outputs have to be opened, which in most large batches is none of them.
#include <stdio.h>

#include "base/platform/text.h"
#include "dataset/job/job.h"

// The real path of the folder that `path` is in, ending with a slash. False if it does not exist.
static bool find_folder(const char *path, char out[PATH_MAX + 1])
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(path_file_name(path) - path), path);
    if (!file_real_path(folder, out))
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
static void extend_tree(char tree[PATH_MAX + 1], const char *path)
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

typedef struct replaceable_trees {
    const render_job *job;
    char outputs[PATH_MAX + 1], report[PATH_MAX + 1]; // Where the job may replace a file.
    bool reach_every_model;
} replaceable_trees;

static bool is_at_risk(const replaceable_trees *trees, const char *path)
{
    return overlaps(trees->outputs, path) || overlaps(trees->report, path);
}

static burnish_status protect_model(void *user, size_t index, burnish_error *error)
{
    const replaceable_trees *trees = user;
    const render_job *job = trees->job;
    const char *path = job->models.all.items[index].path;
    if (!path || !(*trees->outputs || *trees->report))
        return BURNISH_OK;
    if (!trees->reach_every_model && !is_at_risk(trees, path)) // It may still be a link into them.
        return burnish_context_protect(job->context, path, error);
    return burnish_model_protect(job->context, path, job->desc.setup.load.asset_root, error);
}

burnish_status job_protect_inputs(const render_job *job, burnish_error *error)
{
    const burnish_render_job_desc *desc = &job->desc;
    if (!job->context->desc.protect_inputs || desc->setup.model_files)
        return BURNISH_OK;
    replaceable_trees trees = {.job = job};
    char path[PATH_MAX + 1];
    for (size_t i = 0; i < job->models.shard_size && !desc->on_image; i++)
        if (!output_model_path(&job->names, job->models.all.items[i].name, "", path, NULL))
            extend_tree(trees.outputs, path);
    file_info report; // It is written in place, and so through any link.
    if (desc->report && file_stat(desc->report, &report) && report.kind == FILE_REGULAR &&
        file_real_path(desc->report, path)) {
        extend_tree(trees.report, path);
        trees.reach_every_model = report.link_count > 1;
    }
    if (desc->setup.load.asset_root) {
        snprintf(path, sizeof path, "%s/", desc->setup.load.asset_root);
        trees.reach_every_model |= is_at_risk(&trees, path);
    }
    return burnish_context_run(job->context, job->models.all.count, protect_model, &trees, error);
}
