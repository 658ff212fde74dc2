// The inside of an environment. Whatever its layout was, it is now a panorama or a cube.
#ifndef ENVIRONMENT_ENVIRONMENT_H
#define ENVIRONMENT_ENVIRONMENT_H

#include <stdatomic.h>

#include "base/geometry.h"
#include "environment/cube.h"
#include "image/float_reader.h"

// Brighter pixels are clamped, so that no sum of them overflows.
#define MAX_RADIANCE 1e34f

// A panorama of more pixels than this stays in its file, and is read in bands.
#define MAX_HELD_PIXELS (1 << 23)

struct burnish_environment {
    burnish_layout layout; // As it was saved, with its size there.
    int saved_width, saved_height;

    bool is_cube;
    int width, height;    // A cube is its six faces, one below another.
    float_rows pixels;    // All of them, in one block; finite and not negative. Or else none...
    float_reader *reader; // ...and they come from here.
    atomic_bool has_warned;
};

// A zeroed environment with uninitialised pixels, or NULL.
burnish_environment *environment_allocate(bool is_cube, int width, int height);

// Refuses pixels that are too many to hold at once.
burnish_status environment_check_held(int width, int height, burnish_error *error);

// Checks the rotation and the exposure of a bake or a conversion.
burnish_status environment_check_adjustments(float rotation_rad, float exposure_ev,
                                             burnish_error *error);

static inline cube rows_as_cube(const float_rows *faces)
{
    return (cube){faces->count / 6, {faces->planes[0], faces->planes[1], faces->planes[2]}};
}

static inline float_rows cube_as_rows(const cube *map)
{
    return (float_rows){0, 6 * map->size, {map->planes[0], map->planes[1], map->planes[2]}};
}

typedef struct pixel_place {
    dvec3 direction; // Of its center.
    double area;     // Its solid angle.
} pixel_place;

pixel_place environment_pixel(const burnish_environment *environment, int x, int y);

// Shows `visit` at least the rows from `first` up to `end`, from the top down: the environment's
// own pixels all at once, or else copies of a band at a time.
typedef burnish_status (*band_visitor)(void *data, const float_rows *band, burnish_error *error);
burnish_status environment_each_band(burnish_context *context,
                                     const burnish_environment *environment, int first, int end,
                                     band_visitor visit, void *data, burnish_error *error);

#endif
