// Builds a shadow map's pyramid, and its grid of silhouette depths, from its finest level.
#include "render/shadows/draw.h"

#include "base/macros.h"
#include "render/lighting/shadow_texels.h"

// A drop of this many texels is a silhouette, and half of it is not.
#define SILHOUETTE_DROP 8.0f
// A silhouette that is twice as far away counts this much.
#define COARSER_WEIGHT 0.125f
#define NOTHING (-1e12f) // The depth of an empty texel.

// The cells of a square, a vector at a time. Lanes beyond the end repeat the last.
typedef struct cells {
    ints x, y;
    int count;
} cells;

LANES_INLINE cells cells_from(int first, int side)
{
    ints index = lanes_min_ints(lanes_index() + first, INTS(side * side - 1));
    return (cells){index & (side - 1), index >> __builtin_ctz((unsigned)side), side * side - first};
}

LANES_INLINE void store_pairs(void *to, real2 pairs, int count)
{
    float words[2 * LANES];
    lanes_store2(count >= LANES ? to : words, pairs);
    if (count < LANES)
        memcpy(to, words, 2 * sizeof *words * (size_t)count);
}

// The pairs of words of the four cells under each, in a pyramid that is laid out as a map's is.
LANES_INLINE void load_children(const void *pyramid, int side, cells at, real4 rows[2])
{
    ints word = 2 * (LEVEL_START(2 * side) + 4 * side * at.y + 2 * at.x);
    lanes_gather4_rows(pyramid, word, 4 * (size_t)side, rows);
}

void KERNEL(halve_shadow_level)(uint32_t *pyramid, int side)
{
    for (int first = 0; first < side * side; first += LANES) {
        cells at = cells_from(first, side);
        real4 rows[2];
        load_children(pyramid, side, at, rows);
        depth_layer layers[] = {unpack_layer(rows[0].x), unpack_layer(rows[0].y),
                                unpack_layer(rows[0].z), unpack_layer(rows[0].w),
                                unpack_layer(rows[1].x), unpack_layer(rows[1].y),
                                unpack_layer(rows[1].z), unpack_layer(rows[1].w)};
        store_pairs(pyramid + 2 * (size_t)(LEVEL_START(side) + first),
                    merge_layers(layers, COUNT_OF(layers)), at.count);
    }
}

LANES_INLINE real top_depth(const uint32_t *level, int texel)
{
    real word = lanes_load2(level + 2 * (ptrdiff_t)texel).x;
    return lanes_select(((ints)word & OPACITY_BITS) != 0, word, REAL(NOTHING));
}

// A silhouette is where depth falls off more than a slope explains. Each cell gets a weight, and
// that times its depth. A row before the level's first is part of the next coarser level.
static void mark_silhouettes(const shadow_map_record *map, const uint32_t *level, int side,
                             float *marks)
{
    for (int first = 0; first < side * side; first += LANES) {
        cells at = cells_from(first, side);
        real depth = top_depth(level, first), twice = depth + depth;
        real across = twice - top_depth(level, first - 1) - top_depth(level, first + 1);
        real along = twice - top_depth(level, first - side) - top_depth(level, first + side);
        real texel = map->is_perspective ? (depth + map->depth_offset) / map->focal : REAL(1.0f);
        real weight =
            lanes_clamp(lanes_max(across, along) / (0.5f * SILHOUETTE_DROP * texel) - 1.0f,
                        REAL(0.0f), REAL(1.0f));
        mask is_inside = (lanes_min_ints(at.x, at.y) > 0) & (lanes_max_ints(at.x, at.y) < side - 1);
        weight = lanes_select(is_inside & (depth > NOTHING), weight, REAL(0.0f));
        lanes_store2(marks + 2 * (size_t)first, (real2){weight, weight * depth});
    }
}

// A silhouette is a line, so half the sum of four cells keeps its weight.
static void pull(float *marks, int side)
{
    for (int first = 0; first < side * side; first += LANES) {
        cells at = cells_from(first, side);
        real4 rows[2];
        load_children(marks, side, at, rows);
        real2 sum = {0.5f * (rows[0].x + rows[0].z + rows[1].x + rows[1].z),
                     0.5f * (rows[0].y + rows[0].w + rows[1].y + rows[1].w)};
        store_pairs(marks + 2 * (size_t)(LEVEL_START(side) + first), sum, at.count);
    }
}

// Adds the coarser level's marks to those of a level. The finest then gives `depths`.
static void push(float *marks, int side, float *depths)
{
    int coarser = side / 2;
    for (int first = 0; first < side * side; first += LANES) {
        cells at = cells_from(first, side);
        bilinear_cell from =
            bilinear_cell_at(REAL((float)coarser), (lanes_to_real(at.x) + 0.5f) * 0.5f,
                             (lanes_to_real(at.y) + 0.5f) * 0.5f);
        real4 rows[2];
        lanes_gather4_rows(marks, 2 * (LEVEL_START(coarser) + from.index), 2 * (size_t)coarser,
                           rows);
        float *own = marks + 2 * (size_t)(LEVEL_START(side) + first);
        real2 sum = lanes_load2(own);
        sum.x +=
            COARSER_WEIGHT * grid_blend(from, (real4){rows[0].x, rows[0].z, rows[1].x, rows[1].z});
        sum.y +=
            COARSER_WEIGHT * grid_blend(from, (real4){rows[0].y, rows[0].w, rows[1].y, rows[1].w});
        if (depths)
            lanes_store(depths + first, lanes_select(sum.x > 0.0f, sum.y / sum.x, REAL(NOTHING)));
        else
            lanes_store2(own, sum);
    }
}

// Spreads the depths of the silhouettes over the whole map by pull-push (Gortler et al. 1996).
void KERNEL(find_silhouettes)(const shadow_map_record *map, uint32_t *words, float *scratch)
{
    int finest = (int)map->side / 2;
    size_t start = 2 * (size_t)LEVEL_START(finest);
    mark_silhouettes(map, words + map->texels + start, finest, scratch + start);
    for (int side = finest / 2; side >= 2; side /= 2)
        pull(scratch, side);
    for (int side = 4; side <= finest; side *= 2)
        push(scratch, side, side == finest ? (float *)words + map->silhouettes : NULL);
}
