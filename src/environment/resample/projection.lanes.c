// The formula of each projection, and scattering its pixels onto a cube or gathering them from one.
#include "environment/resample/projection.h"

#include <float.h>

#include "base/lanes/math.h"
#include "base/macros.h"
#include "environment/resample/quad_coverage.h"

#define MIN_QUAD_AREA 1e-20f // Of a quad, in steradians.

// The direction at (u, v), each from -1 to 1, along a chart's center, right and down.
LANES_INLINE void chart_direction(burnish_layout layout, real u, real v, real out[3])
{
    if (layout == BURNISH_LAYOUT_PANORAMA) {
        real ring = lanes_sin_turns(0.25f - 0.25f * lanes_abs(v));
        out[0] = ring * lanes_cos_turns(0.5f * u);
        out[1] = ring * lanes_sin_turns(0.5f * u);
        out[2] = lanes_sin_turns(0.25f * v);
    } else if (layout == BURNISH_LAYOUT_ANGULAR) {
        // The angle from the center grows with the radius, and the whole rim is straight behind.
        real radius = lanes_max(lanes_sqrt(u * u + v * v), REAL(FLT_EPSILON));
        real turns = 0.5f * lanes_min(radius, REAL(1.0f)), spread = lanes_sin_turns(turns) / radius;
        out[0] = lanes_cos_turns(turns), out[1] = u * spread, out[2] = v * spread;
    } else if (layout == BURNISH_LAYOUT_OCTAHEDRAL) {
        // Cigolle et al. 2014: the corners fold under.
        real depth = 1.0f - lanes_abs(u) - lanes_abs(v), fold = lanes_max(-depth, REAL(0.0f));
        out[0] = depth, out[1] = u - lanes_flip_sign(fold, u),
        out[2] = v - lanes_flip_sign(fold, v);
    } else {
        out[0] = REAL(1.0f), out[1] = u, out[2] = v;
    }
}

// OpenEXR centers a face's outer pixels on its edges, so only half of each is on the face.
LANES_INLINE real chart_coordinate(const projection_plan *all, real quad, int pixels)
{
    real position = quad / (float)all->subdivisions;
    if (all->image->layout != BURNISH_LAYOUT_OPENEXR_CUBE || pixels == 1)
        return 2.0f * position / (float)pixels - 1.0f;
    return lanes_clamp(2.0f * (position - 0.5f) / (float)(pixels - 1) - 1.0f, REAL(-1.0f),
                       REAL(1.0f));
}

// The unit directions along one edge of a row of quads, as a row each of x, y and z.
static void fill_corners(const projection_plan *all, int y, int quad, float *corners)
{
    const cube_face *frame = &all->frames[y / all->chart_height];
    real v = chart_coordinate(all, REAL((float)(y % all->chart_height * all->subdivisions + quad)),
                              all->chart_height);
    for (size_t x = 0; x < all->corner_floats; x += LANES) {
        real u = chart_coordinate(all, lanes_to_real(lanes_index() + (int)x), all->image->width);
        real d[3];
        chart_direction(all->image->layout, u, v, d);
        real shrink = 1.0f / lanes_sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
        for (int i = 0; i < 3; i++)
            lanes_store(corners + i * all->corner_floats + x,
                        (d[0] * frame->normal[i] + d[1] * frame->right[i] + d[2] * frame->down[i]) *
                            shrink);
    }
}

// One coordinate of the corners in a face's axes, which are the world's but for order and sign.
typedef struct corner_axis {
    size_t start;
    float sign;
} corner_axis;

static corner_axis axis_along(const projection_plan *all, const float axis[3])
{
    int i = axis[0] != 0 ? 0 : axis[1] != 0 ? 1 : 2;
    return (corner_axis){i * all->corner_floats, axis[i]};
}

// Many angular maps are black in the pixels that straddle their rim. Those use the next pixel in.
static size_t lit_pixel(const projection *image, int x, int y)
{
    size_t pixel = (size_t)y * image->width + x;
    if (image->layout != BURNISH_LAYOUT_ANGULAR ||
        image->rows.planes[0][pixel] + image->rows.planes[1][pixel] + image->rows.planes[2][pixel] >
            0)
        return pixel;
    float u = (2 * (float)x + 1) / image->width - 1, v = (2 * (float)y + 1) / image->height - 1;
    if (u * u + v * v <= 1)
        return pixel;
    return (size_t)(y + (v < 0) - (v > 0)) * image->width + (x + (u < 0) - (u > 0));
}

// The texel in each quad's first column and its row `row`, or in its last row.
LANES_INLINE ints row_start(const face_quads *shape, int size, int row)
{
    real y = lanes_min(shape->top + (float)row, REAL((float)size - 1));
    return lanes_truncate(y) * size + lanes_truncate(shape->left);
}

// `sums` has four floats for each texel of the face: its flux and its area.
LANES_INLINE void scatter_quads(const projection_plan *all, const face_quads *shape, int first,
                                int y, float *sums)
{
    const int size = all->faces->size;
    const int columns = (int)lanes_reduce_max(shape->width),
              rows = (int)lanes_reduce_max(shape->height);
    float colors[LANES][4];
    for (int lane = 0; lane < LANES; lane++) {
        const int x = MIN((first + lane) / all->subdivisions, all->image->width - 1);
        const size_t pixel = lit_pixel(all->image, x, y);
        for (int i = 0; i < 4; i++)
            colors[lane][i] = i < 3 ? all->image->rows.planes[i][pixel] : 1;
    }
    const real4 color = lanes_load4(colors);
    for (int row = 0; row < rows; row++) {
        quad_row edges;
        quads_clip_to_row(shape, size, row, &edges);
        for (int column = 0; column < columns; column++) {
            const real area = quads_coverage(shape, &edges, size, column);
            const ints texels = (row_start(shape, size, row) + column) & (area > 0.0f);
            lanes_add4(sums, texels * 4,
                       (real4){area * color.x, area * color.y, area * color.z, area});
        }
    }
}

