// Puts the veils over each sample, from the farthest to the nearest.
#include <math.h>

#include "base/macros.h"
#include "render/cpu/samples.h"
#include "shading/prelude_lanes.h"

#include "render/shared/veils.h"

// Lists the fragments pixel by pixel in t->order.
static void sort_by_pixel(tile *t, int32_t starts[TILE_PIXELS + 1])
{
    int32_t *cursors = starts + 1, count = (int32_t)t->places.count;
    memset(starts, 0, (TILE_PIXELS + 1) * sizeof *starts);
    for (int32_t i = 0; i < count; i++)
        cursors[t->places.items[i] & (TILE_PIXELS - 1)]++;
    for (int32_t pixel = 0, total = 0; pixel < TILE_PIXELS; pixel++) {
        int32_t here = cursors[pixel];
        cursors[pixel] = total;
        total += here;
    }
    for (int32_t i = 0; i < count; i++)
        t->order.items[cursors[t->places.items[i] & (TILE_PIXELS - 1)]++] = i;
}

// The veils of a vector of pixels: in each lane, the first of them, then the second, and so on.
typedef struct stacked {
    ints word[SAMPLES];  // Where the veil is.
    real depth[SAMPLES]; // Infinite if it does not cover the sample.
} stacked;

// Of two at one depth, the one that was drawn first is behind.
LANES_INLINE void put_in_order(stacked *far, stacked *near)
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

// Batcher's merge exchange (Knuth, algorithm 5.2.2M), which needs no lane to know of another.
static void sort_by_depth(stacked *stack, int height)
{
    int top = height > 1 ? 1 << (31 - __builtin_clz((unsigned)height - 1)) : 0;
    for (int p = top; p > 0; p /= 2)
        for (int q = top, r = 0, d = p; d > 0; d = q - p, q /= 2, r = p)
            for (int start = r; start < height - d; start += 2 * p)
                for (int i = start; i < MIN(start + p, height - d); i++)
                    put_in_order(&stack[i], &stack[i + d]);
}

LANES_INLINE veil load_veil(const tile *t, ints word)
{
    real4 own = lanes_gather4(t->veils.items->color, word);
    real4 pass = lanes_gather4(t->veils.items->through, word);
    real4 tint = lanes_gather4(t->veils.items->tint, word);
    return (veil){xyz(own), xyz(pass), xyz(tint), own.w, pass.w};
}

// Away from edges, the samples of a pixel have the same veil.
LANES_INLINE void put_under(const tile *t, const stacked *level, real4 colors[SAMPLES])
{
    veil over = load_veil(t, level->word[0]);
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (sample && lanes_any(level->word[sample] != level->word[sample - 1]))
            over = load_veil(t, level->word[sample]);
        mask exists = level->depth[sample] < INFINITY;
        real4 behind = colors[sample], seen = under_veil(over, behind);
        colors[sample] =
            with_alpha(select3(exists, xyz(seen), xyz(behind)), select(exists, seen.w, behind.w));
    }
}

bool KERNEL(blend_veils)(tile *t)
{
    int32_t starts[TILE_PIXELS + 1];
    sort_by_pixel(t, starts);
    for (int first = 0; first < TILE_PIXELS; first += LANES) {
        ints start = lanes_load_ints(starts + first),
             count = lanes_load_ints(starts + first + 1) - start;
        int height = (int)lanes_largest(lanes_to_real(count));
        if (!height)
            continue;
        if (!ARRAY_RESERVE(t->stack, (size_t)height * sizeof(stacked) / sizeof(float)))
            return false;
        stacked *stack = (stacked *)t->stack.items;
        for (int i = 0; i < height; i++) {
            mask exists = count > i;
            ints word = (ints)lanes_gather(t->order.items, (start + i) & exists) * VEIL_WORDS;
            real4 depth = lanes_gather4(t->veils.items->depth, word);
            real none = REAL(INFINITY);
            stack[i] = (stacked){
                {word, word, word, word},
                {lanes_select(exists, depth.x, none), lanes_select(exists, depth.y, none),
                 lanes_select(exists, depth.z, none), lanes_select(exists, depth.w, none)}};
        }
        sort_by_depth(stack, height);

        // From here on each sample holds its own color, which four different ids tell the resolve.
        pixel_triangles ids = triangles_at(t, first, false);
        for (int sample = 0; sample < SAMPLES; sample++)
            lanes_store_ints(t->triangle + SAMPLE_INDEX(first, sample), INTS(sample));
        real4 colors[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++)
            colors[sample] = sample_color(t, lanes_index() + first, &ids, sample);
        for (const stacked *level = stack; level < stack + height; level++) {
            real farthest = lanes_min(lanes_min(level->depth[0], level->depth[1]),
                                      lanes_min(level->depth[2], level->depth[3]));
            if (!lanes_any(farthest < INFINITY))
                break;
            put_under(t, level, colors);
        }
        for (int sample = 0; sample < SAMPLES; sample++)
            lanes_store4(t->color[SAMPLE_INDEX(first, sample)], colors[sample]);
    }
    return true;
}
