// The model's terms against their formulas in double precision, and its samplers against their
// pdfs.
#include <math.h>
#include <stdlib.h>

#include "base/geometry.h"
#include "base/macros.h"
#include "support/scene_fixtures.h"

// Some eighty ulps at 1. A term is a dozen float operations, whose rounding comes to under 1e-6.
#define ROUNDING 1e-5

static dvec3 direction(double cosine, double angle)
{
    double sine = sqrt(1 - cosine * cosine);
    return (dvec3){sine * cos(angle), sine * sin(angle), cosine};
}

static dvec3 random_direction(void)
{
    double cosine = 0.02 + 0.98 * test_random();
    return direction(cosine, 2 * M_PI * test_random());
}

static burnish_brdf_value evaluate(const burnish_brdf_desc *desc, dvec3 v, dvec3 l)
{
    float view[3], light[3];
    dvec3_store_floats(v, view);
    dvec3_store_floats(l, light);
    burnish_brdf_value value;
    CHECK_OK(burnish_brdf_evaluate(test_context(), desc, 1, view, light, &value, &test_error));
    return value;
}

static double g1_smith(double cosine, double a)
{
    return 2 / (1 + sqrt(1 + a * a * (1 / (cosine * cosine) - 1)));
}

static double g_formula(burnish_visibility_term term, double nv, double nl, double r,
                        bool is_analytic)
{
    double a = r * r, k = is_analytic ? (r + 1) * (r + 1) / 8 : a / 2;
    if (term == BURNISH_VISIBILITY_SEPARABLE)
        return g1_smith(nv, a) * g1_smith(nl, a);
    if (term == BURNISH_VISIBILITY_CORRELATED)
        return 1 / (1 / g1_smith(nv, a) + 1 / g1_smith(nl, a) - 1);
    if (term == BURNISH_VISIBILITY_SCHLICK)
        return nv / (nv * (1 - k) + k) * nl / (nl * (1 - k) + k);
    return 4 * nl * nv * 0.5 / (nl * (nv * (1 - a) + a) + nv * (nl * (1 - a) + a));
}

TEST(specular_terms_match_their_formulas)
{
    for (int trial = 0; trial < 400; trial++) {
        double r = 0.1 + 0.9 * test_random(), a2 = pow(r, 4);
        burnish_material m = plain_material(0.3f, 1, (float)r);
        burnish_brdf_desc desc = {.shading = {.preset = BURNISH_PRESET_WALTER,
                                              .visibility = 1 + trial % 4,
                                              .fresnel = 1 + trial / 4 % 2},
                                  .material = &m,
                                  .is_analytic_light = trial / 8 % 2};
        dvec3 v = random_direction(), l = random_direction(), h = dvec3_normalize(dvec3_add(v, l));
        double vh = dvec3_dot(v, h), d = a2 / (M_PI * pow(h.z * h.z * (a2 - 1) + 1, 2));
        double g = g_formula(desc.shading.visibility, v.z, l.z, r, desc.is_analytic_light);
        double f =
            0.3 + 0.7 * (trial / 4 % 2 ? exp2((-5.55473 * vh - 6.98316) * vh) : pow(1 - vh, 5));
        burnish_brdf_value value = evaluate(&desc, v, l);
        CHECK_NEAR(value.d / d, 1, ROUNDING);
        CHECK_NEAR(value.g, g, ROUNDING);
        CHECK(value.g <= 1 + ROUNDING);
        CHECK_NEAR(value.f[0], f, ROUNDING);
        CHECK_NEAR(value.specular[1] / (d * g * f / (4 * v.z * l.z)), 1, ROUNDING);
        // Reciprocity.
        CHECK_NEAR(evaluate(&desc, l, v).specular[1] / value.specular[1], 1, ROUNDING);
    }
}

