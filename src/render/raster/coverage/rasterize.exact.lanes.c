// Coverage and depth, a block of 4 x 4 pixels at a time.
#include <math.h>

#include "render/raster/coverage/small_triangles.h"

#define LIST_LENGTH 512 // Beyond which it is drawn. There is room for a vector of slivers more.
#define MIN_SLIVER_BLOCKS 8
#define BLOCKS_PER_HI_Z_UPDATE (4 * TILE_BLOCKS) // Blocks that are drawn between two updates.

// The corner of each of a vector of blocks at which a x + b y is greatest.
typedef struct block_corners {
    ints x, y;
} block_corners;

LANES_INLINE block_corners best_corners(int first_block, bool rises_with_x, bool rises_with_y)
{
    ints block = lanes_index() + first_block;
    return (block_corners){(block & (BLOCKS_ACROSS - 1)) * BLOCK_CELLS +
                               (rises_with_x * (BLOCK_CELLS - 1) - HALF_TILE_CELLS),
                           (block >> (TILE_BITS - 2)) * BLOCK_CELLS +
                               (rises_with_y * (BLOCK_CELLS - 1) - HALF_TILE_CELLS)};
}

// The blocks whose best corner is inside every edge.
LANES_INLINE uint64_t blocks_within(const edge edges[3])
{
    ints value[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        block_corners at = best_corners(0, edges[i].a > 0, edges[i].b > 0);
        value[i] = edges[i].a * at.x + edges[i].b * at.y + edges[i].c;
    }
    uint64_t blocks = 0;
#pragma GCC unroll 16
    for (int first = 0; first < TILE_BLOCKS; first += LANES) {
        int x = first % BLOCKS_ACROSS * BLOCK_CELLS, y = first / BLOCKS_ACROSS * BLOCK_CELLS;
        ints outside = {0};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            outside |= value[i] + (edges[i].a * x + edges[i].b * y);
        blocks |= (uint64_t)lanes_bitmask(outside >= 0) << first;
    }
    return blocks;
}

// Hierarchical depth test: the blocks where a plane is behind every sample. Rounding keeps the
// order of depth_at(), so this is exact.
LANES_INLINE uint64_t occluded_blocks(const tile *t, const tile_triangle *plane)
{
    uint64_t blocks = 0;
#pragma GCC unroll 16
    for (int first = 0; first < TILE_BLOCKS; first += LANES) {
        block_corners at = best_corners(first, plane->depth_dx > 0, plane->depth_dy > 0);
        real z =
            depth_at(REAL(plane->depth), REAL(plane->depth_dx), REAL(plane->depth_dy), at.x, at.y);
        blocks |= (uint64_t)lanes_bitmask(z < lanes_load(t->hi_z + first)) << first;
    }
    return blocks;
}

static void update_hi_z(tile *t)
{
    for (int block = 0; block < TILE_BLOCKS; block++) {
        const float *depths = t->depth + block * 16 * SAMPLES;
        real farthest = lanes_load(depths);
#pragma GCC unroll 16
        for (int at = LANES; at < 16 * SAMPLES; at += LANES)
            farthest = lanes_min(farthest, lanes_load(depths + at));
        t->hi_z[block] = lanes_reduce_min(farthest);
    }
    t->blocks_drawn = 0;
}

LANES_INLINE bool is_four_or_more(uint64_t blocks)
{
    blocks &= blocks - 1;
    blocks &= blocks - 1;
    return blocks & (blocks - 1);
}

typedef enum raster_output {
    TO_SAMPLES,
    TO_SAMPLES_UNORDERED,
    TO_FRAGMENTS,
    TO_WHOLE_FRAGMENTS,
} raster_output;

