// Each patch of texels above the limit is cut down to it, and then grows a shell at a time until
// its excess is used up. A shell is the texels within some distance of the patch, so a round sun
// stays round and in place, across the edges of the cube too.
#include "export/spill.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"

// Patches may grow through one another. Past this many visits a texel, the map is simply too
// bright.
#define MOST_VISITS 16

typedef struct texel {
    int face, x, y;
} texel;

typedef struct visit {
    texel at, origin; // The origin is the texel of the patch that it was reached from.
} visit;

typedef struct flood {
    const cube *source;
    spilled_cube *out;
    float *plane; // Of `out`.
    int size;
    float limit;
    uint8_t *is_visited; // Initialized with the bands of `out`.
    // The texels that have been filled, then those that border on them.
    ARRAY(visit) visits;
    size_t filled;
    double excess; // Flux.
    size_t visits_left;
} flood;

static size_t index_of(const flood *work, texel at)
{
    return ((size_t)at.face * work->size + at.y) * work->size + at.x;
}

// On the cube whose faces are 2 across. `at` may lie beyond its face.
static dvec3 position_of(const flood *work, texel at)
{
    const cube_face *face = &cube_faces[at.face];
    double u = (2.0 * at.x + 1) / work->size - 1, v = (2.0 * at.y + 1) / work->size - 1;
    return dvec3_add(DVEC3(face->normal), dvec3_add(dvec3_scale(DVEC3(face->right), u),
                                                    dvec3_scale(DVEC3(face->down), v)));
}

// Up to a factor that all texels share.
static double solid_angle_of(const flood *work, texel at)
{
    double length = dvec3_length(position_of(work, at));
    return 1 / (length * length * length);
}

static int coordinate_along(const flood *work, dvec3 position, const float *axis)
{
    return (int)((dvec3_dot(position, DVEC3(axis)) + 1) / 2 * work->size);
}

static texel step_from(const flood *work, texel at, int across, int down)
{
    at.x += across;
    at.y += down;
    if (at.x >= 0 && at.x < work->size && at.y >= 0 && at.y < work->size)
        return at;
    dvec3 position = position_of(work, at);
    int next = 0;
    while (next == at.face || dvec3_dot(position, DVEC3(cube_faces[next].normal)) < 1)
        next++;
    position = dvec3_scale(position, 1 / dvec3_dot(position, DVEC3(cube_faces[next].normal)));
    return (texel){next, coordinate_along(work, position, cube_faces[next].right),
                   coordinate_along(work, position, cube_faces[next].down)};
}

static void take_band(const flood *work, size_t band)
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

static burnish_status add_visit(flood *work, visit next, burnish_error *error)
{
    take_band(work, (size_t)(next.at.face * work->size + next.at.y) / cube_band_rows(work->size));
    uint8_t *is_visited = &work->is_visited[index_of(work, next.at)];
    if (*is_visited)
        return BURNISH_OK;
    if (!work->visits_left--)
        return BURNISH_ERROR_LIMIT;
    *is_visited = true;
    return ARRAY_PUSH(work->visits, next) ? BURNISH_OK : FAIL_MEMORY(error);
}

// Moves to the filled part every texel that is above the limit or within `radius` of the patch.
static burnish_status take_shell(flood *work, double radius, burnish_error *error)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = work->filled; i < work->visits.count; i++) {
        visit next = work->visits.items[i];
        if (work->plane[index_of(work, next.at)] > work->limit)
            next.origin = next.at;
        dvec3 offset = dvec3_sub(dvec3_normalize(position_of(work, next.at)),
                                 dvec3_normalize(position_of(work, next.origin)));
        if (dvec3_length(offset) > radius)
            continue;
        work->visits.items[i] = work->visits.items[work->filled];
        work->visits.items[work->filled++] = next;
        for (int side = 0; side < 4; side++) {
            texel neighbor = step_from(work, next.at, steps[side][0], steps[side][1]);
            TRY(add_visit(work, (visit){neighbor, next.origin}, error));
        }
    }
    return BURNISH_OK;
}

// Every texel of the shell gets the same share of the room that it has.
static void fill_shell(flood *work, size_t first)
{
    double room = 0;
    for (size_t i = first; i < work->filled; i++) {
        texel at = work->visits.items[i].at;
        float *value = &work->plane[index_of(work, at)];
        double flux = ((double)*value - work->limit) * solid_angle_of(work, at);
        work->excess += fmax(flux, 0);
        room += fmax(-flux, 0);
        *value = fminf(*value, work->limit);
    }
    double share = work->excess < room ? work->excess / room : 1;
    for (size_t i = first; i < work->filled; i++) {
        float *value = &work->plane[index_of(work, work->visits.items[i].at)];
        *value = fminf((float)(*value + share * (work->limit - *value)), work->limit);
    }
    work->excess = fmax(work->excess - room, 0);
}

static burnish_status spill_patch(flood *work, size_t start, burnish_error *error)
{
    const size_t size = (size_t)work->size;
    const texel seed = {(int)(start / size / size), (int)(start % size),
                        (int)(start / size % size)};
    // Texels are 2 / size across in the middle of a face. This is a little more, so that the first
    // shell has all four neighbors, and it shrinks with the texels towards a corner.
    const double thickness = 2.2 / work->size / dvec3_length(position_of(work, seed));
    work->visits.count = work->filled = 0;
    TRY(add_visit(work, (visit){seed, seed}, error));
    for (int shell = 0; shell == 0 || work->excess > 0; shell++) {
        size_t first = work->filled;
        if (first == work->visits.count)
            return BURNISH_ERROR_LIMIT;
        TRY(take_shell(work, shell * thickness, error));
        fill_shell(work, first);
    }
    for (size_t i = 0; i < work->visits.count; i++)
        work->is_visited[index_of(work, work->visits.items[i].at)] = false;
    return BURNISH_OK;
}

static burnish_status spill_band(isa set, flood *work, size_t band, burnish_error *error)
{
    take_band(work, band);
    size_t at = band * cube_band_texels(work->size);
    const size_t end = at + cube_band_texels(work->size);
    while ((at = PICK_KERNEL(set, plane_find_above)(work->plane, at, end, work->limit)) < end)
        TRY(spill_patch(work, at, error));
    return BURNISH_OK;
}

burnish_status cube_spill(isa set, const cube *map, const float *peaks, float limit,
                          spilled_cube *out, burnish_error *error)
{
    *out = (spilled_cube){0};
    const size_t count = cube_texels(map->size);
    flood work = {map, out, .size = map->size, .limit = limit, .is_visited = ALLOC(uint8_t, count)};
    burnish_status status =
        work.is_visited && cube_create(map->size, &out->map) ? BURNISH_OK : FAIL_MEMORY(error);
    for (int channel = 0; channel < 3; channel++) {
        work.plane = out->map.planes[channel];
        work.visits_left = MOST_VISITS * count;
        for (size_t band = 0; band < cube_band_count(map->size) && status == BURNISH_OK; band++)
            if (peaks[band] > limit)
                status = spill_band(set, &work, band, error);
    }
    free(work.is_visited);
    free(work.visits.items);
    return status;
}
