// Every key of every material extension reaches its field, and textures are decoded once.
#include <string.h>

#include "support/model_text.h"

#define DRAWN(primitive)                                                                         \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'" \
    "TEXCOORD_6':2}," primitive "}]}],"                                                          \
    "'images':[{'uri':'dot.png'},{'uri':'./dot.png'},{'uri':'absent.png'}],"                     \
    "'samplers':[{'magFilter':9728,'minFilter':9985,'wrapS':33071,'wrapT':33648}],"              \
    "'textures':[{'source':0},{'source':1,'sampler':0},{'source':2}],"

static void add_triangle_and_image(void)
{
    uint8_t pixel[] = {10, 20, 30, 255};
    burnish_image dot = {1, 1, BURNISH_PIXELS_RGBA8, pixel, 0};
    CHECK_OK(burnish_image_save(test_context(), &dot, test_path("dot.png"), &test_error));
    A_TRIANGLE;
    FLOATS("VEC2", 0, 1, 1, 1, 0, 0);
    FLOATS("VEC2", 6, 6, 6, 6, 6, 6);
}

static burnish_scene *load_material(const char *members)
{
    add_triangle_and_image();
    return model_load(model_write(DRAWN("'material':0") "'materials':[{%s}]", members), NULL);
}

static const char everything[] =
    "'alphaMode':'MASK','alphaCutoff':0.3,'doubleSided':true,'emissiveFactor':[0.1,0.2,0.3],"
    "'normalTexture':{'index':0,'scale':-2},'occlusionTexture':{'index':0,'strength':0.4},"
    "'emissiveTexture':{'index':0},"
    "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0.5,"
    "  "
    "'roughnessFactor':0.6,'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}},"
    "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':10},"
    "'KHR_materials_ior':{'ior':1.7},'KHR_materials_dispersion':{'dispersion':2},"
    "'KHR_materials_anisotropy':{'anisotropyStrength':0.11,'anisotropyRotation':3,"
    "  'anisotropyTexture':{'index':0}},"
    "'KHR_materials_clearcoat':{'clearcoatFactor':0.12,'clearcoatRoughnessFactor':0.13,"
    "  'clearcoatNormalTexture':{'index':0,'scale':4},"
    "  'clearcoatTexture':{'index':0},'clearcoatRoughnessTexture':{'index':0}},"
    "'KHR_materials_diffuse_transmission':{'diffuseTransmissionFactor':0.14,"
    "  'diffuseTransmissionColorFactor':[0,0.15,1],"
    "  'diffuseTransmissionTexture':{'index':0},'diffuseTransmissionColorTexture':{'index':0}},"
    "'KHR_materials_iridescence':{'iridescenceFactor':0.16,'iridescenceIor':1.8,"
    "  'iridescenceThicknessMinimum':50,'iridescenceThicknessMaximum':60,"
    "  'iridescenceTexture':{'index':0},'iridescenceThicknessTexture':{'index':0}},"
    "'KHR_materials_sheen':{'sheenColorFactor':[0,0.17,1],'sheenRoughnessFactor':0.18,"
    "  'sheenColorTexture':{'index':0},'sheenRoughnessTexture':{'index':0}},"
    "'KHR_materials_specular':{'specularFactor':0.19,'specularColorFactor':[0,5,1],"
    "  'specularTexture':{'index':0},'specularColorTexture':{'index':0}},"
    "'KHR_materials_transmission':{'transmissionFactor':0.21,'transmissionTexture':{'index':0}},"
    "'KHR_materials_volume':{'thicknessFactor':6,'attenuationDistance':7,"
    "  'attenuationColor':[0,0.22,1],'thicknessTexture':{'index':0}}}";

