// Coverage, depth, clipping and the order of blending.
#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "support/scene_fixtures.h"

static const burnish_render_desc flat_on = {.camera = {.eye = {0, 0, 5}, .ortho_height = 2},
                                            .tonemap = BURNISH_TONEMAP_NONE};

static int add_unlit(burnish_scene *scene, float red, float green, float blue, float alpha)
{
    burnish_material m = unlit_material(red, green, blue, alpha);
    m.double_sided = true;
    return fixture_material(scene, &m);
}

static double total(const burnish_image *image, int channel)
{
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++)
        sum += floats_at(image, i, 0)[channel];
    return sum;
}

typedef struct outline {
    double x[3], y[3]; // In pixels, on subpixels that no sample can lie between.
} outline;

// Its second corner is within `length` of the first, and its third within `width` of the second.
static outline random_outline(double length, double width)
{
    outline t = {{test_random() * 140 - 6}, {test_random() * 140 - 6}};
    for (int i = 1; i < 3; i++) {
        t.x[i] = t.x[i - 1] + (2 * test_random() - 1) * (i == 1 ? length : width);
        t.y[i] = t.y[i - 1] + (2 * test_random() - 1) * (i == 1 ? length : width);
    }
    for (int i = 0; i < 3; i++)
        t.x[i] = floor(t.x[i] * 256) / 256, t.y[i] = floor(t.y[i] * 256) / 256;
    return t;
}

// A sample on an edge counts as a little to the right of it, or else a little below.
static bool covers(const outline *t, double x, double y)
{
    int left = 0;
    for (int a = 0, b = 2; a < 3; b = a++) {
        double dx = t->x[b] - t->x[a], dy = t->y[b] - t->y[a];
        double side = dx * (y - t->y[a]) - dy * (x - t->x[a]);
        left += (side != 0 ? side : dy != 0 ? -dy : dx) > 0;
    }
    return left % 3 == 0;
}