LANES_INLINE void raster_blocks(tile *t, uint32_t index, const edge edges[3], uint64_t blocks,
                                raster_output output, bool is_peeled)
{
    const tile_triangle *plane = &t->triangles.items[index];
    real depth = REAL(plane->depth), dx = REAL(plane->depth_dx), dy = REAL(plane->depth_dy);
    ints lane_x = 4 * (lanes_index() & 3), lane_y = lanes_index() & ~3, lane_value[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        lane_value[i] = edges[i].a * lane_x + edges[i].b * lane_y;

    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks);
        for (int part = 0; part < 16; part += LANES) {
            int x = block % BLOCKS_ACROSS * BLOCK_CELLS - HALF_TILE_CELLS;
            int y = block / BLOCKS_ACROSS * BLOCK_CELLS - HALF_TILE_CELLS + part;
            ints value[3], coverage = {0};
            mask shows = {0};
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                value[i] = lane_value[i] + (edges[i].a * x + edges[i].b * y + edges[i].c);
#pragma GCC unroll 4
            for (int sample = 0; sample < SAMPLES; sample++) {
                int cell_x = sample_cell_x[sample], cell_y = sample_cell_y[sample];
                ints outside = {0};
#pragma GCC unroll 3
                for (int i = 0; i < 3; i++)
                    outside |= value[i] + (edges[i].a * cell_x + edges[i].b * cell_y);
                int at = SAMPLE_INDEX(16 * block + part, sample);
                real z = depth_at(depth, dx, dy, lane_x + x + cell_x, lane_y + y + cell_y);
                real nearest = lanes_load(t->depth + at);
                mask is_inside = outside >= 0;
                if (is_peeled)
                    is_inside &= z < lanes_load(t->peeled + at);
                mask wins = is_inside & (z >= nearest);
                shows |= wins;
                coverage |=
                    (output == TO_FRAGMENTS ? wins : is_inside) & 1 << (COVERAGE_SHIFT + sample);
                if (output == TO_SAMPLES_UNORDERED)
                    wins &= (z > nearest) | (lanes_load_ints(t->triangle + at) < (int32_t)index);
                if (output < TO_FRAGMENTS) {
                    lanes_masked_store(t->depth + at, (ints)z, wins);
                    lanes_masked_store(t->triangle + at, INTS((int32_t)index), wins);
                }
            }
            if (output >= TO_FRAGMENTS) {
                lanes_store_ints(t->fragment_triangles.items + t->fragments.count,
                                 INTS((int32_t)index));
                t->fragments.count +=
                    lanes_compress_store(t->fragments.items + t->fragments.count,
                                         coverage | (lanes_index() + 16 * block + part), shows);
                t->fragment_triangles.count = t->fragments.count;
            }
        }
    }
}

LANES_INLINE void raster(tile *t, uint32_t index, raster_output output)
{
    const tile_triangle *plane = &t->triangles.items[index];
    uint64_t blocks = box_blocks(plane->box);
    bool is_large = is_four_or_more(blocks);
    if (is_large && t->uses_hi_z) {
        if (t->blocks_drawn >= BLOCKS_PER_HI_Z_UPDATE)
            update_hi_z(t);
        blocks &= ~occluded_blocks(t, plane);
    }
    bool is_long = __builtin_popcountll(blocks) >= MIN_SLIVER_BLOCKS;
    if (!blocks || (is_long && output == TO_SAMPLES && KERNEL(list_sliver)(t, index)))
        return;
    edge edges[3];
    find_edges(t, t->sources.items[index], edges);
    if (is_large)
        blocks &= blocks_within(edges);
    if (t->uses_hi_z)
        t->blocks_drawn += __builtin_popcountll(blocks);
    if (output != TO_SAMPLES)
        raster_blocks(t, index, edges, blocks, output, t->is_peeled);
    else if (t->uses_hi_z || t->is_peeled)
        raster_blocks(t, index, edges, blocks, TO_SAMPLES_UNORDERED, t->is_peeled);
    else
        raster_blocks(t, index, edges, blocks, TO_SAMPLES, false);
}

