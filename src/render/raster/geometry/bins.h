// Binning: screen-space triangles, listed under the tiles that they touch.
//
// Vertices snap to 1/256 of a pixel, and coverage is then decided in exact integers, so triangles
// that share an edge neither overlap nor leave a crack. The four samples of a pixel all lie on a
// grid of quarter pixels, at the centers of its cells.
//
// When the triangles outgrow their budget, those that are occluded so far are dropped before more
// are set up. So memory follows the size of the image and not of the scene, and no sample changes.
#ifndef RENDER_RASTER_GEOMETRY_BINS_H
#define RENDER_RASTER_GEOMETRY_BINS_H

#include <stdatomic.h>

#include "render/prepare/scene.h"
#include "render/view/viewport.h"

#define SUBPIXEL_BITS 8
#define CELL_BITS 6 // Subpixels to a cell of the sample grid.
#define TILE_BITS 5
#define TILE_SIDE (1 << TILE_BITS)

// The standard 4x MSAA pattern, a rotated grid, as cells of the pixel's 4 x 4.
#define SAMPLES 4
static const int sample_cell_x[SAMPLES] = {1, 3, 0, 2}, sample_cell_y[SAMPLES] = {0, 1, 2, 3};

// Triangles are clipped this many pixels from the middle of the image, which keeps an edge function
// within 32 bits over a tile.
#define GUARD_BAND 16000.0f

typedef struct screen_triangle {
    int32_t x[3], y[3]; // Subpixels from the top left; clockwise on the screen.
    float depth[3];     // Linear on the screen, and greater when nearer.
    uint32_t draw, primitive;
} screen_triangle;

// A position in the frame's sequence of primitives.
typedef struct draw_cursor {
    uint32_t draw, primitive;
} draw_cursor;

// One job's share of the frame's primitives. Groups, and the triangles in each, keep the order of
// the draws, so a tile sees the same sequence however the work was divided.
typedef struct bin_group {
    _Alignas(MEMORY_SLACK) draw_cursor next; // Jobs do not share a line of the cache.
    draw_cursor end;
    ARRAY(screen_triangle) triangles;
    uint32_t *tile_lists;    // Indices into `triangles`, tile after tile.
    uint32_t *starts;        // Where each tile's list begins, and one more for the end.
    atomic_bool *is_visible; // For each triangle, while tiles look for the occluded ones.
    size_t bytes;
    double covered_pixels[PHASE_COUNT];
} bin_group;

#define MAX_BIN_GROUPS 128

typedef struct bins {
    // The caller sets these, and zeroes the rest.
    burnish_context *context;
    const prepared_scene *scene;
    viewport camera;
    bool is_refraction_source;
    size_t memory; // The bytes that the whole pass may take.

    uint32_t tiles_across, tile_count;
    int group_count;
    bin_group groups[MAX_BIN_GROUPS];
    size_t budget;                      // The bytes at which occluded triangles are dropped.
    atomic_size_t transparent_bytes;    // Those triangles can never be dropped.
    double covered_pixels[PHASE_COUNT]; // An estimate of the overdraw: occluded pixels count too.
    bool is_complete;
} bins;

void bins_begin(bins *binned);
// Sets up triangles until `is_complete`, or until the budget is used. The tiles must then mark the
// visible ones, for bins_drop_occluded(). All transparent triangles come in the first round.
burnish_status bins_fill(bins *binned, burnish_error *error);
void bins_drop_occluded(bins *binned);
void bins_destroy(bins *binned);

// The cells that a span of subpixels reaches.
static inline int32_t first_cell(int32_t subpixel)
{
    return (subpixel + (1 << (CELL_BITS - 1)) - 1) >> CELL_BITS;
}

static inline int32_t last_cell(int32_t subpixel)
{
    return (subpixel - (1 << (CELL_BITS - 1))) >> CELL_BITS;
}

static inline int32_t min_of(const int32_t v[3])
{
    return MIN(MIN(v[0], v[1]), v[2]);
}

static inline int32_t max_of(const int32_t v[3])
{
    return MAX(MAX(v[0], v[1]), v[2]);
}

// Twice the area, positive if clockwise.
static inline int64_t twice_area(const screen_triangle *t)
{
    return (int64_t)(t->x[1] - t->x[0]) * (t->y[2] - t->y[0]) -
           (int64_t)(t->y[1] - t->y[0]) * (t->x[2] - t->x[0]);
}

#endif
