// Analytic lights and probes, against sums that are worked out here.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/geometry.h"
#include "base/macros.h"
#include "support/scene_fixtures.h"

#define SIDE 12  // Pixels of the floor that area lights are checked on.
#define CELLS 48 // Along each side of the grid that a brute-force integral walks.

// Of values up to 1. Interpolating a position in floats moves them by up to 2e-6.
#define ROUNDING 1e-5

static void add_light(burnish_scene *scene, burnish_light light)
{
    light.color[0] = light.color[1] = light.color[2] = 1;
    CHECK_OK(burnish_scene_add_light(scene, &light, &test_error));
}

static burnish_scene *matte_square(void)
{
    burnish_scene *scene = fixture_create();
    burnish_material m = plain_material(1, 0, 1);
    m.specular = 0;
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    return scene;
}

TEST(a_spot_follows_the_specification)
{
    burnish_scene *scene = matte_square();
    add_light(scene, (burnish_light){BURNISH_LIGHT_SPOT, .intensity = 3, .position = {0, 0, 1},
                                     .direction = {0, 0, -2}, .range = 1.5f, .inner_cone_rad = 0.3f,
                                     .outer_cone_rad = 0.7f});
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 65);
    for (int x = 34; x < 65; x++) {
        double distance = hypot((x - 32) / 32.5, 1), cosine = 1 / distance;
        double cone = CLAMP((cosine - cos(0.7)) / (cos(0.3) - cos(0.7)), 0, 1);
        CHECK_NEAR(floats_at(&image, x, 32)[0],
                   3 * cone * cone * (1 - pow(distance / 1.5, 4)) * pow(cosine, 3) / M_PI,
                   ROUNDING);
    }
    burnish_image_destroy(&image);
}

TEST(culling_loses_no_light)
{
    enum {
        LIGHTS = 300
    };
    double at[LIGHTS][2];
    burnish_scene *scene = matte_square();
    for (int i = 0; i < LIGHTS; i++) {
        at[i][0] = 2.4 * test_random() - 1.2, at[i][1] = 2.4 * test_random() - 1.2;
        add_light(scene, (burnish_light){BURNISH_LIGHT_POINT, .intensity = 0.01f,
                                         .position = {at[i][0], at[i][1], 0.1}, .range = 0.25f});
    }
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 100);
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 100; x++) {
            double sum = 0;
            for (int i = 0; i < LIGHTS; i++) {
                double d = dvec3_length(
                    (dvec3){(x + 0.5) / 50 - 1 - at[i][0], 1 - (y + 0.5) / 50 - at[i][1], 0.1});
                sum += d < 0.25 ? 0.01 * (1 - pow(d / 0.25, 4)) * 0.1 / (d * d * d) / M_PI : 0;
            }
            if (x + y != 99) // On the diagonal, a pixel is shaded twice and off its center.
                CHECK_NEAR(floats_at(&image, x, y)[0], sum, ROUNDING);
        }
    }
    burnish_image_destroy(&image);
}

// A patch of a light's surface: where it is, and its normal times its area.
typedef struct patch {
    dvec3 position, area;
} patch;

// Round lights lie along X here. Returns the radiance of a light of intensity 1.
static double light_patch(const burnish_light *light, double u, double v, patch *out)
{
    double width = light->width, radius = light->radius, cells = CELLS * CELLS;
    if (light->type == BURNISH_LIGHT_RECTANGLE) {
        dvec3 normal = dvec3_normalize(DVEC3(light->direction)), axis = DVEC3(light->axis);
        dvec3 offset = dvec3_add(dvec3_scale(axis, (u - 0.5) * width),
                                 dvec3_scale(dvec3_cross(normal, axis), (v - 0.5) * light->height));
        *out = (patch){dvec3_add(DVEC3(light->position), offset),
                       dvec3_scale(normal, width * light->height / cells)};
        return 1 / (width * light->height);
    }
    // Equal steps along the axis have equal areas, on the round ends too.
    double x = (u - 0.5) * (width + 2 * radius), on_axis = CLAMP(x, -width / 2, width / 2);
    double axial = (x - on_axis) / radius, ring = sqrt(1 - axial * axial);
    dvec3 normal = {axial, ring * cos(2 * M_PI * v), ring * sin(2 * M_PI * v)};
    *out = (patch){dvec3_add(DVEC3(light->position),
                             dvec3_add((dvec3){on_axis, 0, 0}, dvec3_scale(normal, radius))),
                   dvec3_scale(normal, 2 * M_PI * radius * (width + 2 * radius) / cells)};
    return 1 / (radius * (M_PI * radius + 2 * width));
}

