// Sorting a tile's triangles front to back, where there is enough overdraw for early depth
// rejection to pay.
#include "render/raster/coverage/coverage.h"

#include <string.h>

#include "base/macros.h"

#define MIN_IMAGE_OVERDRAW 2
#define MIN_TILE_OVERDRAW 4
#define MIN_MEAN_AREA 64 // Cells. Smaller triangles cost less to draw than to sort.
#define MAX_SLICES 1024
#define RECENT_BITS 6

static bool has_overdraw(const tile *t, draw_phase phase)
{
    const viewport *camera = &t->binned->camera;
    return t->binned->covered_pixels[phase] >
           MIN_IMAGE_OVERDRAW * (double)camera->width * camera->height;
}

static float nearest_depth(const tile *t, uint32_t index)
{
    const float *depth = t->sources.items[index]->depth;
    return MAX(depth[0], MAX(depth[1], depth[2]));
}

// Within the tile, in cells.
static int64_t rough_area(const tile *t, uint32_t index)
{
    cell_box box = t->triangles.items[index].box;
    int64_t area = (box.right - box.left + 1) * (box.bottom - box.top + 1);
    return area < 2 * MIN_MEAN_AREA
               ? area / 2
               : MIN(area, twice_area(t->sources.items[index]) >> (2 * CELL_BITS + 1));
}

// A counting sort into slices of depth. Within one, the triangles of a draw stay together.
typedef struct slicing {
    int count;
    float nearest, scale;
} slicing;

static slicing slice_depths(const tile *t, draw_phase phase, uint32_t first, uint32_t end)
{
    int64_t area = 0;
    for (uint32_t i = first; i < end; i++)
        area += rough_area(t, i);
    int64_t layers = area / (16 * TILE_PIXELS);
    if (layers < MIN_TILE_OVERDRAW ||
        (phase != PHASE_MASKED && area < (int64_t)(end - first) * MIN_MEAN_AREA))
        return (slicing){.count = 1};
    float nearest = -INFINITY, farthest = INFINITY;
    for (uint32_t i = first; i < end; i++) {
        float depth = nearest_depth(t, i);
        nearest = MAX(nearest, depth);
        farthest = MIN(farthest, depth);
    }
    int count = (int)MIN(2 * layers, MAX_SLICES);
    return (slicing){count, nearest, (float)count / (nearest - farthest)};
}

static int slice_of(const tile *t, const slicing *slices, uint32_t index)
{
    float position = (slices->nearest - nearest_depth(t, index)) * slices->scale;
    return position >= 0 && position < (float)slices->count ? (int)position : slices->count - 1;
}

// No depth test can reject an exact duplicate, but only the last of them shows.
static void drop_duplicates(tile *t)
{
    const screen_triangle *recent[1 << RECENT_BITS] = {0};
    uint32_t *sequence = t->sequence.items;
    size_t kept = t->sequence.count;
    for (size_t i = t->sequence.count; i-- > 0;) {
        const screen_triangle *s = t->sources.items[sequence[i]];
        uint32_t hash = (uint32_t)(s->x[0] + 3 * s->y[1] + 7 * s->x[2]) * 0x9e3779b1;
        const screen_triangle **slot = &recent[hash >> (32 - RECENT_BITS)];
        if (!*slot || memcmp(*slot, s, offsetof(screen_triangle, draw)) != 0)
            sequence[--kept] = sequence[i];
        *slot = s;
    }
    t->sequence.count -= kept;
    memmove(sequence, sequence + kept, t->sequence.count * sizeof *sequence);
}

bool sort_front_to_back(tile *t, draw_phase phase, uint32_t first, uint32_t end)
{
    t->sequence.count = 0;
    if (!ARRAY_RESERVE(t->sequence, end - first))
        return false;
    t->sequence.count = end - first;
    slicing slices =
        has_overdraw(t, phase) ? slice_depths(t, phase, first, end) : (slicing){.count = 1};
    if (slices.count == 1) {
        for (uint32_t i = first; i < end; i++)
            t->sequence.items[i - first] = i;
        return true;
    }
    t->uses_hi_z = true;
    uint32_t starts[MAX_SLICES + 1] = {0};
    for (uint32_t i = first; i < end; i++)
        starts[slice_of(t, &slices, i) + 1]++;
    for (int slice = 1; slice < slices.count; slice++)
        starts[slice] += starts[slice - 1];
    for (uint32_t i = first; i < end; i++)
        t->sequence.items[starts[slice_of(t, &slices, i)]++] = i;
    if (phase == PHASE_OPAQUE)
        drop_duplicates(t);
    return true;
}
