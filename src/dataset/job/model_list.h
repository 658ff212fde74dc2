// The models of a render job, and the names that their outputs take.
#ifndef DATASET_JOB_MODEL_LIST_H
#define DATASET_JOB_MODEL_LIST_H

#include "base/context.h"
#include "burnish/render_job.h"

typedef struct listed_model {
    char *path;      // NULL for a scene that is built in, or is the caller's.
    char *name;      // Safe as one part of a path, and unlike the others' even if case is ignored.
    size_t position; // In the order that the models were given.
    int round;       // How many names it has tried.
} listed_model;

typedef struct model_list {
    ARRAY(listed_model) all;
    size_t shard_size; // The first ones are this shard's, in the order that they were given.
} model_list;

// Destroy *out even on failure.
burnish_status model_list_create(burnish_context *context, const burnish_render_job_desc *desc,
                                 model_list *out, burnish_error *error);
void model_list_destroy(model_list *list);

// model_names.c. Drops paths that are there twice, and names the others by their paths alone, so
// that neither their order nor their content matters. It leaves them in another order. False if
// memory runs out.
bool model_list_assign_names(model_list *list);

// The same on every machine, and in every version: outputs and shards depend on it.
uint64_t stable_hash(const char *text, uint64_t seed);

#endif
