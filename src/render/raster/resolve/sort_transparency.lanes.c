// Sorts each sample's transparent fragments by depth, and composites them back to front.
#include <math.h>

#include "base/macros.h"
#include "render/raster/color.h"
#include "render/raster/tile_lanes.h"
#include "shading/prelude_lanes.h"

#include "render/raster/resolve/transparency.glsl.h"

#define POLLED_LAYERS 256 // Fewer are sorted too quickly to need the time limit checked.

// Lists the fragments pixel by pixel in t->order.
static void sort_by_pixel(tile *t, int32_t starts[TILE_PIXELS + 1])
{
    int32_t *cursors = starts + 1, count = (int32_t)t->fragments.count;
    memset(starts, 0, (TILE_PIXELS + 1) * sizeof *starts);
    for (int32_t i = 0; i < count; i++)
        cursors[t->fragments.items[i] & (TILE_PIXELS - 1)]++;
    for (int32_t pixel = 0, total = 0; pixel < TILE_PIXELS; pixel++) {
        int32_t here = cursors[pixel];
        cursors[pixel] = total;
        total += here;
    }
    for (int32_t i = 0; i < count; i++)
        t->order.items[cursors[t->fragments.items[i] & (TILE_PIXELS - 1)]++] = i;
}

// One transparent fragment for each sample of a vector of pixels. A stack of these is sorted.
typedef struct transparent_layer {
    ints word[SAMPLES];  // Where the fragment is stored.
    real depth[SAMPLES]; // Infinite if it does not cover the sample.
} transparent_layer;

// Of two at one depth, the one that was drawn first is behind.
LANES_INLINE void compare_and_swap(transparent_layer *far, transparent_layer *near)
{
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++) {
        real a = far->depth[sample], b = near->depth[sample];
        mask swaps = (a > b) | ((a == b) & (far->word[sample] > near->word[sample]));
        ints change = (far->word[sample] ^ near->word[sample]) & swaps;
        far->word[sample] ^= change, near->word[sample] ^= change;
        far->depth[sample] = lanes_min(a, b), near->depth[sample] = lanes_max(a, b);
    }
}

// A sorting network, so that the lanes stay independent: Batcher's merge exchange (Knuth, algorithm
// 5.2.2M).
static void sort_by_depth(transparent_layer *stack, int height)
{
    int top = height > 1 ? 1 << (31 - __builtin_clz((unsigned)height - 1)) : 0;
    for (int p = top; p > 0; p /= 2)
        for (int q = top, r = 0, d = p; d > 0; d = q - p, q /= 2, r = p)
            for (int start = r; start < height - d; start += 2 * p)
                for (int i = start; i < MIN(start + p, height - d); i++)
                    compare_and_swap(&stack[i], &stack[i + d]);
}

LANES_INLINE transparent_fragment load_fragment(const tile *t, ints word)
{
    real4 own = lanes_gather4(t->transparent.items->color, word);
    real4 filter = lanes_gather4(t->transparent.items->transmittance, word);
    real4 tint = lanes_gather4(t->transparent.items->tint, word);
    return (transparent_fragment){xyz(own), xyz(filter), xyz(tint), own.w, filter.w};
}

// Away from edges, the samples of a pixel have the same fragment.
LANES_INLINE void composite_layer(const tile *t, const transparent_layer *layer,
                                  real4 colors[SAMPLES])
{
    transparent_fragment over = load_fragment(t, layer->word[0]);
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (sample && lanes_any(layer->word[sample] != layer->word[sample - 1]))
            over = load_fragment(t, layer->word[sample]);
        mask exists = layer->depth[sample] < INFINITY;
        real4 behind = colors[sample], result = composite_over(over, behind);
        colors[sample] = with_alpha(select3(exists, xyz(result), xyz(behind)),
                                    select(exists, result.w, behind.w));
    }
}

burnish_status KERNEL(composite_transparent)(tile *t, burnish_error *error)
{
    int32_t starts[TILE_PIXELS + 1];
    sort_by_pixel(t, starts);
    for (int first = 0; first < TILE_PIXELS; first += LANES) {
        ints start = lanes_load_ints(starts + first),
             count = lanes_load_ints(starts + first + 1) - start;
        int height = (int)lanes_reduce_max(lanes_to_real(count));
        if (!height)
            continue;
        if (height >= POLLED_LAYERS)
            TRY(context_poll(t->context, error));
        // Counted for the widest lanes, so that the instruction set changes no refusal.
        TRY(tile_check_memory(t, (size_t)height * (sizeof(transparent_layer) / LANES * MAX_LANES),
                              error));
        if (!ARRAY_RESERVE(t->stack, (size_t)height * sizeof(transparent_layer) / sizeof(float)))
            return FAIL_MEMORY(error);
        transparent_layer *stack = (transparent_layer *)t->stack.items;
        for (int i = 0; i < height; i++) {
            mask exists = count > i;
            ints word = (ints)lanes_gather(t->order.items, (start + i) & exists) * FRAGMENT_WORDS;
            real4 depth = lanes_gather4(t->transparent.items->depth, word);
            real none = REAL(INFINITY);
            stack[i] = (transparent_layer){
                {word, word, word, word},
                {lanes_select(exists, depth.x, none), lanes_select(exists, depth.y, none),
                 lanes_select(exists, depth.z, none), lanes_select(exists, depth.w, none)}};
        }
        sort_by_depth(stack, height);

        // From here on each sample has its own color. Four different ids tell the resolve so.
        pixel_triangles ids = triangles_at(t, first, false);
        for (int sample = 0; sample < SAMPLES; sample++)
            lanes_store_ints(t->triangle + SAMPLE_INDEX(first, sample), INTS(sample));
        real4 colors[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++)
            colors[sample] = sample_color(t, lanes_index() + first, &ids, sample);
        for (const transparent_layer *layer = stack; layer < stack + height; layer++) {
            real farthest = lanes_min(lanes_min(layer->depth[0], layer->depth[1]),
                                      lanes_min(layer->depth[2], layer->depth[3]));
            if (!lanes_any(farthest < INFINITY))
                break;
            composite_layer(t, layer, colors);
        }
        for (int sample = 0; sample < SAMPLES; sample++)
            lanes_store4(t->color[SAMPLE_INDEX(first, sample)], colors[sample]);
    }
    return BURNISH_OK;
}
