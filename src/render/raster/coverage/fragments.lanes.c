// From the triangle in each sample to a list of fragments.
#include "render/raster/coverage/coverage.h"
#include "render/raster/tile_lanes.h"

// Walking the triangles' boxes stops paying when they cover the tile this many times over.
#define MAX_BOX_OVERDRAW 12

// A triangle's fragment in each pixel. Its coverage may be empty.
LANES_INLINE ints fragment_of(const pixel_triangles *ids, ints triangle, int pixel)
{
    ints fragment = lanes_index() + pixel;
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++)
        fragment |= (ids->of[sample] == triangle) & 1 << (COVERAGE_SHIFT + sample);
    return fragment;
}

static size_t collect_by_pixel(const tile *t, bool is_single_sample)
{
    size_t count = 0;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        pixel_triangles ids = triangles_at(t, pixel, is_single_sample);
#pragma GCC unroll 4
        for (int sample = 0; sample < SAMPLES; sample++) {
            ints fragment = fragment_of(&ids, ids.of[sample], pixel);
            mask is_first = (ids.of[sample] != NO_TRIANGLE) &
                            ((fragment & ((1 << sample) - 1) << COVERAGE_SHIFT) == 0);
            if (LANES < 16 && !lanes_any(is_first))
                continue;
            lanes_compress_store(t->fragment_triangles.items + count, ids.of[sample], is_first);
            count += lanes_compress_store(t->fragments.items + count, fragment, is_first);
        }
    }
    return count;
}

// The lanes of one triangle need much the same taps of a texture, so few wait for the others.
static size_t collect_by_triangle(const tile *t)
{
    int32_t *fragment_triangles = t->fragment_triangles.items, *fragments = t->fragments.items;
    size_t count = 0;
    for (int32_t index = 0; index < (int32_t)t->triangles.count; index++) {
        for (uint64_t blocks = box_blocks(t->triangles.items[index].box); blocks;
             blocks &= blocks - 1) {
#pragma GCC unroll 4
            for (int part = 0; part < 16; part += LANES) {
                int pixel = 16 * __builtin_ctzll(blocks) + part;
                pixel_triangles ids = triangles_at(t, pixel, false);
                ints fragment = fragment_of(&ids, INTS(index), pixel);
                lanes_store_ints(fragment_triangles + count, INTS(index));
                count += lanes_compress_store(fragments + count, fragment, fragment >= TILE_PIXELS);
            }
        }
    }
    return count;
}

static bool gains_by_triangle(const tile *t)
{
    if (!draw_of(t, 0)->material->uv_sets)
        return false;
    int blocks = 0;
    for (size_t i = 0; i < t->triangles.count && blocks <= MAX_BOX_OVERDRAW * TILE_BLOCKS; i++)
        blocks += 1 + __builtin_popcountll(box_blocks(t->triangles.items[i].box));
    return blocks <= MAX_BOX_OVERDRAW * TILE_BLOCKS;
}

void KERNEL(collect_fragments)(tile *t, bool is_single_sample)
{
    t->fragments.count = t->fragment_triangles.count = !is_single_sample && gains_by_triangle(t)
                                                           ? collect_by_triangle(t)
                                                           : collect_by_pixel(t, is_single_sample);
}
