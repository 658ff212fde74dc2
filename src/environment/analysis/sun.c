#include "environment/analysis/sun.h"

#include <float.h>

#include "base/macros.h"

#define RING_RAD (0.5 * M_PI / 180) // Or a pixel, if that is more.
#define RING_COUNT 14
#define LEAST_RINGS 4 // The sun's glare reaches at least this far.

// A sun ends where the light is down to this share of its peak, and gives at least this share of
// all the light. A window or a soft box does not end soon enough.
#define SKY_SHARE_OF_PEAK 0.02
#define LEAST_SHARE_OF_LIGHT 0.02

typedef struct ring {
    double flux[3], area;
} ring;

typedef struct cone_walk cone_walk;

// Shows `visit` each pixel within `radius_rad` of `axis`.
struct cone_walk {
    const burnish_environment *environment;
    dvec3 axis;
    double radius_rad;
    void (*visit)(cone_walk *walk, float *const rgb[3], pixel_place place);
    sun *found;
    double ring_rad;
    ring rings[RING_COUNT];
};

// The columns of a row that the cone can reach. They may wrap around a panorama.
static int columns_in_cone(const cone_walk *walk, int y, int *first)
{
    const burnish_environment *environment = walk->environment;
    int width = environment->width;
    double reach = sin(fmin(walk->radius_rad, M_PI_2));
    *first = 0;
    if (environment->is_cube) {
        dvec3 normal = dvec3_cross(environment_pixel(environment, 0, y).direction,
                                   DVEC3(cube_faces[y / width].right));
        return fabs(dvec3_dot(dvec3_normalize(normal), walk->axis)) <= reach ? width : 0;
    }
    double from_top = (y + 0.5) * M_PI / environment->height;
    double ring_radius = hypot(walk->axis.x, walk->axis.z);
    if (fabs(from_top - atan2(ring_radius, walk->axis.y)) > walk->radius_rad)
        return 0;
    if (reach >= ring_radius)
        return width;
    double half = asin(reach / ring_radius), per_rad = width / (2 * M_PI);
    *first = (int)floor((atan2(walk->axis.z, walk->axis.x) + M_PI - half) * per_rad) + width;
    return MIN((int)(2 * half * per_rad) + 2, width);
}

static burnish_status walk_band(void *data, const float_rows *band, burnish_error *error)
{
    (void)error;
    cone_walk *walk = data;
    int width = walk->environment->width;
    double least_cosine = cos(fmin(walk->radius_rad, M_PI_2));
    for (int y = band->first; y < band->first + band->count; y++) {
        int first, count = columns_in_cone(walk, y, &first);
        for (int i = first; i < first + count; i++) {
            pixel_place place = environment_pixel(walk->environment, i % width, y);
            size_t at = (size_t)(y - band->first) * width + i % width;
            float *rgb[3] = {band->planes[0] + at, band->planes[1] + at, band->planes[2] + at};
            if (dvec3_dot(place.direction, walk->axis) > least_cosine)
                walk->visit(walk, rgb, place);
        }
    }
    return BURNISH_OK;
}

static burnish_status walk_cone(burnish_context *context, cone_walk *walk, int axis_row,
                                burnish_error *error)
{
    int height = walk->environment->height, rows = (int)(walk->radius_rad / M_PI * height) + 1;
    return environment_each_band(context, walk->environment, MAX(axis_row - rows, 0),
                                 MIN(axis_row + rows + 1, height), walk_band, walk, error);
}

static void add_to_ring(cone_walk *walk, float *const rgb[3], pixel_place place)
{
    double angle = acos(fmin(dvec3_dot(place.direction, walk->axis), 1));
    ring *around = &walk->rings[MIN((int)(angle / walk->ring_rad), RING_COUNT - 1)];
    around->area += place.area;
    for (int i = 0; i < 3; i++)
        around->flux[i] += *rgb[i] * place.area;
}

static void add_to_sun(cone_walk *walk, float *const rgb[3], pixel_place place)
{
    sun *found = walk->found;
    for (int i = 0; i < 3; i++) {
        double excess = fmax(*rgb[i] - found->sky[i], 0) * place.area;
        found->flux[i] += excess;
        found->moment = dvec3_add(found->moment, dvec3_scale(place.direction, excess));
    }
}

static void lower_to_sky(cone_walk *walk, float *const rgb[3], pixel_place place)
{
    (void)place;
    for (int i = 0; i < 3; i++)
        *rgb[i] = MIN(*rgb[i], walk->found->sky[i]);
}

static double total(const double rgb[3])
{
    return rgb[0] + rgb[1] + rgb[2];
}

// The sky is the ring after the first dim one, which may still hold the far side of the sun's disc.
static bool find_edge(const cone_walk *walk, double peak, sun *out)
{
    for (int index = LEAST_RINGS; index < RING_COUNT; index++) {
        const ring *sky = &walk->rings[index], *inner = sky - 1;
        if (sky->area > 0 && total(inner->flux) <= SKY_SHARE_OF_PEAK * peak * inner->area &&
            total(sky->flux) <= SKY_SHARE_OF_PEAK * peak * sky->area) {
            out->radius_rad = index * walk->ring_rad;
            for (int i = 0; i < 3; i++)
                out->sky[i] = (float)(sky->flux[i] / sky->area);
            return true;
        }
    }
    return false;
}

burnish_status sun_find(burnish_context *context, const burnish_environment *environment,
                        const survey *range, sun *out, burnish_error *error)
{
    pixel_place peak = environment_pixel(environment, range->peak_x, range->peak_y);
    *out = (sun){.axis = peak.direction};
    double pixel_rad = environment->is_cube ? 2.0 / environment->width : M_PI / environment->height;
    double ring_rad = fmax(RING_RAD, pixel_rad);
    cone_walk walk = {environment, out->axis, RING_COUNT * ring_rad,
                      add_to_ring, out,       .ring_rad = ring_rad};
    TRY(walk_cone(context, &walk, range->peak_y, error));
    if (!find_edge(&walk, range->peak_flux / peak.area, out))
        return BURNISH_OK;
    walk.radius_rad = out->radius_rad;
    walk.visit = add_to_sun;
    TRY(walk_cone(context, &walk, range->peak_y, error));
    out->is_found = total(out->flux) > LEAST_SHARE_OF_LIGHT * total(range->flux);
    return BURNISH_OK;
}

void sun_remove(const sun *found, const burnish_environment *environment, const float_rows *band)
{
    sun copy = *found;
    cone_walk walk = {environment, found->axis, found->radius_rad, lower_to_sky, .found = &copy};
    walk_band(&walk, band, NULL);
}

burnish_light sun_light(const sun *found, double rotation_rad, float scale)
{
    if (!found->is_found)
        return (burnish_light){0};
    double strongest = fmax(fmax(found->flux[0], found->flux[1]), found->flux[2]);
    burnish_light light = {BURNISH_LIGHT_DIRECTIONAL,
                           .intensity = (float)fmin(strongest * scale, FLT_MAX)};
    float away[3];
    dvec3_store_floats(dvec3_scale(dvec3_normalize(found->moment), -1), away);
    turn_about_y(away, rotation_rad, light.direction);
    for (int i = 0; i < 3; i++)
        light.color[i] = (float)(found->flux[i] / strongest);
    return light;
}
