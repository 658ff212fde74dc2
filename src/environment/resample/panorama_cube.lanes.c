// Resamples one ring of a cube from a panorama. The southern hemisphere reuses the code of the
// northern one, flipped.
#include "environment/resample/panorama_cube.h"

#include <float.h>
#include <math.h>

#include "base/lanes/math.h"
#include "base/lanes/memory.h"

// On the top face the edges between a ring's texels are not meridians. They are taken as such
// within each of this many slices of the ring.
#define SLICES_ON_TOP 2
#define LINE_VECTORS (MAX_LANES / LANES)

// A square about the Y axis on the cube's surface: it is 2 * radius across, at this height.
typedef struct ring_edge {
    float radius, height;
} ring_edge;

typedef struct ring_work {
    const panorama_cube *plan;
    const float_rows *band;
    bool is_south;
    int first_row, end_row; // Of the band, counted from this hemisphere's pole.
    int texel_count;        // Along each side of the ring. On top, the corners are on two sides.
    float *strips;          // Flux in red, green and blue, and solid angle, for each strip.
    float *edges;           // Between texels, in strips from the one where their side starts.
    float *flux[4][3];      // [side, from the plan's first][channel][texel]
    float *areas;           // Of the texels of any side.
} ring_work;

// `step` counts rings from the pole.
static ring_edge edge_at(float step, int size)
{
    float way = 2 * step / (float)size;
    return (ring_edge){MIN(way, 1), MIN(2 - way, 1)};
}

// 1 - cos of the angle from the pole, in a form that avoids cancellation near the pole.
LANES_INLINE real edge_depth(ring_edge edge, real cosine)
{
    real up = edge.height * cosine, length = lanes_sqrt(up * up + edge.radius * edge.radius);
    return edge.radius * edge.radius / (length * (length + up));
}

// Sums a cache line's worth of strips in each of several quadrants, from `quadrant` on.
LANES_INLINE void sum_strips(const ring_work *work, int strip, int quadrant, const float *upper,
                             const float *lower, int first_row, int end_row, bool is_split)
{
    const panorama_cube *plan = work->plan;
    const float *depths = plan->row_depths;
    const ptrdiff_t pitch = work->is_south ? -plan->width : plan->width;
    const ptrdiff_t pole =
        (ptrdiff_t)((work->is_south ? plan->height - 1 : 0) - work->band->first) * plan->width;
    real flux[4][3] = {0};
    for (int row = first_row; row < end_row; row++) {
#pragma GCC unroll 4
        for (int slot = 0; slot < 4; slot++) {
            const int along = strip + slot % LINE_VECTORS * LANES;
            const int start = along + (quadrant + slot / LINE_VECTORS) * plan->side_strips;
            const int column = is_split ? plan->strip_columns[start] : start;
            real overlap = lanes_min(lanes_load(lower + along), REAL(depths[row + 1])) -
                           lanes_max(lanes_load(upper + along), REAL(depths[row]));
            overlap = lanes_max(overlap, REAL(0.0f));
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                real pixels = lanes_load(work->band->planes[i] + (pole + row * pitch + column));
                if (is_split)
                    pixels = lanes_permute(pixels,
                                           lanes_load_ints(plan->strip_columns + start) - column);
                flux[slot][i] += overlap * pixels;
            }
        }
    }
#pragma GCC unroll 4
    for (int slot = 0; slot < 4; slot++) {
        const int along = strip + slot % LINE_VECTORS * LANES;
        lanes_store4(work->strips +
                         4 * (along + (quadrant + slot / LINE_VECTORS) * plan->side_strips),
                     (real4){flux[slot][0], flux[slot][1], flux[slot][2],
                             lanes_load(lower + along) - lanes_load(upper + along)});
    }
}

static void trace_edge(const panorama_cube *plan, ring_edge edge, float *depths)
{
    for (int strip = 0; strip < plan->side_strips; strip += LANES)
        lanes_store(depths + strip, edge_depth(edge, lanes_load(plan->strip_cosines + strip)));
}

