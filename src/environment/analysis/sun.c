// Finds the edge of the sun from the mean radiance of rings around the brightest pixel.
#include "environment/analysis/sun.h"

#include <float.h>

#include "base/macros.h"

#define RING_RAD (0.5 * M_PI / 180) // Or a pixel, if that is more.
#define RING_COUNT 14
#define MIN_RINGS 4 // The sun's glare reaches at least this far.

// A sun ends where the radiance falls to this fraction of its peak, and has at least this fraction
// of the total flux. A window or a soft box is too wide to end within the rings.
#define MAX_SKY_FRACTION 0.02
#define MIN_FLUX_FRACTION 0.02

typedef struct sky_ring {
    double flux[3], area;
} sky_ring;

typedef struct cone_scan cone_scan;

// Calls `visit` for each pixel within `radius_rad` of `axis`.
struct cone_scan {
    const burnish_environment *environment;
    dvec3 axis;
    double radius_rad;
    void (*visit)(cone_scan *scan, float *const rgb[3], pixel_footprint pixel);
    sun *found;
    double ring_rad;
    sky_ring rings[RING_COUNT];
};

// The columns of a row that the cone can reach. They may wrap around a panorama.
static int columns_in_cone(const cone_scan *scan, int y, int *first)
{
    const burnish_environment *environment = scan->environment;
    int width = environment->width;
    double reach = sin(fmin(scan->radius_rad, M_PI_2));
    *first = 0;
    if (environment->is_cube) {
        dvec3 normal = dvec3_cross(environment_pixel(environment, 0, y).direction,
                                   DVEC3(cube_faces[y / width].right));
        return fabs(dvec3_dot(dvec3_normalize(normal), scan->axis)) <= reach ? width : 0;
    }
    double from_top = (y + 0.5) * M_PI / environment->height;
    double ring_radius = hypot(scan->axis.x, scan->axis.z);
    if (fabs(from_top - atan2(ring_radius, scan->axis.y)) > scan->radius_rad)
        return 0;
    if (reach >= ring_radius)
        return width;
    double half = asin(reach / ring_radius), per_rad = width / (2 * M_PI);
    *first = (int)floor((atan2(scan->axis.z, scan->axis.x) + M_PI - half) * per_rad) + width;
    return MIN((int)(2 * half * per_rad) + 2, width);
}

static burnish_status scan_band(void *data, const float_rows *band, burnish_error *error)
{
    (void)error;
    cone_scan *scan = data;
    int width = scan->environment->width;
    double min_cosine = cos(fmin(scan->radius_rad, M_PI_2));
    for (int y = band->first; y < band->first + band->count; y++) {
        int first, count = columns_in_cone(scan, y, &first);
        for (int i = first; i < first + count; i++) {
            pixel_footprint pixel = environment_pixel(scan->environment, i % width, y);
            size_t at = (size_t)(y - band->first) * width + i % width;
            float *rgb[3] = {band->planes[0] + at, band->planes[1] + at, band->planes[2] + at};
            if (dvec3_dot(pixel.direction, scan->axis) > min_cosine)
                scan->visit(scan, rgb, pixel);
        }
    }
    return BURNISH_OK;
}

static burnish_status scan_cone(burnish_context *context, cone_scan *scan, int axis_row,
                                burnish_error *error)
{
    int height = scan->environment->height, rows = (int)(scan->radius_rad / M_PI * height) + 1;
    return environment_each_band(context, scan->environment, MAX(axis_row - rows, 0),
                                 MIN(axis_row + rows + 1, height), scan_band, scan, error);
}

static void add_to_ring(cone_scan *scan, float *const rgb[3], pixel_footprint pixel)
{
    double angle = acos(fmin(dvec3_dot(pixel.direction, scan->axis), 1));
    sky_ring *around = &scan->rings[MIN((int)(angle / scan->ring_rad), RING_COUNT - 1)];
    around->area += pixel.solid_angle;
    for (int i = 0; i < 3; i++)
        around->flux[i] += *rgb[i] * pixel.solid_angle;
}

static void add_to_sun(cone_scan *scan, float *const rgb[3], pixel_footprint pixel)
{
    sun *found = scan->found;
    for (int i = 0; i < 3; i++) {
        double excess = fmax(*rgb[i] - found->sky[i], 0) * pixel.solid_angle;
        found->flux[i] += excess;
        found->moment = dvec3_add(found->moment, dvec3_scale(pixel.direction, excess));
    }
}

static void clamp_to_sky(cone_scan *scan, float *const rgb[3], pixel_footprint pixel)
{
    (void)pixel;
    for (int i = 0; i < 3; i++)
        *rgb[i] = MIN(*rgb[i], scan->found->sky[i]);
}

static double total(const double rgb[3])
{
    return rgb[0] + rgb[1] + rgb[2];
}

// The sky is the ring after the first dim one, which may still hold the far side of the sun's disk.
static bool find_edge(const cone_scan *scan, double peak, sun *out)
{
    for (int index = MIN_RINGS; index < RING_COUNT; index++) {
        const sky_ring *sky = &scan->rings[index], *inner = sky - 1;
        if (sky->area > 0 && total(inner->flux) <= MAX_SKY_FRACTION * peak * inner->area &&
            total(sky->flux) <= MAX_SKY_FRACTION * peak * sky->area) {
            out->radius_rad = index * scan->ring_rad;
            for (int i = 0; i < 3; i++)
                out->sky[i] = (float)(sky->flux[i] / sky->area);
            return true;
        }
    }
    return false;
}

burnish_status sun_find(burnish_context *context, const burnish_environment *environment,
                        const radiance_stats *stats, sun *out, burnish_error *error)
{
    pixel_footprint peak = environment_pixel(environment, stats->peak_x, stats->peak_y);
    *out = (sun){.axis = peak.direction};
    double pixel_rad = environment->is_cube ? 2.0 / environment->width : M_PI / environment->height;
    double ring_rad = fmax(RING_RAD, pixel_rad);
    cone_scan scan = {environment, out->axis, RING_COUNT * ring_rad,
                      add_to_ring, out,       .ring_rad = ring_rad};
    TRY(scan_cone(context, &scan, stats->peak_y, error));
    if (!find_edge(&scan, stats->peak_flux / peak.solid_angle, out))
        return BURNISH_OK;
    scan.radius_rad = out->radius_rad;
    scan.visit = add_to_sun;
    TRY(scan_cone(context, &scan, stats->peak_y, error));
    out->is_found = total(out->flux) > MIN_FLUX_FRACTION * total(stats->flux);
    return BURNISH_OK;
}

void sun_remove(const sun *found, const burnish_environment *environment, const float_rows *band)
{
    sun copy = *found;
    cone_scan scan = {environment, found->axis, found->radius_rad, clamp_to_sky, .found = &copy};
    scan_band(&scan, band, NULL);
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
    rotate_about_y(away, rotation_rad, light.direction);
    for (int i = 0; i < 3; i++)
        light.color[i] = (float)(found->flux[i] / strongest);
    return light;
}
