// Triangles on the screen, sorted by the tiles that they touch.
//
// Vertices snap to 1/256 of a pixel, and coverage is then decided in exact integers, so triangles
// that share an edge neither overlap nor leave a crack. The four samples of a pixel all lie on a
// grid of quarter pixels, at the middles of its cells.
//
// When the triangles outgrow their room, those that are hidden so far are dropped before more are
// set up. So memory follows the size of the picture, and no sample changes.
#ifndef RENDER_CPU_BINS_H
#define RENDER_CPU_BINS_H

#include <stdatomic.h>

#include "render/cpu/overdraw.h"

#define SUBPIXEL_BITS 8
#define CELL_BITS 6 // Subpixels to a cell of the sample grid.
#define TILE_BITS 5
#define TILE_SIDE (1 << TILE_BITS)

// Triangles are clipped this many pixels from the middle of the image, which keeps an edge function
// within 32 bits over a tile.
#define GUARD_BAND 16000.0f

typedef struct screen_triangle {
    int32_t x[3], y[3]; // Subpixels from the top left; clockwise on the screen.
    float depth[3];     // Linear on the screen, and greater when nearer.
    uint32_t draw, primitive;
} screen_triangle;

// A place in the frame's sequence of primitives.
typedef struct bookmark {
    uint32_t draw, primitive;
} bookmark;

// One job's share of the frame's primitives. Groups, and the triangles in each, keep the order of
// the draws, so a tile sees the same sequence however the work was divided.
typedef struct bin_group {
    _Alignas(MEMORY_SLACK) bookmark next; // Jobs do not share a line of the cache.
    bookmark end;
    ARRAY(screen_triangle) triangles;
    uint32_t *members;    // Indices into `triangles`, tile after tile.
    uint32_t *starts;     // Where each tile's begin, and one more for the end.
    atomic_bool *is_seen; // For each triangle, while tiles look for the hidden ones.
    size_t bytes;
    overdraw drawn;
} bin_group;

#define MAX_BIN_GROUPS 128

typedef struct bins {
    isa isa;
    const frame_plan *plan;
    const viewport *camera;
    bool is_backdrop;
    uint64_t primitive_count;
    double lights; // At the average pixel.

    uint32_t tiles_across, tile_count;
    int group_count;
    bin_group groups[MAX_BIN_GROUPS];
    size_t room; // In bytes.
    overdraw drawn;
    bool is_complete;
} bins;

// Destroy *out afterwards.
void bins_begin(burnish_context *context, const frame_plan *plan, const viewport *camera,
                bool is_backdrop, bins *out);
// Sets up triangles until `is_complete`, or until there is no room. The tiles must then mark those
// that are seen, for bins_drop_hidden(). All blended triangles come in the first round.
burnish_status bins_fill(burnish_context *context, bins *sorted, burnish_error *error);
void bins_drop_hidden(burnish_context *context, bins *sorted);
void bins_destroy(bins *sorted);

// The cells that a span of subpixels reaches.
static inline int32_t first_cell(int32_t subpixel)
{
    return (subpixel + (1 << (CELL_BITS - 1)) - 1) >> CELL_BITS;
}

static inline int32_t last_cell(int32_t subpixel)
{
    return (subpixel - (1 << (CELL_BITS - 1))) >> CELL_BITS;
}

static inline int32_t least_of(const int32_t v[3])
{
    int32_t least = v[0] < v[1] ? v[0] : v[1];
    return least < v[2] ? least : v[2];
}

static inline int32_t most_of(const int32_t v[3])
{
    int32_t most = v[0] > v[1] ? v[0] : v[1];
    return most > v[2] ? most : v[2];
}

// Twice the area, positive if clockwise.
static inline int64_t twice_area(const screen_triangle *t)
{
    return (int64_t)(t->x[1] - t->x[0]) * (t->y[2] - t->y[0]) -
           (int64_t)(t->y[1] - t->y[0]) * (t->x[2] - t->x[0]);
}

#endif
