// The primitives that need clipping, one at a time: they are rare, or they are points and lines.
#include <string.h>

#include "base/macros.h"
#include "render/raster/geometry/setup.h"

#define PLANE_COUNT 5
#define MAX_CORNERS 16 // Three and one for each plane, with room for what rounding may add.

static clip_point corner_at(const setup *job, size_t index)
{
    const mesh *geometry = job->item->geometry;
    return clip_point_of(&job->transform,
                         geometry->positions + 3 * (size_t)geometry->indices[index]);
}

// How far a point is inside the near plane, which is plane 0, or a side of the guard band.
static double inside_by(const viewport *camera, int plane, clip_point p)
{
    if (plane == 0)
        return p.distance - camera->z_near;
    double coordinate = plane < 3 ? p.x : p.y;
    return GUARD_BAND * (camera->is_ortho ? 1 : p.distance) +
           (plane % 2 ? coordinate : -coordinate);
}

// It is always taken from the inner end, so the triangles on both sides of an edge get one point.
static clip_point crossing(const viewport *camera, int plane, clip_point in, clip_point out)
{
    double depth = inside_by(camera, plane, in),
           t = depth / (depth - inside_by(camera, plane, out));
    return (clip_point){in.x + t * (out.x - in.x), in.y + t * (out.y - in.y),
                        plane == 0 ? camera->z_near
                                   : in.distance + t * (out.distance - in.distance)};
}

// Sutherland and Hodgman 1974. Returns the new number of corners.
static int clip_polygon(const viewport *camera, clip_point corners[MAX_CORNERS], int count)
{
    for (int i = 0; i < count; i++)
        if (!isfinite(corners[i].x + corners[i].y + corners[i].distance))
            return 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        clip_point kept[MAX_CORNERS];
        int kept_count = 0;
        for (int i = 0; i < count && kept_count + 2 <= MAX_CORNERS; i++) {
            clip_point a = corners[i], b = corners[(i + 1) % count];
            bool a_is_in = inside_by(camera, plane, a) >= 0;
            if (a_is_in)
                kept[kept_count++] = a;
            if (a_is_in != (inside_by(camera, plane, b) >= 0))
                kept[kept_count++] = crossing(camera, plane, a_is_in ? a : b, a_is_in ? b : a);
        }
        count = kept_count;
        memcpy(corners, kept, (size_t)count * sizeof *kept);
    }
    return count;
}

typedef struct screen_point {
    int32_t x, y;
    float depth;
} screen_point;

static int32_t snap(float pixels, float center)
{
    const float limit = GUARD_BAND + 1;
    return (int32_t)lrintf(CLAMP(pixels, -limit, limit) * (1 << SUBPIXEL_BITS)) +
           (int32_t)(center * (1 << SUBPIXEL_BITS));
}

// In floats, as the kernel does it.
static screen_point to_screen(const viewport *camera, clip_point p)
{
    float reciprocal = camera->is_ortho ? 1 : 1 / (float)p.distance;
    return (screen_point){snap((float)p.x * reciprocal, camera->center_x),
                          snap((float)p.y * reciprocal, camera->center_y),
                          camera->is_ortho ? -(float)p.distance : reciprocal};
}

static bool emit_fan(const setup *job, uint32_t primitive, const screen_point *p, int count,
                     bool is_two_sided)
{
    if (!ARRAY_RESERVE(job->out->triangles, MAX_CORNERS))
        return false;
    for (int i = 2; i < count; i++) {
        screen_triangle t = {{p[0].x, p[i - 1].x, p[i].x},
                             {p[0].y, p[i - 1].y, p[i].y},
                             {p[0].depth, p[i - 1].depth, p[i].depth},
                             job->draw_index,
                             primitive};
        emit_triangle(job, t, is_two_sided);
    }
    return true;
}

bool set_up_clipped(const setup *job, uint32_t primitive)
{
    clip_point corners[MAX_CORNERS];
    for (int i = 0; i < 3; i++)
        corners[i] = corner_at(job, 3 * (size_t)primitive + i);
    int count = clip_polygon(job->camera, corners, 3);
    screen_point points[MAX_CORNERS];
    for (int i = 0; i < count; i++)
        points[i] = to_screen(job->camera, corners[i]);
    return emit_fan(job, primitive, points, count, job->is_two_sided);
}

static bool clip_segment(const viewport *camera, clip_point *a, clip_point *b)
{
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        bool a_is_in = inside_by(camera, plane, *a) >= 0,
             b_is_in = inside_by(camera, plane, *b) >= 0;
        if (!a_is_in && !b_is_in)
            return false;
        if (!a_is_in)
            *a = crossing(camera, plane, *b, *a);
        if (!b_is_in)
            *b = crossing(camera, plane, *a, *b);
    }
    return isfinite(a->x + a->y + a->distance + b->x + b->y + b->distance);
}

bool set_up_lines_and_points(const setup *job, uint32_t first, uint32_t end)
{
    const int half_pixel = 1 << (SUBPIXEL_BITS - 1);
    size_t ends = (size_t)topology_corners(job->item->geometry->topology);
    for (uint32_t primitive = first; primitive < end; primitive++) {
        clip_point from = corner_at(job, ends * primitive),
                   to = corner_at(job, ends * primitive + ends - 1);
        if (!clip_segment(job->camera, &from, &to))
            continue;
        screen_point a = to_screen(job->camera, from), b = to_screen(job->camera, to);
        double length = hypot(b.x - a.x, b.y - a.y);
        int32_t along_x =
            length > 0 ? (int32_t)lrint((b.x - a.x) * (half_pixel / length)) : half_pixel;
        int32_t along_y = length > 0 ? (int32_t)lrint((b.y - a.y) * (half_pixel / length)) : 0;
        if (ends == 1) {
            a.x -= half_pixel;
            b.x += half_pixel;
        }
        screen_point quad[] = {{a.x - along_y, a.y + along_x, a.depth},
                               {a.x + along_y, a.y - along_x, a.depth},
                               {b.x + along_y, b.y - along_x, b.depth},
                               {b.x - along_y, b.y + along_x, b.depth}};
        if (!emit_fan(job, primitive, quad, 4, true))
            return false;
    }
    return true;
}
