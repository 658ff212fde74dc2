// Triangle setup for a vector of triangles: projection, snapping and back-face culling.
#include "render/raster/geometry/project.h"

typedef struct projected {
    ints x, y;
    real depth;
    mask is_inside, is_ahead;
} projected;

LANES_INLINE projected project(const setup *job, ints vertex)
{
    const viewport *camera = job->camera;
    real4 clip = to_clip(&job->transform,
                         lanes_gather4(job->item->geometry->positions, vertex + (vertex << 1)));
    real reciprocal = camera->is_ortho ? REAL(1.0f) : 1.0f / clip.z;
    real x = clip.x * reciprocal, y = clip.y * reciprocal;
    mask is_ahead = clip.z >= camera->z_near;
    mask is_inside = is_ahead & (lanes_abs(x) <= GUARD_BAND) & (lanes_abs(y) <= GUARD_BAND);
    const float subpixels = 1 << SUBPIXEL_BITS;
    return (projected){
        (lanes_round(x * subpixels) & is_inside) + (int32_t)(camera->center_x * subpixels),
        (lanes_round(y * subpixels) & is_inside) + (int32_t)(camera->center_y * subpixels),
        camera->is_ortho ? -clip.z : reciprocal, is_inside, is_ahead};
}

// The coordinates count from the image's corner, and not from its first sample.
LANES_INLINE cell_range cells_between(ints a, ints b, ints c)
{
    const int half_cell = 1 << (CELL_BITS - 1);
    return cells_under((ints[]){a - half_cell, b - half_cell, c - half_cell});
}

LANES_INLINE mask is_in_image(cell_range cells, int pixels)
{
    return lanes_max_ints(cells.first, INTS(0)) <= lanes_min_ints(cells.last, INTS(4 * pixels - 1));
}

// For a triangle within 4 x 4 cells, whose rows each hold one sample. Most of a dense mesh misses
// them all, and is dropped here for far less than binning would cost. The products are exact.
LANES_INLINE mask touches_a_sample(const projected p[3], ints first_x, ints first_y)
{
    const int half_cell = 1 << (CELL_BITS - 1);
    const int32_t column_of_row[16] = {sample_cell_x[0], sample_cell_x[1], sample_cell_x[2],
                                       sample_cell_x[3]};
    mask touches = {0};
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        ints y = first_y + row;
        ints x = first_x + (((ints)lanes_lookup16(column_of_row, y & 3) - first_x) & 3);
        real dx[3], dy[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            dx[i] = lanes_to_real(p[i].x - half_cell - x * (1 << CELL_BITS));
            dy[i] = lanes_to_real(p[i].y - half_cell - y * (1 << CELL_BITS));
        }
        real a = dx[0] * dy[1] - dx[1] * dy[0], b = dx[1] * dy[2] - dx[2] * dy[1],
             c = dx[2] * dy[0] - dx[0] * dy[2];
        touches |= lanes_min(a, lanes_min(b, c)) * lanes_max(a, lanes_max(b, c)) >= 0.0f;
    }
    return touches;
}

// Rounding keeps the order of the two products, so this is never wrong, though it may not know.
LANES_INLINE mask is_surely_back_facing(const projected p[3], bool is_mirrored)
{
    real first = lanes_to_real(p[1].x - p[0].x) * lanes_to_real(p[2].y - p[0].y);
    real second = lanes_to_real(p[1].y - p[0].y) * lanes_to_real(p[2].x - p[0].x);
    return is_mirrored ? first < second : first > second;
}

bool KERNEL(set_up_triangles)(const setup *job, uint32_t first, uint32_t end)
{
    for (uint32_t base = first; base < end; base += LANES) {
        ints primitive = lanes_index() + (int32_t)base;
        mask exists = primitive < (int32_t)end;
        corners vertex = corners_of(job->item->geometry, primitive & exists);
        projected p[3] = {project(job, vertex.at[0]), project(job, vertex.at[1]),
                          project(job, vertex.at[2])};

        mask needs_no_clip = p[0].is_inside & p[1].is_inside & p[2].is_inside;
        cell_range x = cells_between(p[0].x, p[1].x, p[2].x),
                   y = cells_between(p[0].y, p[1].y, p[2].y);
        mask may_show = needs_no_clip & is_in_image(x, job->camera->width) &
                        is_in_image(y, job->camera->height);
        if (!job->is_two_sided)
            may_show &= ~is_surely_back_facing(p, job->transform.is_mirrored);
        mask is_tiny = may_show & (lanes_max_ints(x.last - x.first, y.last - y.first) < 4);
        if (lanes_any(is_tiny))
            may_show &= ~is_tiny | touches_a_sample(p, x.first, y.first);
        unsigned cut = lanes_bitmask(exists & ~needs_no_clip &
                                     (p[0].is_ahead | p[1].is_ahead | p[2].is_ahead));

        EACH_LANE (i, lanes_bitmask(exists & may_show) | cut) {
            if (cut >> i & 1) {
                if (!set_up_clipped(job, base + i))
                    return false;
                continue;
            }
            if (!ARRAY_RESERVE(job->out->triangles, 1))
                return false;
            screen_triangle t = {{p[0].x[i], p[1].x[i], p[2].x[i]},
                                 {p[0].y[i], p[1].y[i], p[2].y[i]},
                                 {p[0].depth[i], p[1].depth[i], p[2].depth[i]},
                                 job->draw_index,
                                 base + i};
            emit_triangle(job, t, job->is_two_sided);
        }
    }
    return true;
}
