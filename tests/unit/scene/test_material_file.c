// Material files: their keys, maps, layers and errors.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/macros.h"
#include "scene/material.h"
#include "support/material_fixtures.h"

static int loaded_id;

static burnish_status try_load(const char *text)
{
    return burnish_scene_load_material(test_context(), test_scene, save_json("in/m.json", text),
                                       NULL, &loaded_id, &test_error);
}

static burnish_material load(const char *text)
{
    CHECK_OK(try_load(text));
    return test_scene->materials.items[loaded_id];
}

// Users keep their files: whatever else changes, this one must go on meaning the same.
static const char version_1[] =
    "{'version': 1, 'workflow': 'metallic', 'alpha_mode': 'mask', 'double_sided': true,"
    " 'base_color': [0.1, 0.2, 0.3, 0.8], 'opacity': 0.5, 'alpha_cutoff': 0.25, 'metallic': 0.35,"
    " 'roughness': 0.45, 'normal_scale': -2, 'occlusion_strength': 0.55, 'emissive': [1, 2, 3],"
    " 'emissive_strength': 4, 'ior': 1.75, 'specular': 0.6, 'specular_color': [3, 2, 1],"
    " 'clearcoat': 0.65, 'clearcoat_roughness': 0.7, 'clearcoat_normal_scale': 3,"
    " 'sheen_color': 0.15, 'sheen_roughness': 0.75, 'transmission': 0.85, 'thickness': 5,"
    " 'attenuation_distance': 6, 'attenuation_color': '#ff00FF', 'dispersion': 7,"
    " 'iridescence': 0.9, 'iridescence_ior': 2.5, 'iridescence_thickness_nm': [50, 900],"
    " 'anisotropy': 0.95, 'anisotropy_rotation_deg': 90, 'diffuse_transmission': 0.05,"
    " 'diffuse_transmission_color': [0.5, 0.25, 0]}";

static const burnish_material version_1_meaning = {
    .base_color = {0.1f, 0.2f, 0.3f, 0.4f},
    .alpha_cutoff = 0.25f,
    .metallic = 0.35f,
    .roughness = 0.45f,
    .f0 = {0.04f, 0.04f, 0.04f},
    .normal_scale = -2,
    .occlusion_strength = 0.55f,
    .emissive = {4, 8, 12},
    .ior = 1.75f,
    .specular = 0.6f,
    .specular_color = {3, 2, 1},
    .clearcoat = 0.65f,
    .clearcoat_roughness = 0.7f,
    .clearcoat_normal_scale = 3,
    .sheen_color = {0.15f, 0.15f, 0.15f},
    .sheen_roughness = 0.75f,
    .transmission = 0.85f,
    .thickness = 5,
    .attenuation_distance = 6,
    .attenuation_color = {1, 0, 1},
    .dispersion = 7,
    .iridescence = 0.9f,
    .iridescence_ior = 2.5f,
    .iridescence_thickness_nm = {50, 900},
    .anisotropy = 0.95f,
    .anisotropy_rotation_rad = (float)M_PI_2,
    .diffuse_transmission = 0.05f,
    .diffuse_transmission_color = {0.5f, 0.25f, 0},
    .mask = 1,
};

TEST(every_key_of_version_1_keeps_its_meaning)
{
    burnish_material m = load(version_1);
    CHECK(m.workflow == BURNISH_WORKFLOW_METALLIC && m.alpha_mode == BURNISH_ALPHA_MASK);
    CHECK(m.double_sided && !m.under);
    for (const material_field *field = material_fields; field->name; field++)
        assert_memory_equal((const char *)&m + field->offset,
                            (const char *)&version_1_meaning + field->offset,
                            field->count * sizeof(float));
}

