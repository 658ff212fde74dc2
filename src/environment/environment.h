// An environment in memory. Every layout is converted to a panorama or a cube as it is loaded.
#ifndef ENVIRONMENT_ENVIRONMENT_H
#define ENVIRONMENT_ENVIRONMENT_H

#include <stdatomic.h>

#include "base/geometry.h"
#include "environment/cube.h"
#include "image/float_reader.h"

// Brighter pixels are clamped, so that no sum of them overflows.
#define MAX_RADIANCE 1e34f

// A panorama of more pixels than this stays in its file, and is streamed in bands of rows.
#define MAX_RESIDENT_PIXELS (1 << 23)

struct burnish_environment {
    burnish_layout layout; // Of the source image, as is the size below.
    int saved_width, saved_height;

    bool is_cube;
    int width, height;      // A cube is its six faces, one below another.
    float_rows pixels;      // Every row, in one block; finite and not negative. Zero if streamed.
    float_reader *reader;   // The open file of a streamed panorama, or NULL.
    atomic_bool has_warned; // Of the invalid pixels of a streamed panorama.
};

// One image of no known layout, or a cube of six, with uninitialized pixels.
burnish_status environment_allocate(int width, int height, int face_count,
                                    burnish_environment **out, burnish_error *error);

// Refuses an image that is too large to keep in memory whole.
burnish_status environment_check_resident(int width, int height, burnish_error *error);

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

typedef struct pixel_footprint {
    dvec3 direction; // Of its center.
    double solid_angle;
} pixel_footprint;

pixel_footprint environment_pixel(const burnish_environment *environment, int x, int y);

// Calls `visit` with at least the rows from `first` up to `end`, from the top down: once with the
// environment's own pixels or, if it is streamed, with a temporary copy of each band.
typedef burnish_status (*band_visitor)(void *data, const float_rows *band, burnish_error *error);
burnish_status environment_each_band(burnish_context *context,
                                     const burnish_environment *environment, int first, int end,
                                     band_visitor visit, void *data, burnish_error *error);

#endif