void KERNEL(rasterize_opaque)(tile *t, const int32_t *sequence, int count)
{
    t->fragments.count = 0;
    for (int first = 0; first < count; first += LANES) {
        ints triangle = load_up_to(sequence + first, count - first);
        ints box = (ints)lanes_gather4(&t->triangles.items->depth, triangle * TRIANGLE_WORDS).w;
        mask exists = lanes_index() < count - first;
        mask is_small = exists & ((box >> 16 & 255) - (box & 255) < MICRO_TRIANGLE_CELLS) &
                        ((box >> 24) - (box >> 8 & 255) < MICRO_TRIANGLE_CELLS);
        unsigned rest = lanes_bitmask(exists);
        if (__builtin_popcount(lanes_bitmask(is_small)) > LANES / 4)
            rest &= ~KERNEL(list_micro_triangles)(t, triangle, is_small);
        EACH_LANE (lane, rest)
            raster(t, (uint32_t)sequence[first + lane], TO_SAMPLES);
        if (t->fragments.count >= LIST_LENGTH)
            KERNEL(draw_listed)(t);
    }
    KERNEL(draw_listed)(t);
}

void KERNEL(rasterize_fragments)(tile *t, uint32_t triangle)
{
    raster(t, triangle, TO_FRAGMENTS);
}

void KERNEL(rasterize_whole_fragments)(tile *t, uint32_t triangle)
{
    raster(t, triangle, TO_WHOLE_FRAGMENTS);
}

void KERNEL(clear_samples)(tile *t)
{
    const viewport *camera = &t->binned->camera;
    real farthest = REAL(camera->is_ortho ? -camera->z_far : 1 / camera->z_far);
    for (int at = 0; at < SAMPLES * TILE_PIXELS; at += LANES) {
        lanes_store(t->depth + at, farthest);
        lanes_store_ints(t->triangle + at, INTS(NO_TRIANGLE));
    }
    for (int block = 0; block < TILE_BLOCKS; block += LANES)
        lanes_store(t->hi_z + block, farthest);
    t->blocks_drawn = 0;
    t->uses_hi_z = t->is_peeled = false;
}

void KERNEL(peel_samples)(tile *t)
{
    for (int at = 0; at < SAMPLES * TILE_PIXELS; at += LANES)
        lanes_store(t->peeled + at, lanes_select(lanes_load_ints(t->triangle + at) == NO_TRIANGLE,
                                                 REAL(INFINITY), lanes_load(t->depth + at)));
    KERNEL(clear_samples)(t);
    t->is_peeled = true;
}

void KERNEL(discard_triangles)(tile *t, uint32_t first)
{
    for (int at = 0; at < SAMPLES * TILE_PIXELS; at += LANES)
        lanes_masked_store(t->triangle + at, INTS(NO_TRIANGLE),
                           lanes_load_ints(t->triangle + at) >= (int32_t)first);
}

void KERNEL(fragment_depths)(const tile *t, ints fragment, ints triangle_id, real depths[SAMPLES])
{
    real4 plane = lanes_gather4(&t->triangles.items->depth, triangle_id * TRIANGLE_WORDS);
    ints x = 4 * PIXEL_X(fragment) - HALF_TILE_CELLS,
         y = 4 * PIXEL_Y(pixel_of(fragment)) - HALF_TILE_CELLS;
    for (int sample = 0; sample < SAMPLES; sample++) {
        real z = depth_at(plane.x, plane.y, plane.z, x + sample_cell_x[sample],
                          y + sample_cell_y[sample]);
        depths[sample] = lanes_select(covers(fragment, sample), z, REAL(INFINITY));
    }
}

void KERNEL(depth_test_fragments)(tile *t, const void *target)
{
    (void)target;
    const uint32_t first = t->batch.first;
    const int count = t->batch.surface.count;
    for (int i = 0; i < count; i += LANES) {
        ints fragment = load_up_to(t->fragments.items + first + i, count - i);
        ints triangle_id = load_up_to(t->fragment_triangles.items + first + i, count - i);
        real depths[SAMPLES];
        KERNEL(fragment_depths)(t, fragment, triangle_id, depths);
        for (int sample = 0; sample < SAMPLES; sample++) {
            ints index = SAMPLE_INDEX(pixel_of(fragment), sample);
            EACH_LANE (lane, lanes_bitmask(covers(fragment, sample)))
                depth_test_sample(t, index[lane], depths[sample][lane], triangle_id[lane]);
        }
    }
}
