// The integrators against each other and against analytic light, on a sphere.
#include <math.h>
#include <stdio.h>

#include "support/scene_fixtures.h"

#define SIDE 24
#define SKY_WIDTH 512

static burnish_image render_sphere(burnish_material m, burnish_render_desc desc,
                                   const burnish_light *light)
{
    burnish_scene *scene = fixture_create();
    CHECK_OK(
        burnish_scene_add_ball(test_context(), scene, fixture_material(scene, &m), &test_error));
    if (light)
        CHECK_OK(burnish_scene_add_light(scene, light, &test_error));
    desc.camera = FACING_SQUARE;
    return fixture_finish(scene, &desc, SIDE);
}

// The summed difference over the summed reference. Destroys `image`.
static double difference(burnish_image image, const burnish_image *reference)
{
    double error = 0, total = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        error += fabs((double)floats_at(&image, i, 0)[0] - floats_at(reference, i, 0)[0]);
        total += floats_at(reference, i, 0)[0];
    }
    burnish_image_destroy(&image);
    return error / total;
}

// The center of one of the panorama's pixels.
#define SUN_DOWN (M_PI * 80.5 / 256)
#define SUN_AROUND (2 * M_PI * (350.5 / SKY_WIDTH - 0.5))
#define SUN_DIRECTION                                                                   \
    {                                                                                   \
        sin(SUN_DOWN) * cos(SUN_AROUND), cos(SUN_DOWN), sin(SUN_DOWN) * sin(SUN_AROUND) \
    }

static double one_lux_sun(const double d[3])
{
    const double sun[3] = SUN_DIRECTION, solid_angle = pow(2 * M_PI / SKY_WIDTH, 2) * sin(SUN_DOWN);
    return d[0] * sun[0] + d[1] * sun[1] + d[2] * sun[2] > 1 - 1e-7 ? 1 / solid_angle : 0;
}

TEST(a_sun_in_a_panorama_agrees_with_an_analytic_one)
{
    const double to[3] = SUN_DIRECTION;
    burnish_light sun = {.color = {1, 1, 1},
                         .intensity = 1,
                         .direction = {(float)-to[0], (float)-to[1], (float)-to[2]}};
    burnish_ibl *sky = fixture_sky(SKY_WIDTH, 256, one_lux_sun);
    burnish_render_desc from_panorama = {
        .ibl = sky, .integrator = BURNISH_INTEGRATOR_REFERENCE, .samples = 64};
    burnish_render_desc analytic = {.integrator = BURNISH_INTEGRATOR_REFERENCE};
    double worst = 0;
    for (int trial = 0; trial < 8; trial++) {
        burnish_material m =
            plain_material(0.7f, trial % 2, (const float[]){0.2f, 0.4f, 1, 0.5f}[trial / 2]);
        if (trial >= 6) {
            m.clearcoat = m.sheen_color[0] = 0.8f;
            m.clearcoat_roughness = m.sheen_roughness = m.anisotropy = 0.4f;
        }
        burnish_image reference = render_sphere(m, analytic, &sun);
        worst = fmax(worst, difference(render_sphere(m, from_panorama, NULL), &reference));
        burnish_image_destroy(&reference);
    }
    printf("a panorama's sun against an analytic one: at worst %.2f %%\n", 100 * worst);
    CHECK_NEAR(worst, 0, 0.007); // The figure of docs/shading.md.
    burnish_ibl_destroy(sky);
}

TEST(harmonics_stay_positive_opposite_a_sun)
{
    burnish_ibl *sky = fixture_sky(SKY_WIDTH, 32, one_lux_sun);
    burnish_material m = plain_material(1, 0, 1);
    m.specular = 0;
    burnish_render_desc desc = {
        .ibl = sky, .env_rotation_rad = 2, .irradiance = BURNISH_IRRADIANCE_HARMONICS};
    burnish_image image = render_sphere(m, desc, NULL);
    int black = 0; // Merely clamping would leave a wide black ring.
    for (int i = 0; i < SIDE * SIDE; i++)
        black += floats_at(&image, i, 0)[3] == 1 && floats_at(&image, i, 0)[0] <= 0;
    CHECK(black <= 2); // Windowing lets the minimum just touch zero, at one point.
    burnish_image_destroy(&image);
    burnish_ibl_destroy(sky);
}

static double soft_light(const double d[3])
{
    return 0.2 + 3 * pow(fmax(0.6 * d[0] + 0.64 * d[1] + 0.48 * d[2], 0), 12);
}

