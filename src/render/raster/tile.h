// One tile of the image: its samples, its triangles and its fragments.
//
// Rasterizing leaves a depth and a triangle in each sample: a visibility buffer. The samples of a
// pixel that hold one triangle make a fragment, which is shaded once. Masked and transparent
// triangles make their fragments as they are rasterized, to be alpha-tested or sorted by depth.
#ifndef RENDER_RASTER_TILE_H
#define RENDER_RASTER_TILE_H

#include "burnish/render.h"
#include "render/raster/geometry/bins.h"
#include "render/surface/batch.h"

// Pixels are numbered in blocks of 4 x 4, so that the lanes of a vector are neighbors.
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)
#define TILE_BLOCKS (TILE_PIXELS / 16)
#define BLOCKS_ACROSS (TILE_SIDE / 4)
#define PIXEL_X(pixel) ((((pixel) >> 2) & (TILE_SIDE - 4)) | ((pixel)&3))
#define PIXEL_Y(pixel) ((((pixel) >> (TILE_BITS + 2)) << 2) | (((pixel) >> 2) & 3))

// A block's samples lie together: the first of each pixel, then the second, and so on.
#define SAMPLE_INDEX(pixel, sample) ((((pixel) & ~15) << 2) + ((sample) << 4) + ((pixel)&15))

// A fragment is one word: its pixel, and above that its coverage mask, a bit for each sample.
#define COVERAGE_SHIFT (2 * TILE_BITS)

#define NO_TRIANGLE (-1)

// A bounding box, in cells of the sample grid from the tile's corner.
typedef struct cell_box {
    uint8_t left, top, right, bottom;
} cell_box;

typedef struct tile_triangle {
    uint32_t primitive, run;
    float depth, depth_dx, depth_dy; // At the middle of the tile, and per cell from there.
    cell_box box;
} tile_triangle;

#define TRIANGLE_WORDS ((int)(sizeof(tile_triangle) / 4))

// The triangles and fragments that one draw has in the tile.
typedef struct run {
    uint32_t draw;
    uint32_t end_triangle;
    uint32_t first_fragment, end_fragment;
} run;

// A transparent_fragment of resolve/transparency.glsl.h, with its depth at each sample.
typedef struct stored_fragment {
    float color[3], refracted_background;
    float transmittance[3], background_transmittance;
    float tint[4];
    float depth[SAMPLES];
} stored_fragment;

#define FRAGMENT_WORDS ((int)(sizeof(stored_fragment) / 4))
#define FRAGMENT_BYTES (sizeof(stored_fragment) + 3 * sizeof(int32_t)) // With its list entries.

// Consecutive fragments of one material, with their attributes.
typedef struct fragment_batch {
    float screen[3][BATCH_ROOM]; // x, y and view depth.
    surface_batch surface;
    const compiled_material *material;
    uint32_t first; // In the tile's list.
    int max_count;  // At most BATCH. The time limit is checked before each batch.
} fragment_batch;

typedef enum tile_stage {
    STAGE_RASTER,
    STAGE_SHADE,
    STAGE_RESOLVE,
    STAGE_COUNT,
} tile_stage;

typedef struct tile {
    float depth[SAMPLES * TILE_PIXELS];
    float peeled[SAMPLES * TILE_PIXELS]; // Depth peeling: if `is_peeled`, the near limit.
    int32_t triangle[SAMPLES * TILE_PIXELS];
    union { // Both are premultiplied.
        // If `keeps_samples`, for transparency to go over: radiance, at a fragment's first sample.
        float color[SAMPLES * TILE_PIXELS][4];
        // Otherwise each fragment is tone-mapped at once, and added to its pixel.
        float tone_mapped[TILE_SIDE][TILE_SIDE][4];
    };
    float hi_z[TILE_BLOCKS]; // Hierarchical depth: no sample of the block is farther.
    _Alignas(MEMORY_SLACK) fragment_batch batch;

    const burnish_context *context;
    isa isa;
    const bins *binned; // With the scene and the camera.
    size_t memory;      // The bytes that its transparent fragments may take.
    uint32_t index;
    int x, y; // Of its top left pixel.
    bool is_empty, keeps_samples, has_transparent, is_peeled, uses_hi_z;
    int blocks_drawn; // Since `hi_z` was updated.

    ARRAY(const screen_triangle *) sources;
    ARRAY(tile_triangle) triangles; // One for each source.
    ARRAY(uint32_t) sequence;       // The triangles of one phase, in the order of drawing.
    ARRAY(run) runs;
    size_t first_masked, first_transparent; // Among the runs.
    ARRAY(int32_t) fragments, fragment_triangles;
    ARRAY(stored_fragment) transparent;     // One for each fragment of the transparent phase.
    ARRAY(int32_t) order;                   // Scratch, for sorting fragments.
    ARRAY(float) stack;                     // Scratch, for sorting transparent fragments by depth.
    ARRAY(int32_t) lights;                  // Scratch: those that reach the batch.
    ARRAY(burnish_incoming_light) incoming; // Scratch: the same, for a user's shader.

    double *stage_ms, mark_ms; // NULL unless the frame is timed.
} tile;

// NULL when memory runs out.
tile *tile_create(const burnish_context *context, const bins *binned);
void tile_destroy(tile *t);

static inline const draw *draw_of(const tile *t, size_t run_index)
{
    return &t->binned->scene->draws[t->runs.items[run_index].draw];
}

static inline uint32_t first_triangle(const tile *t, size_t run_index)
{
    return run_index ? t->runs.items[run_index - 1].end_triangle : 0;
}

// Sorts the opaque and masked fragments by their draws, and so by their materials.
void tile_sort_fragments(tile *t);

// Interpolates the fragments of runs [first, end) into t->batch, and calls `function` for each
// batch. `wanted` has INTERPOLATE_ bits.
typedef void (*batch_function)(tile *t, const void *target);
burnish_status tile_run_batches(tile *t, size_t first, size_t end, unsigned wanted,
                                batch_function function, const void *target, burnish_error *error);

// Appends `count` fragments of one draw, from `first` on, to the batch.
DECLARE_KERNEL(void, interpolate_fragments,
               (tile * t, const draw *item, unsigned wanted, uint32_t first, int count));

// Fails if the tile's transparent fragments and `more` bytes would not fit t->memory.
burnish_status tile_check_memory(const tile *t, size_t more, burnish_error *error);

// Charges the time since the last stage to this one.
void tile_end_stage(tile *t, tile_stage stage);

#endif
