// The white furnace test: the directional albedo of materials under a uniform white environment.
#include <math.h>

#include "base/macros.h"
#include "support/scene_fixtures.h"

#define VIEWS 16

// The figures of docs/shading.md for `reference`. What remains is the bias of its 2048 samples.
#define BASE_TOLERANCE 0.002
#define EXTENSION_TOLERANCE 0.01
// The split sum conserves energy by construction, but for interpolation in the BRDF LUT.
#define LUT_TOLERANCE 5e-4

typedef struct albedos {
    float at[VIEWS][3]; // From along the normal to 88 degrees, turning about it on the way.
} albedos;

static albedos furnace(const burnish_material *m, burnish_shading shading,
                       burnish_integrator integrator, int samples)
{
    float v[VIEWS][3];
    for (int i = 0; i < VIEWS; i++) {
        float tilt = 1.536f * (float)i / (VIEWS - 1), turn = 0.7f * (float)i;
        v[i][0] = sinf(tilt) * cosf(turn), v[i][1] = sinf(tilt) * sinf(turn), v[i][2] = cosf(tilt);
    }
    albedos found;
    CHECK_OK(burnish_brdf_albedo(test_context(),
                                 &(burnish_brdf_desc){.shading = shading, .material = m},
                                 integrator, samples, VIEWS, *v, *found.at, &test_error));
    return found;
}

static void check_vanishes(const burnish_material *m, burnish_shading shading, double tolerance)
{
    albedos split_sum = furnace(m, shading, BURNISH_INTEGRATOR_SPLIT_SUM, 0);
    albedos sampled = furnace(m, shading, BURNISH_INTEGRATOR_REFERENCE, 0);
    for (int i = 0; i < VIEWS; i++) {
        CHECK_NEAR(split_sum.at[i][1], 1, LUT_TOLERANCE);
        CHECK_NEAR(sampled.at[i][1], 1, tolerance);
    }
}

TEST(white_vanishes_at_every_roughness_and_angle)
{
    for (int step = 0; step <= 7; step++) {
        for (int metallic = 0; metallic <= 2; metallic++) {
            burnish_material m = plain_material(1, (float)metallic / 2, (float)step / 7);
            check_vanishes(&m, (burnish_shading){0}, BASE_TOLERANCE);
        }
    }
}

TEST(white_vanishes_with_other_terms)
{
    burnish_material m = plain_material(1, 0.3f, 0.8f);
    check_vanishes(&m, (burnish_shading){.diffuse = BURNISH_DIFFUSE_OREN_NAYAR}, BASE_TOLERANCE);
    check_vanishes(&m, (burnish_shading){.visibility = BURNISH_VISIBILITY_SCHLICK}, BASE_TOLERANCE);
    check_vanishes(&m, (burnish_shading){.fresnel = BURNISH_FRESNEL_GAUSSIAN}, BASE_TOLERANCE);
}

TEST(extensions_conserve_energy)
{
    for (int step = 1; step <= 4; step++) {
        float r = (float)step / 4;
        burnish_material m[7];
        for (size_t i = 0; i < COUNT_OF(m); i++)
            m[i] = plain_material(1, i == 6, r - 0.15f);
        m[0].clearcoat = 1, m[0].clearcoat_roughness = 1 - r;
        m[1].sheen_color[0] = m[1].sheen_color[1] = m[1].sheen_color[2] = 1,
        m[1].sheen_roughness = r;
        m[2].specular = 0.5f, m[2].ior = 2.4f;
        m[3].transmission = 0.8f, m[3].thickness = 1, m[3].dispersion = 1;
        m[4].diffuse_transmission = 0.6f;
        m[5].anisotropy = m[6].anisotropy = 1.2f - r;
        for (size_t i = 0; i < COUNT_OF(m); i++)
            check_vanishes(&m[i], (burnish_shading){0}, EXTENSION_TOLERANCE);

        // A film colors the reflection, and diffuse gets what its brightest channel leaves.
        burnish_material film = plain_material(1, 0, r);
        film.iridescence = 1, film.iridescence_ior = 2;
        albedos found = furnace(&film, (burnish_shading){0}, BURNISH_INTEGRATOR_REFERENCE, 0);
        for (int i = 0; i < VIEWS; i++)
            CHECK_NEAR(fmaxf(found.at[i][0], fmaxf(found.at[i][1], found.at[i][2])), 1,
                       EXTENSION_TOLERANCE);
    }
}

TEST(single_scattering_keeps_one_minus_ln_2)
{
    burnish_material m = plain_material(1, 1, 1);
    burnish_shading walter = {.preset = BURNISH_PRESET_WALTER};
    // The integrand is smooth here, so the LUT and 4096 stratified samples both have five digits.
    for (int integrator = 0; burnish_integrator_name(integrator); integrator++)
        CHECK_NEAR(furnace(&m, walter, integrator, 4096).at[0][0], 1 - log(2), 5e-5);
}

TEST(the_split_sum_is_exact_in_a_constant_environment)
{
    for (int preset = 0; burnish_preset_name(preset); preset++) {
        for (int diffuse = 1; burnish_diffuse_term_name(diffuse); diffuse++) {
            burnish_material m = plain_material(0.6f, 0.4f, 0.2f * (float)diffuse);
            burnish_shading shading = {preset, .diffuse = diffuse};
            albedos split_sum = furnace(&m, shading, BURNISH_INTEGRATOR_SPLIT_SUM, 0);
            albedos sampled = furnace(&m, shading, BURNISH_INTEGRATOR_REFERENCE, 0);
            for (int i = 0; i < VIEWS; i++)
                CHECK_NEAR(split_sum.at[i][0], sampled.at[i][0], BASE_TOLERANCE);
        }
    }
}

// One running sum in floats would stop growing, and lose far more than this tolerance.
TEST(many_samples_lose_no_precision)
{
    burnish_material m = plain_material(1, 0, 1);
    m.specular = 0;
    float v[3] = {0, 0, 1}, rgb[3];
    CHECK_OK(burnish_brdf_albedo(test_context(), &(burnish_brdf_desc){.material = &m},
                                 BURNISH_INTEGRATOR_UNIFORM, BURNISH_MAX_SAMPLES, 1, v, rgb,
                                 &test_error));
    CHECK_NEAR(rgb[0], 1, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_vanishes_at_every_roughness_and_angle),
        cmocka_unit_test(white_vanishes_with_other_terms),
        cmocka_unit_test(extensions_conserve_energy),
        cmocka_unit_test(single_scattering_keeps_one_minus_ln_2),
        cmocka_unit_test(the_split_sum_is_exact_in_a_constant_environment),
        cmocka_unit_test(many_samples_lose_no_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