TEST(every_extension_is_read)
{
    burnish_scene *scene = load_material(everything);
    const burnish_material *m = &scene->materials.items[1];
    CHECK(m->workflow == BURNISH_WORKFLOW_METALLIC && m->alpha_mode == BURNISH_ALPHA_MASK &&
          m->double_sided);
    const float core[] = {m->base_color[3], m->alpha_cutoff, m->metallic,
                          m->roughness,     m->normal_scale, m->occlusion_strength,
                          m->emissive[2],   m->ior,          m->dispersion};
    CHECK_FLOATS(core, 0.4, 0.3, 0.5, 0.6, -2, 0.4, 3, 1.7, 2);
    const float fractions[] = {m->anisotropy,
                               m->clearcoat,
                               m->clearcoat_roughness,
                               m->diffuse_transmission,
                               m->diffuse_transmission_color[1],
                               m->iridescence,
                               m->sheen_color[1],
                               m->sheen_roughness,
                               m->specular,
                               m->transmission,
                               m->attenuation_color[1]};
    CHECK_FLOATS(fractions, 0.11, 0.12, 0.13, 0.14, 0.15, 0.16, 0.17, 0.18, 0.19, 0.21, 0.22);
    const float others[] = {m->anisotropy_rotation_rad, m->clearcoat_normal_scale,
                            m->specular_color[1],       m->thickness,
                            m->attenuation_distance,    m->iridescence_ior};
    CHECK_FLOATS(others, 3, 4, 5, 6, 7, 1.8);
    CHECK_FLOATS(m->iridescence_thickness_nm, 50, 60);

    // In the order of burnish_map_slot: sRGB, linear, normal, or not there.
    const char *encodings = "slnls-lsllnsllllllls-";
    CHECK(strlen(encodings) == BURNISH_MAP_COUNT && scene->textures.count == 3);
    for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++) {
        int id = m->maps[slot].texture;
        CHECK(encodings[slot] == (id ? "sln"[scene->textures.items[id - 1].encoding] : '-'));
    }
    CHECK_FLOATS(scene->meshes.items[0].tangents, 1, 0, 0, 1);
    burnish_scene_destroy(scene);
}

TEST(glossiness_and_unlit_leave_unused_textures_unread)
{
    burnish_scene *scene = load_material(
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':2}},'extensions':{'KHR_materials_"
        "pbrSpecularGlossiness':"
        "{'diffuseFactor':[1,0.5,0,1],'specularFactor':[0,0.2,1],'glossinessFactor':0.7,"
        "'specularGlossinessTexture':{'index':0}}}");
    const burnish_material *m = &scene->materials.items[1];
    CHECK(m->workflow == BURNISH_WORKFLOW_ALBEDO_F0 && m->maps[BURNISH_MAP_F0_GLOSSINESS].texture);
    const float values[] = {m->base_color[1], m->f0[1], m->roughness};
    CHECK_FLOATS(values, 0.5, 0.2, 0.3);
    burnish_scene_destroy(scene);

    scene = load_material("'normalTexture':{'index':2},'extensions':{'KHR_materials_unlit':{}}");
    CHECK(scene->materials.items[1].workflow == BURNISH_WORKFLOW_UNLIT && !scene->textures.count);
    burnish_scene_destroy(scene);
}

TEST(samplers_transforms_and_high_uv_sets)
{
    burnish_scene *scene = load_material(
        "'pbrMetallicRoughness':{'roughnessFactor':1.01,"
        "'baseColorTexture':{'index':0}},'emissiveTexture':{'index':1,'extensions':"
        "{'KHR_texture_transform':{'offset':[5,6],'rotation':1.5707963,'scale':[2,3],'"
        "texCoord':6}}}");
    const burnish_map *map = &scene->materials.items[1].maps[BURNISH_MAP_EMISSIVE];
    CHECK(scene->textures.count == 1 && scene->textures.items[0].texels[0] == 0xFF1E140A);
    CHECK(map->sampler.wrap_u == BURNISH_WRAP_CLAMP && map->sampler.wrap_v == BURNISH_WRAP_MIRROR);
    CHECK(map->sampler.mag_filter == BURNISH_FILTER_NEAREST &&
          map->sampler.min_filter == BURNISH_FILTER_LINEAR &&
          map->sampler.mip_filter == BURNISH_FILTER_NEAREST);
    CHECK_FLOATS(map->transform[0], 0, 3, 5);
    CHECK_FLOATS(map->transform[1], -2, 0, 6);
    CHECK_FLOATS(scene->meshes.items[0].uvs[map->uv_set], 6, 6);
    CHECK(scene->materials.items[1].roughness == 1);
    burnish_scene_destroy(scene);
}

