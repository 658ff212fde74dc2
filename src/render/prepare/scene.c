#include "render/prepare/scene.h"

#include <stdlib.h>

// glTF leaves points and lines without normals unlit, so a material may be compiled in two ways.
static size_t material_key(const mesh *geometry)
{
    return 2 * (size_t)geometry->material +
           (geometry->topology != BURNISH_TRIANGLES && !geometry->normals);
}

// The draws that have one key.
typedef struct key_group {
    uint32_t draw_count, next_draw, material;
    bool has_colors;
} key_group;

static bool is_drawn(const mesh *geometry, prepare_for use)
{
    return use != PREPARE_FOR_SHADOWS || geometry->topology == BURNISH_TRIANGLES;
}

static bool compile_materials(prepared_scene *out, prepare_for use, key_group *groups,
                              size_t key_count)
{
    for (size_t key = 0; key < key_count; key++) {
        if (!groups[key].draw_count)
            continue;
        groups[key].material = (uint32_t)out->materials.compiled.count;
        if (!material_compile(&out->materials, out->source, (int)(key / 2), key % 2))
            return false;
        compiled_material *compiled = &out->materials.compiled.items[groups[key].material];
        compiled->has_colors = groups[key].has_colors;
        compiled->is_double_sided |= use == PREPARE_FOR_SHADOWS;
        if (use == PREPARE_FOR_PASSES)
            material_make_opaque(compiled);
        out->has_refraction |= compiled->refracts;
    }
    return true;
}

// A counting sort of the instances, by phase and then by key.
static bool sort_draws(prepared_scene *out, prepare_for use, key_group *groups, size_t key_count)
{
    const burnish_scene *scene = out->source;
    const instance *instances = scene->instances.items;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *geometry = &scene->meshes.items[instances[i].mesh];
        groups[material_key(geometry)].draw_count += is_drawn(geometry, use);
        groups[material_key(geometry)].has_colors |= geometry->colors != NULL;
    }
    if (!compile_materials(out, use, groups, key_count))
        return false;
    const compiled_material *compiled = out->materials.compiled.items;
    for (draw_phase phase = 0; phase < PHASE_COUNT; phase++) {
        for (key_group *group = groups; group < groups + key_count; group++) {
            if (group->draw_count && compiled[group->material].phase == phase) {
                group->next_draw = out->draw_count;
                out->draw_count += group->draw_count;
            }
        }
    }
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *geometry = &scene->meshes.items[instances[i].mesh];
        key_group *group = &groups[material_key(geometry)];
        if (is_drawn(geometry, use))
            out->draws[group->next_draw++] = (draw){geometry, &instances[i].to_world,
                                                    &compiled[group->material], (uint32_t)i + 1};
    }
    return true;
}

burnish_status prepared_scene_create(const burnish_scene *scene, prepare_for use,
                                     prepared_scene *out, burnish_error *error)
{
    *out = (prepared_scene){scene, .memory_left = scene_memory_left(scene)};
    TRY(take_memory(scene, &out->memory_left, scene->instances.count * sizeof(draw), "instances",
                    error));
    size_t key_count = 2 * scene->materials.count;
    key_group *groups = ALLOC_ZEROED(key_group, key_count);
    out->draws = ALLOC(draw, scene->instances.count);
    bool fits = groups && out->draws && sort_draws(out, use, groups, key_count);
    free(groups);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

void prepared_scene_destroy(prepared_scene *prepared)
{
    material_set_destroy(&prepared->materials);
    free(prepared->draws);
}

burnish_status take_memory(const burnish_scene *scene, size_t *left, size_t bytes, const char *what,
                           burnish_error *error)
{
    if (bytes > *left)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "drawing its %s takes more memory than the limit of %zu MiB; raise it with "
                    "--memory-limit",
                    what, scene->memory_limit >> 20);
    *left -= bytes;
    return BURNISH_OK;
}
