// Shadows against closed forms. Most scenes stand over a floor at y = -1, which is seen from just
// above it, so that nothing hides it.
#include <math.h>

#include "base/macros.h"
#include "scene/scene.h"
#include "support/scene_fixtures.h"

#define ROUNDING 1e-3      // Where the shadow is exactly full or absent, and only floats differ.
#define ONE_STEP 0.01      // A map holds opacity in 8 bits, and rounds it again for each layer.
#define PENUMBRA_TAIL 0.05 // What a filter still spreads just outside a penumbra.
#define FEW_LIGHTS 0.04    // Two of the 48 lights that stand for the sky.
#define SIDE 64
#define SPAN 6.0
#define OVER_FLOOR     \
    ((burnish_camera){ \
        .eye = {0, -0.999, 0}, .target = {0, -2, 0}, .up = {0, 0, -1}, .ortho_height = SPAN})
#define OVERHEAD ((burnish_light){.color = {1, 1, 1}, .intensity = 1, .direction = {0, -1, 0}})

static int add_clay(burnish_scene *scene)
{
    burnish_material clay = plain_material(1, 0, 1);
    clay.specular = 0;
    return fixture_material(scene, &clay);
}

static void add_level(burnish_scene *scene, int material, float half, float y)
{
    fixture_quad(scene, material,
                 (const float[4][3]){
                     {-half, y, half}, {half, y, half}, {half, y, -half}, {-half, y, -half}});
}

static burnish_scene *ball_over_floor(float floor_half)
{
    burnish_scene *scene = fixture_create();
    CHECK_OK(burnish_scene_add_ball(test_context(), scene, add_clay(scene), &test_error));
    if (floor_half > 0)
        add_level(scene, add_clay(scene), floor_half, -1);
    return scene;
}

static burnish_shadows *shadows_for(const burnish_scene *scene, const burnish_render_desc *desc)
{
    burnish_shadows *shadows;
    CHECK_OK(burnish_shadows_create(test_context(), scene, desc->ibl, desc->env_rotation_rad,
                                    &(burnish_shadows_desc){.image_size = 256}, &shadows,
                                    &test_error));
    return shadows;
}

typedef struct fractions {
    float at[SIDE][SIDE];
} fractions;

// The share of its light that each pixel keeps; with the ground, 1 - alpha. Destroys the scene.
static fractions light_kept(burnish_scene *scene, burnish_render_desc desc)
{
    burnish_render_desc plain_desc = desc;
    plain_desc.ground = false;
    burnish_image plain = fixture_render(scene, &plain_desc, SIDE, SIDE, BURNISH_PIXELS_RGBA32F);
    burnish_shadows *shadows = shadows_for(scene, &desc);
    desc.shadows = shadows;
    burnish_image shaded = fixture_finish(scene, &desc, SIDE);
    fractions kept;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float *before = floats_at(&plain, x, y), *after = floats_at(&shaded, x, y);
            kept.at[y][x] = desc.ground ? 1 - after[3] : before[1] > 0 ? after[1] / before[1] : 1;
        }
    }
    burnish_shadows_destroy(shadows);
    burnish_image_destroy(&plain);
    burnish_image_destroy(&shaded);
    return kept;
}

static double position_of(int pixel)
{
    return ((pixel + 0.5) / SIDE - 0.5) * SPAN;
}

static float kept_at(const fractions *kept, double x, double z)
{
    return kept->at[(int)((z / SPAN + 0.5) * SIDE)][(int)((x / SPAN + 0.5) * SIDE)];
}

static void transform_scene(burnish_scene *scene, burnish_camera *camera, double size, double shift)
{
    affine move = {{size, 0, 0}, {0, size, 0}, {0, 0, size}, {shift, shift, shift}};
    for (size_t i = 0; i < scene->instances.count; i++)
        scene->instances.items[i].to_world = move;
    dvec3_store(affine_point(&move, DVEC3(camera->eye)), camera->eye);
    dvec3_store(affine_point(&move, DVEC3(camera->target)), camera->target);
    camera->ortho_height *= size;
}