// Sums every strip between two edges from trace_edge().
static void sum_ring(const ring_work *work, const float *upper, const float *lower)
{
    const panorama_cube *plan = work->plan;
    const float *depths = plan->row_depths;
    int top_row = (int)(acosf(1 - upper[0]) / PI * (float)plan->height);
    int end_row = top_row;
    for (int next = 0; next < plan->side_strips; next += MAX_LANES) {
        const int strip = MIN(next, plan->side_strips - MAX_LANES);
        real top = lanes_load(upper + strip), bottom = lanes_load(lower + strip);
        for (int i = LANES; i < MAX_LANES; i += LANES) {
            top = lanes_min(top, lanes_load(upper + strip + i));
            bottom = lanes_max(bottom, lanes_load(lower + strip + i));
        }
        while (lanes_any(top < depths[top_row]))
            top_row--;
        while (lanes_all(top >= depths[top_row + 1]))
            top_row++;
        while (end_row > top_row && lanes_all(bottom <= depths[end_row - 1]))
            end_row--;
        while (end_row < plan->height && lanes_any(bottom > depths[end_row]))
            end_row++;
        const int first = MAX(top_row, work->first_row), end = MIN(end_row, work->end_row);
        for (int quadrant = 0; quadrant < 4; quadrant += 4 / LINE_VECTORS) {
            if (plan->strips_per_column == 1)
                sum_strips(work, strip, quadrant, upper, lower, first, end, false);
            else
                sum_strips(work, strip, quadrant, upper, lower, first, end, true);
        }
    }
    // The last side runs over the seam.
    memcpy(work->strips + 16 * plan->side_strips, work->strips,
           4 * sizeof(float) * ((size_t)plan->first_corner + 2));
}

// Finds the edges between a side's texels. They run along the face's `right`, which is opposite to
// the order of the panorama's columns.
static void find_texel_edges(const ring_work *work, float radius)
{
    const panorama_cube *plan = work->plan;
    const float step = 2 / (float)plan->out->size, span = (float)plan->side_strips;
    const float start = (float)(plan->first_corner - floor(plan->first_corner));
    for (int edge = 0; edge < work->texel_count + LANES; edge += LANES) {
        real u = lanes_to_real(work->texel_count / 2 - edge - lanes_index()) * step;
        real along = lanes_atan2(u, REAL(radius)) * (span / (PI / 2)) + span / 2;
        lanes_store(work->edges + edge, start + lanes_clamp(along, REAL(0.0f), REAL(span)));
    }
}

LANES_INLINE void add_slice(float *total, real part, bool is_first)
{
    lanes_store(total, is_first ? part : part + lanes_load(total));
}

static void distribute_strips(const ring_work *work, bool is_first_slice)
{
    const float *strips = work->strips + 4 * (size_t)work->plan->first_corner;
    const size_t side_floats = 4 * (size_t)work->plan->side_strips;
    for (int texel = 0; texel < work->texel_count; texel += LANES) {
        real start = lanes_load(work->edges + texel + 1), end = lanes_load(work->edges + texel);
        real flux[4][3] = {0}, area = {0};
        do {
            real strip = lanes_floor(start), next = lanes_min(strip + 1.0f, end);
            real weight = next - start;
            SPILL_INDICES(words, lanes_truncate(strip) * 4);
#pragma GCC unroll 4
            for (int side = 0; side < 4; side++) {
                real4 whole = lanes_gather4_at(strips + side * side_floats, words.at);
                flux[side][0] += weight * whole.x;
                flux[side][1] += weight * whole.y;
                flux[side][2] += weight * whole.z;
                if (side == 0)
                    area += weight * whole.w;
            }
            start = next;
        } while (lanes_any(start < end));
        add_slice(work->areas + texel, area, is_first_slice);
#pragma GCC unroll 12
        for (int i = 0; i < 12; i++)
            add_slice(work->flux[i / 3][i % 3] + texel, flux[i / 3][i % 3], is_first_slice);
    }
}

