// Animation, morph targets, skins, lights and cameras, against values worked out by hand.
#include <string.h>

#include "support/model_text.h"

#define ANIMATED(interpolation, path)                                                              \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"              \
    "'animations':[{'name':'go','samplers':[{'input':1,'output':2,'interpolation':'" interpolation \
    "'}],"                                                                                         \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"

static const burnish_load_desc first_animation = {.animation = "0"};

static const float *vertex_at(burnish_scene *scene, double time_s, size_t vertex)
{
    CHECK_OK(burnish_scene_pose(test_context(), scene, time_s, &test_error));
    return world_vertex(scene, 0, vertex);
}

TEST(linear_keys_hold_beyond_their_ends)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 1, 3, 4);
    FLOATS("VEC3", 2, 0, 0, 6, 0, 0, 6, 8, 0);
    const char *path = model_write(ANIMATED("LINEAR", "translation"));
    burnish_scene *scene = model_load(path, &(burnish_load_desc){.animation = "go", .time_s = 1.5});
    CHECK_FLOATS(world_vertex(scene, 0, 0), 3, 0, 0);
    CHECK_FLOATS(vertex_at(scene, 3.25, 0), 6, 2, 0);
    CHECK_FLOATS(vertex_at(scene, 0, 0), 2, 0, 0);
    CHECK_FLOATS(vertex_at(scene, 9, 0), 6, 8, 0);
    CHECK(burnish_scene_duration(scene) == 4);
    burnish_scene_destroy(scene);

    scene = model_load(path, NULL);
    CHECK_FLOATS(vertex_at(scene, 2, 0), 0, 0, 0);
    CHECK(burnish_scene_duration(scene) == 0);
    burnish_scene_destroy(scene);
}

TEST(steps_change_at_their_key)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 0, 0.1f);
    FLOATS("VEC3", 2, 2, 2, 5, 5, 5);
    burnish_scene *scene = model_load(model_write(ANIMATED("STEP", "scale")), &first_animation);
    CHECK_FLOATS(vertex_at(scene, 0.099, 1), 2, 0, 0);
    CHECK_FLOATS(vertex_at(scene, 0.1, 1), 5, 0, 0);
    burnish_scene_destroy(scene);
}

TEST(a_cubic_spline_reproduces_a_cubic)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 1, 3); // x = t^3, whose slope is 3 t^2. The unused tangents are 99.
    FLOATS("VEC3", 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0);
    burnish_scene *scene =
        model_load(model_write(ANIMATED("CUBICSPLINE", "translation")), &first_animation);
    for (int step = 4; step <= 12; step++)
        CHECK_FLOATS(vertex_at(scene, step / 4.0, 0), pow(step / 4.0, 3), 0, 0);
    burnish_scene_destroy(scene);
}

TEST(rotations_take_the_short_arc_at_an_even_pace)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -sinf(1), -cosf(1)); // Two radians about +Z.
    burnish_scene *scene =
        model_load(model_write(ANIMATED("LINEAR", "rotation")), &first_animation);
    CHECK_FLOATS(vertex_at(scene, 0.25, 1), cos(0.5), sin(0.5), 0);
    burnish_scene_destroy(scene);
}