// A unit sphere at height 1 and distance d takes 1 / d^3 of a level surface's light.
TEST(a_sphere_over_a_plane_matches_the_analytic_occlusion)
{
    static const struct {
        float floor_half;
        double size, shift;
    } cases[] = {{3, 1, 0}, {100, 1, 0}, {0, 1, 0}, {3, 1e-3, 5}, {100, 1e3, 1e7}, {0, 1e3, 0}};
    burnish_ibl *white = fixture_builtin("white");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        burnish_scene *scene = ball_over_floor(cases[i].floor_half);
        burnish_render_desc desc = {OVER_FLOOR, white, .ground = cases[i].floor_half == 0};
        transform_scene(scene, &desc.camera, cases[i].size, cases[i].shift);
        fractions kept = light_kept(scene, desc);
        double sum = 0, worst = 0;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double d = hypot(hypot(position_of(x), position_of(y)), 1);
                double error = fabs(kept.at[y][x] - (1 - 1 / (d * d * d)));
                sum += error;
                worst = fmax(worst, error);
            }
        }
        print_message("mean error %.4f, worst %.4f\n", sum / SIDE / SIDE, worst);
        // The figures of docs/shadows.md, and half a unit of their last digit.
        CHECK_NEAR(sum / SIDE / SIDE, 0, 0.0115);
        CHECK_NEAR(worst, 0, 0.065);
    }
    burnish_ibl_destroy(white);
}

TEST(an_endless_floor_hides_half_the_sky_from_a_sphere)
{
    burnish_ibl *white = fixture_builtin("white");
    burnish_render_desc desc = {{.eye = {0, 0, 5}, .ortho_height = 2}, .ibl = white};
    fractions kept = light_kept(ball_over_floor(300), desc);
    for (int y = 2; y < SIDE - 2; y++)
        CHECK_NEAR(kept.at[y][SIDE / 2], 1 - (y + 0.5) / SIDE, FEW_LIGHTS);
    burnish_ibl_destroy(white);
}

static void check_all(const fractions *kept, double expected, double tolerance)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            CHECK_NEAR(kept->at[y][x], expected, tolerance);
}

static const burnish_light lights[] = {
    {BURNISH_LIGHT_DIRECTIONAL, {1, 1, 1}, 1, .direction = {0, -1, 0}},
    {BURNISH_LIGHT_POINT, {1, 1, 1}, 9, .position = {0, 5, 0}},
    {BURNISH_LIGHT_POINT, {1, 1, 1}, 1e12f, .position = {0, 1e6, 0}},
    {BURNISH_LIGHT_SPOT, {1, 1, 1}, 9, {0, 5, 0}, {0, -1, 0}, .outer_cone_rad = 1},
    {BURNISH_LIGHT_SPHERE, {1, 1, 1}, 9, {0, 5, 0}, .radius = 0.3f},
    {BURNISH_LIGHT_TUBE, {1, 1, 1}, 9, {0, 5, 0}, .radius = 0.1f, .width = 2},
    {BURNISH_LIGHT_RECTANGLE, {1, 1, 1}, 9, {0, 5, 0}, {0, -1, 0}, .width = 1, .height = 1},
};

static burnish_scene *lit_by(burnish_scene *scene, const burnish_light *light)
{
    CHECK_OK(burnish_scene_add_light(scene, light, &test_error));
    return scene;
}

TEST(what_is_convex_does_not_shade_itself)
{
    burnish_ibl *studio = fixture_builtin("studio");
    burnish_render_desc desc = {{.eye = {1, 2, 5}, .ortho_height = 2.2}, .ibl = studio};
    fractions kept = light_kept(ball_over_floor(0), desc);
    check_all(&kept, 1, ONE_STEP);
    burnish_ibl_destroy(studio);

    desc = (burnish_render_desc){.camera = {.eye = {0, 5, 1}, .ortho_height = 1.2}};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        kept = light_kept(lit_by(ball_over_floor(0), &lights[i]), desc);
        for (int y = 0; y < SIDE / 2; y++)
            for (int x = 0; x < SIDE; x++)
                CHECK_NEAR(kept.at[y][x], 1, ONE_STEP);
    }
    for (int degrees = 2; degrees < 90; degrees *= 3) {
        burnish_scene *scene = fixture_create();
        add_level(scene, add_clay(scene), 4, -1);
        burnish_light low = OVERHEAD;
        low.direction[0] = 0.6f / tanf((float)(degrees * M_PI / 180));
        low.direction[2] = low.direction[0] * 4 / 3;
        kept = light_kept(lit_by(scene, &low), (burnish_render_desc){.camera = OVER_FLOOR});
        check_all(&kept, 1, ONE_STEP);
    }
}

