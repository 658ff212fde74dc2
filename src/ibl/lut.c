// Computes the BRDF table at any size, reusing what the build has computed.
#include "ibl/lut.h"

#include <string.h>

#include "image/row_jobs.h"

typedef struct lut_work {
    terms model;
    int lobes, size;
    lut_texel *texels;
} lut_work;

static void integrate_row(const void *data, row_job job)
{
    const lut_work *work = data;
    const size_t start = (size_t)job.row * work->size;
    // The costliest lobe is the same for all terms, so the build's table has it.
    const bool has_sheen = work->size == LUT_FILE_SIZE;
    const int lobes = work->lobes & ~(has_sheen ? LUT_SHEEN : 0);
    PICK_KERNEL(job.set, lut_row)
    (work->model, lobes, false, work->size, job.row, work->texels + start);
    for (size_t i = start; has_sheen && i < start + LUT_FILE_SIZE; i++)
        work->texels[i].sheen = lut_precomputed.tables.file[i].sheen;
}

void lut_bake(burnish_context *context, terms model, int lobes, int size, lut_texel *out)
{
    if (size == LUT_FILE_SIZE && memcmp(&model, &(terms){0}, sizeof model) == 0)
        memcpy(out, lut_precomputed.tables.file, sizeof lut_precomputed.tables.file);
    else
        for_each_row(context, size, 1, 0, integrate_row, &(lut_work){model, lobes, size, out});
}
