// Accessors, topologies, compression and the node tree, against values worked out by hand.
#if BURNISH_WITH_MESHOPT
#include <meshoptimizer.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "base/stream/input.h"
#include "support/model_text.h"

#define ONE_PRIMITIVE(members) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" members "}]}]"
#define PLAIN_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

static burnish_status try_load(const char *path)
{
    burnish_scene *scene;
    burnish_status status = burnish_scene_load(test_context(), path, NULL, &scene, &test_error);
    CHECK((status == BURNISH_OK) == (scene != NULL));
    burnish_scene_destroy(scene);
    return status;
}

TEST(every_component_type_is_read)
{
    ARRAY_OF(int16_t, 5122, "VEC3", "", -300, 0, 0, 300, 0, 0, 0, 7, 0);
    ARRAY_OF(int8_t, 5120, "VEC3", ",'normalized':true", -128, -127, 0, 127, 0, 0, 0, 0, 127);
    ARRAY_OF(uint16_t, 5123, "VEC2", ",'normalized':true", 0, 65535, 13107, 0, 0, 0);
    ARRAY_OF(int16_t, 5122, "VEC2", ",'normalized':true", -32768, 32767, 0, 0, 0, 0);
    ARRAY_OF(uint8_t, 5121, "VEC3", ",'normalized':true", 255, 51, 0, 0, 0, 0, 0, 0, 0);
    ARRAY_OF(uint32_t, 5125, "SCALAR", "", 2, 0, 1);
    burnish_scene *scene =
        model_load(model_write(ONE_PRIMITIVE("'indices':5,'attributes':{'POSITION':0,'NORMAL':1,'"
                                             "TEXCOORD_0':2,'TEXCOORD_1':3,'COLOR_0':4}")),
                   NULL);
    const mesh *shape = scene->meshes.items;
    CHECK_FLOATS(shape->positions, -300, 0, 0, 300, 0, 0, 0, 7, 0);
    CHECK_FLOATS(shape->normals, -1, -1, 0, 1, 0, 0);
    CHECK_FLOATS(shape->uvs[0], 0, 1, 0.2, 0);
    CHECK_FLOATS(shape->uvs[1], -1, 1);
    CHECK_FLOATS(shape->colors, 1, 0.2, 0, 1);
    CHECK(shape->indices[0] == 2 && shape->indices[2] == 1);
    burnish_scene_destroy(scene);
}

TEST(strides_sparse_values_and_unused_vertices)
{
    const float interleaved[] = {9, 0, 0, 0, 9, 1, 1, 1, 9, 2, 2, 2, 9, 3, NAN, 3, 9, 4, 4, 4};
    model_view(interleaved, sizeof interleaved, ",'byteStride':16");
    model_view((const uint8_t[]){0, 4}, 2, "");
    model_view((const float[]){5, 5, 5, 6, 7, 8}, 24, "");
#define SPARSE                                                                                     \
    "'componentType':5126,'type':'VEC3','count':5,'sparse':{'count':2,'indices':{'bufferView':1,'" \
    "componentType':5121},'values':{'bufferView':2}}"
    model_accessor("'bufferView':0,'byteOffset':4," SPARSE);
    model_accessor(SPARSE);
    BYTES("SCALAR", 4, 1, 2);
    burnish_scene *scene = model_load(
        model_write(ONE_PRIMITIVE("'indices':2,'attributes':{'POSITION':0,'NORMAL':1}")), NULL);
    const mesh *shape = scene->meshes.items;
    CHECK(shape->vertex_count == 3 && shape->indices[0] == 2 && shape->indices[1] == 0);
    CHECK_FLOATS(shape->positions, 1, 1, 1, 2, 2, 2, 6, 7, 8);
    CHECK_FLOATS(shape->normals, 0, 0, 0, 0, 0, 0, 6, 7, 8);
    CHECK_FLOATS(shape->upper, 6, 7, 8);
    burnish_scene_destroy(scene);
}