static void join_corners(const ring_work *work)
{
    const int last = work->texel_count - 1;
    work->areas[0] += work->areas[last];
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < 3; i++)
            work->flux[side][i][0] += work->flux[(side + 1) % 4][i][last];
}

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Where in a plane one side of a ring starts, and how far apart its texels are.
static size_t locate_side(const ring_work *work, int side, int ring, ptrdiff_t *stride)
{
    static const int side_faces[4] = {0, 4, 1, 5};
    ptrdiff_t size = work->plan->out->size;
    *stride = 1;
    if (ring >= size / 2) {
        ptrdiff_t y = ring - size / 2;
        return (size_t)((side_faces[side] * size + (work->is_south ? size - 1 - y : y)) * size);
    }
    int cap = work->is_south ? 3 : 2;
    const cube_face *wall = &cube_faces[side_faces[side]], *top = &cube_faces[cap];
    int along_x = (int)dot(wall->right, top->right), along_y = (int)dot(wall->right, top->down);
    ptrdiff_t x = dot(wall->normal, top->right) > along_x ? size / 2 + ring : size / 2 - 1 - ring;
    ptrdiff_t y = dot(wall->normal, top->down) > along_y ? size / 2 + ring : size / 2 - 1 - ring;
    *stride = along_y * size + along_x;
    return (size_t)((cap * size + y) * size + x);
}

// Stores one channel of one side.
LANES_INLINE void store_texels(const float *flux, const float *weights, float scale, int count,
                               float *out, ptrdiff_t stride, bool is_adding)
{
    int texel = 0;
    for (; (stride == 1 || stride == -1) && texel + LANES <= count; texel += LANES) {
        real values = lanes_load(flux + texel) * lanes_load(weights + texel) * scale;
        float *to = stride == 1 ? out + texel : out - texel - (LANES - 1);
        values = stride == 1 ? values : lanes_permute(values, LANES - 1 - lanes_index());
        lanes_store(to, lanes_min(is_adding ? values + lanes_load(to) : values, REAL(FLT_MAX)));
    }
    for (out += texel * stride; texel < count; texel++, out += stride) {
        float value = flux[texel] * weights[texel] * scale + (is_adding ? *out : 0);
        *out = MIN(value, FLT_MAX);
    }
}

static void store_ring(const ring_work *work, int ring)
{
    const panorama_cube *plan = work->plan;
    const int count = work->texel_count - (ring < plan->out->size / 2); // A corner is stored once.
    float *weights = work->areas;
    for (int texel = 0; texel < count; texel += LANES)
        lanes_store(weights + texel, 1.0f / lanes_load(work->areas + texel));
    for (int side = 0; side < 4; side++) {
        ptrdiff_t stride;
        size_t start = locate_side(work, (plan->first_side + side) % 4, ring, &stride);
        for (int i = 0; i < 3; i++)
            store_texels(work->flux[side][i], weights, plan->scale, count,
                         plan->out->planes[i] + start, stride, work->band->count < plan->height);
    }
}

void KERNEL(panorama_ring)(const panorama_cube *plan, const float_rows *band, bool is_south,
                           int ring, float *scratch)
{
    int size = plan->out->size, pitch = panorama_ring_pitch(plan);
    int first_row = is_south ? plan->height - band->first - band->count : band->first;
    real highest = edge_depth(edge_at((float)ring, size), REAL(1.0f));
    real lowest = edge_depth(edge_at((float)ring + 1, size), REAL(0.707f));
    if (lowest[0] < plan->row_depths[first_row] ||
        highest[0] > plan->row_depths[first_row + band->count])
        return;

    bool is_on_top = ring < size / 2;
    ring_work work = {plan,
                      band,
                      is_south,
                      first_row,
                      first_row + band->count,
                      is_on_top ? 2 * (ring + 1) : size,
                      .strips = scratch + 14 * pitch,
                      .edges = scratch + 13 * pitch,
                      .areas = scratch + 12 * pitch};
    for (int i = 0; i < 12; i++)
        work.flux[i / 3][i % 3] = scratch + i * pitch;
    const int slices = is_on_top ? SLICES_ON_TOP : 1, room = panorama_side_pitch(plan);
    float *depths[2] = {work.strips + 20 * room, work.strips + 21 * room};
    trace_edge(plan, edge_at((float)ring, size), depths[0]);
    for (int slice = 0; slice < slices; slice++) {
        const float step = 1 / (float)slices, middle = (float)ring + ((float)slice + 0.5f) * step;
        trace_edge(plan, edge_at(middle + step / 2, size), depths[~slice & 1]);
        sum_ring(&work, depths[slice & 1], depths[~slice & 1]);
        find_texel_edges(&work, edge_at(middle, size).radius);
        distribute_strips(&work, slice == 0);
    }
    if (is_on_top)
        join_corners(&work);
    store_ring(&work, ring);
}