TEST(defaults_follow_what_is_given)
{
    burnish_material m = load("{}");
    CHECK(m.metallic == 0 && m.roughness == 0.5f && m.alpha_mode == BURNISH_ALPHA_OPAQUE);
    // The sRGB curve at 188 / 255, to four places.
    CHECK_NEAR(load("{'base_color': '#bc0000'}").base_color[0], 0.5029, 1e-4);
    CHECK(load("{'f0': 0.2}").workflow == BURNISH_WORKFLOW_ALBEDO_F0);
    CHECK(load("{'opacity': 0.2}").alpha_mode == BURNISH_ALPHA_BLEND);
    CHECK(load("{'alpha_cutoff': 0.2}").alpha_mode == BURNISH_ALPHA_MASK);

    SAVE_PIXELS("in/a.png", 0xff808080);
    m = load("{'metallic': 0.5, 'maps': {'metallic': 'a.png', 'roughness': 'a.png',"
             " 'emissive': 'a.png', 'opacity': 'a.png'}}");
    CHECK(m.metallic == 0.5f && m.roughness == 1 && m.emissive[2] == 1);
    CHECK(m.alpha_mode == BURNISH_ALPHA_BLEND && m.double_sided);
}

TEST(each_map_lands_in_the_channels_that_its_slot_is_read_from)
{
    const uint32_t red = 0xffffff11, green = 0xffff11ff, blue = 0xff11ffff, alpha = 0x11ffffff;
    const uint32_t all = 0xff332211;
    const struct {
        const char *key;
        burnish_map_slot slot;
        uint32_t texel;
        bool is_srgb;
    } cases[] = {
        {"base_color", BURNISH_MAP_BASE_COLOR, 0x44332211, true},
        {"opacity", BURNISH_MAP_BASE_COLOR, alpha, true},
        {"metallic", BURNISH_MAP_METALLIC_ROUGHNESS, blue, false},
        {"roughness", BURNISH_MAP_METALLIC_ROUGHNESS, green, false},
        {"occlusion", BURNISH_MAP_OCCLUSION, red, false},
        {"normal", BURNISH_MAP_NORMAL, all, false},
        {"emissive", BURNISH_MAP_EMISSIVE, all, true},
        {"f0", BURNISH_MAP_F0_GLOSSINESS, all, true},
        {"specular", BURNISH_MAP_SPECULAR, alpha, false},
        {"specular_color", BURNISH_MAP_SPECULAR_COLOR, all, true},
        {"clearcoat", BURNISH_MAP_CLEARCOAT, red, false},
        {"clearcoat_roughness", BURNISH_MAP_CLEARCOAT_ROUGHNESS, green, false},
        {"clearcoat_normal", BURNISH_MAP_CLEARCOAT_NORMAL, all, false},
        {"sheen_color", BURNISH_MAP_SHEEN_COLOR, all, true},
        {"sheen_roughness", BURNISH_MAP_SHEEN_ROUGHNESS, alpha, false},
        {"transmission", BURNISH_MAP_TRANSMISSION, red, false},
        {"thickness", BURNISH_MAP_THICKNESS, green, false},
        {"iridescence", BURNISH_MAP_IRIDESCENCE, red, false},
        {"iridescence_thickness", BURNISH_MAP_IRIDESCENCE_THICKNESS, green, false},
        {"anisotropy", BURNISH_MAP_ANISOTROPY, all, false},
        {"diffuse_transmission", BURNISH_MAP_DIFFUSE_TRANSMISSION, alpha, false},
        {"diffuse_transmission_color", BURNISH_MAP_DIFFUSE_TRANSMISSION_COLOR, all, true},
    };
    SAVE_PIXELS("in/a.png", 0x44332211);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "{'maps': {'%s': 'a.png'}}", cases[i].key);
        burnish_material m = load(text);
        assert_int_equal(texel_in(&m, cases[i].slot, 0), cases[i].texel);
        CHECK((test_scene->textures.items[i].encoding == BURNISH_TEXTURE_SRGB) == cases[i].is_srgb);
    }
}