TEST(a_few_indices_into_a_long_accessor)
{
    ARRAY_OF(uint32_t, 5125, "SCALAR", "", 9000000, 5, 70000, 5, 9000000, 70000);
    FLOATS("VEC3", 1, 2, 3, 4, 5, 6);
#define TWO_SET(count)                                                                     \
    "'componentType':5126,'type':'VEC3','count':" #count ",'sparse':{'count':2,'indices':" \
    "{'bufferView':0,'componentType':5125},'values':{'bufferView':1}}"
    model_accessor(TWO_SET(9000001));
    const char *path = model_write(ONE_PRIMITIVE("'indices':0,'attributes':{'POSITION':2}"));
    burnish_scene *scene = model_load(path, NULL);
    const mesh *shape = scene->meshes.items;
    CHECK(shape->vertex_count == 3);
    assert_memory_equal(shape->indices, ((uint32_t[]){2, 0, 1, 0, 2, 1}), 6 * sizeof(uint32_t));
    CHECK_FLOATS(shape->positions, 4, 5, 6, 0, 0, 0, 1, 2, 3);
    burnish_scene_destroy(scene);

    ARRAY_OF(uint32_t, 5125, "SCALAR", "", 0, 3);
    FLOATS("VEC3", 1, 2, 3, 4, 5, 6);
    model_accessor(TWO_SET(3));
    CHECK_FAILS(try_load(model_write(ONE_PRIMITIVE("'attributes':{'POSITION':2}"))),
                "accessors[2].sparse.indices: has the index 3");
}

TEST(strips_fans_and_loops_become_lists)
{
    static const struct {
        burnish_topology topology;
        const char *indices;
    } modes[] = {
        {BURNISH_POINTS, "01234"},        {BURNISH_LINES, "0123"},
        {BURNISH_LINES, "0112233440"},    {BURNISH_LINES, "01122334"},
        {BURNISH_TRIANGLES, "012"},       {BURNISH_TRIANGLES, "012132234"},
        {BURNISH_TRIANGLES, "120230340"},
    };
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
        burnish_scene *scene = model_load(
            model_write(ONE_PRIMITIVE("'mode':%zu,'attributes':{'POSITION':0}"), mode), NULL);
        const mesh *shape = scene->meshes.items;
        CHECK(shape->topology == modes[mode].topology);
        CHECK(mesh_index_count(shape) == strlen(modes[mode].indices));
        for (size_t i = 0; i < mesh_index_count(shape); i++)
            CHECK(shape->indices[i] == (uint32_t)modes[mode].indices[i] - '0');
        burnish_scene_destroy(scene);
    }
}

TEST(transforms_compose_and_scenes_choose)
{
    A_TRIANGLE;
    const char *path = model_write(
        PLAIN_MESH
        ",'scenes':[{'nodes':[1]},{'name':'other','nodes':[2,3]}],'nodes':["
        "{'mesh':0,'translation':[1,0,0],'rotation':[0,0,0.70710678,0.70710678],'scale':[2,3,1]},"
        "{'children':[0],'matrix':[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},"
        "{'mesh':0,'translation':[0,9,0]},"
        "{'children':[4],'extensions':{'KHR_node_visibility':{'visible':false}}},{'mesh':0}]");
    burnish_scene *scene = model_load(path, NULL);
    CHECK(scene->instances.count == 1);
    CHECK_FLOATS(world_vertex(scene, 0, 1), -1, 2, 5);
    CHECK_FLOATS(world_vertex(scene, 0, 2), 2, 0, 5);
    burnish_scene_destroy(scene);

    scene = model_load(path, &(burnish_load_desc){.scene = "other"});
    CHECK(scene->instances.count == 1);
    CHECK_FLOATS(world_vertex(scene, 0, 0), 0, 9, 0);
    burnish_scene_destroy(scene);
    CHECK_FAILS(burnish_scene_load(test_context(), path, &(burnish_load_desc){.scene = "2"}, &scene,
                                   &test_error),
                "there is no scene '2'; choose from 0, 1 'other'");
}

TEST(a_very_deep_tree_loads)
{
    enum {
        DEPTH = 50000
    };
    char *nodes = malloc(DEPTH * 64), *end = nodes;
    CHECK(nodes);
    for (int i = 0; i < DEPTH; i++)
        end += sprintf(end, ",{'children':[%d],'translation':[1,0,0]}", i);
    A_TRIANGLE;
    burnish_scene *scene =
        model_load(model_write(PLAIN_MESH ",'nodes':[{'mesh':0}%s]", nodes), NULL);
    CHECK_FLOATS(world_vertex(scene, 0, 0), DEPTH, 0, 0);
    burnish_scene_destroy(scene);
    free(nodes);
}

