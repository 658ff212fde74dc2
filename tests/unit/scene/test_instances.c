// Reading and moving instances, and the bounds of an animation.
#include <limits.h>
#include <string.h>

#include "support/model_text.h"

static burnish_instance_info info_of(const burnish_scene *scene, int id)
{
    burnish_instance_info info;
    CHECK_OK(burnish_scene_get_instance(scene, id, &info, &test_error));
    return info;
}

static const double lifted[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 7, 0, 1};

TEST(each_id_names_its_node_primitive_and_copy)
{
    A_TRIANGLE;
    FLOATS("VEC3", 10, 0, 0, 20, 0, 0, 30, 0, 0);
    burnish_scene *scene = model_load(
        model_write("'nodes':[{'name':'Empty'},{'mesh':1},{'name':'Row','mesh':1,'extensions':"
                    "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1}}}}],"
                    "'materials':[{},{'name':'Paint'}],'meshes':[{'primitives':[]},{'name':'Pair',"
                    "'primitives':[{'attributes':{}},{'attributes':{'POSITION':0},'material':1},"
                    "{'attributes':{'POSITION':0}}]}]"),
        NULL);
    const int expected[8][4] = {// Node, primitive, material and copy. Primitive 0 draws nothing.
                                {1, 1, 1, 0}, {1, 2, -1, 0}, {2, 1, 1, 0},  {2, 1, 1, 1},
                                {2, 1, 1, 2}, {2, 2, -1, 0}, {2, 2, -1, 1}, {2, 2, -1, 2}};
    CHECK(burnish_scene_instance_count(scene) == 8);
    for (int id = 1; id <= 8; id++) {
        burnish_instance_info info = info_of(scene, id);
        const int found[4] = {info.node, info.primitive, info.material, info.copy};
        assert_memory_equal(found, expected[id - 1], sizeof found);
        CHECK(info.mesh == 1 && strcmp(info.mesh_name, "Pair") == 0);
        CHECK(info.node == 1 ? !info.node_name : strcmp(info.node_name, "Row") == 0);
        CHECK(info.material < 0 ? !info.material_name : strcmp(info.material_name, "Paint") == 0);
        CHECK(info.to_world[12] == (info.node == 1 ? 0 : 10 * (info.copy + 1)));
    }

    CHECK_OK(burnish_scene_add_instance(scene, info_of(scene, 8).mesh_id, lifted, &test_error));
    burnish_instance_info added = info_of(scene, 9);
    CHECK(added.node == -1 && added.mesh == -1 && added.copy == -1 && !added.mesh_name);
    assert_memory_equal(added.to_world, lifted, sizeof lifted);
    CHECK_FAILS(burnish_scene_get_instance(scene, 0, &added, &test_error), "id is 0");
    CHECK_FAILS(burnish_scene_get_instance(scene, 10, &added, &test_error), "the scene has 9");
    burnish_scene_destroy(scene);
}

// Two triangles on one parent, which moves 4 along +X in the first second and back in the next.
static burnish_scene *load_sliding_pair(void)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 0, 1, 2);
    FLOATS("VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0);
    return model_load(model_write("'nodes':[{'children':[1,2]},{'mesh':0},{'mesh':0}],"
                                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                  "'animations':[{'samplers':[{'input':1,'output':2}],'channels':"
                                  "[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"),
                      &(burnish_load_desc){.first_animation = true});
}

TEST(a_moved_instance_stays_in_later_poses)
{
    burnish_scene *scene = load_sliding_pair();
    uint64_t revision = scene->revision, resource_revision = scene->resource_revision;
    CHECK_OK(burnish_scene_move_instance(scene, 2, lifted, &test_error));
    CHECK(scene->revision > revision && scene->resource_revision == resource_revision);
    CHECK_OK(burnish_scene_pose(test_context(), scene, 1, &test_error));
    CHECK_FLOATS(world_vertex(scene, 0, 1), 5, 0, 0);
    CHECK_FLOATS(world_vertex(scene, 1, 1), 2, 7, 0);
    CHECK(info_of(scene, 2).node == 2);

    CHECK_FAILS(burnish_scene_move_instance(scene, 3, NULL, &test_error), "id is 3");
    CHECK_FAILS(burnish_scene_move_instance(scene, 2, (double[16]){0}, &test_error), "affine");
    CHECK_FLOATS(world_vertex(scene, 1, 1), 2, 7, 0);
    burnish_scene_destroy(scene);
}

