// Attributes and materials at any points on triangles, with no camera and no tile.
#include <math.h>

#include "render/surface/interpolate.h"

#include "render/surface/hit.h"
#include "support/kernel_tests.h"
#include "support/scene_fixtures.h"

#define ROUNDING 1e-5 // Of a few float operations on values near 1.
#define SRGB_FIT 3e-4 // The polynomial of image/srgb.h.

// Two triangles. Their vertices' attributes are linear in x and y, so any point's are known.
static const float positions[4][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
static const float normals[4][3] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
static const float uvs[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const float colors[4][4] = {{1, 0, 1, 1}, {1, 0, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};

// The square twice: as it is, and stretched and turned to face +X. Its red is 0 for x < 1 / 2.
static burnish_scene *two_squares(void)
{
    burnish_scene *scene = fixture_create();
    burnish_material m = plain_material(1, 0, 0.3f);
    m.double_sided = true;
    m.maps[BURNISH_MAP_BASE_COLOR] = (burnish_map){
        fixture_texture(scene, 2, 1, (uint32_t[]){0xffffff00, 0xffffffff}, BURNISH_TEXTURE_SRGB),
        .sampler.mag_filter = BURNISH_FILTER_NEAREST};
    burnish_mesh_desc square = {.vertex_count = 4,
                                .positions = *positions,
                                .normals = *normals,
                                .uvs[0] = *uvs,
                                .colors = *colors,
                                .indices = indices,
                                .index_count = 6,
                                .material = fixture_material(scene, &m)};
    fixture_mesh(scene, &square, NULL);
    fixture_mesh(scene, &square,
                 (const double[16]){0, 0, -3, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1});
    return scene;
}

typedef struct expectation {
    float x, y, side;
    int draw;
} expectation;

static void append_random_points(const prepared_scene *prepared, int draw_index, int count,
                                 surface_batch *batch, expectation *expected)
{
    const draw *item = &prepared->draws[draw_index];
    surface_points points[BATCH / LANES] = {0};
    for (int first = 0; first < count; first += LANES) {
        surface_points *p = &points[first / LANES];
        ints primitive = {0};
        for (int lane = 0; lane < LANES && first + lane < count; lane++) {
            float b = (float)test_random(), c = (1 - b) * (float)test_random();
            float side = test_random() < 0.5 ? -1 : 1;
            primitive[lane] = test_random() < 0.5;
            p->w.second.value[lane] = b, p->w.third.value[lane] = c, p->w.facing[lane] = -side;
            expected[batch->count + first + lane] = primitive[lane]
                                                        ? (expectation){b, b + c, side, draw_index}
                                                        : (expectation){b + c, c, side, draw_index};
        }
        p->vertices = corners_of(item->geometry, primitive);
    }
    KERNEL(interpolate_attributes)(item, points, count, INTERPOLATE_NORMAL, batch);
}

TEST(scattered_points_of_two_draws_get_their_own_materials_and_normals)
{
    burnish_scene *scene = two_squares();
    prepared_scene prepared;
    CHECK_OK(prepared_scene_create(scene, PREPARE_FOR_COLOR, &prepared, &test_error));
    static surface_batch batch;
    expectation expected[BATCH];
    append_random_points(&prepared, 0, 101, &batch, expected); // Neither fills its last vector.
    append_random_points(&prepared, 1, 54, &batch, expected);
    assert_int_equal(batch.count, 155);

    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&prepared.materials, prepared.draws->material, &batch, materials);
    for (int i = 0; i < ROUND_UP(batch.count, LANES); i++) {
        const expectation *point = &expected[MIN(i, batch.count - 1)];
        const material *m = &materials[i / LANES].m;
        int lane = i % LANES;
        CHECK_NEAR(m->base_color.x[lane], point->x >= 0.5f, SRGB_FIT);
        CHECK_NEAR(m->base_color.y[lane], point->y, SRGB_FIT);
        CHECK_NEAR(m->roughness[lane], 0.3, ROUNDING);
        hit g = hit_of(BLACK, WHITE, load_interpolated(&batch, i - lane), false, true);
        CHECK_NEAR(point->draw ? g.frame.n.x[lane] : g.frame.n.z[lane], point->side, ROUNDING);
    }
    prepared_scene_destroy(&prepared);
    burnish_scene_destroy(scene);
}

int KERNEL(run_tests)(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_points_of_two_draws_get_their_own_materials_and_normals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
