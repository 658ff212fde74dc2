// The bake, against sums over every source pixel in double precision.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "base/kernel.h"
#include "base/macros.h"
#include "support/check.h"

// The accuracy that docs/environments.md states, relative to the exact value.
#define GGX_ERROR 0.005
#define LEVEL_0_FLUX_ERROR 5e-4
#define CHARLIE_ERROR 0.03 // The bake sums it ten times as coarsely; photographs reach 2.7 %.
#define SH_ERROR 1e-3      // They are summed over coarse nodes, good to about 1e-4 of the flux.

typedef struct point_light {
    dvec3 direction;
    double flux[3];
} point_light;

typedef struct panorama {
    burnish_image image;
    float (*pixels)[4];
} panorama;

static panorama gray_panorama(int width, int height, float gray)
{
    panorama made;
    CHECK_OK(burnish_image_create(width, height, BURNISH_PIXELS_RGBA32F, &made.image, &test_error));
    made.pixels = made.image.pixels;
    for (int i = 0; i < 4 * width * height; i++)
        made.pixels[i / 4][i % 4] = gray;
    return made;
}

static panorama noise_panorama(int width, int height)
{
    panorama made = gray_panorama(width, height, 0);
    for (int i = 0; i < 4 * width * height; i++)
        made.pixels[i / 4][i % 4] = (float)(0.02 / (test_random() + 1e-4));
    return made;
}

// With a radiance of 1.
static point_light pixel_light(const burnish_image *image, int pixel)
{
    int row = pixel / image->width;
    double step = M_PI / image->height, theta = (row + 0.5) * step;
    double phi = ((pixel % image->width + 0.5) / image->width - 0.5) * 2 * M_PI;
    double area = (cos(theta - step / 2) - cos(theta + step / 2)) * 2 * M_PI / image->width;
    return (point_light){{sin(theta) * cos(phi), cos(theta), sin(theta) * sin(phi)},
                         {area, area, area}};
}

static panorama hot_pixel(int width, int x, int y)
{
    panorama made = gray_panorama(width, width / 2, 0);
    int pixel = y * width + x;
    for (int i = 0; i < 3; i++)
        made.pixels[pixel][i] = (float)(1 / pixel_light(&made.image, pixel).flux[0]);
    return made;
}

static dvec3 texel_direction(int size, int texel)
{
    int row = texel / size;
    double u = (2.0 * (texel % size) + 1) / size - 1, v = (2.0 * (row % size) + 1) / size - 1;
    dvec3 faces[6] = {{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}};
    return dvec3_normalize(faces[row / size]);
}

static double red_flux(const burnish_cube *map)
{
    int size = map->size;
    double flux = 0;
    for (int texel = 0; texel < size * size; texel++) {
        double area = 0;
        for (int corner = 0; corner < 4; corner++) {
            int x = texel % size + corner % 2, y = texel / size + corner / 2;
            double u = 2.0 * x / size - 1, v = 2.0 * y / size - 1;
            area += (corner % 3 ? -1 : 1) * atan2(u * v, sqrt(1 + u * u + v * v));
        }
        for (int face = 0; face < 6; face++)
            flux += area * map->planes[0][face * size * size + texel];
    }
    return flux;
}

static burnish_ibl *bake_with(burnish_context *context, const panorama *source,
                              burnish_bake_desc desc, burnish_ibl_maps *maps)
{
    burnish_environment *environment;
    burnish_ibl *ibl;
    CHECK_OK(burnish_environment_create(
        context, &source->image, &(burnish_environment_desc){.layout = BURNISH_LAYOUT_PANORAMA},
        &environment, &test_error));
    CHECK_OK(burnish_ibl_bake(context, environment, &desc, &ibl, &test_error));
    burnish_environment_destroy(environment);
    burnish_ibl_get_maps(ibl, maps);
    return ibl;
}

static burnish_ibl *bake(const panorama *source, burnish_bake_desc desc, burnish_ibl_maps *maps)
{
    return bake_with(test_context(), source, desc, maps);
}