TEST(maps_of_different_sizes_channels_and_senses_share_a_texture)
{
    uint32_t ramp[38];
    for (uint32_t x = 0; x < COUNT_OF(ramp); x++)
        ramp[x] = x << 24;
    save_pixels("in/sub/ramp.png", COUNT_OF(ramp), ramp);
    SAVE_PIXELS("in/two.png", 0xff001020, 0xff003040);
    burnish_material m =
        load("{'maps': {'roughness': {'file': 'sub\\\\ramp.png', 'channel': 'a', 'invert': true},"
             " 'metallic': {'file': 'two.png', 'channel': 'g'}, 'occlusion': 'two.png',"
             " 'normal': {'file': 'two.png', 'convention': 'directx'}}}");
    for (uint32_t x = 0; x < COUNT_OF(ramp); x++)
        assert_int_equal(texel_in(&m, BURNISH_MAP_OCCLUSION, x),
                         (x < 19 ? 0xff100020 : 0xff300040) | (255 - x) << 8);
    assert_int_equal(texel_in(&m, BURNISH_MAP_NORMAL, 0) & 0xffffff, 0x00ef20);
    assert_int_equal(test_scene->textures.count, 2);
}

TEST(float_maps_are_encoded_as_colors_but_not_as_data)
{
    float pixels[2][4] = {{0.25f, 7, -1, 1}, {0.05f, 0, 0, 0.2f}};
    burnish_image image = {2, 1, BURNISH_PIXELS_RGBA32F, pixels, 0};
    CHECK_OK(burnish_image_save(test_context(), &image, test_path("in/f.exr"), &test_error));
    burnish_material m = load("{'maps': {'base_color': 'f.exr', 'anisotropy': 'f.exr'}}");
    assert_int_equal(texel_in(&m, BURNISH_MAP_BASE_COLOR, 0), 0xff00ff00 | 137);
    assert_int_equal(texel_in(&m, BURNISH_MAP_BASE_COLOR, 1), 51u << 24 | 137);
    assert_int_equal(texel_in(&m, BURNISH_MAP_ANISOTROPY, 0), 0xff00ff00 | 64);
}

TEST(a_map_takes_its_own_uv_or_else_that_of_its_layer)
{
    SAVE_PIXELS("in/a.png", 0);
    burnish_material m = load("{'uv': {'scale': [2, 3], 'rotation_deg': 90, 'offset': [5, 7]},"
                              " 'maps': {'roughness': 'a.png', 'occlusion': {'file': 'a.png', 'uv':"
                              " {'set': 1, 'wrap': ['clamp', 'mirror'], 'filter': 'nearest',"
                              " 'mipmaps': 'none'}}}}");
    const burnish_map *turned = &m.maps[BURNISH_MAP_METALLIC_ROUGHNESS];
    const float expected[2][3] = {{0, 3, 5}, {-2, 0, 7}};
    for (int i = 0; i < 6; i++)
        // The rounding of a float sine and cosine.
        CHECK_NEAR(turned->transform[i / 3][i % 3], expected[i / 3][i % 3], 1e-6);
    const burnish_map *own = &m.maps[BURNISH_MAP_OCCLUSION];
    const burnish_sampler sampler = {BURNISH_WRAP_CLAMP, BURNISH_WRAP_MIRROR,
                                     BURNISH_FILTER_NEAREST, BURNISH_FILTER_NEAREST,
                                     BURNISH_FILTER_NONE};
    CHECK(turned->has_transform && !own->has_transform && own->uv_set == 1);
    assert_memory_equal(&own->sampler, &sampler, sizeof sampler);
}

TEST(layers_stack_in_the_order_of_the_file)
{
    SAVE_PIXELS("in/a.png", 0x44332211);
    burnish_material top = load("{'roughness': 0.1, 'layers': [{'roughness': 0.2, 'mask': 0.75},"
                                " {'maps': {'mask': {'file': 'a.png', 'channel': 'b'}}}]}");
    CHECK(top.mask == 1 && top.roughness == 0.5f);
    assert_int_equal(texel_in(&top, BURNISH_MAP_MASK, 0) >> 8 * top.mask_channel & 0xff, 0x33);
    const burnish_material *middle = &test_scene->materials.items[top.under];
    const burnish_material *lowest = &test_scene->materials.items[middle->under];
    CHECK(middle->roughness == 0.2f && middle->mask == 0.75f);
    CHECK(lowest->roughness == 0.1f && lowest->under == 0);
}