TEST(instances_and_twin_primitives_share_their_arrays)
{
    A_TRIANGLE;
    FLOATS("VEC3", 0, 0, 0, 10, 0, 0);
    ARRAY_OF(int8_t, 5120, "VEC4", ",'normalized':true", 0, 0, 0, 127, 0, 0, 90, 90);
    FLOATS("VEC3", 1, 1, 1, 2, 2, 2);
    burnish_scene *scene = model_load(
        model_write("'materials':[{}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}},"
                    "{'attributes':{'POSITION':0},'material':0}]}],"
                    "'nodes':[{'mesh':0,'scale':[1,3,1],'extensions':{'EXT_mesh_gpu_instancing':"
                    "{'attributes':{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]"),
        NULL);
    const mesh *shapes = scene->meshes.items;
    CHECK(scene->instances.count == 4 && scene->meshes.count == 2 && scene->primitive_count == 4);
    CHECK(shapes[0].positions == shapes[1].positions && shapes[0].material != shapes[1].material);
    CHECK_FLOATS(world_vertex(scene, 0, 1), 1, 0, 0);
    CHECK_FLOATS(world_vertex(scene, 3, 1), 10, 6, 0);
    burnish_scene_destroy(scene);
}

static void add_packed_view(const uint8_t *data, size_t size, size_t offset, const char *members)
{
    char more[256];
    snprintf(more, sizeof more,
             ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%"
             "zu,%s}}",
             offset, size, members);
    model_view(data, size, more);
}

#if BURNISH_WITH_MESHOPT
static const char *write_meshopt(const char *vertex_members, size_t cut)
{
    const uint32_t half = 0xFFu << 24; // The exponent -1.
    const uint32_t positions[] = {0, 0, 0, half | 3, 0, 0, 0, half | 5, 0}, indices[] = {0, 1, 2};
    uint8_t packed[1024];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12) - cut;
    add_packed_view(packed, size, 0, vertex_members);
    add_packed_view(packed, meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 3), size,
                    "'mode':'TRIANGLES','count':3,'byteStride':2");
    model_accessor("'bufferView':0,'componentType':5126,'type':'VEC3','count':3");
    model_accessor("'bufferView':1,'componentType':5123,'type':'SCALAR','count':3");
    return model_write(ONE_PRIMITIVE("'indices':1,'attributes':{'POSITION':0}"));
}

TEST(meshopt_views_are_decoded_and_checked)
{
#define PACKED_VERTICES "'mode':'ATTRIBUTES','count':3,'byteStride':12,'filter':"
    burnish_scene *scene = model_load(write_meshopt(PACKED_VERTICES "'EXPONENTIAL'", 0), NULL);
    CHECK_FLOATS(scene->meshes.items[0].positions, 0, 0, 0, 1.5, 0, 0, 0, 2.5, 0);
    burnish_scene_destroy(scene);
    CHECK_FAILS(try_load(write_meshopt(PACKED_VERTICES "'EXPONENTIAL'", 1)),
                "damaged or truncated");
    CHECK_FAILS(try_load(write_meshopt(PACKED_VERTICES "'QUATERNION'", 0)), "cannot hold");
}
#else
TEST(meshopt_views_are_decoded_and_checked)
{
    const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
    add_packed_view((const uint8_t *)triangle, sizeof triangle, 0, "'count':0");
    model_accessor("'bufferView':0,'componentType':5126,'type':'VEC3','count':3");
    burnish_scene *scene = model_load(model_write("'nodes':[{'mesh':0}]," PLAIN_MESH), NULL);
    CHECK_FLOATS(scene->meshes.items[0].upper, 1, 2, 0); // The fallback.
    burnish_scene_destroy(scene);
    CHECK_FAILS(try_load(model_write("'extensionsRequired':['EXT_meshopt_compression']")),
                "this build has no meshopt");
}
#endif

// A unit square with UVs, made by the encoder of npm's draco3dgltf 1.5.9.
static const uint8_t draco_square[] = {
    68, 82,  65,  67, 79, 2, 2,  1, 1,  0,  0,   0,  4, 2, 1, 2, 0, 0,  1, 31, 255, 1, 17,  255, 1,
    17, 2,   255, 0,  0,  0, 0,  0, 1,  0,  9,   3,  0, 0, 2, 1, 3, 9,  2, 0,  1,   2, 1,   1,   1,
    0,  3,   3,   1,  48, 1, 16, 3, 0,  36, 130, 74, 4, 0, 0, 0, 0, 15, 0, 0,  0,   0, 0,   0,   0,
    0,  0,   0,   0,  0,  0, 0,  0, 0,  0,  128, 63, 4, 1, 1, 1, 0, 3,  3, 1,  48,  1, 16,  3,   0,
    40, 130, 140, 0,  0,  0, 0,  0, 15, 0,  0,   0,  0, 0, 0, 0, 0, 0,  0, 0,  0,   0, 128, 63,  4};

