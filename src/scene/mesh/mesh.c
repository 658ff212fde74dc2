// Compacting, copying, sharing and finishing the arrays of a mesh.
#include "scene/mesh/mesh.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/macros.h"
#include "scene/mesh/tangents.h"
#include "scene/mesh/vertices.h"

float **mesh_attribute(mesh *shape, attribute which)
{
    float **named[] = {&shape->positions, &shape->normals, &shape->tangents, &shape->colors};
    return which < ATTRIBUTE_UV ? named[which] : &shape->uvs[which - ATTRIBUTE_UV];
}

// A bit set of 64 vertices, and the number of bits that are set in all earlier blocks.
typedef struct vertex_block {
    uint64_t members;
    uint32_t before;
} vertex_block;

static bool compact_indices(mesh *shape, const vertex_block *blocks, selection *chosen)
{
    chosen->list = ALLOC(uint32_t, chosen->count);
    for (size_t i = 0, count = mesh_index_count(shape); chosen->list && i < count; i++) {
        uint32_t old = shape->indices[i];
        const vertex_block *block = &blocks[old / 64];
        uint64_t earlier = block->members & ((UINT64_C(1) << old % 64) - 1);
        shape->indices[i] = block->before + (uint32_t)__builtin_popcountll(earlier);
        chosen->list[shape->indices[i]] = chosen->first + old;
    }
    return chosen->list;
}

static int compare_indices(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

size_t selection_find(const selection *chosen, uint32_t vertex)
{
    if (!chosen->list)
        return vertex - chosen->first;
    const uint32_t *found =
        bsearch(&vertex, chosen->list, chosen->count, sizeof vertex, compare_indices);
    return found ? (size_t)(found - chosen->list) : SIZE_MAX;
}

static bool select_used(mesh *shape, uint32_t first, uint32_t span, selection *out)
{
    vertex_block *blocks = ALLOC_ZEROED(vertex_block, DIVIDE_UP(span, 64));
    if (!blocks)
        return false;
    uint32_t *indices = shape->indices;
    for (size_t i = 0, count = mesh_index_count(shape); i < count; i++) {
        uint32_t index = indices[i] -= first;
        blocks[index / 64].members |= UINT64_C(1) << index % 64;
    }
    out->first = first;
    for (uint32_t i = 0; i < DIVIDE_UP(span, 64); i++) {
        blocks[i].before = out->count;
        out->count += (uint32_t)__builtin_popcountll(blocks[i].members);
    }
    bool ok = out->count == span || compact_indices(shape, blocks, out);
    free(blocks);
    return ok;
}

burnish_status mesh_select_vertices(burnish_context *context, mesh *shape, size_t available,
                                    selection *out, burnish_error *error)
{
    *out = (selection){0};
    size_t count = mesh_index_count(shape);
    uint32_t range[2];
    PICK_KERNEL(context->isa, index_range)(shape->indices, count, range);
    if (range[1] >= available)
        return FAIL(error, BURNISH_ERROR_FORMAT, "has the index %u, but only %zu vertices",
                    range[1], available);
    bool ok = select_used(shape, range[0], range[1] - range[0] + 1, out);
    shape->vertex_count = out->count;
    return ok ? BURNISH_OK : FAIL_MEMORY(error);
}

float *selection_gather(const float *from, size_t width, const selection *chosen)
{
    if (!chosen->list)
        return memory_copy(from + chosen->first * width, chosen->count * width, sizeof *from);
    float *to = ALLOC(float, chosen->count *width);
    for (size_t i = 0; to && i < chosen->count; i++)
        for (size_t c = 0; c < width; c++)
            to[i * width + c] = from[chosen->list[i] * width + c];
    return to;
}

burnish_status mesh_gather(mesh source, const selection *chosen, mesh *out, burnish_error *error)
{
    *out = (mesh){.topology = source.topology,
                  .vertex_count = chosen->count,
                  .primitive_count = source.primitive_count,
                  .material = source.material};
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
        const float *from = *mesh_attribute(&source, which);
        if (from && !(*mesh_attribute(out, which) =
                          selection_gather(from, attribute_width(which), chosen))) {
            mesh_destroy(out);
            return FAIL_MEMORY(error);
        }
    }
    return BURNISH_OK;
}

burnish_status mesh_replace_vertices(mesh *shape, const selection *chosen, burnish_error *error)
{
    if (chosen->count > BURNISH_MAX_VERTICES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "needs %u vertices with its tangents, but the limit is %d", chosen->count,
                    BURNISH_MAX_VERTICES);
    mesh longer;
    TRY(mesh_gather(*shape, chosen, &longer, error));
    longer.indices = shape->indices;
    shape->indices = NULL;
    mesh_destroy(shape);
    *shape = longer;
    return BURNISH_OK;
}

burnish_status mesh_make_flat_normals(mesh *shape, burnish_error *error)
{
    selection corners = {.count = (uint32_t)mesh_index_count(shape), .list = shape->indices};
    float *normals = ALLOC(float, 3 * (size_t)corners.count);
    burnish_status status =
        normals ? mesh_replace_vertices(shape, &corners, error) : FAIL_MEMORY(error);
    if (status != BURNISH_OK) {
        free(normals);
        return status;
    }
    shape->normals = normals;
    for (size_t first = 0; first < corners.count; first += 3) {
        const float *p = shape->positions + 3 * first;
        dvec3 normal = dvec3_normalize(
            dvec3_cross(dvec3_sub(DVEC3(p + 3), DVEC3(p)), dvec3_sub(DVEC3(p + 6), DVEC3(p))));
        for (size_t corner = first; corner < first + 3; corner++) {
            dvec3_store_floats(normal, normals + 3 * corner);
            shape->indices[corner] = (uint32_t)corner;
        }
    }
    return BURNISH_OK;
}

burnish_status mesh_finish(burnish_context *context, mesh *shape, int tangent_uv_set,
                           burnish_error *error)
{
    if (!shape->normals) { // glTF, 3.7.2.1: tangents without normals are ignored.
        free(shape->tangents);
        shape->tangents = NULL;
    }
    if (shape->topology == BURNISH_TRIANGLES && !shape->tangents && tangent_uv_set >= 0 &&
        shape->uvs[tangent_uv_set])
        TRY(mesh_make_tangents(context, shape, tangent_uv_set, error));
    PICK_KERNEL(context->isa, find_bounds)(shape);
    return BURNISH_OK;
}

attribute mesh_find_non_finite(burnish_context *context, mesh *shape)
{
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
        float *values = *mesh_attribute(shape, which);
        size_t count = (size_t)shape->vertex_count * attribute_width(which);
        if (values && PICK_KERNEL(context->isa, repair_floats)(values, count))
            return which;
    }
    return ATTRIBUTE_COUNT;
}

size_t mesh_memory(mesh shape)
{
    size_t words = mesh_index_count(&shape);
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
        if (*mesh_attribute(&shape, which))
            words += (size_t)shape.vertex_count * attribute_width(which);
    return sizeof shape + (shape.owner_id ? 0 : words * sizeof(float));
}

void mesh_destroy(mesh *shape)
{
    if (!shape->owner_id) {
        for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
            free(*mesh_attribute(shape, which));
        free(shape->indices);
    }
    *shape = (mesh){.material = shape->material};
}
