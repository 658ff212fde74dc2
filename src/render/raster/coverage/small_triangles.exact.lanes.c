#include "render/raster/coverage/small_triangles.h"

#include <stdlib.h>

#define SLIVER_CELLS 3.9f  // With a margin on each side, the four from one sample to the next.
#define MARGIN_CELLS 0.04f // For rounding.

// The first cell from `start` that holds a sample, along a row or a column of the grid.
LANES_INLINE ints next_sample(ints start, ints line, bool is_row)
{
    int32_t crossings = 0; // Two bits for each line.
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++)
        crossings |= (is_row ? sample_cell_x : sample_cell_y)[sample]
                     << 2 * (is_row ? sample_cell_y : sample_cell_x)[sample];
    return start + (((INTS(crossings) >> 2 * (line & 3)) - start) & 3);
}

// A cell in one word, as it is listed.
LANES_INLINE ints pack(ints x, ints y)
{
    return (y + HALF_TILE_CELLS) * 256 + (x + HALF_TILE_CELLS);
}

LANES_INLINE size_t list(tile *t, size_t count, ints cell, ints triangle_id, mask is_covered)
{
    lanes_compress_store(t->fragment_triangles.items + count, triangle_id, is_covered);
    return count + lanes_compress_store(t->fragments.items + count, cell, is_covered);
}

void KERNEL(draw_listed)(tile *t)
{
    int count = (int)t->fragments.count;
    for (int first = 0; first < count; first += LANES) {
        ints cell = load_up_to(t->fragments.items + first, count - first);
        ints triangle_id = load_up_to(t->fragment_triangles.items + first, count - first);
        ints x = cell & 255, y = cell >> 8; // From the tile's corner.
        real4 plane = lanes_gather4(&t->triangles.items->depth, triangle_id * TRIANGLE_WORDS);
        real z = depth_at(plane.x, plane.y, plane.z, x - HALF_TILE_CELLS, y - HALF_TILE_CELLS);
        ints pixel = ((y >> 4) * BLOCKS_ACROSS + (x >> 4)) * 16 + (y & 12) + (x >> 2 & 3);
        ints at = SAMPLE_INDEX(pixel, y & 3);
        if (t->is_peeled)
            z = lanes_select(z < lanes_gather(t->peeled, at), z, REAL(NAN));
        for (int lane = 0; lane < LANES; lane++)
            depth_test_sample(t, at[lane], z[lane], triangle_id[lane]);
    }
    t->fragments.count = 0;
}

// A triangle in each lane, which walks the samples of its box.
unsigned KERNEL(list_micro_triangles)(tile *t, ints triangle, mask candidates)
{
    triangle_lanes s = load_triangles(t, triangle);
    cell_range across = cells_under(s.x), down = cells_under(s.y);
    mask is_micro = candidates & (across.last - across.first < MICRO_TRIANGLE_CELLS) &
                    (down.last - down.first < MICRO_TRIANGLE_CELLS);
    ints a[3], b[3], c[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) { // As find_edges(), but these are small enough for 32 bits.
        a[i] = (s.y[i] - s.y[(i + 1) % 3]) & is_micro;
        b[i] = (s.x[(i + 1) % 3] - s.x[i]) & is_micro;
        c[i] = (-a[i] * s.x[i] - b[i] * s.y[i] - TOP_LEFT_BIAS(a[i], b[i])) >> CELL_BITS;
    }
    ints left = into_tile(across.first), right = into_tile(across.last);
    ints bottom = into_tile(down.last);
    size_t count = t->fragments.count;
    int columns = (int)lanes_reduce_max(lanes_to_real((right - left) & is_micro)) / 4 + 1;
    for (ints y = into_tile(down.first); lanes_any(is_micro & (y <= bottom)); y += 1) {
        ints x = next_sample(left, y, true), value[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            value[i] = a[i] * x + b[i] * y + c[i];
        for (int column = 0; column < columns; column++, x += 4) {
            ints outside = value[0] | value[1] | value[2] | (right - x) | (bottom - y);
            count = list(t, count, pack(x, y), triangle, is_micro & (outside >= 0));
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                value[i] += 4 * a[i];
        }
    }
    t->fragments.count = count;
    return lanes_bitmask(is_micro);
}

// Each lane takes a line of the grid across a sliver, on which only one sample can be within
// `thickness` of the longest edge. Returns how many such cells there are.
LANES_INLINE int cells_along(const edge edges[3], cell_box box, bool is_upright, float thickness,
                             int32_t *out)
{
    edge longest = {0}; // With `a` for the way along the sliver, and `b` for the way across it.
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        edge turned = is_upright ? (edge){edges[i].b, edges[i].a, edges[i].c} : edges[i];
        longest = (abs)(turned.b) > (abs)(longest.b) ? turned : longest;
    }
    float reciprocal = -1.0f / (float)longest.b, slope = (float)longest.a * reciprocal;
    float offset = (float)longest.c * reciprocal - MARGIN_CELLS - (longest.b > 0 ? 0 : thickness);
    real edge_of_tile = REAL((float)HALF_TILE_CELLS);
    ints lattice = next_sample(INTS(0), lanes_index(), is_upright);
    int count = 0, first = (is_upright ? box.top : box.left) & -LANES;
    for (; first <= (is_upright ? box.bottom : box.right); first += LANES) {
        ints line = lanes_index() + (first - HALF_TILE_CELLS);
        real start = lanes_to_real(line) * slope + offset;
        ints position = lanes_round(lanes_clamp(start + 0.5f, -edge_of_tile, edge_of_tile));
        position += (lattice - position) & 3;
        real end = lanes_min(start + (thickness + 2 * MARGIN_CELLS), edge_of_tile - 1.0f);
        count += lanes_compress_store(out + count,
                                      is_upright ? pack(position, line) : pack(line, position),
                                      lanes_to_real(position) <= end);
    }
    return count;
}

bool KERNEL(list_sliver)(tile *t, uint32_t triangle)
{
    const screen_triangle *s = t->sources.items[triangle];
    int32_t width = max_of(s->x) - min_of(s->x), height = max_of(s->y) - min_of(s->y);
    float area = (float)twice_area(s), length = (float)MAX(width, height) * (1 << CELL_BITS);
    if (area > length * SLIVER_CELLS)
        return false;
    edge edges[3];
    find_edges(t, s, edges);
    cell_box box = t->triangles.items[triangle].box;
    int32_t cells[2 * HALF_TILE_CELLS + LANES];
    int near = height > width ? cells_along(edges, box, true, area / length, cells)
                              : cells_along(edges, box, false, area / length, cells);
    size_t count = t->fragments.count;
    for (int first = 0; first < near; first += LANES) {
        ints cell = load_up_to(cells + first, near - first),
             outside = (near - 1 - first) - lanes_index();
        ints x = (cell & 255) - HALF_TILE_CELLS, y = (cell >> 8) - HALF_TILE_CELLS;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            outside |= edges[i].a * x + edges[i].b * y + edges[i].c;
        count = list(t, count, cell, INTS((int32_t)triangle), outside >= 0);
    }
    t->fragments.count = count;
    return true;
}
