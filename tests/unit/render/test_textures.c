// Texture filtering, alpha masks, normal maps and layers, seen through the renderer.
#include <math.h>

#include "support/scene_fixtures.h"

#define OPAQUE_GRAY(byte) (0xff000000u | 0x010101u * (uint32_t)(byte))
#define BLACK_TEXEL OPAQUE_GRAY(0)
#define WHITE_TEXEL OPAQUE_GRAY(255)

static const burnish_render_desc flat_on = {.camera = {.eye = {0, 0, 5}, .ortho_height = 2},
                                            .tonemap = BURNISH_TONEMAP_NONE};

// An unlit square that shows a texture; `map` lacks only its id.
static burnish_scene *textured_square(int width, int height, const uint32_t *texels,
                                      burnish_texture_encoding encoding, burnish_map map)
{
    burnish_scene *scene = fixture_create();
    burnish_material m = unlit_material(1, 1, 1, 1);
    map.texture = fixture_texture(scene, width, height, texels, encoding);
    m.maps[BURNISH_MAP_BASE_COLOR] = map;
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    return scene;
}

TEST(stripes_average_to_half_the_light_not_half_the_code)
{
    static uint32_t texels[256 * 256];
    for (int side = 250; side <= 256; side += 3) { // Some of the levels have odd sides.
        for (int i = 0; i < side * side; i++)
            texels[i] = i % side % 2 ? WHITE_TEXEL : BLACK_TEXEL;
        burnish_scene *scene =
            textured_square(side, side, texels, BURNISH_TEXTURE_SRGB, (burnish_map){0});
        burnish_image image = fixture_render(scene, &flat_on, 9, 9, BURNISH_PIXELS_RGBA8);
        for (int i = 0; i < 81; i++)
            CHECK_NEAR(bytes_at(&image, i, 0)[0], 187.5, 1.5);
        burnish_image_destroy(&image);
        burnish_scene_destroy(scene);
    }
}

static int wrapped(int x, int size, burnish_wrap wrap)
{
    int period = (x % (2 * size) + 2 * size) % (2 * size);
    if (wrap == BURNISH_WRAP_CLAMP)
        return x < 0 ? 0 : x < size ? x : size - 1;
    return period < size                 ? period
           : wrap == BURNISH_WRAP_REPEAT ? period - size
                                         : 2 * size - 1 - period;
}

TEST(magnification_wraps_and_decodes_before_it_filters)
{
    const int bytes[3] = {20, 250, 128};
    const uint32_t texels[3] = {OPAQUE_GRAY(20), OPAQUE_GRAY(250), OPAQUE_GRAY(128)};
    for (int trial = 0; trial < 6; trial++) {
        burnish_map map = {.sampler = {.wrap_u = trial % 3, .mag_filter = trial / 3},
                           .has_transform = true,
                           .transform = {{4, 0, -1.5f}, {0, 1, 0}}};
        burnish_image image =
            fixture_finish(textured_square(3, 1, texels, BURNISH_TEXTURE_SRGB, map), &flat_on, 96);
        for (int x = 1; x < 96; x++) {
            double at = (4 * (x + 0.5) / 96 - 1.5) * 3 - 0.5, expected = 0;
            for (int i = (int)floor(at); i <= floor(at) + 1; i++) {
                double weight = trial / 3 ? fabs(at - i) < 0.5 : 1 - fabs(at - i);
                expected +=
                    weight * pow((bytes[wrapped(i, 3, trial % 3)] / 255.0 + 0.055) / 1.055, 2.4);
            }
            CHECK_NEAR(floats_at(&image, x, 95)[0], expected, 3e-4); // The fit of image/srgb.h.
        }
        burnish_image_destroy(&image);
    }
}

// Squeezed eight times along its stripes, a texture keeps them, whichever way they run.
TEST(stripes_stay_sharp_at_a_grazing_angle)
{
    static uint32_t texels[64 * 64];
    for (int turned = 0; turned < 2; turned++) {
        for (int i = 0; i < 64 * 64; i++)
            texels[i] = (turned ? i / 64 : i % 64) / 2 % 2 ? WHITE_TEXEL : BLACK_TEXEL;
        burnish_map map = {.has_transform = true,
                           .transform = {{turned ? 8 : 1, 0, 0}, {0, turned ? 1 : 8, 0}}};
        burnish_image image = fixture_finish(
            textured_square(64, 64, texels, BURNISH_TEXTURE_LINEAR, map), &flat_on, 64);
        // An isotropic filter would give 0.5.
        for (int i = 0; i < 60; i++)
            CHECK_NEAR(floats_at(&image, turned ? 0 : i, turned ? i : 0)[0], i / 2 % 2, 0.01);
        burnish_image_destroy(&image);
    }
}

