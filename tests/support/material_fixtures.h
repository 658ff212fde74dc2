// Fixtures for the tests of material and light files.
#ifndef TESTS_SUPPORT_MATERIAL_FIXTURES_H
#define TESTS_SUPPORT_MATERIAL_FIXTURES_H

#include "scene/scene.h"
#include "support/check.h"

// Each writes to test_path(name). In `text`, ' stands for ".
const char *save_json(const char *name, const char *text);
// One row of pixels, each 0xAABBGGRR.
void save_pixels(const char *name, int count, const uint32_t *pixels);
#define SAVE_PIXELS(name, ...) \
    save_pixels(name, sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__})

// A cmocka set-up and tear-down that make and destroy test_scene.
extern burnish_scene *test_scene;
int open_test_scene(void **state);
int close_test_scene(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_test_scene, close_test_scene)

// Texel `x` of the top row of the texture in a slot, which must have one.
uint32_t texel_in(const burnish_material *material, burnish_map_slot slot, int x);

#endif
