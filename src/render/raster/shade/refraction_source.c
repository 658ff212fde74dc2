#include "render/raster/shade/refraction_source.h"

#include "base/macros.h"

#define MAX_SIDE 2048 // Keeps the pyramid under 100 MiB.
#define ROWS_PER_JOB 16

typedef float rgba __attribute__((vector_size(16)));

pyramid_shape pyramid_shape_for(const viewport *camera)
{
    int divisor = DIVIDE_UP(MAX(camera->width, camera->height), MAX_SIDE);
    pyramid_shape shape = {.camera = viewport_resized(camera, DIVIDE_UP(camera->width, divisor))};
    int width = shape.camera.width, height = shape.camera.height;
    for (bool more = true; more; width = (width + 1) / 2, height = (height + 1) / 2) {
        shape.width[shape.level_count] = width;
        shape.height[shape.level_count++] = height;
        more = width * height > 1;
    }
    return shape;
}

burnish_status refraction_source_create(const burnish_scene *scene, const viewport *camera,
                                        size_t *memory, refraction_source *out,
                                        burnish_error *error)
{
    *out = (refraction_source){.shape = pyramid_shape_for(camera)};
    int total = 0;
    for (int level = 0; level < out->shape.level_count; level++) {
        out->level_start[level] = total;
        total += out->shape.width[level] * out->shape.height[level];
    }
    TRY(take_memory(scene, memory, total * sizeof *out->texels, "refractions", error));
    out->texels = memory_alloc((size_t)total, sizeof *out->texels);
    return out->texels ? BURNISH_OK : FAIL_MEMORY(error);
}

typedef struct blur_work {
    const refraction_source *pyramid;
    int level;
} blur_work;

static rgba column(const rgba *const rows[4], int x, int width)
{
    x = CLAMP(x, 0, width - 1);
    return BINOMIAL(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
}

static void blur_job(void *data, size_t index, int worker)
{
    (void)worker;
    const refraction_source *pyramid = ((const blur_work *)data)->pyramid;
    int level = ((const blur_work *)data)->level, first = (int)index * ROWS_PER_JOB;
    int old_width = pyramid->shape.width[level - 1], old_height = pyramid->shape.height[level - 1];
    const rgba *old = (const rgba *)pyramid->texels + pyramid->level_start[level - 1];
    for (int y = first; y < MIN(first + ROWS_PER_JOB, pyramid->shape.height[level]); y++) {
        const rgba *rows[4];
        for (int i = 0; i < 4; i++)
            rows[i] = old + CLAMP(2 * y - 1 + i, 0, old_height - 1) * old_width;
        rgba *new =
            (rgba *)pyramid->texels + pyramid->level_start[level] + y * pyramid->shape.width[level];
        rgba a = column(rows, 0, old_width), b = a;
        for (int x = 0; x < pyramid->shape.width[level]; x++) {
            rgba c = column(rows, 2 * x + 1, old_width), d = column(rows, 2 * x + 2, old_width);
            new[x] = BINOMIAL(a, b, c, d);
            a = c, b = d;
        }
    }
}

void refraction_source_blur(burnish_context *context, const refraction_source *pyramid)
{
    for (int level = 1; level < pyramid->shape.level_count; level++)
        jobs_run(context->jobs, (size_t)DIVIDE_UP(pyramid->shape.height[level], ROWS_PER_JOB),
                 blur_job, &(blur_work){pyramid, level});
}