static double ggx(double c, double roughness)
{
    double alpha2 = pow(roughness, 4), spread = (c * (alpha2 - 1) + alpha2 + 1) / 2;
    return c > 0 ? c / (spread * spread) : 0;
}

static double charlie(double c, double roughness)
{
    return c > 0 ? c * pow(fmax(1 - c, 0) / 2, 0.5 / (roughness * roughness)) : 0;
}

// Checks every `step`th texel, relative to its brightest channel.
static void check_sums(const panorama *source, const burnish_cube *map,
                       double (*lobe)(double c, double roughness), int step, double tolerance)
{
    int count = source->image.width * source->image.height;
    point_light *lights = malloc(sizeof *lights * count);
    for (int pixel = 0; pixel < count; pixel++)
        lights[pixel] = pixel_light(&source->image, pixel);
    for (int texel = 0; texel < 6 * map->size * map->size; texel += step) {
        dvec3 n = texel_direction(map->size, texel);
        double sums[3] = {0}, area = 0;
        for (int pixel = 0; pixel < count; pixel++) {
            double c = dvec3_dot(n, lights[pixel].direction);
            double weight = lobe(c, map->roughness) * lights[pixel].flux[0];
            area += weight;
            for (int i = 0; i < 3; i++)
                sums[i] += weight * source->pixels[pixel][i];
        }
        double brightest = fmax(fmax(sums[0], sums[1]), sums[2]) / area;
        for (int i = 0; i < 3; i++)
            CHECK_NEAR(map->planes[i][texel], sums[i] / area, tolerance * brightest);
    }
    free(lights);
}

TEST(panoramas_of_any_shape_match_the_sum_over_their_pixels)
{
    static const int shapes[][2] = {{4, 2}, {7, 5}, {101, 37}, {128, 64}, {300, 9}, {17, 150}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        panorama source = noise_panorama(shapes[i][0], shapes[i][1]);
        burnish_ibl_maps maps;
        burnish_ibl *ibl = bake(
            &source, (burnish_bake_desc){.face_size = 128, .level_count = 5, .sheen = true}, &maps);
        for (int level = 1; level < maps.level_count; level++) {
            int step = 1 + 2 * (maps.specular[level].size * maps.specular[level].size / 32);
            check_sums(&source, &maps.specular[level], ggx, step, GGX_ERROR);
            check_sums(&source, &maps.sheen[level], charlie, 3 * step, CHARLIE_ERROR);
        }
        check_sums(&source, &maps.irradiance, ggx, 67, GGX_ERROR);
        burnish_ibl_destroy(ibl);
        burnish_image_destroy(&source.image);
    }
}

// Every texel, the horizon's included, against a point_light of unit flux.
static void check_lobe(const burnish_cube *map, dvec3 toward)
{
    const int steps = 20000;
    double total = 0;
    const double darkest = 1e-3 / (4 * M_PI); // A thousandth of the mean, as in the manual.
    for (int i = 0; i < steps; i++)
        total += ggx((i + 0.5) / steps, map->roughness) * 2 * M_PI / steps;
    for (int texel = 0; texel < 6 * map->size * map->size; texel++) {
        double c = dvec3_dot(texel_direction(map->size, texel), toward);
        double expected = ggx(c, map->roughness) / total;
        CHECK_NEAR(map->planes[1][texel], expected, GGX_ERROR * fmax(expected, darkest));
    }
}

// The zenith, the nadir, an edge, a corner, the panorama's seam, and nowhere in particular.
static const int positions[][2] = {{3, 0},     {700, 511}, {640, 255},
                                   {640, 155}, {0, 256},   {333, 171}};

TEST(a_hot_pixel_gives_the_lobe_wherever_it_falls)
{
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        panorama source = hot_pixel(1024, positions[i][0], positions[i][1]);
        dvec3 toward =
            pixel_light(&source.image, positions[i][1] * 1024 + positions[i][0]).direction;
        burnish_ibl_maps maps;
        burnish_ibl *ibl = bake(&source, (burnish_bake_desc){0}, &maps);
        for (int level = 1; level < maps.level_count; level++)
            check_lobe(&maps.specular[level], toward);
        check_lobe(&maps.irradiance, toward);
        CHECK_NEAR(maps.sh_radiance[1][0], 0.488603 * toward.y, SH_ERROR);
        CHECK_NEAR(maps.sh_radiance[7][2], 1.092548 * toward.x * toward.z, SH_ERROR);
        burnish_ibl_destroy(ibl);
        burnish_image_destroy(&source.image);
    }
}