TEST(morph_weights_come_from_the_mesh_the_node_or_the_animation)
{
    A_TRIANGLE;
    FLOATS("VEC3", 0, 0, 4, 0, 0, 0, 0, 0, 0);
    FLOATS("VEC3", 8, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("SCALAR", 0, 1);
    FLOATS("SCALAR", 0, 0, 1, -1);
    const char *path = model_write("'nodes':[{'mesh':0},{'mesh':0,'weights':[0,0.25]}],'meshes':[{'"
                                   "weights':[0.5,0],'primitives':[{"
                                   "'attributes':{'POSITION':0,'NORMAL':0},'targets':[{'POSITION':"
                                   "1,'NORMAL':2},{'POSITION':2}]}]}],"
                                   "'animations':[{'samplers':[{'input':3,'output':4}],'channels':["
                                   "{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    burnish_scene *scene = model_load(path, NULL);
    CHECK_FLOATS(world_vertex(scene, 0, 0), 0, 0, 2);
    CHECK_FLOATS(scene->meshes.items[0].normals, 4, 0, 0);
    CHECK_FLOATS(world_vertex(scene, 1, 0), 2, 0, 0);
    burnish_scene_destroy(scene);
    scene = model_load(path, &first_animation);
    CHECK_FLOATS(vertex_at(scene, 0.75, 0), -6, 0, 3);
    CHECK_FLOATS(scene->meshes.items[0].lower, -6, 0, 0);
    CHECK_FLOATS(vertex_at(scene, 0, 0), 0, 0, 0);
    burnish_scene_destroy(scene);
}

TEST(a_sparse_target_moves_only_the_vertices_that_it_names)
{
    FLOATS("VEC3", 0, 0, 0, 9, 9, 9, 1, 0, 0, 0, 1, 0);
    BYTES("SCALAR", 0, 2, 3);
    BYTES("SCALAR", 1, 3); // The first is not drawn.
    FLOATS("VEC3", 7, 7, 7, 2, 4, 6);
    model_accessor("'componentType':5126,'type':'VEC3','count':4,'sparse':{'count':2,'indices':"
                   "{'bufferView':2,'componentType':5121},'values':{'bufferView':3}}");
    model_accessor("'componentType':5126,'type':'VEC3','count':4");
    burnish_scene *scene = model_load(
        model_write("'nodes':[{'mesh':0,'weights':[0.5,1]}],'meshes':[{'primitives':[{'indices':1,"
                    "'attributes':{'POSITION':0},'targets':[{'POSITION':4},{'POSITION':5}]}]}]"),
        NULL);
    CHECK_FLOATS(scene->meshes.items[0].positions, 0, 0, 0, 1, 0, 0, 1, 3, 3);
    burnish_scene_destroy(scene);
}

// Vertex 0 follows joint 0, vertex 1 joint 1, and vertex 2 all of eight influences equally.
static const char *write_skinned(const char *joints, const char *root)
{
    A_TRIANGLE;
    FLOATS("VEC3", 1, 0, 0, 0.6f, 0.8f, 0, 0, 0, 1);
    BYTES("VEC4", 0, 200, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1);
    BYTES("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1);
    FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
    FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1);
    return model_write("'nodes':[{'mesh':0,'skin':0,'translation':[50,50,50]},{'children':[2],%s},"
                       "{'translation':[2,0,4],'scale':[2,1,1]}],'skins':[{'joints':[%s],'"
                       "inverseBindMatrices':6}],"
                       "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,"
                       "'JOINTS_0':2,'WEIGHTS_0':3,'JOINTS_1':4,'WEIGHTS_1':5}}]}]",
                       root, joints);
}

TEST(skins_blend_every_influence_and_ignore_the_mesh_node)
{
    burnish_scene *scene = model_load(write_skinned("1,2", "'translation':[0,10,0]"), NULL);
    CHECK_FLOATS(world_vertex(scene, 0, 0), 0, 10, 0);
    CHECK_FLOATS(world_vertex(scene, 0, 1), 0, 10, 4);
    CHECK_FLOATS(world_vertex(scene, 0, 2), -0.5, 11, 1);
    CHECK_FLOATS(scene->meshes.items[0].normals + 3, 0.3 / hypot(0.3, 0.8), 0.8 / hypot(0.3, 0.8),
                 0);
    burnish_scene_destroy(scene);
    CHECK_FAILS(burnish_scene_load(test_context(), write_skinned("1", "'name':''"), NULL, &scene,
                                   &test_error),
                "nodes[0]: its mesh uses joint 1, but its skin has only 1");
}

// The texture is mirrored across the edge 0-1, which splits those two vertices.
TEST(tangents_are_made_in_the_bind_pose_and_split_vertices_keep_their_joints)
{
    FLOATS("VEC3", 0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0);
    FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    FLOATS("VEC2", 0, 1, 0, 0, 1, 1, 1, 1);
    BYTES("VEC4", 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    BYTES("SCALAR", 0, 2, 1, 0, 1, 3);
    burnish_scene *scene = model_load(
        model_write(
            "'nodes':[{},{'rotation':[0,0,1,1]},{'mesh':0,'skin':0}],'skins':[{'joints':[0,1]}],"
            "'materials':[{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}],"
            "'meshes':[{'primitives':[{'indices':5,'material':0,'attributes':{'POSITION':0,"
            "'NORMAL':1,'TEXCOORD_0':2,'JOINTS_0':3,'WEIGHTS_0':4}}]}]"),
        NULL);
    const mesh *shape = scene->meshes.items;
    CHECK(shape->vertex_count == 6);
    CHECK_FLOATS(world_vertex(scene, 0, shape->indices[2]), -1, 0, 0);
    CHECK_FLOATS(world_vertex(scene, 0, shape->indices[4]), -1, 0, 0);
    CHECK_FLOATS(shape->tangents + 4 * shape->indices[2], 0, 1, 0, 1);
    CHECK_FLOATS(shape->tangents + 4 * shape->indices[4], 0, -1, 0, -1);
    burnish_scene_destroy(scene);
}

TEST(a_skeleton_may_be_mirrored_or_far_away)
{
    burnish_scene *scene = model_load(write_skinned("1,2", "'scale':[1,-1,1]"), NULL);
    CHECK_FLOATS(world_vertex(scene, 0, 2), -0.5, -1, 1);
    CHECK(affine_determinant(&scene->instances.items[0].to_world) < 0);
    burnish_scene_destroy(scene);

    double lower[3], upper[3];
    scene = model_load(write_skinned("1,2", "'translation':[1e9,0,0]"), NULL);
    CHECK(burnish_scene_bounds(test_context(), scene, lower, upper));
    // A float at 1e9 would be up to 32 out; a double there has steps of 1e-7.
    CHECK_NEAR(lower[0], 1e9 - 0.5, 1e-5);
    burnish_scene_destroy(scene);
}

TEST(lights_and_cameras_follow_their_nodes)
{
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 0, 0, 0, 0, 6, 0);
    const char *path = model_write(
        "'nodes':[{'name':'Eye','camera':0,'rotation':[0,0.70710678,0,0.70710678],'scale':[3,3,3],"
        "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':7,'spot':{'"
        "outerConeAngle':0.5}}]}},"
        "'cameras':[{'name':'Lens','type':'perspective','perspective':{'yfov':0.7,'znear':0.1,'"
        "zfar':9}},"
        "{'type':'orthographic','orthographic':{'xmag':1,'ymag':2,'znear':0,'zfar':5}},"
        "{'type':'perspective','perspective':{'yfov':45,'znear':1}}],"
        "'animations':[{'samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,'target':{'"
        "node':0,'path':'translation'}}]}]");
    burnish_scene *scene = model_load(path, &(burnish_load_desc){.time_s = 0.5});
    const burnish_light *light = scene->lights.items;
    CHECK(light->type == BURNISH_LIGHT_SPOT && light->intensity == 7 && light->position[1] == 3);
    CHECK_FLOATS(light->direction, -1, 0, 0);

    burnish_camera camera;
    for (const char *name = "Lens\0Eye\0"
                            "0\0";
         *name; name += strlen(name) + 1) {
        CHECK_OK(burnish_scene_find_camera(scene, name, &camera, &test_error));
        CHECK(camera.eye[1] == 3 && camera.fov_y_rad == 0.7 && camera.z_near == 0.1 &&
              camera.z_far == 9);
        // The quaternion is normalized in doubles, so only their rounding is left.
        CHECK_NEAR(camera.target[0], -1, 1e-9);
    }
    CHECK_OK(burnish_scene_find_camera(scene, "1", &camera, &test_error));
    CHECK(camera.ortho_height == 4);
    CHECK_FAILS(burnish_scene_find_camera(scene, "2", &camera, &test_error), "impossible");
    CHECK_FAILS(burnish_scene_find_camera(scene, "3", &camera, &test_error),
                "choose from 0 'Lens', 1, 2");
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_hold_beyond_their_ends),
        cmocka_unit_test(steps_change_at_their_key),
        cmocka_unit_test(a_cubic_spline_reproduces_a_cubic),
        cmocka_unit_test(rotations_take_the_short_arc_at_an_even_pace),
        cmocka_unit_test(morph_weights_come_from_the_mesh_the_node_or_the_animation),
        cmocka_unit_test(a_sparse_target_moves_only_the_vertices_that_it_names),
        cmocka_unit_test(skins_blend_every_influence_and_ignore_the_mesh_node),
        cmocka_unit_test(tangents_are_made_in_the_bind_pose_and_split_vertices_keep_their_joints),
        cmocka_unit_test(a_skeleton_may_be_mirrored_or_far_away),
        cmocka_unit_test(lights_and_cameras_follow_their_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