TEST(every_kind_of_light_casts_a_shadow)
{
    for (size_t i = 0; i < 2 * COUNT_OF(lights); i++) {
        const burnish_light *light = &lights[i / 2];
        burnish_render_desc desc = {OVER_FLOOR, .ground = i % 2};
        fractions kept = light_kept(lit_by(ball_over_floor(desc.ground ? 0 : 20), light), desc);
        double edge = light->position[1] == 5 ? 6 / sqrt(24) : 1;
        double blur = light->type >= BURNISH_LIGHT_SPHERE ? 0.4 : 0.12;
        for (int degrees = 0; degrees < 360; degrees += 20) {
            double x = cos(degrees * M_PI / 180), z = sin(degrees * M_PI / 180);
            CHECK_NEAR(kept_at(&kept, x * (edge - blur), z * (edge - blur)), 0, PENUMBRA_TAIL);
            CHECK_NEAR(kept_at(&kept, x * (edge + blur), z * (edge + blur)), 1, PENUMBRA_TAIL);
        }
    }
}

static void sum_incoming(void *user, const burnish_fragments *in,
                         float color[3][BURNISH_FRAGMENT_BATCH])
{
    (void)user;
    for (int i = 0; i < in->count; i++)
        color[1][i] = in->ambient[1][i] + (in->light_count ? in->lights[0].irradiance[1][i] : 0);
}

TEST(a_custom_shader_is_given_the_shadowed_light)
{
    burnish_ibl *white = fixture_builtin("white");
    burnish_render_desc desc = {OVER_FLOOR, white, .shader = sum_incoming};
    fractions kept = light_kept(lit_by(ball_over_floor(3), &OVERHEAD), desc);
    CHECK_NEAR(kept_at(&kept, 0.7, 0), (1 - pow(1.49, -1.5)) / 2, FEW_LIGHTS);
    CHECK_NEAR(kept_at(&kept, 2, 0), (2 - pow(5, -1.5)) / 2, FEW_LIGHTS);
    burnish_ibl_destroy(white);
}

TEST(past_the_limit_the_weakest_lights_cast_none)
{
    burnish_scene *scene = ball_over_floor(3);
    burnish_light weak = OVERHEAD;
    weak.intensity = 0.5f;
    lit_by(scene, &weak);
    for (int i = 0; i < BURNISH_MAX_SHADOW_LIGHTS; i++)
        lit_by(scene, &OVERHEAD);
    fractions kept = light_kept(scene, (burnish_render_desc){.camera = OVER_FLOOR});
    CHECK_NEAR(kept_at(&kept, 0.5, 0), 0.5 / (BURNISH_MAX_SHADOW_LIGHTS + 0.5), ROUNDING);
}

// The share of a disc that lies beyond a line, at `offset` radii from its center.
static double disc_beyond(double offset)
{
    double t = CLAMP(offset, -1, 1);
    return (acos(t) - t * sqrt(1 - t * t)) / M_PI;
}

static double sky_with_sun(const double d[3])
{
    return d[1] > cos(0.02) ? 1e5 : 1e-3;
}

static double sky_with_softbox(const double d[3])
{
    return d[1] > cos(atan(0.3)) ? 1 : 0;
}

// A roof over x < 0, two meters up, under a round light.
TEST(a_penumbra_is_as_wide_as_its_light)
{
    burnish_ibl *sun = fixture_sky(512, 128, sky_with_sun),
                *softbox = fixture_sky(256, 64, sky_with_softbox);
    const burnish_light globe = {BURNISH_LIGHT_SPHERE, {1, 1, 1}, 9, {0, 9, 0}, .radius = 2};
    const struct {
        const burnish_ibl *ibl;
        double radius;
    } cases[] = {{sun, 0.04}, {softbox, 0.6}, {NULL, 0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        burnish_scene *scene = cases[i].ibl ? fixture_create() : lit_by(fixture_create(), &globe);
        add_level(scene, add_clay(scene), 4, -1);
        fixture_quad(scene, 0, (const float[4][3]){{-4, 1, 4}, {0, 1, 4}, {0, 1, -4}, {-4, 1, -4}});
        fractions kept = light_kept(scene, (burnish_render_desc){OVER_FLOOR, .ibl = cases[i].ibl});
        // The filter is not a disc, and the sun's penumbra is only a few texels wide.
        for (int x = 0; x < SIDE; x++)
            CHECK_NEAR(kept.at[SIDE / 2][x], disc_beyond(-position_of(x) / cases[i].radius),
                       cases[i].ibl == sun ? 0.15 : 0.06);
    }
    burnish_ibl_destroy(sun);
    burnish_ibl_destroy(softbox);
}

// Its walls have no thickness, and face inwards.
static burnish_scene *closed_room(void)
{
    burnish_scene *scene = fixture_create();
    int clay = add_clay(scene);
    add_level(scene, clay, 3, -1);
    add_level(scene, clay, 3, 2);
    static const float corners[5][2] = {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}, {-3, -3}};
    for (int i = 0; i < 4; i++) {
        const float *a = corners[i], *b = corners[i + 1];
        fixture_quad(scene, clay,
                     (const float[4][3]){
                         {a[0], -1, a[1]}, {b[0], -1, b[1]}, {b[0], 2, b[1]}, {a[0], 2, a[1]}});
    }
    return scene;
}