TEST(rotation_conserves_the_flux_of_level_0_at_every_size)
{
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        int shrink = i % 2 ? 1 : 8, extra = i % 3 ? 0 : 2; // A width need not divide into quarters.
        panorama source =
            hot_pixel(1024 / shrink + extra, positions[i][0] / shrink, positions[i][1] / shrink);
        for (int size = 1; size <= (i < 2 ? 512 : 128); size *= 2) {
            burnish_ibl_maps maps;
            burnish_bake_desc desc = {size, 1, .irradiance_size = 1,
                                      .rotation_rad = (float)(14 * test_random() - 7)};
            burnish_ibl *ibl = bake(&source, desc, &maps);
            CHECK_NEAR(red_flux(&maps.specular[0]), 1, LEVEL_0_FLUX_ERROR);
            burnish_ibl_destroy(ibl);
        }
        burnish_image_destroy(&source.image);
    }
}

TEST(a_sun_does_not_flicker_under_any_curve)
{
    panorama source = hot_pixel(1024, 512, 255);
    for (int curve = 0; burnish_roughness_curve_name(curve); curve++) {
        for (int step = 0; step < 4; step++) { // Across one texel of level 1.
            burnish_ibl_maps maps;
            burnish_bake_desc desc = {.curve = curve, .rotation_rad = (float)step / 256};
            burnish_ibl *ibl = bake(&source, desc, &maps);
            for (int level = 1; level <= 2; level++)
                CHECK_NEAR(red_flux(&maps.specular[level]), 1, GGX_ERROR);
            burnish_ibl_destroy(ibl);
        }
    }
    burnish_image_destroy(&source.image);
}

TEST(rotation_takes_z_to_x_and_exposure_scales)
{
    panorama source = hot_pixel(256, 192, 64);
    dvec3 was = pixel_light(&source.image, 64 * 256 + 192).direction;
    burnish_ibl_maps maps;
    burnish_ibl *ibl = bake(
        &source, (burnish_bake_desc){64, .rotation_rad = (float)M_PI_2, .exposure_ev = 2}, &maps);
    CHECK_NEAR(maps.sh_radiance[3][0], 4 * 0.488603 * was.z, SH_ERROR);
    for (int level = 0; level < maps.level_count; level++) {
        const burnish_cube *map = &maps.specular[level];
        dvec3 moment = {0};
        for (int texel = 0; texel < 6 * map->size * map->size; texel++)
            moment = dvec3_add(
                moment, dvec3_scale(texel_direction(map->size, texel), map->planes[0][texel]));
        // Within 0.8 degrees, which is half a texel of level 0.
        CHECK(dvec3_dot(dvec3_normalize(moment), (dvec3){was.z, was.y, -was.x}) > 0.9999);
        CHECK_NEAR(red_flux(map), 4, 4 * GGX_ERROR);
    }
    burnish_ibl_destroy(ibl);
    burnish_image_destroy(&source.image);
}

// Only rounding remains: a few float steps in each of the two sums that are divided.
static void check_constant(const burnish_cube *map, float value)
{
    for (int i = 0; i < 3 * 6 * map->size * map->size; i++)
        CHECK_NEAR(map->planes[i % 3][i / 3], value, 2e-6 * value);
}

