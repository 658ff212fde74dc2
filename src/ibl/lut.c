// Computes the BRDF table at any size, reusing what the build has computed.
#include "ibl/lut.h"

#include <string.h>

typedef struct lut_work {
    isa isa;
    terms model;
    int lobes, size;
    lut_texel *texels;
} lut_work;

static void row_job(void *data, size_t y, int worker)
{
    (void)worker;
    const lut_work *work = data;
    const size_t start = y * (size_t)work->size;
    const bool has_sheen =
        work->size == LUT_FILE_SIZE; // The costliest lobe is the same for all terms.
    const int lobes = work->lobes & ~(has_sheen ? LUT_SHEEN : 0);
    PICK_KERNEL(work->isa, lut_row)
    (work->model, lobes, false, work->size, (int)y, work->texels + start);
    for (size_t i = start; has_sheen && i < start + LUT_FILE_SIZE; i++)
        work->texels[i].sheen = lut_precomputed.tables.file[i].sheen;
}

void lut_bake(burnish_context *context, terms model, int lobes, int size, lut_texel *out)
{
    if (size == LUT_FILE_SIZE && memcmp(&model, &(terms){0}, sizeof model) == 0)
        memcpy(out, lut_precomputed.tables.file, sizeof lut_precomputed.tables.file);
    else
        jobs_run(context->jobs, (size_t)size, row_job,
                 &(lut_work){context->isa, model, lobes, size, out});
}