static void check_coverage(int count, double length, double width)
{
    static const double offsets[4][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    static float positions[600][3][3];
    uint8_t covered[128][128] = {0};
    for (int n = 0; n < count; n++) {
        outline t = random_outline(length, width);
        for (int i = 0; i < 3; i++) {
            positions[n][i][0] = (float)(t.x[i] / 64 - 1);
            positions[n][i][1] = (float)(1 - t.y[i] / 64);
        }
        double reach = length + width + 1;
        for (int y = (int)fmax(t.y[0] - reach, 0); y < fmin(t.y[0] + reach, 128); y++)
            for (int x = (int)fmax(t.x[0] - reach, 0); x < fmin(t.x[0] + reach, 128); x++)
                for (int s = 0; s < 4; s++)
                    covered[y][x] |= covers(&t, x + offsets[s][0] / 8, y + offsets[s][1] / 8) << s;
    }
    // Small ones go into one mesh, and then each into its own, whose box may miss the samples.
    for (int meshes = 1; meshes <= count; meshes += MAX(count - 1, 1)) {
        burnish_scene *scene = fixture_create();
        burnish_mesh_desc part = {.vertex_count = 3 * count / meshes,
                                  .material = add_unlit(scene, 1, 1, 1, 1)};
        for (int n = 0; n < meshes; n++) {
            part.positions = *positions[n];
            fixture_mesh(scene, &part, NULL);
        }
        burnish_image image = fixture_finish(scene, &flat_on, 128);
        for (int y = 0; y < 128; y++)
            for (int x = 0; x < 128; x++)
                CHECK(floats_at(&image, x, y)[3] * 4 == (float)__builtin_popcount(covered[y][x]));
        burnish_image_destroy(&image);
    }
}

TEST(coverage_matches_a_test_of_each_sample)
{
    for (int trial = 0; trial < 20; trial++)
        check_coverage(1, 150, 150);
    check_coverage(600, 0.5, 0.5);
    check_coverage(600, 2, 2);
    check_coverage(40, 150, 0.2);
    check_coverage(40, 150, 1.2);
}

// From inside a closed surface every sample meets it once: a crack or an overlap changes alpha.
TEST(a_closed_mesh_is_watertight_through_the_clipper)
{
    enum {
        RINGS = 9,
        SIDES = 14
    };
    float positions[RINGS + 1][SIDES][3];
    uint32_t indices[RINGS][SIDES][6];
    for (uint32_t ring = 0; ring <= RINGS; ring++) {
        for (uint32_t side = 0; side < SIDES; side++) {
            double radius = ring % RINGS ? sin(M_PI * ring / RINGS) : 0,
                   angle = 2 * M_PI * side / SIDES;
            float *p = positions[ring][side];
            p[0] = (float)(radius * cos(angle)), p[1] = (float)cos(M_PI * ring / RINGS),
            p[2] = (float)(radius * sin(angle));
            uint32_t a = ring * SIDES + side, b = ring * SIDES + (side + 1) % SIDES;
            if (ring < RINGS)
                memcpy(indices[ring][side], (uint32_t[]){a, b, b + SIDES, a, b + SIDES, a + SIDES},
                       24);
        }
    }
    burnish_scene *scene = fixture_create();
    fixture_mesh(scene,
                 &(burnish_mesh_desc){.vertex_count = (RINGS + 1) * SIDES,
                                      .positions = **positions,
                                      .indices = **indices,
                                      .index_count = RINGS * SIDES * 6,
                                      .material = add_unlit(scene, 1, 1, 1, 0.5f)},
                 NULL);
    for (int trial = 0; trial < 20; trial++) {
        burnish_render_desc desc = {.camera.fov_y_rad = trial % 2 ? 2.8 : 0.002 + test_random()};
        for (int axis = 0; axis < 3; axis++)
            desc.camera.eye[axis] = test_random() - 0.5,
            desc.camera.target[axis] = test_random() - 0.5;
        burnish_image image = fixture_render(scene, &desc, 101, 67, BURNISH_PIXELS_RGBA32F);
        for (int i = 0; i < 101 * 67; i++)
            CHECK(floats_at(&image, i, 0)[3] == 0.5f);
        burnish_image_destroy(&image);
    }
    burnish_scene_destroy(scene);
}

TEST(near_and_far_planes_cut_where_they_should)
{
    burnish_scene *scene = fixture_create(); // A ramp, from 6 away on the left to 4 on the right.
    fixture_quad(scene, add_unlit(scene, 1, 1, 1, 1),
                 (const float[4][3]){{-1, -1, -1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, -1}});
    burnish_render_desc desc = flat_on;
    desc.camera.z_near = 4.5, desc.camera.z_far = 5.75;
    burnish_image image = fixture_finish(scene, &desc, 64);
    for (int x = 0; x < 64; x++)
        CHECK(floats_at(&image, x, 20)[3] == (x >= 8 && x < 48));
    burnish_image_destroy(&image);
}

TEST(attributes_are_interpolated_in_perspective)
{
    burnish_scene *scene = fixture_create(); // A floor that passes under and behind the camera.
    fixture_quad(scene, 0,
                 (const float[4][3]){{-50, -1, 50}, {50, -1, 50}, {50, -1, -50}, {-50, -1, -50}});
    burnish_render_desc desc = {.camera = {.target = {0, 0, -1}, .fov_y_rad = M_PI / 2},
                                .debug = BURNISH_DEBUG_UV};
    burnish_image image = fixture_finish(scene, &desc, 64);
    // The tolerance is float rounding, on a floor that is 100 m wide.
    for (int y = 36; y < 64; y++) {
        double distance = 32 / (y + 0.5 - 32);
        CHECK_NEAR(floats_at(&image, 50, y)[0], 0.5 + distance * 18.5 / 32 / 100, 1e-4);
        CHECK_NEAR(floats_at(&image, 50, y)[1], 0.5 - distance / 100, 1e-4);
    }
    burnish_image_destroy(&image);
}

TEST(back_faces_are_culled_and_a_mirror_keeps_the_front)
{
    for (int trial = 0; trial < 4; trial++) {
        burnish_scene *scene = fixture_create();
        double sx = trial & 1 ? -1 : 1, sz = trial & 2 ? -1 : 1;
        fixture_mesh(
            scene,
            &(burnish_mesh_desc){.vertex_count = 3,
                                 .positions = (const float[]){-9, -9, 0, 9, -9, 0, 0, 9, 0}},
            (const double[16]){sx, 0, 0, 0, 0, 1, 0, 0, 0, 0, sz, 0, 0, 0, 0, 1});
        burnish_render_desc desc = flat_on;
        desc.debug = BURNISH_DEBUG_NORMALS;
        burnish_image image = fixture_finish(scene, &desc, 8);
        CHECK_NEAR(floats_at(&image, 4, 4)[2], sz > 0, 1e-6);
        CHECK(floats_at(&image, 4, 4)[3] == (sz > 0));
        burnish_image_destroy(&image);
    }
}

TEST(crossing_blended_surfaces_are_ordered_in_each_pixel)
{
    burnish_scene *scene = fixture_create();
    fixture_quad(scene, add_unlit(scene, 1, 0, 0, 0.5f),
                 (const float[4][3]){{-1, -1, 1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, 1}});
    fixture_quad(scene, add_unlit(scene, 0, 1, 0, 0.5f),
                 (const float[4][3]){{-1, -1, -1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, -1}});
    fixture_square(scene, add_unlit(scene, 0, 0, 1, 1), 1, -0.5f);
    burnish_image image = fixture_finish(scene, &flat_on, 64);
    const float expected[4][3] = {
        {0.5f, 0, 0.5f}, {0.5f, 0.25f, 0.25f}, {0.25f, 0.5f, 0.25f}, {0, 0.5f, 0.5f}};
    for (int i = 0; i < 64 * 64; i++)
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(floats_at(&image, i, 0)[c], expected[i % 64 / 16][c], 1e-6);
    burnish_image_destroy(&image);
}

TEST(many_layers_blend_in_order_of_depth)
{
    burnish_scene *scene = fixture_create();
    double expected = 0;
    for (int i = 0; i < 100; i++) {
        int rank = i * 37 % 100; // From the front.
        fixture_square(scene, add_unlit(scene, (float)rank / 100, 0, 0, 0.05f), 1,
                       -0.01f * (float)rank);
        expected += rank / 100.0 * 0.05 * pow(0.95, rank);
    }
    burnish_image image = fixture_finish(scene, &flat_on, 40);
    CHECK_NEAR(total(&image, 0) / 1600, expected, 1e-5);
    burnish_image_destroy(&image);
}

TEST(straight_alpha_has_no_dark_fringe_and_a_background_keeps_its_color)
{
    burnish_scene *scene = fixture_create();
    fixture_square(scene, add_unlit(scene, 1, 0.5f, 0, 1), 0.5f + 1 / 16.0f, 0);
    burnish_image image = fixture_render(scene, &flat_on, 16, 16, BURNISH_PIXELS_RGBA8);
    assert_memory_equal(bytes_at(&image, 3, 8), ((uint8_t[]){255, 188, 0, 128}), 4);
    assert_memory_equal(bytes_at(&image, 0, 0), ((uint8_t[]){0, 0, 0, 0}), 4);
    burnish_image_destroy(&image);
    burnish_render_desc desc = {flat_on.camera, .background = BURNISH_BACKGROUND_COLOR,
                                .background_color = {1, 0.2f, 17 / 255.0f}, .exposure_ev = 3};
    image = fixture_render(scene, &desc, 16, 16, BURNISH_PIXELS_RGBA8);
    assert_memory_equal(bytes_at(&image, 0, 0), ((uint8_t[]){255, 51, 17, 255}), 4);
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
}

TEST(lines_and_points_are_one_pixel_wide)
{
    for (burnish_topology topology = BURNISH_LINES; topology <= BURNISH_POINTS; topology++) {
        burnish_scene *scene = fixture_create();
        fixture_mesh(scene,
                     &(burnish_mesh_desc){topology, 2,
                                          (const float[]){-0.6f, -0.45f, 0, 0.6f, 0.45f, 0},
                                          .colors = (const float[]){1, 0, 0, 1, 0, 1, 0, 1}},
                     NULL);
        burnish_image image = fixture_finish(scene, &flat_on, 100);
        double area = topology == BURNISH_LINES ? 75 : 2;
        // Four samples in a pixel measure an area this well.
        CHECK_NEAR(total(&image, 3), area, 0.02 * area);
        CHECK_NEAR(total(&image, 0), area / 2, 0.02 * area); // Unlit, for want of normals.
        burnish_image_destroy(&image);
    }
}

TEST(a_scene_far_from_the_origin_looks_the_same)
{
    burnish_image images[2];
    for (int i = 0; i < 2; i++) {
        double far = i * 1e9;
        burnish_scene *scene = fixture_create();
        fixture_mesh(
            scene,
            &(burnish_mesh_desc){.vertex_count = 3,
                                 .positions = (const float[]){-1, -1, 0, 1, -0.7f, 0, 0, 1, 0.5f}},
            (const double[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, far, far, far, 1});
        images[i] = fixture_finish(scene,
                                   &(burnish_render_desc){.camera = {.eye = {far + 1, far, far + 4},
                                                                     .target = {far, far, far}}},
                                   64);
    }
    CHECK(total(&images[0], 3) > 1000);
    assert_memory_equal(images[0].pixels, images[1].pixels, 64 * 64 * 16);
    burnish_image_destroy(&images[0]);
    burnish_image_destroy(&images[1]);
}

TEST(only_the_callers_pixels_are_written)
{
    enum {
        WIDTH = 37,
        HEIGHT = 35,
        PITCH = 41
    };
    static uint32_t pixels[HEIGHT + 1][PITCH];
    burnish_scene *scene = fixture_create();
    fixture_square(scene, add_unlit(scene, 1, 1, 1, 1), 9, 0);
    burnish_image image = {WIDTH, HEIGHT, BURNISH_PIXELS_RGBA8, pixels, sizeof *pixels};
    CHECK_OK(burnish_render(test_context(), scene, &flat_on, &image, &test_error));
    for (int y = 0; y <= HEIGHT; y++)
        for (int x = 0; x < PITCH; x++)
            CHECK(pixels[y][x] == (x < WIDTH && y < HEIGHT ? UINT32_MAX : 0));
    image.row_bytes = 8;
    CHECK_FAILS(burnish_render(test_context(), scene, &flat_on, &image, &test_error), "rows");
    image.row_bytes = 0;
    CHECK_FAILS(
        burnish_render(test_context(), scene,
                       &(burnish_render_desc){.camera = {.eye = {1, 1, 1}, .target = {1, 1, 1}}},
                       &image, &test_error),
        "different");
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_matches_a_test_of_each_sample),
        cmocka_unit_test(a_closed_mesh_is_watertight_through_the_clipper),
        cmocka_unit_test(near_and_far_planes_cut_where_they_should),
        cmocka_unit_test(attributes_are_interpolated_in_perspective),
        cmocka_unit_test(back_faces_are_culled_and_a_mirror_keeps_the_front),
        cmocka_unit_test(crossing_blended_surfaces_are_ordered_in_each_pixel),
        cmocka_unit_test(many_layers_blend_in_order_of_depth),
        cmocka_unit_test(straight_alpha_has_no_dark_fringe_and_a_background_keeps_its_color),
        cmocka_unit_test(lines_and_points_are_one_pixel_wide),
        cmocka_unit_test(a_scene_far_from_the_origin_looks_the_same),
        cmocka_unit_test(only_the_callers_pixels_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
