#include "render/cpu/overdraw.h"

#include "base/macros.h"
#include "render/cpu/bins.h"

#define MAX_LIGHTS_AT_PIXEL 4096
#define MAX_LIT_LAYERS 16384 // Blended layers times lights.
#define MAX_BLENDED_TRIANGLES 16e6
#define MAX_LISTINGS_PER_PIXEL 24   // Of a blended triangle under a tile. Slivers need many.
#define LEAST_PICTURE (1024 * 1024) // A smaller one may take as much work as this.

static const struct {
    const char *name;
    int most_layers;
} passes[PASS_COUNT] = {
    [PASS_OPAQUE] = {"opaque", 32768},
    [PASS_MASKED] = {"masked", 1024},
    [PASS_BLENDED] = {"blended and glass", 1024},
};

// In subpixels.
static int64_t length_within(const int32_t coordinates[3], int pixels)
{
    return MIN(most_of(coordinates), pixels << SUBPIXEL_BITS) - MAX(least_of(coordinates), 0);
}

size_t overdraw_count(overdraw *sum, const viewport *camera, draw_pass pass,
                      const screen_triangle *triangles, size_t count)
{
    // However thin a triangle is, it costs as much as the samples that it passes.
    const int pixel = 1 << SUBPIXEL_BITS, tile_bits = TILE_BITS + SUBPIXEL_BITS;
    int64_t covered = 0, tiles = 0;
    for (const screen_triangle *t = triangles; t < triangles + count; t++) {
        int64_t width = length_within(t->x, camera->width),
                height = length_within(t->y, camera->height);
        if (MIN(width, height) < 0)
            continue;
        int64_t area = MIN(twice_area(t) / 2, width * height);
        covered += MAX(area, MAX(MAX(width, height), pixel) << CELL_BITS);
        tiles += (area >> 2 * tile_bits) + ((width + height) >> tile_bits) + 1;
    }
    sum->pixels[pass] += (double)covered / (pixel * pixel);
    sum->blended_triangles += pass == PASS_BLENDED ? (double)count : 0;
    sum->blended_listings += pass == PASS_BLENDED ? (double)tiles : 0;
    return count * sizeof *triangles + (size_t)tiles * sizeof(uint32_t);
}

void overdraw_add(overdraw *sum, const overdraw *more, double weight)
{
    for (draw_pass pass = 0; pass < PASS_COUNT; pass++)
        sum->pixels[pass] += weight * more->pixels[pass];
    sum->blended_triangles += weight * more->blended_triangles;
    sum->blended_listings += weight * more->blended_listings;
}

// How much of a picture's side lies within `radius` of a place, which is counted from its middle.
static double share_within(double place, double radius, int side)
{
    return fmax(fmin(place + radius, side / 2.0) - fmax(place - radius, -side / 2.0), 0) / side;
}

double overdraw_lights(const lighting *lit, const viewport *camera)
{
    double sum = 0;
    for (const light_bounds *each = lit->bounds; each < lit->bounds + lit->light_count; each++) {
        dvec3 center = DVEC3(each->center);
        double radius = sqrtf(each->radius2), distance = dvec3_dot(center, camera->forward);
        double scale = camera->focal / (camera->is_ortho ? 1 : fmax(distance, radius));
        if (dvec3_length(center) <= radius)
            sum += 1;
        else if (distance > -radius)
            sum += share_within(dvec3_dot(center, camera->right) * scale, radius * scale,
                                camera->width) *
                   share_within(dvec3_dot(center, camera->down) * scale, radius * scale,
                                camera->height);
    }
    return sum;
}

burnish_status overdraw_check(const overdraw *sum, double lights, const viewport *camera,
                              burnish_error *error)
{
    double picture = fmax((double)camera->width * camera->height, LEAST_PICTURE);
    if (lights * camera->width * camera->height > picture * MAX_LIGHTS_AT_PIXEL)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "%.0f lights reach the average pixel, but the limit is %d; give them a range",
                    ceil(lights), MAX_LIGHTS_AT_PIXEL);
    for (draw_pass pass = 0; pass < PASS_COUNT; pass++)
        if (sum->pixels[pass] > picture * passes[pass].most_layers)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "%s surfaces cover the view more than %d times over, which is the limit",
                        passes[pass].name, passes[pass].most_layers);
    if (sum->pixels[PASS_BLENDED] * lights > picture * MAX_LIT_LAYERS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "blended and glass surfaces cover the view more than %.0f times over, which is "
                    "the limit under %.0f lights",
                    floor(MAX_LIT_LAYERS / lights), lights);
    if (sum->blended_triangles > MAX_BLENDED_TRIANGLES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "more than %.0f million blended and glass triangles are in view, which is the "
                    "limit",
                    MAX_BLENDED_TRIANGLES / 1e6);
    if (sum->blended_listings > picture * MAX_LISTINGS_PER_PIXEL)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "blended and glass triangles cross more than %.0f million tiles in all, which "
                    "is the limit",
                    floor(picture * MAX_LISTINGS_PER_PIXEL / 1e6));
    return BURNISH_OK;
}
