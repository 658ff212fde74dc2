// Detects a layout from an image's shape, and copies faces to and from crosses and strips.
#include "environment/layout.h"

#include <string.h>

#include "base/macros.h"

// `squares` has the index of each face's square in the grid, in row-major order.
static const struct {
    const char *name;
    layout_grid grid;
    int squares[6];
    bool has_last_upside_down; // A vertical cross reaches -Z by way of -Y.
} layouts[] = {
    [BURNISH_LAYOUT_AUTO] = {.name = "auto"},
    [BURNISH_LAYOUT_PANORAMA] = {.name = "panorama"},
    [BURNISH_LAYOUT_HORIZONTAL_CROSS] = {"horizontal-cross", {4, 3}, {6, 4, 1, 9, 5, 7}, false},
    [BURNISH_LAYOUT_VERTICAL_CROSS] = {"vertical-cross", {3, 4}, {5, 3, 1, 7, 4, 10}, true},
    [BURNISH_LAYOUT_HORIZONTAL_STRIP] = {"horizontal-strip", {6, 1}, {0, 1, 2, 3, 4, 5}, false},
    [BURNISH_LAYOUT_VERTICAL_STRIP] = {"vertical-strip", {1, 6}, {0, 1, 2, 3, 4, 5}, false},
    [BURNISH_LAYOUT_CUBE] = {"cube", {1, 6}, {0, 1, 2, 3, 4, 5}, false},
    [BURNISH_LAYOUT_OPENEXR_CUBE] = {.name = "openexr-cube", .grid = {1, 6}},
    [BURNISH_LAYOUT_ANGULAR] = {.name = "angular"},
    [BURNISH_LAYOUT_OCTAHEDRAL] = {.name = "octahedral"},
};

const char *burnish_layout_name(int index)
{
    return (size_t)index < COUNT_OF(layouts) ? layouts[index].name : NULL;
}

layout_grid layout_grid_of(burnish_layout layout)
{
    return layouts[layout].grid;
}

static bool fits(layout_grid grid, int width, int height)
{
    return grid.across && width % grid.across == 0 && width / grid.across * grid.down == height;
}

burnish_status layout_from_shape(int width, int height, burnish_layout *out, burnish_error *error)
{
    if (width == height && width > 1)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "a square image could be in several layouts; pass --layout angular, octahedral "
                    "or panorama");
    for (*out = BURNISH_LAYOUT_HORIZONTAL_CROSS; *out <= BURNISH_LAYOUT_VERTICAL_STRIP; ++*out)
        if (fits(layouts[*out].grid, width, height))
            return BURNISH_OK;
    *out = BURNISH_LAYOUT_PANORAMA;
    return BURNISH_OK;
}

burnish_status layout_check_shape(burnish_layout layout, int width, int height,
                                  burnish_error *error)
{
    layout_grid grid = layouts[layout].grid;
    if (grid.across && !fits(grid, width, height))
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "is %dx%d, but the %s layout is %d by %d square faces; pass another --layout",
                    width, height, layouts[layout].name, grid.across, grid.down);
    return BURNISH_OK;
}

// Looks at the middle only, because lossy files smear the faces into their surroundings.
static bool is_blank(const burnish_environment *source, layout_grid grid, int square)
{
    size_t width = (size_t)source->width, size = width / grid.across;
    size_t start = (square / grid.across * width + square % grid.across) * size, margin = size / 4;
    for (int channel = 0; channel < 3; channel++) {
        const float *plane = source->pixels.planes[channel];
        float blank = plane[margin * width + margin];
        for (size_t y = margin; y < size - margin; y++)
            for (size_t x = margin; x < size - margin; x++)
                if (plane[start + y * width + x] < blank || plane[start + y * width + x] > blank)
                    return false;
    }
    return true;
}

burnish_status layout_check_cross(const burnish_environment *source, burnish_error *error)
{
    const int max_marked = 1; // Crosses often have a signature in one corner.
    layout_grid grid = layouts[source->layout].grid;
    unsigned faces = 0;
    for (int face = 0; face < 6; face++)
        faces |= 1u << layouts[source->layout].squares[face];
    int marked = 0;
    for (int square = 0; square < grid.across * grid.down; square++)
        marked += !(faces >> square & 1) && !is_blank(source, grid, square);
    if (marked > max_marked)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "has the shape of a cross, but its corners are not blank; pass --layout %s or "
                    "panorama",
                    layouts[source->layout].name);
    return BURNISH_OK;
}

typedef struct face_copy {
    burnish_layout layout;
    const float_rows *image;
    const cube *faces;
    bool is_to_cube;
} face_copy;

// Copies the part of image row `y` that lies in the square of `face`.
static void copy_face_row(const face_copy *all, int y, int face)
{
    const size_t size = (size_t)all->faces->size, across = (size_t)layouts[all->layout].grid.across;
    const bool is_upside_down = face == 5 && layouts[all->layout].has_last_upside_down;
    const size_t row = is_upside_down ? size - 1 - y % size : y % size;
    const size_t square =
        (y - all->image->first) * across + layouts[all->layout].squares[face] % across;
    for (int channel = 0; channel < 3; channel++) {
        float *in_cube = all->faces->planes[channel] + (face * size + row) * size;
        float *in_image = all->image->planes[channel] + square * size;
        float *from = all->is_to_cube ? in_image : in_cube,
              *to = all->is_to_cube ? in_cube : in_image;
        if (!is_upside_down)
            memcpy(to, from, size * sizeof(float));
        for (size_t x = 0; is_upside_down && x < size; x++)
            to[x] = from[size - 1 - x];
    }
}

static void copy_row(const void *data, row_job job)
{
    const face_copy *all = data;
    const int size = all->faces->size, across = layouts[all->layout].grid.across;
    const int y = all->image->first + job.row;
    const size_t width = (size_t)size * across;
    for (int channel = 0; channel < 3 && !all->is_to_cube; channel++)
        memset(all->image->planes[channel] + job.row * width, 0, width * sizeof(float));
    for (int face = 0; face < 6; face++)
        if (layouts[all->layout].squares[face] / across == y / size)
            copy_face_row(all, y, face);
}

void layout_extract_faces(burnish_context *context, burnish_layout layout, const float_rows *image,
                          const cube *out)
{
    for_each_row(context, image->count, 1, 0, copy_row, &(face_copy){layout, image, out, true});
}

void layout_arrange_faces(burnish_context *context, burnish_layout layout, const cube *faces,
                          const float_rows *out)
{
    for_each_row(context, out->count, 1, 0, copy_row, &(face_copy){layout, out, faces, false});
}
