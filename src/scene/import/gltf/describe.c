// burnish_model_describe(): what a file holds, and what was drawn from it.
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"
#include "scene/import/gltf/report.h"

static void report_keys(report *out, const char *key, json object)
{
    report_open_words(out, key);
    JSON_EACH_MEMBER (member, object)
        report_word(out, json_key(member));
    report_close_words(out);
}

static void report_primitives(report *out, const size_t counts[3])
{
    static const char *const names[] = {"triangles", "lines", "points"};
    for (int topology = 0; topology < 3; topology++)
        if (counts[topology] || out->is_json)
            report_number(out, names[topology], (double)counts[topology]);
}

static uint32_t count_elements(gltf *file, json reference)
{
    json count = json_get(gltf_item(file, reference, ACCESSORS), "count");
    return (uint32_t)json_integer(count, 0, UINT32_MAX, 0);
}

static void describe_scene(loader *load, size_t index, json object, report *out)
{
    report_number(out, "roots", (double)json_count(json_get(object, "nodes")));
    report_flag(out, "drawn", (int)index == load->scene_index);
}

static void describe_mesh(loader *load, size_t index, json object, report *out)
{
    json primitives = json_get(object, "primitives");
    size_t vertices = 0, counts[3] = {0};
    JSON_EACH (primitive, primitives) {
        json indices = json_get(primitive, "indices");
        uint32_t count =
            count_elements(&load->file, json_get(json_get(primitive, "attributes"), "POSITION"));
        primitive_mode mode = read_mode(primitive);
        vertices += count;
        counts[mode_topology(mode)] +=
            count_primitives(mode, indices.node ? count_elements(&load->file, indices) : count);
    }
    report_number(out, "primitives", (double)json_count(primitives));
    report_number(out, "vertices", (double)vertices);
    report_primitives(out, counts);
    if (load->meshes[index].target_count || out->is_json)
        report_number(out, "morph_targets", load->meshes[index].target_count);
}

static void describe_material(loader *load, size_t index, json object, report *out)
{
    (void)load, (void)index;
    report_text(out, "alpha_mode", json_string(json_get(object, "alphaMode"), "OPAQUE"));
    report_flag(out, "double_sided", json_bool(json_get(object, "doubleSided"), false));
    report_keys(out, "extensions", json_get(object, "extensions"));
}

static void describe_image(loader *load, size_t index, json object, report *out)
{
    const image_info *info = &load->images[index].info;
    report_text(out, "uri", image_file_name(object));
    if (!info->decoder) // Nothing that is drawn uses it.
        return;
    report_text(out, "format", info->decoder->name);
    report_number(out, "width", info->width);
    report_number(out, "height", info->height);
}

static void describe_typed(loader *load, size_t index, json object, report *out)
{
    (void)load, (void)index;
    report_text(out, "type", json_string(json_get(object, "type"), NULL));
}

static void describe_camera(loader *load, size_t index, json object, report *out)
{
    describe_typed(load, index, object, out);
    report_text(out, "node", load->scene->cameras.items[index].node_name);
}

static void describe_animation(loader *load, size_t index, json object, report *out)
{
    (void)index;
    double duration_s = 0;
    JSON_EACH (sampler, json_get(object, "samplers")) {
        json last = json_get(gltf_item(&load->file, json_get(sampler, "input"), ACCESSORS), "max");
        duration_s = fmax(duration_s, json_number(json_first(last), -DBL_MAX, DBL_MAX, 0));
    }
    report_number(out, "channels", (double)json_count(json_get(object, "channels")));
    report_number(out, "seconds", duration_s);
}

static void describe_skin(loader *load, size_t index, json object, report *out)
{
    (void)load, (void)index;
    report_number(out, "joints", (double)json_count(json_get(object, "joints")));
}

static const struct {
    const char *key;
    table table;
    void (*describe)(loader *load, size_t index, json object, report *out); // May be NULL.
} sections[] = {
    {"scenes", SCENES, describe_scene},
    {"meshes", MESHES, describe_mesh},
    {"materials", MATERIALS, describe_material},
    {"images", IMAGES, describe_image},
    {"cameras", CAMERAS, describe_camera},
    {"lights", LIGHTS, describe_typed},
    {"skins", SKINS, describe_skin},
    {"animations", ANIMATIONS, describe_animation},
    {"variants", VARIANTS, NULL},
};

static void describe_drawn(loader *load, report *out)
{
    const burnish_scene *scene = load->scene;
    size_t counts[3] = {0};
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *shape = &scene->meshes.items[scene->instances.items[i].mesh];
        counts[shape->topology] += shape->primitive_count;
    }
    double lower[3], upper[3];
    burnish_scene_bounds(load->file.context, scene, lower, upper);
    report_number(out, "nodes", (double)load->file.counts[NODES]);
    report_number(out, "instances", (double)scene->instances.count);
    report_primitives(out, counts);
    report_vector(out, "lower", lower);
    report_vector(out, "upper", upper);
}

static void describe_extensions(gltf *file, report *out)
{
    uint64_t required = 0;
    JSON_EACH (item, json_get(file->root, "extensionsRequired"))
        required |= gltf_extension_bit(json_string(item, ""));
    size_t index = 0;
    report_open_list(out, "extensions");
    JSON_EACH (item, json_get(file->root, "extensionsUsed")) {
        const char *name = json_string(item, "");
        uint64_t bit = gltf_extension_bit(name);
        report_open_item(out, index++, name);
        report_flag(out, "required", required & bit);
        report_flag(out, "ignored", !bit);
        report_close_item(out);
    }
    report_close_list(out);
}

static burnish_status describe(loader *load, bool as_json, char **text, burnish_error *error)
{
    gltf *file = &load->file;
    report out;
    TRY(report_start(as_json, &out, error));
    json asset = json_get(file->root, "asset");
    report_text(&out, "generator", json_string(json_get(asset, "generator"), NULL));
    report_text(&out, "copyright", json_string(json_get(asset, "copyright"), NULL));
    describe_drawn(load, &out);
    describe_extensions(file, &out);
    for (size_t s = 0; s < COUNT_OF(sections); s++) {
        report_open_list(&out, sections[s].key);
        for (size_t i = 0; i < file->counts[sections[s].table]; i++) {
            json object = file->items[sections[s].table][i];
            report_open_item(&out, i, gltf_name(object));
            if (sections[s].describe)
                sections[s].describe(load, i, object, &out);
            report_close_item(&out);
        }
        report_close_list(&out);
    }
    TRY(report_finish(&out, text, error));
    return json_status(&file->json, error);
}

burnish_status burnish_model_describe(burnish_context *context, const char *path,
                                      const burnish_load_desc *desc, bool as_json, char **text,
                                      burnish_error *error)
{
    *text = NULL;
    loader load;
    burnish_status status = loader_run(context, path, desc, &load, error);
    if (status == BURNISH_OK)
        status = AT(error, describe(&load, as_json, text, error), "%s", path);
    loader_destroy(&load);
    if (status != BURNISH_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}
