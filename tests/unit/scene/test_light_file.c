// Light files and the text of --light.
#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "support/material_fixtures.h"

static burnish_light_set *set;

static burnish_status load(const char *text)
{
    const char *path = save_json("in/l.json", text);
    TRY(burnish_light_set_load(test_context(), path, NULL, &set, &test_error));
    return burnish_scene_add_light_set(test_scene, set, &test_error);
}

// Users keep their files: whatever else changes, this one must go on meaning the same.
static const char version_1[] =
    "{'version': 1, 'lights': ["
    "{'type': 'directional', 'direction': [0, -2, 0], 'color': [1, 2, 3], 'intensity': 4},"
    "{'type': 'point', 'position': [1, 2, 3], 'color': '#ff0000', 'range': 9},"
    "{'type': 'spot', 'position': [0, 0, 5], 'inner_cone_deg': 45, 'outer_cone_deg': 90},"
    "{'type': 'sphere', 'position': [1, 0, 0], 'radius': 0.5, 'color': 0.25},"
    "{'type': 'tube', 'position': [0, 0, 0], 'radius': 0.5, 'length': 2, 'axis': [0, 0, 7]},"
    "{'type': 'rectangle', 'position': [1, 1, 1], 'target': [3, 1, 1], 'width': 2, 'height': 3}]}";

static const char *const in_short[] = {
    "directional:direction=0,-2,0:color=1,2,3:intensity=4",
    "point:position=1, 2, 3:color=#ff0000:range=9",
    "spot:position=0,0,+5:inner_cone_deg=45:outer_cone_deg=9e1",
    "sphere:position=1,0,0:radius=.5:color=0.25",
    "tube:position=0,0,0:radius=0.5:length=2:axis=0,0,7",
    "rectangle:position=1,1,1:target=3,1,1:width=2:height=3",
};

static const burnish_light meanings[] = {
    {BURNISH_LIGHT_DIRECTIONAL, {1, 2, 3}, 4, .direction = {0, -1, 0}},
    {BURNISH_LIGHT_POINT, {1, 0, 0}, 1, {1, 2, 3}, .range = 9},
    {BURNISH_LIGHT_SPOT,
     {1, 1, 1},
     1,
     {0, 0, 5},
     {0, 0, -1},
     .inner_cone_rad = (float)M_PI_4,
     .outer_cone_rad = (float)M_PI_2},
    {BURNISH_LIGHT_SPHERE, {0.25f, 0.25f, 0.25f}, 1, {1, 0, 0}, .radius = 0.5f},
    {BURNISH_LIGHT_TUBE, {1, 1, 1}, 1, .radius = 0.5f, .width = 2, .axis = {0, 0, 1}},
    {BURNISH_LIGHT_RECTANGLE, {1, 1, 1}, 1, {1, 1, 1}, {1, 0, 0}, .width = 2, .height = 3},
};

static void check_same(const burnish_light *a, const burnish_light *b)
{
    CHECK(a->type == b->type && a->intensity == b->intensity && a->range == b->range);
    CHECK(a->inner_cone_rad == b->inner_cone_rad && a->outer_cone_rad == b->outer_cone_rad);
    CHECK(a->radius == b->radius && a->width == b->width && a->height == b->height);
    for (int i = 0; i < 3; i++)
        CHECK(a->color[i] == b->color[i] && a->position[i] == b->position[i] &&
              a->direction[i] == b->direction[i] && a->axis[i] == b->axis[i]);
}

TEST(every_type_means_the_same_in_a_file_and_in_short)
{
    CHECK_OK(load(version_1));
    const size_t count = COUNT_OF(meanings);
    assert_int_equal(test_scene->lights.count, count);
    for (size_t i = 0; i < count; i++) {
        burnish_light parsed;
        CHECK_OK(burnish_light_parse(in_short[i], &parsed, &test_error));
        check_same(&parsed, &meanings[i]);
        CHECK_OK(burnish_scene_add_light(test_scene, &parsed, &test_error));
        check_same(&test_scene->lights.items[i], &test_scene->lights.items[count + i]);
    }
    burnish_light_set_destroy(set);
}

static float brightness(const burnish_probe *probe)
{
    burnish_ibl_maps maps;
    burnish_ibl_get_maps(probe->ibl, &maps);
    return maps.irradiance.planes[0][0];
}