TEST(a_constant_stays_constant)
{
    static const struct {
        int width, height;
        float value;
    } cases[] = {{1, 1, 3}, {2, 1, 1}, {1, 40, 1}, {333, 100, 1e-12f}, {64, 32, 1e30f}, {8, 4, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        panorama source = gray_panorama(cases[i].width, cases[i].height, cases[i].value);
        burnish_ibl_maps maps;
        burnish_bake_desc desc = {32, .curve = BURNISH_CURVE_UE4, .skybox_size = 16,
                                  .skybox_roughness = 0.05f, .rotation_rad = 1};
        burnish_ibl *ibl = bake(&source, desc, &maps);
        for (int level = 0; level < maps.level_count; level++)
            check_constant(&maps.specular[level], cases[i].value);
        check_constant(&maps.irradiance, cases[i].value);
        check_constant(&maps.skybox, cases[i].value);
        burnish_ibl_destroy(ibl);
        burnish_image_destroy(&source.image);
    }
}

TEST(threads_change_nothing_and_instruction_sets_little)
{
    panorama source = noise_panorama(250, 125);
    burnish_bake_desc desc = {128, .rotation_rad = 0.3f};
    burnish_ibl_maps expected, maps;
    burnish_ibl *reference = bake(&source, desc, &expected);
    for (int set = 0; set < ISA_COUNT; set++) {
        burnish_context *context;
        burnish_context_desc setup = {.threads = 7, .isa = isa_name(set)};
        if (!isa_is_available(set))
            continue;
        CHECK_OK(burnish_context_create(&setup, &context, &test_error));
        burnish_ibl *ibl = bake_with(context, &source, desc, &maps);
        // Rounding can change which nodes are opened, and each may be off by 0.1 % either way.
        double tolerance = strcmp(setup.isa, burnish_context_isa(test_context())) ? 0.002 : 0;
        for (int level = 0; level < maps.level_count; level++) {
            const float *red = expected.specular[level].planes[0];
            for (int i = 0; i < 6 * maps.specular[level].size * maps.specular[level].size; i++)
                CHECK_NEAR(maps.specular[level].planes[0][i], red[i], tolerance * fmax(red[i], 1));
        }
        burnish_ibl_destroy(ibl);
        burnish_context_destroy(context);
    }
    burnish_ibl_destroy(reference);
    burnish_image_destroy(&source.image);
}

TEST(the_studio_lights_white_to_nearly_1)
{
    burnish_environment *studio;
    burnish_ibl *ibl;
    burnish_ibl_maps maps;
    CHECK_FAILS(burnish_environment_builtin(test_context(), "attic", &studio, &test_error),
                "attic");
    CHECK_OK(burnish_environment_builtin(test_context(), "studio", &studio, &test_error));
    CHECK_OK(burnish_ibl_bake(test_context(), studio, NULL, &ibl, &test_error));
    burnish_ibl_get_maps(ibl, &maps);
    int facing_camera = (4 * 32 + 11) * 32 + 16;                      // +Z, 15 degrees up.
    CHECK_NEAR(maps.irradiance.planes[2][facing_camera], 0.95, 0.05); // The manual says 0.9 to 1.
    burnish_ibl_destroy(ibl);

    static const struct {
        burnish_bake_desc desc;
        const char *words;
    } wrong[] = {{{.face_size = 100}, "power of two"},
                 {{.irradiance_size = -4}, "power of two"},
                 {{.skybox_size = 8192}, "up to 4096"},
                 {{.level_count = 10}, "1 to 9 levels"},
                 {{.curve = 9}, "curve"},
                 {{.skybox_roughness = NAN}, "roughness"},
                 {{.rotation_rad = INFINITY}, "rotation"},
                 {{.exposure_ev = 65}, "exposure"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        CHECK_FAILS(burnish_ibl_bake(test_context(), studio, &wrong[i].desc, &ibl, &test_error),
                    wrong[i].words);
    burnish_environment_destroy(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panoramas_of_any_shape_match_the_sum_over_their_pixels),
        cmocka_unit_test(a_hot_pixel_gives_the_lobe_wherever_it_falls),
        cmocka_unit_test(rotation_conserves_the_flux_of_level_0_at_every_size),
        cmocka_unit_test(a_sun_does_not_flicker_under_any_curve),
        cmocka_unit_test(rotation_takes_z_to_x_and_exposure_scales),
        cmocka_unit_test(a_constant_stays_constant),
        cmocka_unit_test(threads_change_nothing_and_instruction_sets_little),
        cmocka_unit_test(the_studio_lights_white_to_nearly_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
