// MikkTSpace tangents, against reference values and symmetric meshes.
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "support/model_text.h"

static burnish_scene *build(burnish_context *context, burnish_mesh_desc desc)
{
    burnish_scene *scene;
    int id;
    burnish_material brushed = burnish_material_default();
    brushed.anisotropy = 1;
    CHECK_OK(burnish_scene_create(&scene, &test_error));
    CHECK_OK(burnish_scene_add_material(scene, &brushed, &desc.material, &test_error));
    CHECK_OK(burnish_scene_add_mesh(context, scene, &desc, &id, &test_error));
    return scene;
}

// An uneven fan around vertex 0. Vertex 7 repeats vertex 0; the texture is mirrored in two of the
// triangles and has no area in one; the last triangle is collapsed.
TEST(tangents_match_the_reference_implementation)
{
    static const float positions[] = {0,  0, 0.5f,   1,     0,  0, 0.5f, 1,  0.25f, -1, 2, 0,
                                      -1, 0, -0.25f, -0.5f, -1, 0, 2,    -1, 0,     0,  0, 0.5f};
    static const float normals[] = {0,     0, 1,    0.6f, 0,     0.8f, 0, 0.6f, 0.8f, 0, 0.8f, 0.6f,
                                    -0.6f, 0, 0.8f, 0,    -0.6f, 0.8f, 0, 0,    1,    0, 0,    1};
    static const float uvs[] = {0,  0,     1,  0,     0.5f,   -1, 0.25f, -0.5f,
                                -1, 0.25f, -1, -0.5f, -0.25f, -1, 0,     0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 7, 3, 4, 7, 4,
                                       5, 0, 5, 6, 0, 6, 1, 0, 7, 1};
    // From npm's mikktspace 1.1.1, given 1 - v.
    static const float expected[][4] = {
        {0.95709f, -0.28978f, 0, 1},        {0.8f, 0, -0.6f, 1},
        {0.95783f, 0.22988f, -0.17241f, 1}, {0.95709f, -0.28978f, 0, 1},
        {0.95783f, 0.22988f, -0.17241f, 1}, {0.73106f, -0.40939f, 0.54585f, 1},
        {0.95709f, -0.28978f, 0, 1},        {0.73106f, -0.40939f, 0.54585f, 1},
        {0.69933f, -0.48564f, 0.52449f, 1}, {0.95664f, 0.29128f, 0, -1},
        {0.76358f, 0.29827f, 0.57269f, -1}, {0.87345f, 0.38954f, 0.29215f, -1},
        {0.95664f, 0.29128f, 0, -1},        {0.87345f, 0.38954f, 0.29215f, -1},
        {0.98197f, 0.18904f, 0, -1},        {0.95664f, 0.29128f, 0, -1},
        {0.98197f, 0.18904f, 0, -1},        {0.8f, 0, -0.6f, -1}};
    burnish_scene *scene =
        build(test_context(), (burnish_mesh_desc){.vertex_count = COUNT_OF(uvs) / 2,
                                                  .positions = positions,
                                                  .normals = normals,
                                                  .uvs = {uvs},
                                                  .indices = indices,
                                                  .index_count = COUNT_OF(indices)});
    const mesh *shape = scene->meshes.items;
    for (size_t corner = 0; corner < COUNT_OF(expected); corner++) {
        size_t vertex = shape->indices[corner];
        CHECK_FLOATS(shape->uvs[0] + 2 * vertex, uvs[2 * indices[corner]],
                     uvs[2 * indices[corner] + 1]);
        for (int i = 0; i < 4; i++)
            // The reference has five places. This is 0.006 degrees, inside the 0.1 of docs/gltf.md.
            CHECK_NEAR(shape->tangents[4 * vertex + i], expected[corner][i], 1e-4);
    }
    burnish_scene_destroy(scene);
}

TEST(the_bitangent_points_up_the_image_and_flat_triangles_get_normals)
{
    static const float positions[] = {0, 0, 0, 1e-3f, 0, 0, 0, 1e-3f, 0},
                       uvs[] = {0, 1, 1, 1, 0, 0};
    burnish_scene *scene =
        build(test_context(),
              (burnish_mesh_desc){.vertex_count = 3, .positions = positions, .uvs = {uvs}});
    CHECK_FLOATS(scene->meshes.items[0].normals, 0, 0, 1);
    CHECK_FLOATS(scene->meshes.items[0].tangents, 1, 0, 0, 1); // (normal x tangent) sign is +Y.
    burnish_scene_destroy(scene);
}