TEST(probes_take_built_in_environments_panoramas_and_baked_folders)
{
    float gray[8 * 4 * 4];
    for (size_t i = 0; i < COUNT_OF(gray); i++)
        gray[i] = 0.5f;
    burnish_image panorama = {8, 4, BURNISH_PIXELS_RGBA32F, gray, 0};
    CHECK_OK(burnish_image_save(test_context(), &panorama, test_path("in/sky.hdr"), &test_error));
    CHECK_OK(load("{'probes': [{'shape': 'box', 'size': [2, 4, 6], 'center': [1, 2, 3],"
                  " 'capture': [1, 1, 1], 'fade': 0.25, 'environment': 'sky.hdr', 'face_size': 16},"
                  " {'shape': 'sphere', 'radius': 2, 'environment': './sky.hdr', 'face_size': 16},"
                  " {'shape': 'sphere', 'radius': 2, 'environment': 'white', 'face_size': 16,"
                  " 'exposure_ev': 2, 'rotation_deg': 30}]}"));
    const burnish_probe *probes = test_scene->probes.items;
    CHECK(probes[0].shape == BURNISH_PROBE_BOX && probes[0].half_size[2] == 3);
    CHECK(probes[0].center[1] == 2 && probes[0].capture_offset[2] == -2 && probes[0].fade == 0.25f);
    CHECK(probes[1].shape == BURNISH_PROBE_SPHERE && probes[1].radius == 2);
    CHECK(probes[1].ibl == probes[0].ibl);
    // A uniform sky bakes to its own value but for float sums: a quarter of a percent is ample.
    CHECK_NEAR(brightness(&probes[0]), 0.5, 1e-3);
    CHECK_NEAR(brightness(&probes[2]), 4, 1e-2);

    CHECK_OK(burnish_ibl_export(test_context(), probes[2].ibl, NULL, test_path("in/baked"),
                                &test_error));
    burnish_light_set_destroy(set);
    CHECK_OK(load("{'probes': [{'shape': 'sphere', 'radius': 1, 'environment': 'baked'}]}"));
    CHECK_NEAR(brightness(&test_scene->probes.items[3]), 4, 1e-2);
    burnish_light_set_destroy(set);
    CHECK_FAILS(load("{'probes': [{'shape': 'sphere', 'radius': 1, 'environment': 'baked',"
                     " 'exposure_ev': 1}]}"),
                "probes[0].exposure_ev: cannot change a folder");
}

TEST(mistakes_in_a_light_name_their_key)
{
    static const char *const cases[][2] = {
        {"", "type: is \"\", but must be directional, point"},
        {"point", "has no \"position\""},
        {"point:0,1,0", "'0,1,0' is not KEY=VALUE"},
        {"point:position=0,1", "position: is an array of 2"},
        {"point:position=0,1,nan", "position[2]: is \"nan\""},
        {"point:position=0,0,0:intensity=-1", "intensity: is -1"},
        {"point:position=0,0,0:intensity=0,5", "intensity: is an array of 2"},
        {"point:position=0,0,0:radius=1", "radius: is not a known key"},
        {"point:position=0,0,0:range=1:range=2", "range: is given twice"},
        {"point:position=0,0,0:color=\"}", "color: is \"\"}\""},
        {"directional:direction=0,0,0", "direction: is zero"},
        {"spot:position=0,0,0", "stands at its target"},
        {"spot:position=0,1,0:target=0,0,0:direction=1,0,0", "target: is given beside"},
        {"spot:position=0,1,0:inner_cone_deg=50", "inner_cone_deg: is 50, but must be 0 to 45"},
        {"sphere:position=0,1,0:radius=0", "radius: is 0"},
        {"rectangle:position=0,1,0:width=1:height=1:axis=0,3,0", "axis: runs the way"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_FAILS(burnish_light_parse(cases[i][0], &(burnish_light){0}, &test_error),
                    cases[i][1]);
}

TEST(mistakes_in_a_file_name_their_place)
{
#define PROBE(rest) "{'probes': [{'shape': 'sphere', 'radius': 1, " rest "}]}"
    static const char *const cases[][2] = {
        {"{'light': []}", "l.json: light: is not a known key"},
        {"{'version': 2}", "use a newer one"},
        {"{'lights': [{'type': 'point', 'position': [0, 0, 0]}, {}]}",
         "lights[1]: has no \"type\""},
        {PROBE("'fade': 1"), "probes[0]: has no \"environment\""},
        {PROBE("'environment': 'white', 'size': [1, 1, 1]"), "probes[0].size: is not a known key"},
        {PROBE("'environment': 'white', 'face_size': 100"), "face_size: is 100"},
        {PROBE("'environment': 'none.hdr'"), "probes[0].environment: none.hdr: cannot open"},
        {PROBE("'environment': '../sky.hdr'"), "is outside"},
        {PROBE("'environment': 'l.json'"), "l.json: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_FAILS(load(cases[i][0]), cases[i][1]);
        assert_null(set);
    }
    char text[sizeof version_1] = "";
    for (size_t size = 0; size < strlen(version_1); size++) {
        memcpy(text, version_1, size);
        CHECK_FAILS(load(text), "l.json: ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_type_means_the_same_in_a_file_and_in_short),
        SCENE_TEST(probes_take_built_in_environments_panoramas_and_baked_folders),
        SCENE_TEST(mistakes_in_a_light_name_their_key),
        SCENE_TEST(mistakes_in_a_file_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