static double brute_force(const burnish_light *light, const burnish_material *m, dvec3 point,
                          dvec3 view)
{
    static float v[CELLS * CELLS][3], l[CELLS * CELLS][3], weight[CELLS * CELLS];
    static burnish_brdf_value value[CELLS * CELLS];
    int count = 0;
    for (int i = 0; i < CELLS * CELLS; i++) {
        patch p;
        double radiance =
            light_patch(light, (i + 0.5) / (CELLS * CELLS), fmod(i * 0.61803398875, 1), &p);
        dvec3 offset = dvec3_sub(p.position, point), towards = dvec3_normalize(offset);
        dvec3_store_floats(view, v[count]);
        dvec3_store_floats(towards, l[count]);
        weight[count] =
            (float)(radiance * -dvec3_dot(p.area, towards) * towards.z / dvec3_dot(offset, offset));
        count += weight[count] > 0 && towards.z > 0;
    }
    CHECK_OK(burnish_brdf_evaluate(test_context(), &(burnish_brdf_desc){.material = m}, count, *v,
                                   *l, value, &test_error));
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weight[i] * (value[i].diffuse[0] + value[i].specular[0]);
    return sum;
}

// The mean over the pixels of the error relative to each.
static double area_light_error(const burnish_light *light, const burnish_material *m, double tilt)
{
    burnish_scene *scene = fixture_create();
    fixture_mesh(
        scene,
        &(burnish_mesh_desc){.vertex_count = 3,
                             .positions = (const float[]){-40, -40, 0, 40, -40, 0, 0, 40, 0},
                             .material = fixture_material(scene, m)},
        NULL);
    add_light(scene, *light);
    dvec3 view = {0, -sin(tilt), cos(tilt)};
    burnish_render_desc desc = {
        .camera = {.eye = {0, 50 * view.y, 50 * view.z}, .ortho_height = 3}};
    burnish_image image = fixture_finish(scene, &desc, SIDE);
    double sum = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = SIDE / 2; x < SIDE; x++) {
            dvec3 point = {3 * (x + 0.5) / SIDE - 1.5, (1.5 - 3 * (y + 0.5) / SIDE) / view.z, 0};
            double reference = brute_force(light, m, point, view);
            sum += fabs(floats_at(&image, x, y)[0] - reference) / fmax(reference, 1e-4);
        }
    }
    burnish_image_destroy(&image);
    return sum / (SIDE * SIDE / 2.0);
}

TEST(area_lights_match_brute_force)
{
    const burnish_light lights[] = {
        {BURNISH_LIGHT_SPHERE, .intensity = 1, .position = {0.3, 0.5, 1}, .radius = 0.5f},
        {BURNISH_LIGHT_TUBE, .intensity = 1, .position = {0.2, 0.5, 0.8}, .radius = 0.12f,
         .width = 1.6f},
        {BURNISH_LIGHT_RECTANGLE, .intensity = 1, .position = {0, 0.5, 1},
         .direction = {0, -0.3f, -1}, .width = 2, .height = 1, .axis = {1, 0, 0}},
        // Upright, and partly under the floor.
        {BURNISH_LIGHT_RECTANGLE, .intensity = 1, .position = {0, 2, 0.4}, .direction = {0, -1, 0},
         .width = 1, .height = 1.5f, .axis = {1, 0, 0}},
    };
    // The figures of docs/shading.md for each light, in percent: the mean, and the worst of the
    // eight materials and views.
    const double documented[][2] = {{0.4, 0.9}, {1.4, 2.6}, {1.7, 3.2}, {4.3, 7.9}};
    const double last_digit = 0.05; // They are rounded to a tenth.
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        double mean = 0, worst = 0;
        for (int trial = 0; trial < 8; trial++) {
            burnish_material m =
                plain_material(trial % 4 ? 0.9f : 0.3f, trial % 4 > 0,
                               (const float[]){0.4f, 0.25f, 0.5f, 0.9f}[trial % 4]);
            double error = area_light_error(&lights[i], &m, trial < 4 ? 0.3 : 1.2);
            mean += error / 8, worst = fmax(worst, error);
        }
        printf("light %zu: mean error %.2f %%, worst material and view %.2f %%\n", i, 100 * mean,
               100 * worst);
        CHECK_NEAR(100 * mean, 0, documented[i][0] + last_digit);
        CHECK_NEAR(100 * worst, 0, documented[i][1] + last_digit);
    }
}

