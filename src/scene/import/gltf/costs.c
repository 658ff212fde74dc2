// Estimating the memory of meshes before they are decoded, and finding duplicate geometry.
// docs/gltf.md states the limits.
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"

#define MAX_POSING_VALUES 4000000000
#define ARRAY_OVERHEAD (2 * MEMORY_SLACK) // Its slack and its alignment.

primitive_cost estimate_cost(const primitive_plan *plan)
{
    size_t corners = (size_t)plan->primitive_count * topology_corners(mode_topology(plan->mode));
    size_t vertices = MIN(corners, plan->sources.items[0].accessor->count);
    size_t own_width = 0, sparse_count = 0, array_count = 1;
    primitive_cost cost = {0};
    for (size_t i = 0; i < plan->sources.count; i++) {
        const vertex_source *source = &plan->sources.items[i];
        if (source->target >= 0 || source->role >= ATTRIBUTE_COUNT) {
            size_t count = is_sparse_target(source) ? source->accessor->sparse_count : vertices;
            cost.posing_values += count * source->accessor->width;
        } else {
            own_width += source->accessor->width;
            array_count++;
        }
        sparse_count += source->accessor->sparse_count;
    }
    sparse_count += plan->indices ? plan->indices->sparse_count : 0;
    if (plan->tangent_uv_set >= 0 && !has_role(plan, ATTRIBUTE_NORMAL)) {
        vertices = corners;
        own_width += 3;
    }
    if (plan->tangent_uv_set >= 0 &&
        !(has_role(plan, ATTRIBUTE_NORMAL) && has_role(plan, ATTRIBUTE_TANGENT)))
        own_width += 4;
    size_t finished = (corners + vertices * own_width) * sizeof(float) + sizeof(mesh) +
                      array_count * ARRAY_OVERHEAD;
    cost.posed_bytes = plan->is_deformed ? finished + sizeof(deformer) : 0;
    cost.bytes = finished + cost.posing_values * sizeof(float);
    // Any number of primitives may name the same sparse or Draco data, so each pays for reading it.
    cost.bytes += sparse_count * sizeof(float) + plan->draco.size;
    return cost;
}

static int compare_geometry(const primitive_plan *a, const primitive_plan *b)
{
#define GEOMETRY_KEY(plan)                                                             \
    {                                                                                  \
        (uintptr_t)(plan)->sources.items[0].accessor, (uintptr_t)(plan)->indices,      \
            (uintptr_t)(plan)->draco.data, (plan)->draco.size, (plan)->mode,           \
            (plan)->primitive_count, (plan)->tangent_uv_set + 1, (plan)->sources.count \
    }
    const uintptr_t first[] = GEOMETRY_KEY(a), second[] = GEOMETRY_KEY(b);
#undef GEOMETRY_KEY
    int order = memcmp(first, second, sizeof first);
    return order ? order
                 : memcmp(a->sources.items, b->sources.items,
                          a->sources.count * sizeof(vertex_source));
}

// The first in the file comes first among equals, so addresses never decide which one owns the
// arrays.
static int compare_plans(const void *a, const void *b)
{
    const primitive_plan *first = *(primitive_plan *const *)a,
                         *second = *(primitive_plan *const *)b;
    int order = compare_geometry(first, second);
    return order ? order : (first > second) - (first < second);
}

void charge_geometry(loader *load)
{
    size_t count = load->primitives.count;
    primitive_plan **sorted = gltf_own(&load->file, memory_alloc(count, sizeof(void *)));
    if (!sorted)
        return;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &load->primitives.items[i];
    qsort(sorted, count, sizeof(void *), compare_plans);
    for (size_t i = 1, owner = 0; i < count; i++) {
        sorted[i]->is_duplicate =
            !sorted[i]->is_deformed && compare_geometry(sorted[owner], sorted[i]) == 0;
        if (sorted[i]->is_duplicate)
            load->scene->meshes.items[sorted[i]->slot].owner_id = sorted[owner]->slot + 1;
        else
            owner = i;
    }
    for (const primitive_plan *plan = load->primitives.items; count--; plan++)
        if (!plan->is_duplicate)
            gltf_charge(&load->file, plan->object, plan->cost.bytes, 1);
}

void charge_mesh_use(loader *load, json place, const mesh_use *use)
{
    gltf *file = &load->file;
    for (int has_joints = 0; has_joints < 2 && use->offsets.count && gltf_ok(file); has_joints++) {
        const mesh_totals *total = &use->mesh->totals[has_joints];
        size_t copies = has_joints && use->skin ? 1 : use->offsets.count;
        load->instance_count += copies * total->instances;
        load->primitive_count += copies * MIN(total->primitives, BURNISH_MAX_PRIMITIVES + 1);
        load->posing_values += total->posing_values;
        gltf_try(file, file->root,
                 scene_check_counts(load->instance_count, load->primitive_count, &file->cause));
        if (load->posing_values > MAX_POSING_VALUES)
            GLTF_FAIL(file, place, BURNISH_ERROR_LIMIT,
                      "takes a pose past the limit of %ld morph offsets, joints and weights",
                      MAX_POSING_VALUES);
        gltf_charge(file, place, total->instances,
                    sizeof(instance_run) + copies * sizeof(instance));
        gltf_charge(file, place, total->posed_bytes, 1);
    }
}
