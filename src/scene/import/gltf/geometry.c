// Decoding a planned primitive into a mesh. This runs on any thread, and reads no JSON.
#include <stdlib.h>
#include <string.h>

#include "image/codec.h"
#include "scene/import/gltf/loader.h"

#define MAX_JOINT 0x1p30f            // Past any skin, and safe to convert to a whole number.
#define DRACO_TRIANGLES_PER_VERTEX 8 // A closed surface has two.

typedef struct primitive_work {
    loader *load;
    const primitive_plan *plan;
    rest_mesh shape;
    draco_mesh *draco;
    selection used; // The vertices that the indices name.
} primitive_work;

// Turns the first indices, which form a strip, a loop or a fan, into a list. It works backwards, so
// that nothing is overwritten before it is read. glTF 2.0, section 3.7.2.1.
static void make_list(primitive_mode mode, size_t count, uint32_t *at)
{
    for (size_t i = count; i-- > 0;) {
        if (mode == MODE_LINE_LOOP || mode == MODE_LINE_STRIP) {
            const uint32_t line[] = {at[i], at[mode == MODE_LINE_LOOP ? (i + 1) % count : i + 1]};
            memcpy(at + 2 * i, line, sizeof line);
        } else {
            const uint32_t strip[] = {at[i], at[i + 1 + i % 2], at[i + 2 - i % 2]};
            const uint32_t fan[] = {at[i + 1], at[i + 2], at[0]};
            memcpy(at + 3 * i, mode == MODE_TRIANGLE_FAN ? fan : strip, sizeof strip);
        }
    }
}

// Memory was charged by what the accessors declare. Exporters are often a little out, so the data
// may hold more than that, but not many times more.
static burnish_status read_draco_indices(primitive_work *work, burnish_error *error)
{
    const primitive_plan *plan = work->plan;
    mesh *shape = &work->shape.mesh;
    size_t vertices = plan->sources.items[0].accessor->count;
    size_t max_triangles = MAX(mesh_index_count(shape), DRACO_TRIANGLES_PER_VERTEX * vertices);
    TRY(CALL_IF_BUILT(BURNISH_WITH_DRACO, "Draco", error,
                      draco_decode(plan->draco.data, plan->draco.size, max_triangles, &work->draco,
                                   &shape->primitive_count, error)));
    if (!(shape->indices = ALLOC(uint32_t, mesh_index_count(shape))))
        return FAIL_MEMORY(error);
    if (BURNISH_WITH_DRACO)
        draco_indices(work->draco, shape->indices);
    return BURNISH_OK;
}

static burnish_status read_indices(primitive_work *work, burnish_error *error)
{
    const primitive_plan *plan = work->plan;
    mesh *shape = &work->shape.mesh;
    size_t given = (plan->indices ? plan->indices : plan->sources.items[0].accessor)->count;
    if (!(shape->indices = ALLOC(uint32_t, MAX(given, mesh_index_count(shape)))))
        return FAIL_MEMORY(error);
    if (plan->indices)
        accessor_read_indices(plan->indices, shape->indices);
    else
        for (size_t i = 0; i < given; i++)
            shape->indices[i] = (uint32_t)i;
    if (!mode_is_list(plan->mode))
        make_list(plan->mode, plan->primitive_count, shape->indices);
    return BURNISH_OK;
}

// The source's accessor, pointed at Draco's values if it is compressed.
static burnish_status find_values(primitive_work *work, const vertex_source *source, accessor *out,
                                  burnish_error *error)
{
    *out = *source->accessor;
    // glTF asks for the flag here, but not every exporter writes it.
    out->is_normalized |= source->role == ATTRIBUTE_COLOR;
    out->is_normalized &= source->role != ROLE_JOINTS;
    if (source->draco_id < 0)
        return BURNISH_OK;
    draco_values values;
    TRY(CALL_IF_BUILT(BURNISH_WITH_DRACO, "Draco", error,
                      draco_attribute(work->draco, source->draco_id, &values, error)));
    if (values.width != out->width)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "Draco attribute %d has %d components, but its accessor has %d",
                    source->draco_id, values.width, out->width);
    out->count = values.count;
    out->sparse_count = 0;
    out->dense = (elements){values.data, component_size(values.component_type) * values.width,
                            values.component_type};
    return BURNISH_OK;
}

// Where the rest mesh keeps a source's array, or NULL if memory runs out.
static float **find_destination(rest_mesh *shape, const vertex_source *source)
{
    if (source->target >= 0) {
        morph target = {(uint32_t)source->target, (attribute)source->role,
                        .count = shape->mesh.vertex_count};
        return ARRAY_PUSH(shape->morphs, target)
                   ? &shape->morphs.items[shape->morphs.count - 1].offsets
                   : NULL;
    }
    if (source->role < ATTRIBUTE_COUNT)
        return mesh_attribute(&shape->mesh, (attribute)source->role);
    if (source->role == ROLE_JOINTS && !ARRAY_PUSH(shape->influences, (influence_set){0}))
        return NULL;
    influence_set *set = &shape->influences.items[shape->influences.count - 1];
    return source->role == ROLE_JOINTS ? &set->joints : &set->weights;
}