// `sums` has a row each for the red, green, blue and area of the quads.
LANES_INLINE void gather_quads(const projection_plan *all, const face_quads *shape, int face,
                               float *sums)
{
    const int size = all->faces->size;
    const int columns = (int)lanes_reduce_max(shape->width),
              rows = (int)lanes_reduce_max(shape->height);
    real totals[4] = {0};
    for (int row = 0; row < rows; row++) {
        quad_row edges;
        quads_clip_to_row(shape, size, row, &edges);
        for (int column = 0; column < columns; column += 4) {
            real areas[4] = {0};
            for (int i = 0; i < MIN(4, columns - column); i++)
                totals[3] += areas[i] = quads_coverage(shape, &edges, size, column + i);
            // A quad may be too thin to have an area in floats. It takes its first texel.
            if (row + column == 0 && all->image->layout != BURNISH_LAYOUT_ANGULAR) {
                const real min_area =
                    lanes_select(edges.is_inside, REAL(MIN_QUAD_AREA), REAL(0.0f));
                areas[0] += min_area, totals[3] += min_area;
            }
            const ints texels =
                (row_start(shape, size, row) + column) & (shape->width > (float)column);
            SPILL_INDICES(words, texels + face * size * size);
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                const real4 four = lanes_gather4_at(all->faces->planes[i], words.at);
                const real values[4] = {four.x, four.y, four.z, four.w};
#pragma GCC unroll 4
                for (int j = 0; j < 4; j++) // Masked, as the slack after the cube may hold NaN.
                    totals[i] += areas[j] * (real)((ints)values[j] & (areas[j] > 0.0f));
            }
        }
    }
    for (int i = 0; i < 4; i++, sums += all->corner_floats)
        lanes_store(sums, lanes_load(sums) + totals[i]);
}

// `upper` and `lower` are the corners of one row of quads.
LANES_INLINE void process_quads(const projection_plan *all, bool is_to_face, int face, int y,
                                const float *upper, const float *lower, float *sums)
{
    const cube_face *frame = &cube_faces[face];
    const corner_axis depth = axis_along(all, frame->normal), u = axis_along(all, frame->right),
                      v = axis_along(all, frame->down);
    const int count = all->image->width * all->subdivisions;
    for (int first = 0; first < count; first += LANES) {
        const float *places[4] = {upper + first, upper + first + 1, lower + first + 1,
                                  lower + first};
        face_points corners[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            corners[i] = (face_points){lanes_load(places[i] + depth.start) * depth.sign,
                                       lanes_load(places[i] + u.start) * u.sign,
                                       lanes_load(places[i] + v.start) * v.sign};
        const mask in_view = quads_in_view(corners) & (lanes_index() < count - first);
        if (!lanes_any(in_view))
            continue;
        face_quads shape;
        quads_on_face(corners, in_view, all->faces->size, &shape);
        if (is_to_face)
            scatter_quads(all, &shape, first, y, sums);
        else
            gather_quads(all, &shape, face, sums + first);
    }
}

void KERNEL(project_to_face)(const projection_plan *all, int face, float *scratch)
{
    const size_t texels = cube_texels(all->faces->size) / 6;
    float *corners[2] = {scratch, scratch + 3 * all->corner_floats};
    float *sums = memset(scratch + 6 * all->corner_floats, 0, 4 * texels * sizeof(float));
    for (int row = 0; row < all->image->height * all->subdivisions; row++) {
        const int y = row / all->subdivisions, quad = row % all->subdivisions;
        if (row % (all->chart_height * all->subdivisions) == 0)
            fill_corners(all, y, 0, corners[row & 1]);
        fill_corners(all, y, quad + 1, corners[~row & 1]);
        process_quads(all, true, face, y, corners[row & 1], corners[~row & 1], sums);
    }
    for (size_t texel = 0; texel < texels; texel++, sums += 4)
        for (int i = 0; i < 3; i++)
            all->faces->planes[i][face * texels + texel] = sums[i] / MAX(sums[3], FLT_MIN);
}

void KERNEL(project_to_row)(const projection_plan *all, int row, float *scratch)
{
    const int y = all->image->rows.first + row;
    const size_t width = (size_t)all->image->width, pitch = all->corner_floats;
    float *corners[2] = {scratch, scratch + 3 * pitch};
    float *sums = memset(scratch + 6 * pitch, 0, 4 * pitch * sizeof(float));
    fill_corners(all, y, 0, corners[0]);
    for (int quad = 0; quad < all->subdivisions; quad++) {
        fill_corners(all, y, quad + 1, corners[~quad & 1]);
        for (int face = 0; face < 6; face++)
            process_quads(all, false, face, y, corners[quad & 1], corners[~quad & 1], sums);
    }
    for (size_t x = 0; x < width; x++) {
        float pixel[4] = {0};
        for (int quad = 0; quad < all->subdivisions; quad++, sums++)
            for (int i = 0; i < 4; i++)
                pixel[i] += sums[i * pitch];
        for (int i = 0; i < 3; i++) {
            float value = pixel[i] / MAX(pixel[3], FLT_MIN) * all->scale;
            all->image->rows.planes[i][row * width + x] = MIN(value, FLT_MAX);
        }
    }
}