TEST(no_light_leaks_into_a_closed_room_or_out_of_it)
{
    burnish_ibl *white = fixture_builtin("white");
    burnish_render_desc desc = {OVER_FLOOR, .ibl = white};
    desc.camera.ortho_height = 5;
    fractions kept = light_kept(closed_room(), desc);
    check_all(&kept, 0, ONE_STEP);
    burnish_ibl_destroy(white);

    desc.ibl = NULL;
    burnish_light light = {BURNISH_LIGHT_DIRECTIONAL, {1, 1, 1}, 1, .direction = {1, -1, 2}};
    kept = light_kept(lit_by(closed_room(), &light), desc);
    check_all(&kept, 0, ROUNDING);

    light = (burnish_light){BURNISH_LIGHT_POINT, {1, 1, 1}, 1, .position = {1, 0, 0.5}};
    kept = light_kept(lit_by(closed_room(), &light), desc);
    check_all(&kept, 1, ONE_STEP);
    desc.ground = true;
    desc.camera.eye[0] = desc.camera.target[0] = 6;
    kept = light_kept(lit_by(closed_room(), &light), desc);
    check_all(&kept, 0, ROUNDING);
}

// The roof's left half has alpha 0, and its right half 0.6.
TEST(masked_blended_and_glass_roofs_let_light_through)
{
    static const struct {
        burnish_alpha_mode mode;
        float transmission, left, right;
    } cases[] = {{BURNISH_ALPHA_OPAQUE, 0, 0, 0},
                 {BURNISH_ALPHA_MASK, 0, 1, 0},
                 {BURNISH_ALPHA_BLEND, 0, 1, 0.4f},
                 {BURNISH_ALPHA_OPAQUE, 1, 0.92f, 0.92f},
                 {BURNISH_ALPHA_MASK, 0.5f, 1, 0.46f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        burnish_scene *scene = lit_by(fixture_create(), &OVERHEAD);
        add_level(scene, add_clay(scene), 3, -1);
        burnish_material roof = plain_material(1, 0, 0);
        roof.alpha_mode = cases[i].mode;
        roof.transmission = cases[i].transmission;
        roof.maps[BURNISH_MAP_BASE_COLOR] =
            (burnish_map){fixture_texture(scene, 2, 1, (uint32_t[]){0x00ffffff, 0x99ffffff},
                                          BURNISH_TEXTURE_SRGB),
                          .sampler.mag_filter = BURNISH_FILTER_NEAREST};
        add_level(scene, fixture_material(scene, &roof), 2, 0);
        fractions kept = light_kept(scene, (burnish_render_desc){.camera = OVER_FLOOR});
        CHECK_NEAR(kept_at(&kept, -0.1, 1), cases[i].left, ONE_STEP);
        CHECK_NEAR(kept_at(&kept, 0.1, 1), cases[i].right, ONE_STEP);
        CHECK_NEAR(kept_at(&kept, 2.1, 1), 1, ONE_STEP);
    }
}

TEST(baked_occlusion_does_not_darken_twice)
{
    burnish_ibl *white = fixture_builtin("white");
    burnish_scene *scene = ball_over_floor(0);
    burnish_material floor = plain_material(1, 0, 1);
    floor.specular = 0;
    floor.maps[BURNISH_MAP_OCCLUSION].texture =
        fixture_texture(scene, 1, 1, (uint32_t[]){0xff999999}, BURNISH_TEXTURE_LINEAR);
    add_level(scene, fixture_material(scene, &floor), 3, -1);
    fractions kept = light_kept(scene, (burnish_render_desc){OVER_FLOOR, .ibl = white});
    // The worst error of a sphere over a plane, as above. Darkening twice would be 0.24 off.
    for (int x = 0; x < SIDE; x++)
        CHECK_NEAR(0.6 * kept.at[SIDE / 2][x], fmin(0.6, 1 - pow(hypot(position_of(x), 1), -3)),
                   0.07);
    CHECK_NEAR(kept_at(&kept, 1.3, 0), 1, ROUNDING);
    burnish_ibl_destroy(white);
}

// Seen from +Z, the floor behind the ball mirrors the sky; the floor before it mirrors the ball.
TEST(a_mirror_is_dark_where_it_would_show_the_model)
{
    burnish_ibl *white = fixture_builtin("white");
    for (int z = -1; z <= 1; z += 2) {
        burnish_scene *scene = ball_over_floor(0);
        burnish_material mirror = plain_material(1, 1, 0);
        add_level(scene, fixture_material(scene, &mirror), 3, -1);
        burnish_camera camera = {{0, -0.9, z + 0.1}, {0, -1, z}, .ortho_height = 0.1};
        fractions kept = light_kept(scene, (burnish_render_desc){camera, .ibl = white});
        check_all(&kept, z < 0, 0.15); // A mirror's shadow has the blur of the broad lights.
    }
    burnish_ibl_destroy(white);
}

static double sky_with_low_sun(const double d[3])
{
    return d[1] + d[2] > M_SQRT2 * cos(0.03) ? 1e5 : 1e-3;
}

TEST(shadows_turn_with_the_environment)
{
    burnish_ibl *sun = fixture_sky(256, 64, sky_with_low_sun);
    burnish_render_desc desc = {OVER_FLOOR, sun, (float)M_PI / 2, .ground = true};
    fractions kept = light_kept(ball_over_floor(0), desc);
    CHECK_NEAR(kept_at(&kept, -2, 0), 0, ONE_STEP);
    CHECK_NEAR(kept_at(&kept, 0, -2), 1, ONE_STEP);
    CHECK_NEAR(kept_at(&kept, 2, 0), 1, ONE_STEP);
    burnish_ibl_destroy(sun);
}

TEST(shadows_serve_only_what_they_were_made_for)
{
    burnish_scene *scene = ball_over_floor(0), *empty = fixture_create();
    burnish_render_desc desc = {.ground = true};
    burnish_image image = fixture_render(scene, NULL, 4, 4, BURNISH_PIXELS_RGBA8);
    CHECK_FAILS(burnish_render(test_context(), scene, &desc, &image, &test_error),
                "shadows is NULL");
    burnish_shadows *shadows = shadows_for(lit_by(empty, &lights[1]), &desc), *none;
    desc.shadows = shadows;
    CHECK_OK(burnish_render(test_context(), empty, &desc, &image, &test_error));
    CHECK(bytes_at(&image, 2, 3)[3] == 0);
    CHECK_FAILS(burnish_render(test_context(), scene, &desc, &image, &test_error), "another scene");
    CHECK_FAILS(
        burnish_render(test_context(), lit_by(empty, &OVERHEAD), &desc, &image, &test_error),
        "changed since");
    CHECK_FAILS(burnish_shadows_create(test_context(), scene, NULL, NAN, NULL, &none, &test_error),
                "finite");
    CHECK_FAILS(burnish_shadows_create(test_context(), scene, NULL, 0,
                                       &(burnish_shadows_desc){.image_size = -1}, &none,
                                       &test_error),
                "image_size is -1");
    burnish_shadows_destroy(shadows);
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
    burnish_scene_destroy(empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_over_a_plane_matches_the_analytic_occlusion),
        cmocka_unit_test(an_endless_floor_hides_half_the_sky_from_a_sphere),
        cmocka_unit_test(what_is_convex_does_not_shade_itself),
        cmocka_unit_test(every_kind_of_light_casts_a_shadow),
        cmocka_unit_test(a_custom_shader_is_given_the_shadowed_light),
        cmocka_unit_test(past_the_limit_the_weakest_lights_cast_none),
        cmocka_unit_test(a_penumbra_is_as_wide_as_its_light),
        cmocka_unit_test(no_light_leaks_into_a_closed_room_or_out_of_it),
        cmocka_unit_test(masked_blended_and_glass_roofs_let_light_through),
        cmocka_unit_test(baked_occlusion_does_not_darken_twice),
        cmocka_unit_test(a_mirror_is_dark_where_it_would_show_the_model),
        cmocka_unit_test(shadows_turn_with_the_environment),
        cmocka_unit_test(shadows_serve_only_what_they_were_made_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
