// The builder's validation, the built-in scenes, and framing.
#include "base/macros.h"
#include "support/model_text.h"

static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static burnish_scene *empty_scene(void)
{
    burnish_scene *scene;
    CHECK_OK(burnish_scene_create(&scene, &test_error));
    return scene;
}

static burnish_status add_mesh(burnish_scene *scene, burnish_mesh_desc desc)
{
    int id;
    return burnish_scene_add_mesh(test_context(), scene, &desc, &id, &test_error);
}

TEST(bad_meshes_and_instances_leave_the_scene_as_it_was)
{
    burnish_scene *scene = empty_scene();
#define MESH(...) add_mesh(scene, (burnish_mesh_desc){.positions = triangle, __VA_ARGS__})
    CHECK_FAILS(MESH(.vertex_count = 2), "a multiple of 3");
    CHECK_FAILS(MESH(.vertex_count = 3, .material = 1), "material is 1");
    CHECK_FAILS(MESH(.vertex_count = 3, .indices = (const uint32_t[]){0, 1, 3}, .index_count = 3),
                "the index 3");
    CHECK_FAILS(MESH(.vertex_count = 3, .uvs = {NULL, (const float[]){0, 0, 0, 0, 0, NAN}}),
                "uvs that are not finite");
    CHECK(scene->meshes.count == 0);
    CHECK_OK(MESH(.vertex_count = 3));
    const double by_rows[16] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    CHECK_FAILS(burnish_scene_add_instance(scene, 1, by_rows, &test_error), "column by column");
    CHECK_FAILS(burnish_scene_add_instance(scene, 2, NULL, &test_error), "mesh is 2");
    CHECK(scene->instances.count == 0);
    burnish_scene_destroy(scene);
}

TEST(bad_materials_lights_and_probes_name_the_field)
{
    burnish_scene *scene = empty_scene();
    int id = 0;
    burnish_material material = burnish_material_default();
    material.sheen_color[2] = 2;
    CHECK_FAILS(burnish_scene_add_material(scene, &material, &id, &test_error),
                "sheen_color: is 2, but must be 1 or less");
    material = burnish_material_default();
    material.maps[BURNISH_MAP_NORMAL].texture = 1;
    CHECK_FAILS(burnish_scene_add_material(scene, &material, &id, &test_error), "texture is 1");
    material = burnish_material_default();
    for (int layer = 0; layer < BURNISH_MAX_LAYERS; layer++, material.under = id)
        CHECK_OK(burnish_scene_add_material(scene, &material, &id, &test_error));
    CHECK_FAILS(burnish_scene_add_material(scene, &material, &id, &test_error), "layers");

    CHECK_FAILS(burnish_scene_add_light(scene, &(burnish_light){0}, &test_error), "direction");
    CHECK_FAILS(
        burnish_scene_add_light(scene, &(burnish_light){.type = BURNISH_LIGHT_SPHERE}, &test_error),
        "radius");
    CHECK_FAILS(burnish_scene_add_probe(scene, &(burnish_probe){0}, &test_error), "ibl");
    CHECK_OK(
        burnish_scene_add_light(scene, &(burnish_light){.direction = {0, -3, 4}}, &test_error));
    CHECK_FLOATS(scene->lights.items[0].direction, 0, -0.6, 0.8);
    burnish_scene_destroy(scene);
}

TEST(a_replacement_material_gets_its_tangents_in_shared_arrays_too)
{
    A_TRIANGLE;
    FLOATS("VEC2", 0, 1, 1, 1, 0, 0);
#define PRIMITIVE "{'attributes':{'POSITION':0,'TEXCOORD_0':1}}"
    burnish_scene *scene = model_load(
        model_write("'nodes':[{'mesh':0}],'meshes':[{'primitives':[" PRIMITIVE "," PRIMITIVE "]}]"),
        NULL);
    burnish_material under = burnish_material_default(), over = under;
    under.anisotropy = 1;
    int id;
    CHECK_OK(burnish_scene_add_material(scene, &under, &over.under, &test_error));
    CHECK_OK(burnish_scene_add_material(scene, &over, &id, &test_error));
    CHECK(!scene->meshes.items[1].tangents);
    CHECK_OK(burnish_scene_replace_materials(test_context(), scene, id, &test_error));
    CHECK(scene->meshes.items[1].material == (uint32_t)id);
    CHECK_FLOATS(scene->meshes.items[1].tangents, 1, 0, 0, 1);
    CHECK_FLOATS(scene->meshes.items[1].positions + 3, 1, 0, 0);
    burnish_scene_destroy(scene);
}

