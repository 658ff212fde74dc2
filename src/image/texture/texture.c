// Allocating a texture, and building its mipmaps and its occupancy grid on all threads.
#include "image/texture/texture.h"

#include <stdlib.h>

#include "base/macros.h"

#define TEXELS_PER_JOB 65536
#define STAGGER_LINES 128

burnish_status texture_check_size(int width, int height, burnish_error *error)
{
    if (MIN(width, height) < 1 || MAX(width, height) > TEXTURE_MAX_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT, "is %dx%d, but a texture's sides must be 1 to %d",
                    width, height, TEXTURE_MAX_SIDE);
    return BURNISH_OK;
}

burnish_status texture_create(int width, int height, burnish_texture_encoding encoding,
                              texture *out, burnish_error *error)
{
    *out = (texture){.width = width, .height = height, .encoding = encoding};
    TRY(texture_check_size(width, height, error));
    int32_t total = 0;
    for (int level = 0; MAX(width, height) >> level; level++) {
        out->level_start[out->level_count++] = total;
        total += mipmap_side(width, level) * mipmap_side(height, level);
    }
    // Large blocks are all aligned alike, and a material reads the same place in each of its
    // textures. A pseudo-random offset for each avoids conflict misses in the cache.
    size_t stagger = total > TEXELS_PER_JOB ? STAGGER_LINES : 1;
    out->block = ALLOC(uint32_t, (size_t)total + stagger * LINE_TEXELS); // The filter reads ahead.
    if (!out->block)
        return FAIL_MEMORY(error);
    uint64_t hash = (uintptr_t)out->block * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    out->texels = out->block + hash % stagger * LINE_TEXELS;
    return BURNISH_OK;
}

void texture_destroy(texture *image)
{
    free(image->block);
    *image = (texture){0};
}

typedef struct mipmap_work {
    const texture *image;
    isa isa;
    int level, height, rows_per_job;
} mipmap_work;

static void mipmap_job(void *data, size_t index, int worker)
{
    (void)worker;
    const mipmap_work *work = data;
    int first = (int)index * work->rows_per_job;
    int end = MIN(first + work->rows_per_job, work->height);
    PICK_KERNEL(work->isa, mipmap_rows)(work->image, work->level, first, end);
}

static void build_level(burnish_context *context, const texture *image, int level)
{
    mipmap_work work = {image, context->isa, level, mipmap_side(image->height, level),
                        TEXELS_PER_JOB / mipmap_side(image->width, level)};
    jobs_run(context->jobs, DIVIDE_UP(work.height, work.rows_per_job), mipmap_job, &work);
}

typedef struct occupancy_work {
    const texture *image;
    isa isa;
    uint64_t occupied[OCCUPANCY_CELLS];
} occupancy_work;

static void occupancy_job(void *data, size_t row, int worker)
{
    (void)worker;
    occupancy_work *work = data;
    work->occupied[row] = PICK_KERNEL(work->isa, occupancy_row)(work->image, (int)row);
}

static void build_occupancy(burnish_context *context, texture *image)
{
    const int last = OCCUPANCY_CELLS - 1;
    occupancy_work work = {image, .isa = context->isa};
    jobs_run(context->jobs, OCCUPANCY_CELLS, occupancy_job, &work);
    int occupied_count = 0;
    for (int row = 0; row <= last; row++) {
        uint64_t occupied =
            work.occupied[(row - 1) & last] | work.occupied[row] | work.occupied[(row + 1) & last];
        image->occupancy[row] =
            occupied | occupied << 1 | occupied >> last | occupied >> 1 | occupied << last;
        occupied_count += __builtin_popcountll(image->occupancy[row]);
    }
    image->is_mostly_black = 2 * occupied_count < OCCUPANCY_CELLS * OCCUPANCY_CELLS;
}

void texture_build_mipmaps(burnish_context *context, texture *image)
{
    for (int level = 1; level < image->level_count; level++)
        build_level(context, image, level);
    if (image->encoding == BURNISH_TEXTURE_NORMAL)
        build_level(context, image, 0);
    if (image->encoding == BURNISH_TEXTURE_SRGB && image->width * image->height > CACHED_TEXELS)
        build_occupancy(context, image);
}
