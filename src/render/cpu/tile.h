// One tile of the image, and the stages that it goes through.
//
// Rasterizing leaves a depth and a triangle in each sample. The samples of a pixel that hold one
// triangle make a fragment, which is shaded once. Masked and blended triangles make fragments as
// they are drawn, to be tested or to be stacked in order of depth.
#ifndef RENDER_CPU_TILE_H
#define RENDER_CPU_TILE_H

#include "render/cpu/frame.h"

// Pixels are numbered in blocks of 4 x 4, so that the lanes of a vector are neighbors.
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)
#define TILE_BLOCKS (TILE_PIXELS / 16)
#define BLOCKS_ACROSS (TILE_SIDE / 4)
#define SAMPLES 4
#define PIXEL_X(pixel) ((((pixel) >> 2) & (TILE_SIDE - 4)) | ((pixel)&3))
#define PIXEL_Y(pixel) ((((pixel) >> (TILE_BITS + 2)) << 2) | (((pixel) >> 2) & 3))
// A block's samples lie together: the first of each pixel, then the second, and so on.
#define SAMPLE_INDEX(pixel, sample) ((((pixel) & ~15) << 2) + ((sample) << 4) + ((pixel)&15))

// The standard rotated grid, as cells of the pixel's 4 x 4.
static const int sample_cell_x[SAMPLES] = {1, 3, 0, 2}, sample_cell_y[SAMPLES] = {0, 1, 2, 3};

#define NO_TRIANGLE (-1)

typedef struct tile_source {
    const screen_triangle *triangle;
} tile_source;

// In cells from the tile's corner.
typedef struct cell_box {
    uint8_t left, top, right, bottom;
} cell_box;

typedef struct tile_triangle {
    uint32_t primitive, run;
    float depth, depth_dx, depth_dy; // At the middle of the tile, and for each cell from there.
    cell_box box;
} tile_triangle;

#define TRIANGLE_WORDS ((int)(sizeof(tile_triangle) / 4))

// What one draw has in the tile.
typedef struct run {
    uint32_t draw;
    uint32_t end_triangle;
    uint32_t first_fragment, end_fragment;
} run;

// A fragment's place is its pixel, with a bit for each of its samples above that.
#define COVER_SHIFT (2 * TILE_BITS)

// One veil of shared/veils.h, with its fragment's depths.
typedef struct stored_veil {
    float color[3], own_gap;
    float through[3], gap;
    float tint[4];
    float depth[SAMPLES];
} stored_veil;

#define VEIL_WORDS ((int)(sizeof(stored_veil) / 4))

#define BATCH 256
#define BATCH_ROOM (BATCH + MAX_LANES)

// The interpolated attributes of some fragments of one program. Vectors are in world space.
// The last fragment is repeated to the end of its vector.
typedef struct batch {
    int count;
    float x[BATCH_ROOM], y[BATCH_ROOM], distance[BATCH_ROOM]; // On the screen, and along the view.
    float normal[3][BATCH_ROOM];
    float tangent[4][BATCH_ROOM];
    float curvature[BATCH_ROOM], size[BATCH_ROOM];
    float facet[4][BATCH_ROOM]; // With shadows: a receiver's facet and bulge.
    float color[4][BATCH_ROOM];
    float uv[BURNISH_UV_SETS][2][3][BATCH_ROOM]; // u and v, each with its changes along x and y.
} batch;

typedef enum tile_stage {
    STAGE_RASTER,
    STAGE_SHADE,
    STAGE_RESOLVE,
    STAGE_COUNT,
} tile_stage;