TEST(the_integrators_agree_as_far_as_each_should)
{
    burnish_ibl *sky = fixture_sky(128, 64, soft_light);
    burnish_material m = plain_material(0.8f, 1, 0.6f);
    burnish_render_desc desc = {.ibl = sky,
                                .shading.preset = BURNISH_PRESET_WALTER,
                                .integrator = BURNISH_INTEGRATOR_REFERENCE,
                                .samples = 512};
    burnish_image reference = render_sphere(m, desc, NULL);
    // A tenth above each one's error here. The two split sums are biased, `filtered` blurs, and the
    // last two are left with the noise of 1024 samples.
    const double limits[] = {0.157, 0.083, 0.0093, 0.0032, 0.0017};
    double errors[5];
    for (int i = 0; i < 5; i++) {
        desc.integrator = i, desc.samples = 1024;
        errors[i] = difference(render_sphere(m, desc, NULL), &reference);
        CHECK_NEAR(errors[i], 0, limits[i]);
    }
    // Assuming n = v costs more than splitting the sum.
    CHECK(errors[BURNISH_INTEGRATOR_SPLIT_SUM] > 1.5 * errors[BURNISH_INTEGRATOR_SPLIT_SUM_VIEW]);
    burnish_image_destroy(&reference);
    burnish_ibl_destroy(sky);
}

TEST(the_split_sum_stretches_an_anisotropic_reflection)
{
    burnish_ibl *sky = fixture_sky(128, 64, soft_light);
    burnish_material m = plain_material(1, 1, 0.15f), brushed = m;
    brushed.anisotropy = 0.7f;
    burnish_image reference =
        render_sphere(brushed,
                      (burnish_render_desc){
                          .ibl = sky, .integrator = BURNISH_INTEGRATOR_REFERENCE, .samples = 256},
                      NULL);
    // The fan of 16 lobes is 4.9 % out, and ignoring anisotropy would be five times that.
    CHECK(difference(render_sphere(m, (burnish_render_desc){.ibl = sky}, NULL), &reference) > 0.25);
    CHECK_NEAR(
        difference(render_sphere(brushed, (burnish_render_desc){.ibl = sky}, NULL), &reference), 0,
        0.055);
    burnish_image_destroy(&reference);
    burnish_ibl_destroy(sky);
}

TEST(debug_views_show_their_terms)
{
    burnish_ibl *sky = fixture_builtin("studio");
    burnish_material m = plain_material(1, 0, 1);
    burnish_scene *scene = fixture_create();
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    const struct {
        burnish_render_desc desc;
        uint8_t rgb[3];
    } cases[] = {
        {{.debug = BURNISH_DEBUG_D, .exposure_ev = 2}, {153, 153, 153}},
        {{.debug = BURNISH_DEBUG_G}, {255, 255, 255}},
        {{.debug = BURNISH_DEBUG_F}, {56, 56, 56}},
        {{.debug = BURNISH_DEBUG_NORMALS}, {128, 128, 255}},
        {{.debug = BURNISH_DEBUG_UV}, {32, 32, 0}},
        {{.debug = BURNISH_DEBUG_METALLIC}, {0, 0, 0}},
        {{.debug = BURNISH_DEBUG_ENERGY}, {255, 255, 255}},
        {{.debug = BURNISH_DEBUG_ENERGY, .shading.preset = BURNISH_PRESET_UE4}, {255, 0, 0}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        burnish_render_desc desc = cases[i].desc;
        desc.camera = FACING_SQUARE, desc.ibl = sky;
        burnish_image image = fixture_render(scene, &desc, 4, 4, BURNISH_PIXELS_RGBA8);
        assert_memory_equal(image.pixels, cases[i].rgb, 3);
        burnish_image_destroy(&image);
    }
    burnish_scene_destroy(scene);

    burnish_image parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = render_sphere(
            m, (burnish_render_desc){.ibl = sky, .debug = i ? BURNISH_DEBUG_DIFFUSE + i - 1 : 0},
            NULL);
    CHECK(floats_at(&parts[2], 9, 9)[0] >
          0.003); // Specular is there, so the sum below means something.
    // Only the order of two additions may differ.
    CHECK_NEAR(floats_at(&parts[1], 9, 9)[0] + floats_at(&parts[2], 9, 9)[0],
               floats_at(&parts[0], 9, 9)[0], 1e-6);
    for (int i = 0; i < 3; i++)
        burnish_image_destroy(&parts[i]);
    burnish_ibl_destroy(sky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sun_in_a_panorama_agrees_with_an_analytic_one),
        cmocka_unit_test(harmonics_stay_positive_opposite_a_sun),
        cmocka_unit_test(the_integrators_agree_as_far_as_each_should),
        cmocka_unit_test(the_split_sum_stretches_an_anisotropic_reflection),
        cmocka_unit_test(debug_views_show_their_terms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