// A disc whose texture is mirrored in its left half, and bent so that no two triangles agree. Each
// half of the hub is one group, whose tangents are symmetric about the x axis.
static void check_hub(uint32_t count, double tolerance)
{
    float *positions = ALLOC_ZEROED(float, 3 * (count + 1)),
          *normals = ALLOC_ZEROED(float, 3 * (count + 1));
    float *uvs = ALLOC_ZEROED(float, 2 * (count + 1));
    uint32_t *indices = ALLOC(uint32_t, 3 * count);
    CHECK(positions && normals && uvs && indices);
    for (uint32_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * i / count, x = sin(angle), y = -cos(angle);
        dvec3_store_floats((dvec3){x, y, 0}, positions + 3 * i);
        uvs[2 * i] = (float)fabs(x);
        uvs[2 * i + 1] = (float)(-y * (1 + fabs(x) / 2));
        normals[3 * i + 2] = normals[3 * count + 2] = 1;
        memcpy(indices + 3 * i, (uint32_t[]){count, i, (i + 1) % count}, 3 * sizeof *indices);
    }
    burnish_scene *scene = build(test_context(), (burnish_mesh_desc){.vertex_count = count + 1,
                                                                     .positions = positions,
                                                                     .normals = normals,
                                                                     .uvs = {uvs},
                                                                     .indices = indices,
                                                                     .index_count = 3 * count});
    const mesh *shape = scene->meshes.items;
    for (uint32_t i = 0; i < count; i++) {
        const float *tangent = shape->tangents + 4 * shape->indices[3 * i];
        CHECK_NEAR(tangent[0], i < count / 2 ? 1 : -1, tolerance);
        CHECK(tangent[3] == (i < count / 2 ? 1 : -1));
    }
    burnish_scene_destroy(scene);
    free(positions), free(normals), free(uvs), free(indices);
}

TEST(a_hub_has_one_tangent_for_each_side_of_a_mirror_seam)
{
    check_hub(12, 1e-6); // Symmetry makes it exact, but for float rounding.
    check_hub(200, 1e-6);
    check_hub(70000, 0.2); // So many are solved in pieces, which are not symmetric.
}

TEST(a_rough_sheet_gives_the_same_bytes_on_every_instruction_set_and_thread_count)
{
    enum {
        SIDE = 70,
        COUNT = SIDE * SIDE
    };
    static float positions[3 * COUNT], normals[3 * COUNT], uvs[2 * COUNT];
    static uint32_t indices[6 * COUNT];
    size_t index_count = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t x = i % SIDE, y = i / SIDE;
        dvec3_store_floats((dvec3){x, y, test_random()}, positions + 3 * i);
        dvec3_store_floats((dvec3){0, 0, i % 97 != 0}, normals + 3 * i);
        uvs[2 * i] = (float)(int)(4 * test_random());
        uvs[2 * i + 1] = (float)(int)(4 * test_random());
        const uint32_t square[] = {i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE};
        for (int corner = 0; corner < 6 && x + 1 < SIDE && y + 1 < SIDE; corner++)
            indices[index_count++] = square[corner];
    }
    burnish_mesh_desc desc = {.vertex_count = COUNT,
                              .positions = positions,
                              .normals = normals,
                              .uvs = {uvs},
                              .indices = indices,
                              .index_count = index_count};
    burnish_scene *first = build(test_context(), desc);
    const mesh *a = first->meshes.items;
    CHECK(a->vertex_count > COUNT);
    for (isa set = 0; set < ISA_COUNT; set++) {
        if (!isa_is_available(set))
            continue;
        burnish_context *context;
        CHECK_OK(burnish_context_create(
            &(burnish_context_desc){.threads = 1 + 3 * (int)set, .isa = isa_name(set)}, &context,
            &test_error));
        burnish_scene *second = build(context, desc);
        const mesh *b = second->meshes.items;
        CHECK(a->vertex_count == b->vertex_count);
        assert_memory_equal(a->indices, b->indices, index_count * sizeof *indices);
        assert_memory_equal(a->tangents, b->tangents, a->vertex_count * sizeof(float[4]));
        burnish_scene_destroy(second);
        burnish_context_destroy(context);
    }
    burnish_scene_destroy(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tangents_match_the_reference_implementation),
        cmocka_unit_test(a_hub_has_one_tangent_for_each_side_of_a_mirror_seam),
        cmocka_unit_test(the_bitangent_points_up_the_image_and_flat_triangles_get_normals),
        cmocka_unit_test(
            a_rough_sheet_gives_the_same_bytes_on_every_instruction_set_and_thread_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