typedef struct tile {
    float depth[SAMPLES * TILE_PIXELS];
    float peeled[SAMPLES * TILE_PIXELS]; // If `is_peeled`, only what is farther is drawn.
    int32_t triangle[SAMPLES * TILE_PIXELS];
    union { // Both are premultiplied.
        // If `keeps_samples`, for veils to go over: light, held at a fragment's first sample.
        float color[SAMPLES * TILE_PIXELS][4];
        // Otherwise each fragment is developed at once, and added to its pixel.
        float developed[TILE_SIDE][TILE_SIDE][4];
    };
    float farthest[TILE_BLOCKS]; // No sample of the block is farther.
    _Alignas(MEMORY_SLACK) batch attributes;

    const canvas *image;
    isa isa;
    int x, y; // Of its top left pixel.
    bool is_empty, keeps_samples, has_veils, is_peeled, is_crowded;
    int blocks_drawn;         // Since `farthest` was found.
    ARRAY(uint32_t) sequence; // The triangles of one pass, in the order of drawing.
    ARRAY(tile_source) sources;
    ARRAY(tile_triangle) triangles; // One for each source.
    ARRAY(run) runs;
    ARRAY(int32_t) places, owners; // Of each fragment; its owner is its triangle.
    ARRAY(stored_veil) veils;      // One for each fragment of the blended pass.
    ARRAY(int32_t) order;          // Scratch, for sorting.
    ARRAY(float) stack;            // Scratch, for blending.
    int32_t *lights;               // Those that reach the batch.
    burnish_incoming_light *incoming;
    double stage_ms[STAGE_COUNT];
} tile;

tile *tile_create(const canvas *image, isa set);
void tile_destroy(tile *t);
// Draws tile number `index` into the frame's target. If the bins are not complete, it only marks
// the triangles that may be seen.
burnish_status tile_draw(tile *t, uint32_t index, burnish_error *error);

// Which attributes to interpolate.
typedef enum attribute_set {
    ATTRIBUTES_FOR_OPACITY,
    ATTRIBUTES_FOR_SHADING,
} attribute_set;

// Fills in the depths and the boxes of the triangles from `first` on.
DECLARE_KERNEL(void, find_planes, (tile * t, uint32_t first));
DECLARE_KERNEL(void, clear_samples, (tile * t));
// Makes what has been drawn the surface to peel, and clears the samples again.
DECLARE_KERNEL(void, peel_samples, (tile * t));
// Takes the triangles from `first` on out of the samples, but leaves their depths.
DECLARE_KERNEL(void, vacate_samples, (tile * t, uint32_t first));
// Draws the triangles of the sequence into the samples. Of two at one depth, the later in the
// tile's list wins.
DECLARE_KERNEL(void, raster_solid, (tile * t));
// Appends the fragments of one triangle that nothing yet hides. There is room for a tile of them.
DECLARE_KERNEL(void, raster_fragments, (tile * t, uint32_t triangle));
// The same, but a fragment keeps its hidden samples, so that its centroid and its alpha do not
// depend on the order of drawing.
DECLARE_KERNEL(void, raster_whole_fragments, (tile * t, uint32_t triangle));
// Replaces the fragments with those that the samples hold.
DECLARE_KERNEL(void, collect_fragments, (tile * t));
// Appends `count` fragments of one draw, from `first`, to the batch.
DECLARE_KERNEL(void, interpolate,
               (tile * t, const draw *item, const placement *place, attribute_set wanted,
                uint32_t first, int count));
// The stages below take the batch, whose fragments begin at `first`.
// Drops the samples that are under the alpha cut-off from their fragments.
DECLARE_KERNEL(void, cut_out, (tile * t, const program *shader, uint32_t first));
// Draws what is left of them into the samples.
DECLARE_KERNEL(void, deposit, (tile * t, uint32_t first, int count));
// Fills in their colors, or in the blended pass their veils.
DECLARE_KERNEL(void, shade_batch, (tile * t, const program *shader, uint32_t first));
DECLARE_KERNEL(void, write_passes, (const tile *t, const program *shader, uint32_t first));
// Puts the veils over the samples. False when memory runs out.
DECLARE_KERNEL(bool, blend_veils, (tile * t));
DECLARE_KERNEL(void, resolve, (const tile *t));

// For a shadow map. Blended surfaces dim the light of the samples, once that has been cleared.
DECLARE_KERNEL(void, clear_dimming, (tile * t));
DECLARE_KERNEL(void, dim_samples, (tile * t, const program *shader, uint32_t first));
DECLARE_KERNEL(void, store_depths, (const tile *t));

#endif