TEST(a_variant_replaces_the_material)
{
    add_triangle_and_image();
    const char *path = model_write(
        DRAWN("'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'"
              "variants':[1]}]}}") "'materials':[{},{'doubleSided':true}],'extensions':{'KHR_"
                                   "materials_variants':{'variants':[{'name':'a'},{'name':'b'}]}}");
    const char *variants[] = {NULL, "a", "b", "1"};
    for (int i = 0; i < 4; i++) {
        burnish_scene *scene = model_load(path, &(burnish_load_desc){.variant = variants[i]});
        CHECK(scene->materials.items[scene->meshes.items[0].material].double_sided == (i >= 2));
        assert_string_equal(burnish_scene_variant_name(scene, 1), "b");
        CHECK(!burnish_scene_variant_name(scene, 2) && !burnish_scene_animation_name(scene, 0));
        burnish_scene_destroy(scene);
    }
}

// The first texel that a material's map reads.
static uint32_t texel_of(const burnish_scene *scene, int material, burnish_map_slot slot)
{
    return scene->textures.items[scene->materials.items[material].maps[slot].texture - 1].texels[0];
}

#define ROUGH_AND_OCCLUDED(rough, occluded)                                     \
    "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':" #rough "}}," \
    "'occlusionTexture':{'index':" #occluded "}"

// Image n is 0x0n0n0n plus 0x302010. The last is wider than the others.
static burnish_scene *load_two_materials(const char *first, const char *second)
{
    const char *names[] = {"0.png", "1.png", "2.png", "3.png"};
    for (int n = 0; n < 4; n++) {
        uint32_t texels[2] = {0xff302010 + 0x010101 * n};
        burnish_image image = {1 + n / 3, 1, BURNISH_PIXELS_RGBA8, texels, 0};
        CHECK_OK(burnish_image_save(test_context(), &image, test_path(names[n]), &test_error));
    }
    A_TRIANGLE;
    return model_load(
        model_write("'nodes':[{'mesh':0}],'meshes':[{'primitives':["
                    "{'attributes':{'POSITION':0},'material':0},{'attributes':{'POSITION':0},'"
                    "material':1}]}],"
                    "'images':[{'uri':'0.png'},{'uri':'1.png'},{'uri':'2.png'},{'uri':'3.png'}],"
                    "'textures':[{'source':0},{'source':1},{'source':2},{'source':3}],"
                    "'materials':[{%s},{%s}]",
                    first, second),
        NULL);
}

TEST(occlusion_shares_a_texture_with_roughness_only_where_no_map_changes)
{
    const struct {
        const char *second; // The first material has roughness 0 and occlusion 1.
        size_t texture_count;
        burnish_map_slot slot;
        uint32_t red; // That the second reads in that slot.
    } cases[] = {
        {ROUGH_AND_OCCLUDED(0, 1), 1, BURNISH_MAP_OCCLUSION, 0x11},
        {ROUGH_AND_OCCLUDED(0, 2), 3, BURNISH_MAP_OCCLUSION, 0x12},
        {ROUGH_AND_OCCLUDED(2, 1), 3, BURNISH_MAP_METALLIC_ROUGHNESS, 0x12},
        {ROUGH_AND_OCCLUDED(1, 0), 2, BURNISH_MAP_OCCLUSION, 0x10},
        {ROUGH_AND_OCCLUDED(0, 0), 2, BURNISH_MAP_OCCLUSION, 0x10},
        {ROUGH_AND_OCCLUDED(2, 2), 2, BURNISH_MAP_OCCLUSION, 0x12},
        {ROUGH_AND_OCCLUDED(2, 3), 3, BURNISH_MAP_OCCLUSION, 0x13},
        {"'emissiveTexture':{'index':0}", 2, BURNISH_MAP_EMISSIVE, 0x10},
        {"'extensions':{'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0}}}", 2,
         BURNISH_MAP_CLEARCOAT, 0x10},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        burnish_scene *scene = load_two_materials(ROUGH_AND_OCCLUDED(0, 1), cases[i].second);
        assert_int_equal(scene->textures.count, cases[i].texture_count);
        assert_int_equal(texel_of(scene, 1, BURNISH_MAP_METALLIC_ROUGHNESS) >> 8, 0xff3020);
        assert_int_equal(texel_of(scene, 1, BURNISH_MAP_OCCLUSION) & 0xff, 0x11);
        assert_int_equal(texel_of(scene, 2, cases[i].slot) & 0xff, cases[i].red);
        burnish_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_extension_is_read),
        cmocka_unit_test(glossiness_and_unlit_leave_unused_textures_unread),
        cmocka_unit_test(samplers_transforms_and_high_uv_sets),
        cmocka_unit_test(a_variant_replaces_the_material),
        cmocka_unit_test(occlusion_shares_a_texture_with_roughness_only_where_no_map_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
