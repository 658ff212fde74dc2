// A JSON file of lights and probes.
#include <stdlib.h>
#include <string.h>

#include "base/stream/memory_fs.h"
#include "burnish/look.h"
#include "export/folder.h"
#include "scene/import/lights/light_file.h"
#include "scene/scene.h"

#define MAX_PROBES 256
#define MAX_PROBE_FACE_SIZE 1024

struct burnish_light_set {
    ARRAY(burnish_light) lights;
    burnish_probe probes[MAX_PROBES];
    size_t source_of[MAX_PROBES];
    probe_source sources[MAX_PROBES]; // Probes with the same environment and settings share one.
    size_t probe_count, source_count;
};

static probe_source read_source(json object, const confinement *allowed)
{
    json environment = json_require(object, "environment"), size = json_get(object, "face_size");
    json rotation = json_get(object, "rotation_deg"), exposure = json_get(object, "exposure_ev");
    const char *name = json_string(environment, "");
    probe_source source = {
        .path =
            burnish_environment_is_builtin(name) ? strdup(name) : read_path(environment, allowed),
        .bake = {.face_size = (int)json_integer(size, 16, MAX_PROBE_FACE_SIZE, 256),
                 .rotation_rad = read_radians(rotation),
                 .exposure_ev =
                     json_float(exposure, -BURNISH_MAX_EXPOSURE_EV, BURNISH_MAX_EXPOSURE_EV, 0)},
    };
    burnish_error cause;
    if (!source.path) // Only the first failure is kept, so this one shows if strdup() was it.
        json_try(object, FAIL_MEMORY(&cause), &cause);
    if (source.bake.face_size & (source.bake.face_size - 1))
        json_fail(size, "is %d, but must be a power of two", source.bake.face_size);
    json baking = size.node ? size : rotation.node ? rotation : exposure;
    source.is_baked = folder_is_bake(allowed->context, source.path);
    if (baking.node && source.is_baked)
        json_fail(baking, "cannot change a folder that is already baked; name its panorama");
    return source;
}

// Takes over the source's path.
static size_t share_source(burnish_light_set *set, probe_source source)
{
    for (size_t i = 0; source.path && i < set->source_count; i++) {
        const probe_source *known = &set->sources[i];
        if (known->path && strcmp(known->path, source.path) == 0 &&
            known->bake.face_size == source.bake.face_size &&
            known->bake.rotation_rad == source.bake.rotation_rad &&
            known->bake.exposure_ev == source.bake.exposure_ev) {
            free(source.path);
            return i;
        }
    }
    set->sources[set->source_count] = source;
    return set->source_count++;
}

static burnish_probe read_probe(json object)
{
#define COMMON \
    "shape", "environment", "center", "capture", "fade", "face_size", "rotation_deg", "exposure_ev"
    static const char *const keys_of_shape[][10] = {{COMMON, "size"}, {COMMON, "radius"}};
    static const char *const shapes[] = {"box", "sphere", NULL};
    burnish_probe probe = {.shape = json_choice(json_require(object, "shape"), shapes, 0)};
    check_keys_strictly(object, keys_of_shape[probe.shape]);
    json extent = json_require(object, probe.shape == BURNISH_PROBE_BOX ? "size" : "radius");
    float size[3] = {0};
    if (probe.shape == BURNISH_PROBE_BOX)
        json_floats(extent, 3, LIGHT_MIN_SIZE, LIGHT_MAX_LENGTH, size);
    else
        probe.radius = json_float(extent, LIGHT_MIN_SIZE, LIGHT_MAX_LENGTH, 1);
    json_numbers(json_get(object, "center"), 3, -LIGHT_MAX_LENGTH, LIGHT_MAX_LENGTH, probe.center);
    double capture[3] = {probe.center[0], probe.center[1], probe.center[2]};
    json_numbers(json_get(object, "capture"), 3, -LIGHT_MAX_LENGTH, LIGHT_MAX_LENGTH, capture);
    for (int axis = 0; axis < 3; axis++) {
        probe.half_size[axis] = size[axis] / 2;
        probe.capture_offset[axis] = (float)(capture[axis] - probe.center[axis]);
    }
    probe.fade = json_float(json_get(object, "fade"), LIGHT_MIN_SIZE, LIGHT_MAX_LENGTH, 0);
    return probe;
}

static void read_probes(json probes, const confinement *allowed, burnish_light_set *set)
{
    if (json_count(probes) > MAX_PROBES) {
        json_fail(probes, "has %zu entries, but the limit is %d", json_count(probes), MAX_PROBES);
        return;
    }
    JSON_EACH (probe, probes) {
        set->probes[set->probe_count] = read_probe(probe);
        set->source_of[set->probe_count++] = share_source(set, read_source(probe, allowed));
    }
}

static burnish_status load(burnish_context *context, json_document *document, const char *path,
                           const char *asset_root, burnish_light_set *set, burnish_error *error)
{
    static const char *const keys[] = {"version", "lights", "probes", NULL};
    TRY(versioned_file_check(document, error));
    confinement allowed;
    TRY(confinement_init(context, path, asset_root, &allowed, error));
    json root = json_root(document);
    check_keys_strictly(root, keys);
    JSON_EACH (light, json_get(root, "lights"))
        if (!ARRAY_PUSH(set->lights, light_read(light)))
            return FAIL_MEMORY(error);
    read_probes(json_get(root, "probes"), &allowed, set);
    TRY(json_status(document, error));
    return probe_sources_load(&allowed, set->sources, set->source_count, error);
}

burnish_status burnish_light_set_load(burnish_context *context, const char *path,
                                      const char *asset_root, burnish_light_set **out,
                                      burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, path);
    json_document document;
    TRY(json_load(context, path, VERSIONED_FILE_MAX_BYTES, &document, error));
    burnish_light_set *set = ALLOC_ZEROED(burnish_light_set, 1);
    burnish_status status =
        set ? AT(error, load(context, &document, path, asset_root, set, error), "%s", path)
            : FAIL_MEMORY(error);
    json_destroy(&document);
    if (status == BURNISH_OK)
        *out = set;
    else
        burnish_light_set_destroy(set);
    return status;
}

burnish_status burnish_light_set_load_memory(burnish_context *context, const burnish_file *files,
                                             size_t count, burnish_light_set **out,
                                             burnish_error *error)
{
    CLEAR_OUT(out);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_light_set_load(&fs.context, fs.first_path, NULL, out, error);
}

void burnish_light_set_destroy(burnish_light_set *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < set->source_count; i++) {
        free(set->sources[i].path);
        burnish_ibl_destroy(set->sources[i].ibl);
    }
    free(set->lights.items);
    free(set);
}

burnish_status burnish_scene_add_light_set(burnish_scene *scene, const burnish_light_set *set,
                                           burnish_error *error)
{
    REQUIRE(scene, set);
    TRY(check_light_count(scene->lights.count + set->lights.count, error));
    // The set is valid, so after this nothing can fail halfway.
    if (!ARRAY_RESERVE(scene->lights, set->lights.count) ||
        !ARRAY_RESERVE(scene->probes, set->probe_count))
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < set->lights.count; i++)
        TRY(burnish_scene_add_light(scene, &set->lights.items[i], error));
    for (size_t i = 0; i < set->probe_count; i++) {
        burnish_probe probe = set->probes[i];
        probe.ibl = set->sources[set->source_of[i]].ibl;
        TRY(burnish_scene_add_probe(scene, &probe, error));
    }
    return BURNISH_OK;
}