TEST(the_ball_is_closed_faces_outwards_and_has_the_tangents_of_its_uvs)
{
    burnish_scene *scene = empty_scene();
    CHECK_OK(burnish_scene_add_ball(test_context(), scene, 0, &test_error));
    const mesh *ball = scene->meshes.items;
    double volume = 0;
    for (size_t first = 0; first < mesh_index_count(ball); first += 3) {
        const uint32_t *at = ball->indices + first;
        dvec3 a = DVEC3(ball->positions + 3 * at[0]), b = DVEC3(ball->positions + 3 * at[1]);
        volume += dvec3_dot(a, dvec3_cross(b, DVEC3(ball->positions + 3 * at[2]))) / 6;
        if (fabs(a.y) > 0.9)
            continue;
        const float *tangent = ball->tangents + 4 * at[0], *from = ball->uvs[0] + 2 * at[0],
                    *to = ball->uvs[0] + 2 * at[1];
        dvec3 step = dvec3_scale(dvec3_sub(b, a), 1 / M_PI),
              up = dvec3_scale(dvec3_cross(a, DVEC3(tangent)), tangent[3]);
        // An edge is a chord of 1/80 of a half turn, which leaves the tangent plane at second
        // order.
        CHECK_NEAR(dvec3_dot(step, DVEC3(tangent)), (to[0] - from[0]) * hypot(a.x, a.z), 1e-3);
        CHECK_NEAR(dvec3_dot(step, up), from[1] - to[1], 1e-3);
    }
    // An inscribed polyhedron of 80 bands lacks under a thousandth of the volume.
    CHECK_NEAR(volume, 4 * M_PI / 3, 0.005);
    burnish_scene_destroy(scene);
}

// The least and the greatest of x and y in the image, where its edges are at -1 and 1.
static void project(const burnish_scene *scene, const burnish_camera *camera, double aspect,
                    double extent[2][2])
{
    dvec3 eye = DVEC3(camera->eye), ahead = dvec3_normalize(dvec3_sub(DVEC3(camera->target), eye));
    dvec3 right = dvec3_normalize(dvec3_cross(ahead, DVEC3(camera->up))),
          up = dvec3_cross(right, ahead);
    extent[0][0] = extent[1][0] = INFINITY;
    extent[0][1] = extent[1][1] = -INFINITY;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const instance *placed = &scene->instances.items[i];
        const mesh *shape = &scene->meshes.items[placed->mesh];
        for (size_t vertex = 0; vertex < shape->vertex_count; vertex++) {
            dvec3 p = dvec3_sub(
                affine_point(&placed->to_world, DVEC3(shape->positions + 3 * vertex)), eye);
            double half_height = dvec3_dot(p, ahead) * tan(camera->fov_y_rad / 2);
            CHECK(half_height > 0);
            const double at[] = {dvec3_dot(p, right) / half_height / aspect,
                                 dvec3_dot(p, up) / half_height};
            for (int axis = 0; axis < 2; axis++) {
                extent[axis][0] = fmin(extent[axis][0], at[axis]);
                extent[axis][1] = fmax(extent[axis][1], at[axis]);
            }
        }
    }
}

static burnish_scene *random_clouds(double size, double distance)
{
    float points[3 * 37];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = (float)test_random();
    burnish_scene *scene = empty_scene();
    CHECK_OK(add_mesh(
        scene,
        (burnish_mesh_desc){.topology = BURNISH_POINTS, .vertex_count = 37, .positions = points}));
    for (int copy = 0; copy < 5; copy++) {
        double m[16] = {[15] = 1};
        for (int i = 0; i < 15; i++)
            m[i] = i % 4 == 3 ? 0 : size * (test_random() - 0.5) + (i >= 12 ? distance : 0);
        CHECK_OK(burnish_scene_add_instance(scene, 1, m, &test_error));
    }
    return scene;
}