// Lists the vertices that a sparse target moves, and makes `values` the accessor of their offsets.
static bool list_moved_vertices(const selection *used, accessor *values, morph *target)
{
    target->count = values->sparse_count;
    target->vertices = ALLOC(uint32_t, target->count);
    for (uint32_t i = 0; target->vertices && i < target->count; i++)
        target->vertices[i] =
            (uint32_t)selection_find(used, element_index(&values->sparse_indices, i));
    values->dense = values->sparse_values;
    values->sparse_count = 0;
    return target->vertices;
}

static burnish_status read_source(primitive_work *work, const vertex_source *source,
                                  burnish_error *error)
{
    gltf *file = &work->load->file;
    TRY(context_poll(file->context, error));
    accessor values;
    TRY(find_values(work, source, &values, error));
    if (source == work->plan->sources.items)
        TRY(mesh_select_vertices(file->context, &work->shape.mesh,
                                 MIN(values.count, BURNISH_MAX_VERTICES), &work->used, error));
    ptrdiff_t number = source->accessor - file->accessors;
    uint32_t last = selection_at(&work->used, work->used.count - 1);
    if (last >= values.count)
        return FAIL(error, BURNISH_ERROR_FORMAT, "uses vertex %u, but accessors[%td] has only %u",
                    last, number, values.count);
    int width = source->role < ATTRIBUTE_COUNT ? attribute_width((attribute)source->role) : 4;
    float **destination = find_destination(&work->shape, source);
    if (!destination)
        return FAIL_MEMORY(error);
    selection chosen = work->used;
    if (is_sparse_target(source)) {
        chosen = (selection){.count = values.sparse_count};
        if (!list_moved_vertices(&work->used, &values,
                                 &work->shape.morphs.items[work->shape.morphs.count - 1]))
            return FAIL_MEMORY(error);
    }
    if (!(*destination = ALLOC(float, (size_t)chosen.count *width)))
        return FAIL_MEMORY(error);
    size_t repaired =
        accessor_read(file->context, &values, &chosen, width, source->target < 0, *destination);
    if (repaired && source->role == ATTRIBUTE_POSITION)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "has positions that are not finite, in accessors[%td]", number);
    if (repaired)
        work->load->repaired_count += repaired;
    return BURNISH_OK;
}

// Makes each vertex's weights sum to 1, as quantized ones seldom do. A vertex with none follows its
// first joint. A joint with no weight may be anything in a file, and becomes 0.
static void normalize_influences(rest_mesh *shape)
{
    const influence_set *sets = shape->influences.items, *end = sets + shape->influences.count;
    float max_joint = 0;
    for (size_t first = 0; first < 4 * (size_t)shape->mesh.vertex_count; first += 4) {
        double sum = 0;
        for (const influence_set *set = sets; set < end; set++)
            for (size_t i = first; i < first + 4; i++)
                sum += set->weights[i] = MAX(set->weights[i], 0);
        if (sum == 0)
            sum = sets->weights[first] = 1;
        for (const influence_set *set = sets; set < end; set++)
            for (size_t i = first; i < first + 4; i++) {
                set->weights[i] = (float)(set->weights[i] / sum);
                set->joints[i] = set->weights[i] > 0 ? CLAMP(set->joints[i], 0, MAX_JOINT) : 0;
                max_joint = MAX(max_joint, set->joints[i]);
            }
    }
    shape->max_joint = (uint32_t)max_joint;
}

static burnish_status read_shape(primitive_work *work, burnish_error *error)
{
    const primitive_plan *plan = work->plan;
    TRY(plan->draco.data ? read_draco_indices(work, error) : read_indices(work, error));
    for (size_t i = 0; i < plan->sources.count; i++)
        TRY(read_source(work, &plan->sources.items[i], error));
    if (work->shape.influences.count)
        normalize_influences(&work->shape);
    return BURNISH_OK;
}

// A deformed mesh gets its bounds in each pose, and also its tangents unless only a skin deforms
// it.
static burnish_status finish_shape(primitive_work *work, burnish_error *error)
{
    burnish_context *context = work->load->file.context;
    rest_mesh *shape = &work->shape;
    int uv_set = work->plan->tangent_uv_set;
    if (!work->plan->is_deformed)
        return mesh_finish(context, &shape->mesh, uv_set, error);
    bool keeps_tangents = uv_set >= 0 && shape->mesh.normals && !shape->morphs.count;
    return keeps_tangents ? rest_mesh_finish(context, shape, uv_set, error) : BURNISH_OK;
}

burnish_status decode_primitive(loader *load, size_t index, burnish_error *error)
{
    const primitive_plan *plan = &load->primitives.items[index];
    primitive_work work = {load, plan,
                           .shape.mesh = {.topology = mode_topology(plan->mode),
                                          .primitive_count = plan->primitive_count,
                                          .material = plan->material}};
    burnish_status status = read_shape(&work, error);
    if (BURNISH_WITH_DRACO)
        draco_destroy(work.draco);
    free(work.used.list);
    if (status == BURNISH_OK)
        status = finish_shape(&work, error);
    if (plan->is_deformed)
        load->rig->rest_meshes.items[plan->slot] = work.shape;
    else
        load->scene->meshes.items[plan->slot] = work.shape.mesh;
    return AT(error, status, "meshes[%d].primitives[%d]", plan->origin.mesh,
              plan->origin.primitive);
}
