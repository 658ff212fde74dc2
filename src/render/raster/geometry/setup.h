// Triangle setup: from a draw's primitives to screen-space triangles.
#ifndef RENDER_RASTER_GEOMETRY_SETUP_H
#define RENDER_RASTER_GEOMETRY_SETUP_H

#include "render/raster/geometry/bins.h"

typedef struct setup {
    const viewport *camera;
    const draw *item;
    uint32_t draw_index;
    clip_transform transform;
    bin_group *out;
    bool is_two_sided;
} setup;

// False if the draw is culled: it is outside the frustum, or falls between the samples.
bool setup_begin(const bins *binned, uint32_t draw_index, bin_group *group, setup *out);

// These append primitives [first, end) to the group, and are false when memory runs out.
DECLARE_KERNEL(bool, set_up_triangles, (const setup *job, uint32_t first, uint32_t end));
// Points and lines, as quads one pixel wide.
bool set_up_lines_and_points(const setup *job, uint32_t first, uint32_t end);

// A triangle that crosses the near plane or the guard band.
bool set_up_clipped(const setup *job, uint32_t primitive);

typedef struct clip_point {
    double x, y, distance;
} clip_point;

static inline clip_point clip_point_of(const clip_transform *transform, const float p[3])
{
    float x = p[0] - transform->pivot[0], y = p[1] - transform->pivot[1],
          z = p[2] - transform->pivot[2];
    return (clip_point){APPLY_ROW(transform->to_clip[0], x, y, z),
                        APPLY_ROW(transform->to_clip[1], x, y, z),
                        APPLY_ROW(transform->to_clip[2], x, y, z)};
}

// Appends a triangle, for which there is room, unless it has no area or back-face culling drops it.
static inline void emit_triangle(const setup *job, screen_triangle t, bool is_two_sided)
{
    int64_t area = twice_area(&t);
    bool is_front = (area < 0) != job->transform.is_mirrored;
    if (area == 0 || !(is_front || is_two_sided))
        return;
    if (area < 0)
        t = (screen_triangle){{t.x[0], t.x[2], t.x[1]},
                              {t.y[0], t.y[2], t.y[1]},
                              {t.depth[0], t.depth[2], t.depth[1]},
                              t.draw,
                              t.primitive};
    job->out->triangles.items[job->out->triangles.count++] = t;
}

#endif