TEST(framing_is_tight_and_centered_at_any_size_position_and_angle)
{
    static const double places[][2] = {{1, 0}, {1e-3, 0}, {1e4, 0}, {1, 6.4e6}, {1e-3, 1e4}};
    for (size_t round = 0; round < 8 * COUNT_OF(places); round++) {
        const double *place = places[round % COUNT_OF(places)];
        burnish_scene *scene = random_clouds(place[0], place[1]);
        burnish_frame_desc desc = {.theta_rad = 7 * test_random(),
                                   .phi_rad = round ? M_PI * test_random() : 0,
                                   .has_target = round % 4 == 3,
                                   .target = {place[1], place[1], place[1]},
                                   .fov_y_rad = 0.2 + test_random(),
                                   .aspect = 0.4 + 2 * test_random()};
        burnish_camera camera;
        CHECK_OK(burnish_scene_frame(test_context(), scene, &desc, &camera, &test_error));
        double extent[2][2], widest = 0;
        project(scene, &camera, desc.aspect, extent);
        for (int axis = 0; axis < 2; axis++) {
            widest = fmax(widest, fmax(-extent[axis][0], extent[axis][1]));
            // Centering stops after four rounds: half a percent of the image.
            if (!desc.has_target)
                CHECK_NEAR(extent[axis][0] + extent[axis][1], 0, 0.01);
        }
        // The fit is exact but for floats, and for doubles far from the origin.
        CHECK_NEAR(widest, 0.92, 1e-3);
        burnish_scene_destroy(scene);
    }
}

TEST(bounds_hold_the_last_vertex_of_a_large_mesh_and_any_of_many_instances)
{
    static float positions[200000][3];
    positions[0][1] = -2;
    positions[COUNT_OF(positions) - 1][1] = 3;
    burnish_scene *scene;
    int ids[2];
    CHECK_OK(burnish_scene_create(&scene, &test_error));
    for (int i = 0; i < 2; i++) {
        burnish_mesh_desc points = {.topology = BURNISH_POINTS,
                                    .vertex_count = i ? 1 : COUNT_OF(positions),
                                    .positions = positions[i]};
        CHECK_OK(burnish_scene_add_mesh(test_context(), scene, &points, &ids[i], &test_error));
    }
    for (int i = 0; i < 5000; i++) {
        double to_world[16] = {
            [0] = 1, [5] = 1, [10] = 1, [12] = i, [14] = (i == 61) - (i == 2500), [15] = 1};
        CHECK_OK(burnish_scene_add_instance(scene, ids[i != 7], to_world, &test_error));
    }
    double lower[3], upper[3];
    CHECK(burnish_scene_bounds(test_context(), scene, lower, upper));
    CHECK(lower[0] == 0 && lower[1] == -2 && lower[2] == -1);
    CHECK(upper[0] == 4999 && upper[1] == 3 && upper[2] == 1);
    burnish_scene_destroy(scene);
}

TEST(a_given_radius_looks_at_the_middle_and_nothing_can_be_framed)
{
    burnish_scene *scene;
    burnish_camera camera;
    double lower[3], upper[3];
    CHECK_OK(burnish_scene_chart(test_context(), &scene, &test_error));
    CHECK(scene->instances.count == 21 && scene->materials.items[7].roughness == 1);
    CHECK(burnish_scene_bounds(test_context(), scene, lower, upper));
    // The positions are floats, here and below.
    CHECK_NEAR(upper[0], 7.6, 1e-6);
    CHECK_OK(burnish_scene_frame(
        test_context(), scene,
        &(burnish_frame_desc){.theta_rad = M_PI_2, .phi_rad = M_PI_2, .radius = 5}, &camera,
        &test_error));
    CHECK_NEAR(dvec3_length(dvec3_sub(DVEC3(camera.eye), (dvec3){5, 0, 0})), 0, 1e-6);
    burnish_scene_destroy(scene);

    scene = empty_scene();
    CHECK(!burnish_scene_bounds(test_context(), scene, lower, upper));
    CHECK_OK(
        burnish_scene_frame(test_context(), scene, &(burnish_frame_desc){0}, &camera, &test_error));
    CHECK(camera.eye[1] == 1 && camera.target[1] == 0);
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes_and_instances_leave_the_scene_as_it_was),
        cmocka_unit_test(bad_materials_lights_and_probes_name_the_field),
        cmocka_unit_test(a_replacement_material_gets_its_tangents_in_shared_arrays_too),
        cmocka_unit_test(the_ball_is_closed_faces_outwards_and_has_the_tangents_of_its_uvs),
        cmocka_unit_test(framing_is_tight_and_centered_at_any_size_position_and_angle),
        cmocka_unit_test(bounds_hold_the_last_vertex_of_a_large_mesh_and_any_of_many_instances),
        cmocka_unit_test(a_given_radius_looks_at_the_middle_and_nothing_can_be_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
