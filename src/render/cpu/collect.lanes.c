// From the triangle in each sample to a list of fragments.
#include "base/macros.h"
#include "render/cpu/samples.h"

// Walking the triangles' boxes stops paying when they cover the tile this many times over.
#define MOST_BOX_LAYERS 12

// The place of a triangle's fragment in each pixel, which may have no samples.
LANES_INLINE ints place_of(const pixel_triangles *ids, ints triangle, int pixel)
{
    ints place = lanes_index() + pixel;
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++)
        place |= (ids->of[sample] == triangle) & 1 << (COVER_SHIFT + sample);
    return place;
}

static size_t collect_by_pixel(const tile *t)
{
    size_t count = 0;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        pixel_triangles ids = triangles_at(t, pixel, t->image->passes);
#pragma GCC unroll 4
        for (int sample = 0; sample < SAMPLES; sample++) {
            ints place = place_of(&ids, ids.of[sample], pixel);
            mask is_first = (ids.of[sample] != NO_TRIANGLE) &
                            ((place & ((1 << sample) - 1) << COVER_SHIFT) == 0);
            if (LANES < 16 && !lanes_any(is_first))
                continue;
            lanes_store_chosen(t->owners.items + count, ids.of[sample], is_first);
            count += lanes_store_chosen(t->places.items + count, place, is_first);
        }
    }
    return count;
}

// The lanes of one triangle need much the same taps of a texture, so few wait for the others.
static size_t collect_by_triangle(const tile *t)
{
    int32_t *owners = t->owners.items, *places = t->places.items;
    size_t count = 0;
    for (int32_t index = 0; index < (int32_t)t->triangles.count; index++) {
        for (uint64_t blocks = box_blocks(t->triangles.items[index].box); blocks;
             blocks &= blocks - 1) {
#pragma GCC unroll 4
            for (int part = 0; part < 16; part += LANES) {
                int pixel = 16 * __builtin_ctzll(blocks) + part;
                pixel_triangles ids = triangles_at(t, pixel, false);
                ints place = place_of(&ids, INTS(index), pixel);
                lanes_store_ints(owners + count, INTS(index));
                count += lanes_store_chosen(places + count, place, place >= TILE_PIXELS);
            }
        }
    }
    return count;
}

static bool gains_by_triangle(const tile *t)
{
    const run *first = t->runs.items;
    if (t->image->passes || !t->image->plan->draws[first->draw].shader->uv_sets)
        return false;
    int blocks = 0;
    for (size_t i = 0; i < t->triangles.count && blocks <= MOST_BOX_LAYERS * TILE_BLOCKS; i++)
        blocks += 1 + __builtin_popcountll(box_blocks(t->triangles.items[i].box));
    return blocks <= MOST_BOX_LAYERS * TILE_BLOCKS;
}

void KERNEL(collect_fragments)(tile *t)
{
    t->places.count = t->owners.count =
        gains_by_triangle(t) ? collect_by_triangle(t) : collect_by_pixel(t);
}
