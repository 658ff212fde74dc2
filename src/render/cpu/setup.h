// From a draw's primitives to triangles on the screen.
#ifndef RENDER_CPU_SETUP_H
#define RENDER_CPU_SETUP_H

#include "render/cpu/bins.h"

typedef struct setup {
    isa isa;
    const viewport *camera;
    const draw *item;
    uint32_t draw_index;
    placement place; // Without its maps for directions.
    bin_group *out;
    bool shows_both_sides;
} setup;

// False if the draw is out of sight.
bool setup_begin(const bins *sorted, uint32_t draw_index, bin_group *group, setup *out);

// These append primitives [first, end), and are false when memory runs out. The first calls the
// others, and counts what they made.
bool set_up(const setup *job, uint32_t first, uint32_t end);
DECLARE_KERNEL(bool, set_up_triangles, (const setup *job, uint32_t first, uint32_t end));
// Points and lines, as quads one pixel wide.
bool set_up_strokes(const setup *job, uint32_t first, uint32_t end);

// A triangle that crosses the near plane or the guard band.
bool set_up_clipped(const setup *job, uint32_t primitive);

typedef struct clip_point {
    double x, y, distance;
} clip_point;

static inline clip_point clip_point_of(const placement *place, const float p[3])
{
    float x = p[0] - place->pivot[0], y = p[1] - place->pivot[1], z = p[2] - place->pivot[2];
    return (clip_point){APPLY_ROW(place->to_clip[0], x, y, z),
                        APPLY_ROW(place->to_clip[1], x, y, z),
                        APPLY_ROW(place->to_clip[2], x, y, z)};
}

// Appends a triangle, for which there is room, unless it has no area or shows a hidden side.
static inline void emit_triangle(const setup *job, screen_triangle t, bool shows_both_sides)
{
    int64_t area = twice_area(&t);
    bool is_front = (area < 0) != job->place.is_mirrored;
    if (area == 0 || !(is_front || shows_both_sides))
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
