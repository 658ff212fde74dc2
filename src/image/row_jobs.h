// A parallel loop over the rows of an image.
#ifndef IMAGE_ROW_JOBS_H
#define IMAGE_ROW_JOBS_H

#include "base/context.h"

typedef struct row_job {
    isa set;
    int row;
    float *scratch; // This thread's own, and uninitialized.
} row_job;

// Calls `visit` for the rows from 0 up to `count`, of which a thread takes `batch` at a time. False
// if there is no memory for the scratch, which cannot happen if `scratch_floats` is 0.
bool for_each_row(burnish_context *context, int count, int batch, size_t scratch_floats,
                  void (*visit)(const void *data, row_job job), const void *data);

#endif
