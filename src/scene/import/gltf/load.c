// burnish_scene_load(): plan, decode, pose.
#include <stdlib.h>
#include <string.h>

#include "base/stream/memory_fs.h"
#include "scene/import/gltf/loader.h"
#include "scene/material.h"

static name_list copy_names(gltf *file, table which)
{
    size_t count = file->counts[which], size = count * sizeof(char *);
    const char **names = gltf_own(file, ALLOC(const char *, count));
    for (size_t i = 0; names && i < count; i++)
        if ((names[i] = gltf_name(file->items[which][i])))
            size += strlen(names[i]) + 1;
    const char **items = names ? memory_alloc(size, 1) : NULL;
    if (!gltf_allocated(file, items))
        return (name_list){0};
    char *text = (char *)(items + count);
    for (size_t i = 0; i < count; i++) {
        size_t length = names[i] ? strlen(names[i]) + 1 : 0;
        items[i] = names[i] ? memcpy(text, names[i], length) : NULL;
        text += length;
    }
    return (name_list){items, count};
}

// The index of the object that the caller asked for, or -1.
static int choose(loader *load, name_kind list, const char *kind, const char *which)
{
    gltf *file = &load->file;
    size_t index;
    burnish_status status =
        find_by_name(&load->scene->names[list], kind, which, &index, &file->cause);
    return gltf_try(file, file->root, status) ? (int)index : -1;
}