TEST(a_tiny_area_light_is_a_point_light)
{
    double seen[4];
    for (int i = 0; i < 4; i++) {
        burnish_scene *scene = fixture_create();
        burnish_material m = plain_material(0.5f, 0.5f, 0.4f);
        fixture_square(scene, fixture_material(scene, &m), 1, 0);
        add_light(scene, (burnish_light){i ? BURNISH_LIGHT_SPHERE + i - 1 : BURNISH_LIGHT_POINT,
                                         .intensity = 100, .position = {0, 1, 10},
                                         .direction = {0, -1, -10}, .radius = 0.005f,
                                         .width = 0.01f, .height = 0.01f});
        burnish_image image =
            fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 8);
        seen[i] = floats_at(&image, 2, 2)[0];
        // The tube is the worst, by 0.4 %, since a polygon stands for its outline.
        CHECK_NEAR(seen[i] / seen[0], 1, 0.005);
        burnish_image_destroy(&image);
    }
}

static double by_height(const double direction[3])
{
    return 2 + direction[1];
}

static double three(const double direction[3])
{
    (void)direction;
    return 3;
}

TEST(a_probe_corrects_for_parallax_and_fades_to_the_environment)
{
    burnish_ibl *room = fixture_sky(128, 32, by_height), *outside = fixture_sky(16, 16, three);
    for (burnish_probe_shape shape = BURNISH_PROBE_BOX; shape <= BURNISH_PROBE_SPHERE; shape++) {
        burnish_scene *scene = fixture_create();
        burnish_material mirror = plain_material(1, 1, 0);
        fixture_square(scene, fixture_material(scene, &mirror), 1, 0);
        burnish_probe probe = {room,
                               shape,
                               .half_size = {0.6f, 0.6f, 0.6f},
                               .radius = 0.6f,
                               .capture_offset = {0, 0.1f, 0},
                               .fade = 0.2f};
        CHECK_OK(burnish_scene_add_probe(scene, &probe, &test_error));
        burnish_image image =
            fixture_finish(scene, &(burnish_render_desc){FACING_SQUARE, .ibl = outside}, 41);
        for (int row = 0; row < 41; row++) {
            double y = 1 - (row + 0.5) / 20.5,
                   wall = shape == BURNISH_PROBE_BOX ? 0.6 : sqrt(0.36 - y * y);
            if (fabs(y) < 0.55) // Interpolating between 32 texels on a face is up to 0.004 out.
                CHECK_NEAR(floats_at(&image, 20, row)[0], 2 + (y - 0.1) / hypot(y - 0.1, wall),
                           0.005);
            if (fabs(y) > 0.8)
                CHECK_NEAR(floats_at(&image, 20, row)[0], 3, ROUNDING);
        }
        burnish_image_destroy(&image);
    }
    burnish_ibl_destroy(room);
    burnish_ibl_destroy(outside);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_follows_the_specification),
        cmocka_unit_test(culling_loses_no_light),
        cmocka_unit_test(area_lights_match_brute_force),
        cmocka_unit_test(a_tiny_area_light_is_a_point_light),
        cmocka_unit_test(a_probe_corrects_for_parallax_and_fades_to_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