// Such a map is read only near its patch.
TEST(a_patch_on_black_shows_whole_and_alone)
{
    static uint32_t texels[512 * 512];
    for (int i = 0; i < 512 * 512; i++)
        texels[i] = i % 512 / 32 == 3 && i / 512 / 32 == 9 ? WHITE_TEXEL : BLACK_TEXEL;
    burnish_image image = fixture_finish(
        textured_square(512, 512, texels, BURNISH_TEXTURE_SRGB, (burnish_map){0}), &flat_on, 256);
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++)
            if (x + y != 255) // On the diagonal, fragments are off their pixel's center.
                CHECK_NEAR(floats_at(&image, x, y)[0], x / 16 == 3 && y / 16 == 9, 1e-3);
    burnish_image_destroy(&image);
}

TEST(maps_that_share_a_texture_each_get_their_own_channel_and_place)
{
    const uint32_t texels[2] = {0xff996633, 0xff0000cc};
    const burnish_debug_view views[] = {BURNISH_DEBUG_OCCLUSION, BURNISH_DEBUG_ROUGHNESS,
                                        BURNISH_DEBUG_METALLIC};
    for (int is_moved = 0; is_moved < 2; is_moved++) {
        burnish_scene *scene = fixture_create();
        burnish_material m = plain_material(1, 0.5f, 1);
        m.maps[BURNISH_MAP_METALLIC_ROUGHNESS] = m.maps[BURNISH_MAP_OCCLUSION] =
            (burnish_map){fixture_texture(scene, 2, 1, texels, BURNISH_TEXTURE_LINEAR),
                          .has_transform = true, .transform = {{0, 0, 0.25f}}};
        m.maps[BURNISH_MAP_OCCLUSION].transform[0][2] += is_moved ? 0.5f : 0;
        fixture_square(scene, fixture_material(scene, &m), 1, 0);
        const double expected[] = {is_moved ? 0.8 : 0.2, 0.4, 0.3};
        for (int i = 0; i < 3; i++) {
            burnish_render_desc desc = {FACING_SQUARE, .debug = views[i]};
            burnish_image image = fixture_render(scene, &desc, 4, 4, BURNISH_PIXELS_RGBA32F);
            CHECK_NEAR(floats_at(&image, 1, 1)[0], expected[i], 1e-5);
            burnish_image_destroy(&image);
        }
        burnish_scene_destroy(scene);
    }
}

TEST(a_cut_out_edge_is_anti_aliased_and_hides_nothing_behind_its_holes)
{
    const uint32_t texels[2] = {0x00ffffff, 0xffffffff};
    burnish_scene *scene = fixture_create();
    burnish_material leaf = unlit_material(1, 0, 0, 1), wall = unlit_material(0, 1, 0, 1);
    leaf.alpha_mode = BURNISH_ALPHA_MASK;
    leaf.maps[BURNISH_MAP_BASE_COLOR] =
        (burnish_map){fixture_texture(scene, 2, 1, texels, BURNISH_TEXTURE_SRGB),
                      .sampler.wrap_u = BURNISH_WRAP_CLAMP};
    fixture_square(scene, fixture_material(scene, &leaf), 1, 0);
    fixture_square(scene, fixture_material(scene, &wall), 1, -1);
    burnish_image image = fixture_finish(scene, &flat_on, 33);
    for (int i = 0; i < 33 * 33; i++) {
        double red = i % 33 == 16 ? 0.5 : i % 33 > 16;
        CHECK_NEAR(floats_at(&image, i, 0)[0], red, 1e-3);
        CHECK_NEAR(floats_at(&image, i, 0)[1], 1 - red, 1e-3);
    }
    burnish_image_destroy(&image);
}

TEST(a_normal_map_has_red_to_the_right_and_green_up)
{
    const uint32_t texel = 0xff000000 | 230 << 16 | 191 << 8 | 160;
    burnish_scene *scene = fixture_create();
    burnish_material m = burnish_material_default();
    m.maps[BURNISH_MAP_NORMAL].texture =
        fixture_texture(scene, 1, 1, &texel, BURNISH_TEXTURE_NORMAL);
    m.normal_scale = 0.5f;
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    burnish_image image = fixture_finish(
        scene, &(burnish_render_desc){FACING_SQUARE, .debug = BURNISH_DEBUG_NORMALS}, 4);
    double n[3] = {(160 / 127.5 - 1) / 2, (191 / 127.5 - 1) / 2, 230 / 127.5 - 1};
    for (int c = 0; c < 3; c++)
        CHECK_NEAR(floats_at(&image, 0, 0)[c], 0.5 + 0.5 * n[c] / hypot(n[0], hypot(n[1], n[2])),
                   1e-5);
    burnish_image_destroy(&image);
}

