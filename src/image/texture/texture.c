// Allocating a texture, and building its mipmaps and its occupancy grid on all threads.
#include "image/texture/texture.h"

#include <stdlib.h>

#include "image/row_jobs.h"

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

typedef struct texture_work {
    const texture *image;
    int level;
    uint64_t *occupied; // The rows of the occupancy grid before dilation.
} texture_work;

static void mipmap_job(const void *data, row_job job)
{
    const texture_work *work = data;
    PICK_KERNEL(job.set, mipmap_row)(work->image, work->level, job.row);
}

static void build_level(burnish_context *context, const texture *image, int level)
{
    for_each_row(context, mipmap_side(image->height, level),
                 TEXELS_PER_JOB / mipmap_side(image->width, level), 0, mipmap_job,
                 &(texture_work){image, .level = level});
}

static void occupancy_job(const void *data, row_job job)
{
    const texture_work *work = data;
    work->occupied[job.row] = PICK_KERNEL(job.set, occupancy_row)(work->image, job.row);
}

static void build_occupancy(burnish_context *context, texture *image)
{
    const int last = OCCUPANCY_CELLS - 1;
    uint64_t rows[OCCUPANCY_CELLS];
    for_each_row(context, OCCUPANCY_CELLS, 1, 0, occupancy_job, &(texture_work){image, 0, rows});
    int occupied_count = 0;
    for (int row = 0; row <= last; row++) {
        uint64_t occupied = rows[(row - 1) & last] | rows[row] | rows[(row + 1) & last];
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