static burnish_status plan(loader *load, burnish_error *error)
{
    gltf *file = &load->file;
    const burnish_load_desc *desc = load->desc;
    gltf_check_extensions(file);
    gltf_charge_views(file);
    static const table named[NAME_KIND_COUNT] = {NODES,    MESHES,     MATERIALS, SCENES,
                                                 VARIANTS, ANIMATIONS, CAMERAS,   CAMERAS};
    for (name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        load->scene->names[kind] = copy_names(file, named[kind]);
    load->images = gltf_own(file, ALLOC_ZEROED(image_state, file->counts[IMAGES]));
    load->materials = gltf_own(file, ALLOC_ZEROED(material_state, file->counts[MATERIALS]));
    load->meshes = gltf_own(file, ALLOC_ZEROED(mesh_state, file->counts[MESHES]));
    load->nodes = gltf_own(file, ALLOC_ZEROED(node_state, file->counts[NODES]));
    load->arrays = gltf_own(file, ALLOC_ZEROED(array_state, file->counts[ACCESSORS]));

    json scene = json_get(file->root, "scene");
    load->scene_index = desc->scene            ? choose(load, NAMES_OF_SCENES, "scene", desc->scene)
                        : scene.node           ? gltf_index(file, scene, SCENES)
                        : file->counts[SCENES] ? 0
                                               : -1;
    load->variant = desc->variant ? choose(load, NAMES_OF_VARIANTS, "variant", desc->variant) : -1;
    bool plays_first = (desc->first_animation || desc->time_s != 0) && file->counts[ANIMATIONS];
    load->animation = desc->animation
                          ? choose(load, NAMES_OF_ANIMATIONS, "animation", desc->animation)
                      : plays_first ? 0
                                    : -1;

    static void (*const steps[])(loader *) = {plan_hierarchy,   plan_animation, plan_contents,
                                              plan_cameras,     pack_occlusion, charge_geometry,
                                              add_instance_runs};
    for (size_t i = 0; i < COUNT_OF(steps) && gltf_poll(file); i++)
        steps[i](load);
    return json_status(&file->json, error);
}

typedef struct decode_task {
    burnish_status (*run)(loader *load, size_t index, burnish_error *error);
    size_t index;
    size_t cost, order;
} decode_task;

typedef struct decode_tasks {
    loader *load;
    decode_task *items;
    size_t count;
} decode_tasks;

static void add_task(decode_tasks *tasks, decode_task added)
{
    added.order = tasks->count;
    tasks->items[tasks->count++] = added;
}

// The most expensive first, so that no thread is left with a long one at the end.
static int compare_tasks(const void *a, const void *b)
{
    const decode_task *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost > second->cost ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static burnish_status run_task(void *data, size_t index, burnish_error *error)
{
    const decode_tasks *tasks = data;
    TRY(context_poll(tasks->load->file.context, error));
    return tasks->items[index].run(tasks->load, tasks->items[index].index, error);
}

// The rough cost of decompressing a byte, relative to that of writing one.
#define COMPRESSED_BYTE_COST 16

static size_t image_cost(const image_plan *plan)
{
    return plan ? image_texels(plan) * sizeof(uint32_t) + plan->content.size * COMPRESSED_BYTE_COST
                : 0;
}

static burnish_status decode(loader *load, burnish_error *error)
{
    const gltf *file = &load->file;
    size_t max_count = load->image_plans.count + load->primitives.count + file->counts[ACCESSORS];
    decode_tasks tasks = {load, .items = ALLOC(decode_task, max_count)};
    if (!tasks.items)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < load->image_plans.count; i++) {
        const image_plan *each = &load->image_plans.items[i];
        add_task(&tasks,
                 (decode_task){decode_image, i, .cost = image_cost(each) + image_cost(each->red)});
    }
    for (size_t i = 0; i < load->primitives.count; i++) {
        const primitive_plan *each = &load->primitives.items[i];
        if (!each->is_duplicate)
            add_task(&tasks, (decode_task){decode_primitive, i,
                                           .cost = each->cost.bytes +
                                                   each->draco.size * COMPRESSED_BYTE_COST});
    }
    for (size_t i = 0; i < file->counts[ACCESSORS]; i++)
        if (load->arrays[i].values)
            add_task(&tasks, (decode_task){decode_array, i, .cost = file->accessors[i].count});
    qsort(tasks.items, tasks.count, sizeof(decode_task), compare_tasks);
    burnish_status status =
        burnish_context_run(file->context, tasks.count, run_task, &tasks, error);
    free(tasks.items);
    return status;
}

static burnish_status assemble(loader *load, burnish_error *error)
{
    burnish_scene *scene = load->scene;
    scene_share_meshes(scene);
    for (size_t i = 0; i < load->rig->channels.count; i++) {
        const channel *keys = &load->rig->channels.items[i];
        load->rig->duration_s = fmax(load->rig->duration_s, keys->times[keys->key_count - 1]);
    }
    if (!ARRAY_RESERVE(scene->instances, load->instance_count))
        return FAIL_MEMORY(error);
    scene->instances.count = load->instance_count;
    TRY(burnish_scene_pose(load->file.context, scene, load->desc->time_s, error));
    // Count again, now that the size of each Draco mesh is known.
    for (size_t i = 0; i < load->rig->runs.count; i++) {
        const instance_run *run = &load->rig->runs.items[i];
        scene->primitive_count +=
            (size_t)run->count * scene->meshes.items[run->mesh].primitive_count;
    }
    return scene_check_counts(scene->instances.count, scene->primitive_count, error);
}

static void warn(const loader *load)
{
    burnish_context *context = load->file.context;
    const char *path = load->file.path;
    if (load->clamped_count)
        context_warn(context, "%s: clamped factors that were out of range in %zu of its materials",
                     path, load->clamped_count);
    if (load->repaired_count)
        context_warn(context, "%s: put 0 in place of %zu vertex values that were not finite", path,
                     (size_t)load->repaired_count);
    warn_of_missing_uvs(context, load->scene, 0, path);
    if (!load->instance_count)
        context_warn(context, "%s: the scene has nothing to draw", path);
}

static burnish_status build(loader *load, burnish_error *error)
{
    TRY(burnish_scene_create(&load->scene, error));
    load->rig = load->scene->rig = ALLOC_ZEROED(rig, 1);
    if (!load->rig)
        return FAIL_MEMORY(error);
    load->rig->root = AFFINE_IDENTITY;
    TRY(plan(load, error));
    TRY(gltf_prepare_accessors(&load->file, error));
    TRY(decode(load, error));
    TRY(assemble(load, error));
    if (!load->rig->channels.count) { // Nothing will move again.
        rig_destroy(load->rig);
        load->scene->rig = NULL;
    }
    load->scene->memory_limit = load->file.memory_limit;
    TRY(scene_count_memory(load->scene, error));
    warn(load);
    return BURNISH_OK;
}

burnish_status loader_run(burnish_context *context, const char *path, const burnish_load_desc *desc,
                          loader *out, burnish_error *error)
{
    static const burnish_load_desc defaults;
    *out = (loader){.desc = desc ? desc : &defaults};
    TRY(gltf_open(context, path, out->desc, &out->file, error));
    return AT(error, build(out, error), "%s", path);
}

void loader_destroy(loader *load)
{
    gltf_close(&load->file);
    for (size_t i = 0; i < load->primitives.count; i++)
        free(load->primitives.items[i].sources.items);
    free(load->primitives.items);
    free(load->image_plans.items);
    hash_map_destroy(&load->image_plan_ids);
    free(load->mesh_uses.items);
    burnish_scene_destroy(load->scene);
}

burnish_status burnish_scene_load(burnish_context *context, const char *path,
                                  const burnish_load_desc *desc, burnish_scene **out,
                                  burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, path);
    loader load;
    burnish_status status = loader_run(context, path, desc, &load, error);
    if (status == BURNISH_OK) {
        *out = load.scene;
        load.scene = NULL;
    }
    loader_destroy(&load);
    return status;
}

burnish_status burnish_scene_load_memory(burnish_context *context, const burnish_file *files,
                                         size_t count, const burnish_load_desc *desc,
                                         burnish_scene **out, burnish_error *error)
{
    CLEAR_OUT(out);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_scene_load(&fs.context, fs.first_path, desc, out, error);
}
