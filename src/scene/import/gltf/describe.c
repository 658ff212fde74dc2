// burnish_model_describe(): what a file holds, and what is drawn from it. It is written as JSON,
// from which describe_text.c makes the lines for people.
#include <float.h>
#include <stdlib.h>

#include "base/json/writer.h"
#include "base/stream/memory_fs.h"
#include "scene/import/gltf/loader.h"

#define ID_ENTRY_BYTES 256 // About what an entry of "ids" takes, besides its name.

static void put_count(json_writer *out, const char *key, size_t count)
{
    json_put_number(out, key, (double)count);
}

static void put_primitive_counts(json_writer *out, const size_t counts[3])
{
    static const char *const names[] = {"triangles", "lines", "points"};
    for (int topology = 0; topology < 3; topology++)
        put_count(out, names[topology], counts[topology]);
}

static void put_vector(json_writer *out, const char *key, const double values[3])
{
    json_open_array(out, key);
    for (int i = 0; i < 3; i++)
        json_put_number(out, NULL, values[i]);
    json_close(out);
}

static void describe_mesh(loader *load, size_t index, json object, json_writer *out)
{
    json primitives = json_get(object, "primitives");
    size_t vertices = 0, counts[3] = {0};
    JSON_EACH (primitive, primitives) {
        json indices = json_get(primitive, "indices");
        uint32_t count = gltf_accessor_count(
            &load->file, json_get(json_get(primitive, "attributes"), "POSITION"));
        primitive_mode mode = read_mode(primitive);
        vertices += count;
        counts[mode_topology(mode)] += count_primitives(
            mode, indices.node ? gltf_accessor_count(&load->file, indices) : count);
    }
    put_count(out, "primitives", json_count(primitives));
    put_count(out, "vertices", vertices);
    put_primitive_counts(out, counts);
    put_count(out, "morph_targets", load->meshes[index].target_count);
}

static void describe_material(json object, json_writer *out)
{
    json_put_string(out, "alpha_mode", json_string(json_get(object, "alphaMode"), "OPAQUE"));
    json_put_bool(out, "double_sided", json_bool(json_get(object, "doubleSided"), false));
    json_open_array(out, "extensions");
    JSON_EACH_MEMBER (member, json_get(object, "extensions"))
        json_put_string(out, NULL, json_key(member));
    json_close(out);
}

static void describe_image(const image_info *info, json object, json_writer *out)
{
    json_put_string(out, "uri", gltf_file_name(object));
    if (!info->decoder) // Nothing that is drawn uses it.
        return;
    json_put_string(out, "format", info->decoder->name);
    json_put_number(out, "width", info->width);
    json_put_number(out, "height", info->height);
}

static void describe_animation(gltf *file, json object, json_writer *out)
{
    double duration_s = 0;
    JSON_EACH (sampler, json_get(object, "samplers")) {
        json last = json_get(gltf_item(file, json_get(sampler, "input"), ACCESSORS), "max");
        duration_s = fmax(duration_s, json_number(json_first(last), -DBL_MAX, DBL_MAX, 0));
    }
    put_count(out, "channels", json_count(json_get(object, "channels")));
    json_put_number(out, "seconds", duration_s);
}

static void describe_item(loader *load, table which, size_t index, json_writer *out)
{
    json object = load->file.items[which][index];
    json_open_object(out, NULL);
    json_put_string(out, "name", gltf_name(object));
    switch (which) {
    case SCENES:
        put_count(out, "roots", json_count(json_get(object, "nodes")));
        json_put_bool(out, "drawn", (int)index == load->scene_index);
        break;
    case MESHES:
        describe_mesh(load, index, object, out);
        break;
    case MATERIALS:
        describe_material(object, out);
        break;
    case IMAGES:
        describe_image(&load->images[index].info, object, out);
        break;
    case CAMERAS:
    case LIGHTS:
        json_put_string(out, "type", json_string(json_get(object, "type"), NULL));
        if (which == CAMERAS)
            json_put_string(out, "node", load->scene->names[NAMES_OF_CAMERA_NODES].items[index]);
        break;
    case SKINS:
        put_count(out, "joints", json_count(json_get(object, "joints")));
        break;
    case ANIMATIONS:
        describe_animation(&load->file, object, out);
        break;
    default:
        break;
    }
    json_close(out);
}