TEST(anisotropic_distribution_matches_its_formula)
{
    burnish_material m = plain_material(1, 1, 0.4f);
    m.anisotropy = 0.7f;
    m.anisotropy_rotation_rad = 0.5f;
    double ay = 0.16, ax = ay + (1 - ay) * 0.49;
    for (int trial = 0; trial < 50; trial++) {
        dvec3 v = random_direction(), l = random_direction(), h = dvec3_normalize(dvec3_add(v, l));
        double t = h.x * cos(0.5) + h.y * sin(0.5), b = h.y * cos(0.5) - h.x * sin(0.5);
        double d = 1 / (M_PI * ax * ay * pow(t * t / (ax * ax) + b * b / (ay * ay) + h.z * h.z, 2));
        CHECK_NEAR(evaluate(&(burnish_brdf_desc){.material = &m}, v, l).d / d, 1, ROUNDING);
    }
}

static double burley(double nv, double nl, double f90)
{
    return (1 + (f90 - 1) * pow(1 - nl, 5)) * (1 + (f90 - 1) * pow(1 - nv, 5));
}

TEST(diffuse_terms_match_their_formulas)
{
    for (int trial = 0; trial < 50; trial++) {
        double r = test_random(), lambert = 0.6 / M_PI;
        burnish_material m = plain_material(0.6f, 0, (float)r);
        dvec3 v = random_direction(), l = random_direction();
        double vh2 = (1 + dvec3_dot(v, l)) / 2, fresnel = 0.04 + 0.96 * pow(1 - sqrt(vh2), 5);
        const struct {
            burnish_shading shading;
            double value;
        } cases[] = {
            {{.preset = BURNISH_PRESET_UE4}, lambert},
            {{.preset = BURNISH_PRESET_WALTER}, lambert * (1 - fresnel)},
            {{BURNISH_PRESET_UE4, .diffuse = BURNISH_DIFFUSE_BURLEY},
             lambert * burley(v.z, l.z, 0.5 + 2 * r * vh2)},
            {{BURNISH_PRESET_UE4, .diffuse = BURNISH_DIFFUSE_BURLEY_UE4},
             lambert * burley(v.z, l.z, (0.5 + 2 * vh2) * r) * (1 - r / 3)},
        };
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            CHECK_NEAR(
                evaluate(&(burnish_brdf_desc){.shading = cases[i].shading, .material = &m}, v, l)
                    .diffuse[0],
                cases[i].value, ROUNDING);
    }
}

TEST(ue4_takes_a_low_f0_as_specular_occlusion)
{
    burnish_material m = plain_material(0, 0, 0.5f);
    m.workflow = BURNISH_WORKFLOW_ALBEDO_F0;
    m.f0[0] = m.f0[1] = m.f0[2] = 0.01f;
    dvec3 v = direction(0.01, 0), l = direction(0.01, M_PI);
    double weight = exp2((-5.55473 * 0.01 - 6.98316) * 0.01);
    CHECK_NEAR(
        evaluate(&(burnish_brdf_desc){.shading.preset = BURNISH_PRESET_UE4, .material = &m}, v, l)
            .f[0],
        0.01 + (0.5 - 0.01) * weight, ROUNDING);
}

TEST(the_distribution_integrates_to_one)
{
    const dvec3 up = {0, 0, 1};
    for (int step = 3; step <= 10; step += 7) {
        burnish_material m = plain_material(1, 1, (float)step / 10);
        double sum = 0;
        for (int i = 0; i < 1000; i++) {
            double angle = M_PI / 2 * (i + 0.5) / 1000; // Of h, so l is at twice that.
            double d =
                evaluate(&(burnish_brdf_desc){.material = &m}, up, direction(cos(2 * angle), 0)).d;
            sum += d * cos(angle) * sin(angle) * 2 * M_PI * (M_PI / 2 / 1000);
            if (step == 10 && i < 990)
                CHECK_NEAR(d, 1 / M_PI, ROUNDING);
        }
        CHECK_NEAR(sum, 1, 1e-4); // The midpoint rule is 2.5e-5 out on the narrower lobe.
    }
}

