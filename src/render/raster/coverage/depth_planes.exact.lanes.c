// Each triangle's depth over a tile, and its box there.
#include "render/raster/coverage/edge_functions.h"

typedef double doubles __attribute__((vector_size(8 * LANES)));

#define WIDEN(x) __builtin_convertvector(x, doubles)
#define NARROW(x) __builtin_convertvector(x, real)

// As the bytes of a cell_box.
LANES_INLINE ints box_of(const triangle_lanes *s)
{
    cell_range x = cells_under(s->x), y = cells_under(s->y);
    return (into_tile(x.first) + HALF_TILE_CELLS) | (into_tile(y.first) + HALF_TILE_CELLS) << 8 |
           (into_tile(x.last) + HALF_TILE_CELLS) << 16 |
           (into_tile(y.last) + HALF_TILE_CELLS) << 24;
}

void KERNEL(find_depth_planes)(tile *t, uint32_t first)
{
    for (uint32_t end = (uint32_t)t->triangles.count; first < end; first += LANES) {
        ints index = lanes_up_to(first, (int)(end - first));
        triangle_lanes s = load_triangles(t, index);
        doubles x1 = WIDEN(s.x[1] - s.x[0]), y1 = WIDEN(s.y[1] - s.y[0]);
        doubles x2 = WIDEN(s.x[2] - s.x[0]), y2 = WIDEN(s.y[2] - s.y[0]);
        doubles start = WIDEN(s.depth[0]);
        doubles rise1 = WIDEN(s.depth[1]) - start, rise2 = WIDEN(s.depth[2]) - start;
        doubles reciprocal = 1 / (x1 * y2 - y1 * x2);
        doubles dx = (rise1 * y2 - rise2 * y1) * reciprocal,
                dy = (rise2 * x1 - rise1 * x2) * reciprocal;
        lanes_scatter4(&t->triangles.items->depth, index * TRIANGLE_WORDS,
                       (real4){NARROW(start - dx * WIDEN(s.x[0]) - dy * WIDEN(s.y[0])),
                               NARROW(dx * (1 << CELL_BITS)), NARROW(dy * (1 << CELL_BITS)),
                               (real)box_of(&s)});
    }
}