// The deviation over the mean, of a small picture of smooth, bumpy metal under a sun.
static double sparkle(burnish_texture_encoding encoding, double *mean)
{
    static uint32_t texels[256 * 256];
    for (int i = 0; i < 256 * 256; i++)
        texels[i] = 0xffff0000 | (uint32_t)(108 + 40 * test_random()) << 8 |
                    (uint32_t)(108 + 40 * test_random());
    burnish_scene *scene = fixture_create();
    burnish_material m = plain_material(1, 1, 0.1f);
    m.maps[BURNISH_MAP_NORMAL].texture = fixture_texture(scene, 256, 256, texels, encoding);
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    CHECK_OK(burnish_scene_add_light(
        scene, &(burnish_light){.color = {1, 1, 1}, .intensity = 1, .direction = {0, 0, -1}},
        &test_error));
    burnish_image image = fixture_finish(scene, &flat_on, 32);
    double squares = *mean = 0;
    for (int i = 0; i < 1024; i++) {
        *mean += floats_at(&image, i, 0)[0] / 1024;
        squares += pow(floats_at(&image, i, 0)[0], 2) / 1024;
    }
    burnish_image_destroy(&image);
    return sqrt(squares - *mean * *mean) / *mean;
}

TEST(specular_antialiasing_keeps_small_bumps_from_sparkling)
{
    double mean;
    CHECK(sparkle(BURNISH_TEXTURE_LINEAR, &mean) > 0.7);
    CHECK(sparkle(BURNISH_TEXTURE_NORMAL, &mean) < 0.15);
    double alpha2 = 2 * pow(40 / 127.5, 2) / 12; // The variance of the slopes, over both axes.
    CHECK_NEAR(mean * 4 * M_PI * alpha2, 1,
               0.05); // The deviation is stored in 8 bits, and the slopes are random.
}

TEST(layers_blend_their_parameters_and_are_shaded_once)
{
    const uint32_t quarter = 0xff004000;
    float seen[2][3];
    for (int is_layered = 0; is_layered < 2; is_layered++) {
        float t = 0.8f * 64 / 255;
        burnish_scene *scene = fixture_create();
        burnish_material m = plain_material(0.9f - 0.7f * t, 1 - t, 0.2f + 0.6f * t);
        m.clearcoat = t;
        if (is_layered) {
            burnish_material bottom = plain_material(0.9f, 1, 0.2f);
            m = plain_material(0.2f, 0, 0.8f);
            m.clearcoat = 1;
            m.under = fixture_material(scene, &bottom);
            m.mask = 0.8f, m.mask_channel = 1;
            m.maps[BURNISH_MAP_MASK].texture =
                fixture_texture(scene, 1, 1, &quarter, BURNISH_TEXTURE_LINEAR);
        }
        fixture_square(scene, fixture_material(scene, &m), 1, 0);
        CHECK_OK(burnish_scene_add_light(
            scene, &(burnish_light){BURNISH_LIGHT_POINT, {1, 1, 1}, 1, .position = {0, 0, 1}},
            &test_error));
        burnish_image image = fixture_finish(scene, &flat_on, 8);
        for (int i = 0; i < 3; i++) {
            seen[is_layered][i] = floats_at(&image, 1 + i, 3)[0];
            CHECK_NEAR(seen[is_layered][i] / seen[0][i], 1, 1e-4); // Float rounding.
        }
        burnish_image_destroy(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripes_average_to_half_the_light_not_half_the_code),
        cmocka_unit_test(magnification_wraps_and_decodes_before_it_filters),
        cmocka_unit_test(stripes_stay_sharp_at_a_grazing_angle),
        cmocka_unit_test(a_patch_on_black_shows_whole_and_alone),
        cmocka_unit_test(maps_that_share_a_texture_each_get_their_own_channel_and_place),
        cmocka_unit_test(a_cut_out_edge_is_anti_aliased_and_hides_nothing_behind_its_holes),
        cmocka_unit_test(a_normal_map_has_red_to_the_right_and_green_up),
        cmocka_unit_test(specular_antialiasing_keeps_small_bumps_from_sparkling),
        cmocka_unit_test(layers_blend_their_parameters_and_are_shaded_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