TEST(a_moved_skin_is_rescaled_once)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 0, 1, 2);
    BYTES("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    burnish_scene *scene = model_load(
        model_write("'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[1]}],'meshes':"
                    "[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':2}}]}],"
                    "'animations':[{'samplers':[{'input':1,'output':0}],'channels':"
                    "[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]"),
        &(burnish_load_desc){.first_animation = true});
    CHECK_OK(burnish_scene_move_instance(scene, 1, lifted, &test_error));
    CHECK_OK(burnish_scene_rescale(scene, (double[3]){0}, 4, &test_error));
    for (int time_s = 0; time_s < 3; time_s++) {
        CHECK_FLOATS(world_vertex(scene, 0, 1), 8, 28, 0);
        CHECK_OK(burnish_scene_pose(test_context(), scene, time_s, &test_error));
    }
    burnish_scene_destroy(scene);
}

TEST(the_bounds_of_an_animation_hold_every_frame)
{
    burnish_scene *scene = load_sliding_pair();
    const struct {
        burnish_time_range range;
        int frames;
        double min_x, max_x;
    } cases[] = {{{.fps = 0}, 61, 0, 5},
                 {{.fps = 4, .first_frame = 1, .frame_count = 2}, 2, 1, 3},
                 {{.start_s = 1.5, .fps = 2}, 2, 0, 3},
                 {{.start_s = 9}, 1, 0, 1}};
    double min[3], max[3];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(burnish_scene_count_frames(scene, &cases[i].range) == cases[i].frames);
        CHECK_OK(burnish_scene_animation_bounds(test_context(), scene, &cases[i].range, min, max,
                                                &test_error));
        CHECK(min[0] == cases[i].min_x && max[0] == cases[i].max_x);
    }
    CHECK(burnish_scene_count_frames(scene, &(burnish_time_range){.fps = 1e300}) == INT_MAX);
    CHECK_FAILS(burnish_scene_animation_bounds(
                    test_context(), scene, &(burnish_time_range){.fps = -1}, min, max, &test_error),
                "time range");
    burnish_scene_destroy(scene);
}

TEST(a_normalized_animation_fits_the_unit_cube)
{
    burnish_scene *scene = load_sliding_pair();
    const burnish_time_range all = {0};
    double box[2][3], again[2][3];
    CHECK_OK(
        burnish_scene_animation_bounds(test_context(), scene, &all, box[0], box[1], &test_error));
    CHECK_OK(burnish_scene_normalize(scene, box[0], box[1], &test_error));
    CHECK_OK(burnish_scene_animation_bounds(test_context(), scene, &all, again[0], again[1],
                                            &test_error));
    const double half[3] = {0.5, 0.1, 0}, rounding = 1e-15; // A few steps of a double.
    for (int axis = 0; axis < 3; axis++)
        for (int side = 0; side < 2; side++) {
            CHECK_NEAR(box[side][axis], side ? half[axis] : -half[axis], rounding);
            CHECK_NEAR(again[side][axis], box[side][axis], rounding);
        }
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_id_names_its_node_primitive_and_copy),
        cmocka_unit_test(a_moved_instance_stays_in_later_poses),
        cmocka_unit_test(a_moved_skin_is_rescaled_once),
        cmocka_unit_test(the_bounds_of_an_animation_hold_every_frame),
        cmocka_unit_test(a_normalized_animation_fits_the_unit_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