TEST(mistakes_name_their_key_and_leave_the_scene_alone)
{
    static const char *const cases[][2] = {
        {"{'roughnes': 1}", "m.json: roughnes: is not a known key"},
        {"{'metalness': 1}", "diffuse_transmission_color"},
        {"{'roughness': 1.5}", "roughness: is 1.5, but must be 0 to 1"},
        {"{'roughness': '0.5'}", "roughness: is \"0.5\""},
        {"{'ior': 1.5, 'ior': 2}", "ior: is given twice"},
        {"{'ior': null}", "ior: is null"},
        {"{'ior': 0.5}", "ior: is 0.5"},
        {"{'base_color': [255, 0, 0]}", "base_color[0]: is 255"},
        {"{'base_color': '#fff'}", "base_color: is \"#fff\""},
        {"{'sheen_color': [1, 1, 1, 1]}", "sheen_color: is an array of 4"},
        {"{'emissive': 1e30, 'emissive_strength': 1e30}", "emissive: is 1e+30"},
        {"{'f0': 0.1, 'metallic': 1}", "metallic: has no meaning"},
        {"{'f0': 0.1, 'workflow': 'metallic'}", "workflow: "},
        {"{'version': 2, 'novelty': 1}", "version: is 2, but this Burnish reads up to 1"},
        {"{'mask': 1}", "mask: belongs in one of"},
        {"{'uv': {'scale': [1]}}", "uv.scale: must be one value"},
        {"{'maps': {'height': 'a.png'}}", "maps.height: is not a known key"},
        {"{'maps': {'normal': {'file': 'a.png', 'invert': true}}}", "maps.normal.invert: "},
        {"{'maps': {'normal': {}}}", "maps.normal: has no \"file\""},
        {"{'maps': {'normal': 'none.png'}}", "maps.normal: none.png: cannot open"},
        {"{'maps': {'normal': '../out.png'}}", "is outside"},
        {"{'maps': {'metallic': 'a.png', 'roughness': {'file': 'a.png', 'uv': {'scale': 2}}}}",
         "metallic and roughness are read together"},
        {"{'layers': [{}, {'opacity': 1}]}", "layers[1].opacity: belongs at the top"},
        {"{'layers': [{'workflow': 'unlit'}]}", "layers[0].workflow: "},
        {"{'layers': [3]}", "layers[0]: is 3, but must be an object"},
        {"{'layers': [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}", "the limit is 15"},
        {"{'maps': {'normal': 'a.png'}, 'layers': [{'maps': {'mask': 'm.json'}}]}", "not an image"},
        {"[]", "must be an object"},
    };
    SAVE_PIXELS("in/a.png", 0);
    SAVE_PIXELS("out.png", 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_FAILS(try_load(cases[i][0]), cases[i][1]);
        CHECK(test_scene->materials.count == 1 && test_scene->textures.count == 0);
    }
    const char *path = save_json("in/m.json", "{'maps': {'normal': '../out.png'}}");
    CHECK_OK(burnish_scene_load_material(test_context(), test_scene, path, test_path(""),
                                         &loaded_id, &test_error));
}

TEST(every_truncation_is_refused)
{
    char text[sizeof version_1] = "";
    for (size_t size = 0; size < strlen(version_1); size++) {
        memcpy(text, version_1, size);
        CHECK_FAILS(try_load(text), "m.json: ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_key_of_version_1_keeps_its_meaning),
        SCENE_TEST(defaults_follow_what_is_given),
        SCENE_TEST(each_map_lands_in_the_channels_that_its_slot_is_read_from),
        SCENE_TEST(maps_of_different_sizes_channels_and_senses_share_a_texture),
        SCENE_TEST(float_maps_are_encoded_as_colors_but_not_as_data),
        SCENE_TEST(a_map_takes_its_own_uv_or_else_that_of_its_layer),
        SCENE_TEST(layers_stack_in_the_order_of_the_file),
        SCENE_TEST(mistakes_name_their_key_and_leave_the_scene_alone),
        SCENE_TEST(every_truncation_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
