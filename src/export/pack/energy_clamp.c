// A flood fill. Each connected region of texels above the limit is clamped, and then grows a shell
// at a time until its excess flux is used up. A shell is the texels within some distance of the
// region, so a round sun stays round and in place, across the edges of the cube too.
#include "export/pack/energy_clamp.h"

#include <stdlib.h>
#include <string.h>

// Regions may grow through one another. Past this many visits a texel, the map is simply too
// bright.
#define MAX_VISITS 16

typedef struct flood_visit {
    cube_texel at, origin; // The origin is the texel of the region that it was reached from.
} flood_visit;

typedef struct flood_fill {
    const cube *source;
    clamped_cube *out;
    float *plane; // Of `out`.
    int size;
    float limit;
    uint8_t *is_visited; // Initialized with the bands of `out`.
    // The texels that have been filled, then those that border on them.
    ARRAY(flood_visit) visits;
    size_t filled;
    double excess; // Flux.
    size_t visits_left;
} flood_fill;

static size_t index_of(const flood_fill *work, cube_texel at)
{
    return ((size_t)at.face * work->size + at.y) * work->size + at.x;
}

// On the cube whose faces are 2 across.
static dvec3 position_of(const flood_fill *work, cube_texel at)
{
    return cube_face_point(at.face, (2.0 * at.x + 1) / work->size - 1,
                           (2.0 * at.y + 1) / work->size - 1);
}

// Up to a factor that all texels share.
static double solid_angle_of(const flood_fill *work, cube_texel at)
{
    double length = dvec3_length(position_of(work, at));
    return 1 / (length * length * length);
}

static cube_texel step_from(const flood_fill *work, cube_texel at, int across, int down)
{
    at.x += across;
    at.y += down;
    const bool is_inside = at.x >= 0 && at.x < work->size && at.y >= 0 && at.y < work->size;
    return is_inside ? at : cube_across_edge(work->size, at);
}

static void copy_band(const flood_fill *work, size_t band)
{
    if (work->out->has_band[band])
        return;
    work->out->has_band[band] = true;
    const size_t count = cube_band_texels(work->size), start = band * count;
    memset(work->is_visited + start, false, count);
    for (int channel = 0; channel < 3; channel++)
        memcpy(work->out->map.planes[channel] + start, work->source->planes[channel] + start,
               count * sizeof(float));
}

static burnish_status add_visit(flood_fill *work, flood_visit next, burnish_error *error)
{
    copy_band(work, (size_t)(next.at.face * work->size + next.at.y) / cube_band_rows(work->size));
    uint8_t *is_visited = &work->is_visited[index_of(work, next.at)];
    if (*is_visited)
        return BURNISH_OK;
    if (!work->visits_left--)
        return BURNISH_ERROR_LIMIT;
    *is_visited = true;
    return ARRAY_PUSH(work->visits, next) ? BURNISH_OK : FAIL_MEMORY(error);
}

// Moves to the filled part every texel that is above the limit or within `radius` of the region.
static burnish_status grow_shell(flood_fill *work, double radius, burnish_error *error)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = work->filled; i < work->visits.count; i++) {
        flood_visit next = work->visits.items[i];
        if (work->plane[index_of(work, next.at)] > work->limit)
            next.origin = next.at;
        dvec3 offset = dvec3_sub(dvec3_normalize(position_of(work, next.at)),
                                 dvec3_normalize(position_of(work, next.origin)));
        if (dvec3_length(offset) > radius)
            continue;
        work->visits.items[i] = work->visits.items[work->filled];
        work->visits.items[work->filled++] = next;
        for (int side = 0; side < 4; side++) {
            cube_texel neighbor = step_from(work, next.at, steps[side][0], steps[side][1]);
            TRY(add_visit(work, (flood_visit){neighbor, next.origin}, error));
        }
    }
    return BURNISH_OK;
}

// Every texel of the shell gets the same fraction of its headroom.
static void fill_shell(flood_fill *work, size_t first)
{
    double headroom = 0;
    for (size_t i = first; i < work->filled; i++) {
        cube_texel at = work->visits.items[i].at;
        float *value = &work->plane[index_of(work, at)];
        double flux = ((double)*value - work->limit) * solid_angle_of(work, at);
        work->excess += fmax(flux, 0);
        headroom += fmax(-flux, 0);
        *value = fminf(*value, work->limit);
    }
    double fraction = work->excess < headroom ? work->excess / headroom : 1;
    for (size_t i = first; i < work->filled; i++) {
        float *value = &work->plane[index_of(work, work->visits.items[i].at)];
        *value = fminf((float)(*value + fraction * (work->limit - *value)), work->limit);
    }
    work->excess = fmax(work->excess - headroom, 0);
}

static burnish_status clamp_region(flood_fill *work, size_t start, burnish_error *error)
{
    const size_t size = (size_t)work->size;
    const cube_texel seed = {(int)(start / size / size), (int)(start % size),
                             (int)(start / size % size)};
    // Texels are 2 / size across in the middle of a face. This is a little more, so that the first
    // shell has all four neighbors, and it shrinks with the texels toward a corner.
    const double thickness = 2.2 / work->size / dvec3_length(position_of(work, seed));
    work->visits.count = work->filled = 0;
    TRY(add_visit(work, (flood_visit){seed, seed}, error));
    for (int shell = 0; shell == 0 || work->excess > 0; shell++) {
        size_t first = work->filled;
        if (first == work->visits.count)
            return BURNISH_ERROR_LIMIT;
        TRY(grow_shell(work, shell * thickness, error));
        fill_shell(work, first);
    }
    for (size_t i = 0; i < work->visits.count; i++)
        work->is_visited[index_of(work, work->visits.items[i].at)] = false;
    return BURNISH_OK;
}

static burnish_status clamp_band(isa set, flood_fill *work, size_t band, burnish_error *error)
{
    copy_band(work, band);
    size_t at = band * cube_band_texels(work->size);
    const size_t end = at + cube_band_texels(work->size);
    while ((at = PICK_KERNEL(set, plane_find_above)(work->plane, at, end, work->limit)) < end)
        TRY(clamp_region(work, at, error));
    return BURNISH_OK;
}

burnish_status cube_clamp_energy(isa set, const cube *map, const float *peaks, float limit,
                                 clamped_cube *out, burnish_error *error)
{
    *out = (clamped_cube){0};
    const size_t count = cube_texels(map->size);
    flood_fill work = {map, out, .size = map->size, .limit = limit,
                       .is_visited = ALLOC(uint8_t, count)};
    burnish_status status =
        work.is_visited && cube_create(map->size, &out->map) ? BURNISH_OK : FAIL_MEMORY(error);
    for (int channel = 0; channel < 3; channel++) {
        work.plane = out->map.planes[channel];
        work.visits_left = MAX_VISITS * count;
        for (size_t band = 0; band < cube_band_count(map->size) && status == BURNISH_OK; band++)
            if (peaks[band] > limit)
                status = clamp_band(set, &work, band, error);
    }
    free(work.is_visited);
    free(work.visits.items);
    return status;
}