static void describe_drawn(loader *load, json_writer *out)
{
    const burnish_scene *scene = load->scene;
    gltf *file = &load->file;
    size_t counts[3] = {0};
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *shape = &scene->meshes.items[scene->instances.items[i].mesh];
        counts[shape->topology] += shape->primitive_count;
    }
    double min[3] = {0}, max[3] = {0};
    bool has_vertices;
    gltf_try(file, file->root,
             scene_bounds(file->context, scene, min, max, &has_vertices, &file->cause));
    put_count(out, "nodes", file->counts[NODES]);
    put_count(out, "instances", scene->instances.count);
    put_primitive_counts(out, counts);
    put_vector(out, "lower", min);
    put_vector(out, "upper", max);
}

static void describe_extensions(gltf *file, json_writer *out)
{
    uint64_t required = 0;
    JSON_EACH (item, json_get(file->root, "extensionsRequired"))
        required |= gltf_extension_bit(json_string(item, ""));
    json_open_array(out, "extensions");
    JSON_EACH (item, json_get(file->root, "extensionsUsed")) {
        const char *name = json_string(item, "");
        uint64_t bit = gltf_extension_bit(name);
        json_open_object(out, NULL);
        json_put_string(out, "name", name);
        json_put_bool(out, "required", required & bit);
        json_put_bool(out, "ignored", !bit);
        json_close(out);
    }
    json_close(out);
}

// An entry for each primitive of each node, whose copies have consecutive ids.
static void describe_ids(loader *load, json_writer *out)
{
    gltf *file = &load->file;
    json_open_array(out, "ids");
    const instance *all = load->scene->instances.items;
    for (int first = 0, end = 0, count = (int)load->scene->instances.count; end < count;
         first = end) {
        while (end < count && is_same_primitive(&all[first], &all[end]))
            end++;
        burnish_instance_info info;
        burnish_scene_get_instance(load->scene, first + 1, &info, NULL);
        size_t size = ID_ENTRY_BYTES + (info.node_name ? strlen(info.node_name) : 0);
        if (!gltf_charge(file, file->root, size, 1) || !gltf_poll(file))
            break;
        json_open_object(out, NULL);
        json_put_string(out, "name", info.node_name);
        json_put_number(out, "first_id", first + 1);
        json_put_number(out, "copies", end - first);
        json_put_number(out, "node", info.node);
        json_put_number(out, "mesh", info.mesh);
        json_put_number(out, "primitive", info.primitive);
        json_put_number(out, "material", info.material < 0 ? NAN : (double)info.material); // Null.
        json_close(out);
    }
    json_close(out);
}

static burnish_status describe(loader *load, bool as_json, bytes *text, burnish_error *error)
{
    static const table listed[] = {SCENES, MESHES, MATERIALS,  IMAGES,  CAMERAS,
                                   LIGHTS, SKINS,  ANIMATIONS, VARIANTS};
    gltf *file = &load->file;
    json_writer out = {0};
    json_open_object(&out, NULL);
    json asset = json_get(file->root, "asset");
    json_put_string(&out, "generator", json_string(json_get(asset, "generator"), NULL));
    json_put_string(&out, "copyright", json_string(json_get(asset, "copyright"), NULL));
    describe_drawn(load, &out);
    describe_extensions(file, &out);
    for (const table *which = listed; which < listed + COUNT_OF(listed); which++) {
        json_open_array(&out, gltf_table_name(*which));
        for (size_t i = 0; i < file->counts[*which]; i++)
            describe_item(load, *which, i, &out);
        json_close(&out);
    }
    if (as_json)
        describe_ids(load, &out);
    json_close(&out);
    TRY(json_finish(&out, text, error));
    TRY(json_status(&file->json, error));
    return as_json ? BURNISH_OK : description_to_lines(text, error);
}

burnish_status burnish_model_describe(burnish_context *context, const char *path,
                                      const burnish_load_desc *desc, bool as_json, char **text,
                                      burnish_error *error)
{
    CLEAR_OUT(text);
    REQUIRE(context, path);
    loader load;
    bytes written = {0};
    burnish_status status = loader_run(context, path, desc, &load, error);
    if (status == BURNISH_OK)
        status = AT(error, describe(&load, as_json, &written, error), "%s", path);
    loader_destroy(&load);
    if (status == BURNISH_OK)
        *text = (char *)written.data;
    else
        free(written.data);
    return status;
}

burnish_status burnish_model_describe_memory(burnish_context *context, const burnish_file *files,
                                             size_t count, const burnish_load_desc *desc,
                                             bool as_json, char **text, burnish_error *error)
{
    CLEAR_OUT(text);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_model_describe(&fs.context, fs.first_path, desc, as_json, text, error);
}