static const char *write_draco(size_t size, int uv_id)
{
    model_view(draco_square, size, "");
    model_accessor("'componentType':5126,'type':'VEC3','count':4");
    model_accessor("'componentType':5126,'type':'VEC2','count':4");
    return model_write(
        ONE_PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_0':1},'extensions':{'KHR_draco_mesh_"
                      "compression':{'bufferView':0,'attributes':{'POSITION':0,'TEXCOORD_0':%d}}}"),
        uv_id);
}

TEST(draco_meshes_are_decoded_and_checked)
{
    if (!BURNISH_WITH_DRACO) {
        CHECK_FAILS(try_load(write_draco(sizeof draco_square, 1)), "this build has no Draco");
        A_TRIANGLE; // The fallback.
        CHECK_OK(try_load(model_write(ONE_PRIMITIVE(
            "'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{}}"))));
        return;
    }
    burnish_scene *scene = model_load(write_draco(sizeof draco_square, 1), NULL);
    const mesh *shape = scene->meshes.items;
    CHECK(shape->vertex_count == 4 && shape->primitive_count == 2 && scene->primitive_count == 2);
    CHECK_FLOATS(shape->upper, 1, 1, 0);
    for (size_t i = 0; i < 4; i++)
        CHECK_FLOATS(shape->uvs[0] + 2 * i, shape->positions[3 * i],
                     1 - shape->positions[3 * i + 1]);
    burnish_scene_destroy(scene);
    CHECK_FAILS(try_load(write_draco(sizeof draco_square, 7)), "no usable attribute 7");
    for (size_t size = 0; size < sizeof draco_square; size++)
        CHECK_FAILS(try_load(write_draco(size, 1)), "damaged or truncated");
}

static void write_file(const char *path, const void *data, size_t size)
{
    remove(path); // Some file systems write a file to the disk at once if it was cut short.
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

TEST(no_truncation_loads_and_no_changed_byte_crashes)
{
    A_TRIANGLE;
    BYTES("SCALAR", 0, 1, 2);
    BYTES("VEC4", 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("SCALAR", 0, 1, 2);
    bytes whole;
    CHECK_OK(input_read_all(
        test_context(),
        model_write(
            "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'skin':0,'children':[1]},{}],"
            "'skins':[{'joints':[0,1]}],'meshes':[{'weights':[1],'primitives':[{'indices':1,'mode':"
            "5,"
            "'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':2},'targets':[{'POSITION':0}]}]}],"
            "'animations':[{'samplers':[{'input':3,'output':0}],"
            "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}]"),
        &whole, &test_error));
    const char *path = test_path("changed.glb");
    for (size_t size = 0; size < whole.size; size++) {
        write_file(path, whole.data, size);
        CHECK_FAILS(try_load(path), "changed.glb: ");
    }
    // The same text as a .gltf, which has no length of its own to give a truncation away.
    const uint8_t *text = whole.data + 20;
    size_t length = load_le32(text - 8);
    while (text[length - 1] != '}')
        length--;
    for (size_t size = 1; size < length; size++) {
        write_file(path, text, size);
        CHECK_FAILS(try_load(path), "is not valid JSON");
    }
    int loaded = 0;
    for (size_t at = 0; at < whole.size; at++) {
        uint8_t kept = whole.data[at];
        whole.data[at] = kept >= '0' && kept <= '9' ? '0' + (int)(test_random() * 5) : ~kept;
        write_file(path, whole.data, whole.size);
        burnish_scene *scene;
        loaded += burnish_scene_load(test_context(), path, &(burnish_load_desc){.time_s = 0.5},
                                     &scene, NULL) == BURNISH_OK;
        burnish_scene_destroy(scene);
        whole.data[at] = kept;
    }
    CHECK(loaded > 0 && loaded < (int)whole.size);
    free(whole.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_component_type_is_read),
        cmocka_unit_test(strides_sparse_values_and_unused_vertices),
        cmocka_unit_test(a_few_indices_into_a_long_accessor),
        cmocka_unit_test(strips_fans_and_loops_become_lists),
        cmocka_unit_test(transforms_compose_and_scenes_choose),
        cmocka_unit_test(a_very_deep_tree_loads),
        cmocka_unit_test(instances_and_twin_primitives_share_their_arrays),
        cmocka_unit_test(meshopt_views_are_decoded_and_checked),
        cmocka_unit_test(draco_meshes_are_decoded_and_checked),
        cmocka_unit_test(no_truncation_loads_and_no_changed_byte_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
