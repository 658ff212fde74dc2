// The projections, and walking their pixels over a cube.
#include "ibl/projection.h"

#include <float.h>

#include "base/lanes_math.h"
#include "ibl/outline.h"

// The direction at (u, v), each from -1 to 1, along a chart's centre, right and down.
LANES_INLINE void chart_direction(burnish_layout layout, real u, real v, real out[3])
{
    if (layout == BURNISH_LAYOUT_PANORAMA) {
        real ring = lanes_sin_turns(0.25f - 0.25f * lanes_abs(v));
        out[0] = ring * lanes_cos_turns(0.5f * u);
        out[1] = ring * lanes_sin_turns(0.5f * u);
        out[2] = lanes_sin_turns(0.25f * v);
    } else if (layout == BURNISH_LAYOUT_ANGULAR) {
        // The angle from the centre grows with the radius, and the whole rim is straight behind.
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

// OpenEXR centres a face's outer pixels on its edges, so only half of each is on the face.
LANES_INLINE real chart_coordinate(const projecting *all, real piece, int pixels)
{
    real position = piece / (float)all->pieces;
    if (all->image->layout != BURNISH_LAYOUT_OPENEXR_CUBE || pixels == 1)
        return 2.0f * position / (float)pixels - 1.0f;
    return lanes_clamp(2.0f * (position - 0.5f) / (float)(pixels - 1) - 1.0f, REAL(-1.0f),
                       REAL(1.0f));
}

// The unit directions along one edge of a row of pieces, as a row each of x, y and z.
static void fill_corners(const projecting *all, int y, int piece, float *corners)
{
    const cube_face *frame = &all->frames[y / all->chart_height];
    real v = chart_coordinate(all, REAL((float)(y % all->chart_height * all->pieces + piece)),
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
    const float *values;
    float sign;
} corner_axis;

static corner_axis axis_along(const projecting *all, const float *corners, const float axis[3])
{
    int i = axis[0] != 0 ? 0 : axis[1] != 0 ? 1 : 2;
    return (corner_axis){corners + i * all->corner_floats, axis[i]};
}

// Which of LANES pieces are not wholly beyond one of the face's edges.
LANES_INLINE unsigned pieces_in_view(const corner_axis axes[3], const size_t corners[4], int first)
{
    mask beyond[4] = {INTS(-1), INTS(-1), INTS(-1), INTS(-1)};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        real depth = lanes_load(axes[0].values + corners[i] + first) * axes[0].sign;
        real u = lanes_load(axes[1].values + corners[i] + first);
        real v = lanes_load(axes[2].values + corners[i] + first);
        beyond[0] &= u >= depth, beyond[1] &= -u >= depth;
        beyond[2] &= v >= depth, beyond[3] &= -v >= depth;
    }
    return lanes_bits(~(beyond[0] | beyond[1] | beyond[2] | beyond[3]));
}

// Many probes are black in the pixels that their rim cuts. Those take the light further in.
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

// One overlap carries light from the image to the face, or back. `sums` is as in projection.h.
LANES_INLINE void carry(const projecting *all, bool is_to_face, int face, int x, int y,
                        const outline *shape, float *sums)
{
    int size = all->faces->size;
    size_t face_start = (size_t)face * size * size;
    size_t pixel = is_to_face ? lit_pixel(all->image, x, y) : 0;
    for (int first = 0; first < shape->width * shape->height; first += LANES) {
        coverage cover = outline_cover(shape, size, first);
        for (unsigned lanes = cover.lanes; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes), texel = cover.texels[lane];
            float area = cover.area[lane];
            sums[is_to_face ? texel : 4 * x + 3] += area;
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                float *on_face = all->faces->planes[i] + face_start + texel;
                if (is_to_face)
                    *on_face += area * all->image->rows.planes[i][pixel];
                else
                    sums[4 * x + i] += area * *on_face;
            }
        }
    }
}

LANES_INLINE void walk_pieces(const projecting *all, bool is_to_face, int face, int y,
                              float *scratch)
{
    const cube_face *frame = &cube_faces[face];
    corner_axis axes[3] = {axis_along(all, scratch, frame->normal),
                           axis_along(all, scratch, frame->right),
                           axis_along(all, scratch, frame->down)};
    size_t below = 3 * all->corner_floats, corners[4] = {0, 1, below + 1, below};
    int count = all->image->width * all->pieces;
    for (int first = 0; first < count; first += LANES) {
        for (unsigned lanes = pieces_in_view(axes, corners, first); lanes; lanes &= lanes - 1) {
            int piece = first + __builtin_ctz(lanes);
            if (piece >= count)
                break;
            face_point points[MAX_CORNERS];
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                points[i] = (face_point){axes[0].values[corners[i] + piece] * axes[0].sign,
                                         axes[1].values[corners[i] + piece] * axes[1].sign,
                                         axes[2].values[corners[i] + piece] * axes[2].sign};
            outline shape;
            if (outline_on_face(points, all->faces->size, &shape))
                carry(all, is_to_face, face, piece / all->pieces, y, &shape, scratch + 2 * below);
        }
    }
}

// Leaves the corners above and below one row of pieces in `scratch`.
static void next_corners(const projecting *all, int y, int piece, float *scratch)
{
    fill_corners(all, y, piece, scratch);
    fill_corners(all, y, piece + 1, scratch + 3 * all->corner_floats);
}

void KERNEL(project_to_face)(const projecting *all, int face, float *scratch)
{
    size_t texels = cube_texels(all->faces->size) / 6;
    float *areas = memset(scratch + 6 * all->corner_floats, 0, texels * sizeof(float));
    for (int i = 0; i < 3; i++)
        memset(all->faces->planes[i] + face * texels, 0, texels * sizeof(float));
    for (int y = 0; y < all->image->height; y++) {
        for (int piece = 0; piece < all->pieces; piece++) {
            next_corners(all, y, piece, scratch);
            walk_pieces(all, true, face, y, scratch);
        }
    }
    for (int i = 0; i < 3; i++)
        for (size_t texel = 0; texel < texels; texel++)
            all->faces->planes[i][face * texels + texel] /= MAX(areas[texel], FLT_MIN);
}

void KERNEL(project_to_row)(const projecting *all, int row, float *scratch)
{
    const int y = all->image->rows.first + row;
    size_t width = (size_t)all->image->width;
    float *sums = memset(scratch + 6 * all->corner_floats, 0, 4 * width * sizeof(float));
    for (int piece = 0; piece < all->pieces; piece++) {
        next_corners(all, y, piece, scratch);
        for (int face = 0; face < 6; face++)
            walk_pieces(all, false, face, y, scratch);
    }
    for (size_t x = 0; x < width; x++) {
        for (int i = 0; i < 3; i++) {
            float value = sums[4 * x + i] / MAX(sums[4 * x + 3], FLT_MIN) * all->scale;
            all->image->rows.planes[i][row * width + x] = MIN(value, FLT_MAX);
        }
    }
}
