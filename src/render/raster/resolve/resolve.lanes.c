// The MSAA resolve of a tile: background, output transform, the mean of the samples, and encoding.
#include "base/macros.h"
#include "image/texel.h"
#include "render/lighting/shading_point.h"
#include "render/raster/tile_lanes.h"

#include "render/raster/resolve/output_transform.h"

#define MAX_VECTORS (TILE_PIXELS / LANES)

// The tile's pixels in rows. Each step is a loop of its own over them: one vector's work is a long
// chain, and short loops let the CPU overlap several.
typedef struct tile_pixels {
    const frame_view *view;
    output_settings how;
    bool has_ground;
    int width, height;        // Of the part that is inside the image.
    vec3 sky[MAX_VECTORS];    // Only where it may show.
    real ground[MAX_VECTORS]; // The opacity of its shadow.
    real4 mean[MAX_VECTORS];  // Premultiplied.
} tile_pixels;

#define VECTOR_AT(x, y) (((y)*TILE_SIDE + (x)) / LANES)

SHADING int first_pixel(int x, int y)
{
    return (y / 4 * BLOCKS_ACROSS + x / 4) * 16 + y % 4 * 4;
}

// A row of pixels crosses blocks, so it is four lanes from each.
SHADING pixel_triangles load_row(const tile *t, int x, int y)
{
    const uint32_t block = SAMPLES * 16,
                   from_blocks[16] = {[4] = block, [8] = 2 * block, [12] = 3 * block};
    pixel_triangles ids;
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++)
        ids.of[sample] = (ints)lanes_load_fours(
            (const float *)t->triangle + SAMPLE_INDEX(first_pixel(x, y), sample), from_blocks);
    return ids;
}

// Whether the background may show in a vector of pixels.
SHADING bool shows_background(const tile *t, int x, int y)
{
    return t->is_empty || t->keeps_samples || any(lanes_load4(t->tone_mapped[y][x]).w < 1.0f);
}

static void find_background(const tile *t, tile_pixels *work)
{
    const lighting *lit = &work->view->lit;
    const viewport *camera = &t->binned->camera;
    const packed_cubemap *sky = work->how.has_sky ? &lit->sky.maps->background : NULL;
    camera_rays rays = camera_rays_of(camera);
    cubemap_footprint cells[MAX_VECTORS];
    int open[MAX_VECTORS], open_count = 0;
    for (int y = 0; y < work->height; y++) {
        for (int x = 0; x < work->width; x += LANES) {
            int at = VECTOR_AT(x, y);
            work->ground[at] = REAL(0.0f);
            if (!shows_background(t, x, y))
                continue;
            real screen_x = lanes_to_real(lanes_index() + (t->x + x)) + (0.5f - camera->center_x);
            real screen_y = REAL((float)(t->y + y) + 0.5f - camera->center_y);
            vec3 direction = ray_direction(rays, screen_x, screen_y);
            if (sky) {
                cells[open_count] = base_level_footprint(&lit->sky, sky, direction);
                open[open_count++] = at;
            }
            if (work->has_ground) {
                vec3 origin = ray_point(rays, screen_x, screen_y, REAL(0.0f)), ray = direction;
                work->ground[at] = KERNEL(ground_shadow)(lit, &origin, &ray);
            }
        }
    }
    for (int i = 0; i < open_count; i++)
        work->sky[open[i]] = scale(base_level_fetch(sky, &cells[i]), 1.0f - work->ground[open[i]]);
}

SHADING real4 mean_of_samples(const tile *t, const tile_pixels *work, int x, int y, vec3 sky)
{
    ints pixel = first_pixel(x, y) + 4 * (lanes_index() & ~3) + (lanes_index() & 3);
    pixel_triangles ids = load_row(t, x, y);
    real4 sum = output_transform(work->how, sample_color(t, pixel, &ids, 0), sky);
    if (!any((ids.of[0] != ids.of[1]) | (ids.of[0] != ids.of[2]) | (ids.of[0] != ids.of[3])))
        return sum;
#pragma GCC unroll 3
    for (int sample = 1; sample < SAMPLES; sample++) {
        real4 one = output_transform(work->how, sample_color(t, pixel, &ids, sample), sky);
        sum = (real4){sum.x + one.x, sum.y + one.y, sum.z + one.z, sum.w + one.w};
    }
    return with_alpha(scale(xyz(sum), 1.0f / SAMPLES), sum.w * (1.0f / SAMPLES));
}

SHADING real4 mean_of_pixels(const tile *t, const tile_pixels *work, int x, int y)
{
    const vec3 *sky = &work->sky[VECTOR_AT(x, y)];
    if (!t->is_empty && t->keeps_samples)
        return mean_of_samples(t, work, x, y, work->how.has_sky ? *sky : BLACK);
    real4 drawn = t->is_empty ? (real4){0} : lanes_load4(t->tone_mapped[y][x]);
    if (!work->how.has_sky || !any(drawn.w < 1.0f))
        return drawn;
    vec3 behind = xyz(output_transform(work->how, (real4){0}, *sky));
    return with_alpha(add_scaled(xyz(drawn), behind, 1.0f - drawn.w), REAL(1.0f));
}

SHADING void encode(const tile_pixels *work, real4 mean, void *to, int count)
{
    mean = finish_pixel(work->how, mean);
    if (work->how.is_display) {
        mean = with_alpha(clamp3(xyz(mean), 0.0f, 1.0f), saturate(mean.w));
        lanes_store_first(to, (real)texel_pack(mean, work->view->encodes_srgb), count);
    } else {
        float floats[4 * LANES];
        lanes_store4(count < LANES ? floats : to, mean);
        if (count < LANES)
            memcpy(to, floats, 16 * (size_t)count);
    }
}

void KERNEL(resolve)(const tile *t, const color_target *target)
{
    tile_pixels work;
    work.view = target->view;
    work.how = output_settings_of(target);
    work.width = MIN(TILE_SIDE, target->image.width - t->x);
    work.height = MIN(TILE_SIDE, target->image.height - t->y);
    work.has_ground = target->view->lit.shadows.ground;
    if (work.how.has_sky || work.has_ground)
        find_background(t, &work);

    int distinct_rows = t->is_empty && !work.how.has_sky && !work.has_ground ? 1 : work.height;
    for (int y = 0; y < distinct_rows; y++)
        for (int x = 0; x < work.width; x += LANES)
            work.mean[VECTOR_AT(x, y)] = mean_of_pixels(t, &work, x, y);
    for (int y = 0; work.has_ground && y < work.height; y++)
        for (int x = 0; x < work.width; x += LANES)
            work.mean[VECTOR_AT(x, y)] =
                over_ground(work.mean[VECTOR_AT(x, y)], work.ground[VECTOR_AT(x, y)]);

    size_t pixel_bytes = work.how.is_display ? 4 : 16, row_bytes = target->image.row_bytes;
    char *corner =
        (char *)target->image.pixels + (size_t)t->y * row_bytes + (size_t)t->x * pixel_bytes;
    for (int y = 0; y < distinct_rows; y++)
        for (int x = 0; x < work.width; x += LANES)
            encode(&work, work.mean[VECTOR_AT(x, y)], corner + y * row_bytes + x * pixel_bytes,
                   work.width - x);
    for (int y = distinct_rows; y < work.height; y++)
        memcpy(corner + y * row_bytes, corner, work.width * pixel_bytes);
}
