// From a tile's fragments to points on their primitives, for surface/ to interpolate.
#include "render/raster/geometry/project.h"
#include "render/raster/tile_lanes.h"

#include "render/raster/barycentrics.glsl.h"

// A fragment is shaded at the centroid of its samples. That is the pixel's center if it has all
// four, and is always inside its triangle, where the attributes mean something.
LANES_INLINE real centroid(ints fragment, const int cell[SAMPLES])
{
    float table[16] = {0.5f};
#pragma GCC unroll 16
    for (int coverage = 1; coverage < 16; coverage++) {
        int sum = (coverage & 1) * cell[0] + (coverage >> 1 & 1) * cell[1] +
                  (coverage >> 2 & 1) * cell[2] + (coverage >> 3) * cell[3];
        table[coverage] = ((float)sum / (float)__builtin_popcount(coverage) + 0.5f) / 4;
    }
    return lanes_lookup16(table, fragment >> COVERAGE_SHIFT);
}

void KERNEL(interpolate_fragments)(tile *t, const draw *item, unsigned wanted, uint32_t first,
                                   int count)
{
    const viewport *camera = &t->binned->camera;
    const mesh *geometry = item->geometry;
    const clip_transform transform = clip_transform_of(camera, item->to_world);
    fragment_batch *out = &t->batch;
    // These two gathers wait for each other, and overlap best in a loop of their own.
    surface_points points[BATCH / LANES];
    for (int i = 0; i < count; i += LANES) {
        ints triangle = load_up_to(t->fragment_triangles.items + first + i, count - i);
        ints primitive = (ints)lanes_gather(t->triangles.items, triangle * TRIANGLE_WORDS);
        points[i / LANES].vertices = corners_of(geometry, primitive);
    }
    for (int i = 0; i < count; i += LANES) {
        ints fragment = load_up_to(t->fragments.items + first + i, count - i);
        real x = lanes_to_real(PIXEL_X(fragment)) + ((float)t->x - camera->center_x) +
                 centroid(fragment, sample_cell_x);
        real y = lanes_to_real(PIXEL_Y(pixel_of(fragment))) + ((float)t->y - camera->center_y) +
                 centroid(fragment, sample_cell_y);
        real4 p[3];
        gather_corners(geometry->positions, 3, &points[i / LANES].vertices, p);
        real4 a = relative_to_fragment(xyz(to_clip(&transform, p[0])), camera->is_ortho, x, y);
        real4 b = relative_to_fragment(xyz(to_clip(&transform, p[1])), camera->is_ortho, x, y);
        real4 c = relative_to_fragment(xyz(to_clip(&transform, p[2])), camera->is_ortho, x, y);
        barycentrics w = geometry->topology == BURNISH_TRIANGLES ? triangle_barycentrics(a, b, c)
                                                                 : line_barycentrics(a, b);
        points[i / LANES].w = w;
        int at = out->surface.count + i;
        lanes_store(out->screen[0] + at, x);
        lanes_store(out->screen[1] + at, y);
        lanes_store(out->screen[2] + at, interpolate(w, a.z, b.z, c.z).value);
    }
    KERNEL(interpolate_attributes)(item, points, count, wanted, &out->surface);
    pad_rows(out->screen, 3, out->surface.count);
}