// A film a quarter of a wave thick, of index sqrt(n), cancels the reflection of green light.
TEST(a_quarter_wave_film_is_an_anti_reflection_coating)
{
    burnish_material m = plain_material(0, 0, 0.5f);
    m.iridescence = 1;
    m.iridescence_ior = sqrtf(1.5f);
    const dvec3 up = {0, 0, 1};
    m.iridescence_thickness_nm[1] = 550 / (4 * m.iridescence_ior);
    const double band = 0.001; // Green is a band of wavelengths, and the film suits only one.
    CHECK_NEAR(evaluate(&(burnish_brdf_desc){.material = &m}, up, up).f[1], 0, band);
    m.iridescence_thickness_nm[1] *= 2;
    CHECK_NEAR(evaluate(&(burnish_brdf_desc){.material = &m}, up, up).f[1], 0.04, band);
}

#define BINS_DOWN 12
#define BINS_AROUND 24
#define BINS (BINS_DOWN * BINS_AROUND)
#define FINE 12 // Points along a bin's side, for its expected count.
#define DRAWS (BINS * FINE * FINE)

// Pearson's statistic, in standard deviations from its mean, for `sampled`'s draws over the upper
// hemisphere against `claimed`'s pdf.
static double chi_square(const burnish_brdf_desc *desc, burnish_brdf_sampler sampled,
                         burnish_brdf_sampler claimed, dvec3 view)
{
    static float v[DRAWS][3], u[DRAWS][2], l[DRAWS][3], pdf[DRAWS];
    double observed[BINS + 1] = {0}, expected[BINS + 1] = {[BINS] = DRAWS}; // The last is below.
    for (int i = 0; i < DRAWS; i++) {
        int row = i / (BINS_AROUND * FINE), column = i % (BINS_AROUND * FINE);
        dvec3_store_floats(view, v[i]);
        dvec3_store_floats(direction((row + 0.5) / (BINS_DOWN * FINE),
                                     2 * M_PI * (column + 0.5) / (BINS_AROUND * FINE)),
                           l[i]);
        u[i][0] = (float)test_random(), u[i][1] = (float)test_random();
    }
    CHECK_OK(burnish_brdf_pdf(test_context(), desc, claimed, DRAWS, *v, *l, pdf, &test_error));
    CHECK_OK(burnish_brdf_sample(test_context(), desc, sampled, DRAWS, *v, *u, *l, &test_error));
    for (int i = 0; i < DRAWS; i++) {
        expected[i / (BINS_AROUND * FINE * FINE) * BINS_AROUND + i / FINE % BINS_AROUND] +=
            2 * M_PI * pdf[i];
        expected[BINS] -= 2 * M_PI * pdf[i];
        int column =
            (int)((atan2(-l[i][1], -l[i][0]) / (2 * M_PI) + 0.5) * BINS_AROUND) % BINS_AROUND;
        observed[l[i][2] < 0
                     ? BINS
                     : MIN((int)(l[i][2] * BINS_DOWN), BINS_DOWN - 1) * BINS_AROUND + column]++;
    }
    double sum = 0;
    for (int bin = 0; bin <= BINS; bin++)
        sum += pow(observed[bin] - expected[bin], 2) / fmax(expected[bin], 5);
    return (sum - BINS) / sqrt(2 * BINS);
}

TEST(samplers_match_their_pdfs)
{
    burnish_material m = plain_material(1, 1, 0.55f);
    burnish_brdf_desc desc = {.material = &m};
    for (int round = 0; round < 2; round++) {
        dvec3 v = direction(round ? 0.3 : 0.8, 1);
        m.anisotropy = round ? 0.7f : 0;
        // Chance passes four standard deviations once in thousands. A wrong pdf is far beyond.
        for (int sampler = 0; sampler <= BURNISH_SAMPLE_UNIFORM; sampler++)
            CHECK(chi_square(&desc, sampler, sampler, v) < 4);
        CHECK(chi_square(&desc, BURNISH_SAMPLE_GGX, BURNISH_SAMPLE_GGX_VISIBLE, v) > 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specular_terms_match_their_formulas),
        cmocka_unit_test(anisotropic_distribution_matches_its_formula),
        cmocka_unit_test(diffuse_terms_match_their_formulas),
        cmocka_unit_test(ue4_takes_a_low_f0_as_specular_occlusion),
        cmocka_unit_test(the_distribution_integrates_to_one),
        cmocka_unit_test(a_quarter_wave_film_is_an_anti_reflection_coating),
        cmocka_unit_test(samplers_match_their_pdfs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
