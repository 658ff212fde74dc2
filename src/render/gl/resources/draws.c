#include "render/gl/resources/draws.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "render/surface/batch.h"

#define MARGIN_PIXELS 2 // For the width of a line, and for rounding.
#define VERTEX_ROWS 4   // Of a draw_record, that the vertex shader reads.

_Static_assert(sizeof(draw_record) == DRAW_ROWS * sizeof(float4), "rows were added");

static draw_record record_of(const clip_transform *transform, const draw *item,
                             const mesh_range *range, uint32_t first_id)
{
    normal_transform directions = normal_transform_of(item->to_world);
    draw_record record = {.first_id = first_id,
                          .first_index = range->first_index,
                          .corners = topology_corners(item->geometry->topology),
                          .instance = transform->is_mirrored ? -(int)item->id : (int)item->id,
                          .size = directions.scale};
    memcpy(record.to_clip, transform->to_clip, sizeof record.to_clip);
    memcpy(record.pivot, transform->pivot, sizeof record.pivot);
    memcpy(record.to_world, directions.to_world, sizeof record.to_world);
    memcpy(record.normal_to_world, directions.normal_to_world, sizeof record.normal_to_world);
    memcpy(record.planes, range->planes, sizeof record.planes);
    memcpy(record.uv_planes, range->planes + ATTRIBUTE_UV, sizeof record.uv_planes);
    return record;
}

// Widens the list's box to take in a mesh's. False if frustum culling drops the mesh.
static bool grow_bounds(draw_list *list, const viewport *camera, const clip_transform *transform,
                        const mesh *geometry)
{
    const float side[2] = {(float)camera->width, (float)camera->height};
    float lower[3] = {INFINITY, INFINITY, INFINITY}, upper[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        float p[3], clip[3];
        for (int i = 0; i < 3; i++)
            p[i] = (corner >> i & 1 ? geometry->upper : geometry->lower)[i] - transform->pivot[i];
        for (int i = 0; i < 3; i++)
            clip[i] = APPLY_ROW(transform->to_clip[i], p[0], p[1], p[2]);
        for (int i = 0; i < 3; i++) {
            float at = i == 2 ? clip[i] : clip[i] / (camera->is_ortho ? 1 : clip[2]) + side[i] / 2;
            lower[i] = fminf(lower[i], at);
            upper[i] = fmaxf(upper[i], at);
        }
    }
    bool surrounds = !camera->is_ortho && lower[2] <= 0, shows = upper[2] >= 0;
    for (int i = 0; i < 2; i++) {
        lower[i] = surrounds ? 0 : fmaxf(lower[i] - MARGIN_PIXELS, 0);
        upper[i] = surrounds ? side[i] : fminf(upper[i] + MARGIN_PIXELS, side[i]);
        shows &= lower[i] < upper[i];
    }
    for (int i = 0; shows && i < 3; i++) {
        list->lower[i] = fminf(list->lower[i], lower[i]);
        list->upper[i] = fmaxf(list->upper[i], upper[i]);
    }
    return shows;
}

static bool add_command(draw_list *list, command_run state, draw_command command)
{
    assert(!list->runs.count || (list->runs.items && list->commands.items));
    command_run *run = list->runs.count ? &list->runs.items[list->runs.count - 1] : NULL;
    if (!run || run->resident != state.resident || run->topology != state.topology ||
        run->is_mirrored != state.is_mirrored) {
        state.first = list->commands.count;
        state.count = 1;
        return ARRAY_PUSH(list->runs, state) && ARRAY_PUSH(list->commands, command);
    }
    draw_command *last = &list->commands.items[list->commands.count - 1];
    if (last->first_index == command.first_index &&
        last->first_draw + last->instance_count == command.first_draw) {
        last->instance_count++;
        return true;
    }
    run->count++;
    return ARRAY_PUSH(list->commands, command);
}

static bool make_list(const resident_scene *resident, const material_table *table,
                      const prepared_scene *scene, const viewport *camera, draw_list *list)
{
    list->records.count = list->commands.count = list->runs.count = list->queues.count = 0;
    for (int i = 0; i < 3; i++)
        list->lower[i] = INFINITY, list->upper[i] = -INFINITY;
    uint32_t id = 1;
    for (size_t m = 0; m < table->materials.count; m++) {
        const gl_material *material = &table->materials.items[m];
        for (uint32_t i = material->first_draw; i < material->end_draw; i++) {
            const draw *item = &scene->draws[i];
            const mesh *geometry = item->geometry;
            const mesh_range *range = &resident->meshes[geometry - resident->scene->meshes.items];
            clip_transform transform = clip_transform_of(camera, item->to_world);
            if (!ARRAY_PUSH(list->records, record_of(&transform, item, range, id)))
                return false;
            id += geometry->primitive_count;
            command_run state = {material, item->material, geometry->topology,
                                 .is_mirrored = transform.is_mirrored};
            draw_command command = {(GLuint)mesh_index_count(geometry), 1,
                                    (GLuint)range->first_index, range->planes[PLANE_POSITION], i};
            if (grow_bounds(list, camera, &transform, geometry) &&
                !add_command(list, state, command))
                return false;
        }
        if (!ARRAY_PUSH(list->queues, (queue_record){.end_id = id}))
            return false;
    }
    return true;
}

// Binding 0 steps with the vertices and binding 1 with the draws.
static GLuint make_layout(const gl_api *gl)
{
    GLuint layout;
    gl->CreateVertexArrays(1, &layout);
    gl->VertexArrayAttribFormat(layout, 0, 3, GL_FLOAT, GL_FALSE, 0);
    for (GLuint row = 0; row < VERTEX_ROWS; row++)
        gl->VertexArrayAttribIFormat(layout, 1 + row, 4, GL_UNSIGNED_INT, row * sizeof(float4));
    for (GLuint location = 0; location <= VERTEX_ROWS; location++) {
        gl->VertexArrayAttribBinding(layout, location, location > 0);
        gl->EnableVertexArrayAttrib(layout, location);
    }
    gl->VertexArrayBindingDivisor(layout, 1, 1);
    return layout;
}

burnish_status draws_bind(const gl_api *gl, resident_scene *resident, const material_table *table,
                          const prepared_scene *scene, const viewport *camera, draw_list *list,
                          burnish_error *error)
{
    if (scene->draw_count > gl->max_texels / DRAW_ROWS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "there are %u instances, but the GPU takes %zu; use the CPU", scene->draw_count,
                    gl->max_texels / DRAW_ROWS);
    if (!make_list(resident, table, scene, camera, list))
        return FAIL_MEMORY(error);
    buffer_fill(gl, &list->record_buffer, list->records.items,
                list->records.count * sizeof(draw_record), GL_STREAM_DRAW);
    buffer_fill(gl, &list->command_buffer, list->commands.items,
                list->commands.count * sizeof(draw_command), GL_STREAM_DRAW);
    if (!list->layout)
        list->layout = make_layout(gl);
    gl->VertexArrayVertexBuffer(list->layout, 0, resident->vertices.name, 0, sizeof(float4));
    gl->VertexArrayVertexBuffer(list->layout, 1, list->record_buffer.name, 0, sizeof(draw_record));
    gl->VertexArrayElementBuffer(list->layout, resident->indices.name);
    gl->BindVertexArray(list->layout);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, list->command_buffer.name);
    buffer_bind_texels(gl, &resident->vertices, GL_RGBA32F, UNIT_VERTICES);
    buffer_bind_texels(gl, &resident->indices, GL_R32I, UNIT_INDICES);
    buffer_bind_texels(gl, &list->record_buffer, GL_RGBA32I, UNIT_DRAWS);
    return BURNISH_OK;
}

// With samples, OpenGL's lines and points are rectangles one pixel wide, as the CPU's are.
void draws_issue(const gl_api *gl, const command_run *run, bool is_refraction_source)
{
    static const GLenum modes[] = {[BURNISH_TRIANGLES] = GL_TRIANGLES,
                                   [BURNISH_LINES] = GL_LINES,
                                   [BURNISH_POINTS] = GL_POINTS};
    (material_is_two_sided(run->compiled, is_refraction_source) ? gl->Disable
                                                                : gl->Enable)(GL_CULL_FACE);
    gl->FrontFace(run->is_mirrored ? GL_CCW : GL_CW); // Row 0 is the top, so the image is flipped.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *offset = (const void *)(run->first * sizeof(draw_command));
    gl->MultiDrawElementsIndirect(modes[run->topology], GL_UNSIGNED_INT, offset,
                                  (GLsizei)run->count, 0);
}

void draws_destroy(const gl_api *gl, draw_list *list)
{
    gl->DeleteVertexArrays(1, &list->layout);
    buffer_destroy(gl, &list->record_buffer);
    buffer_destroy(gl, &list->command_buffer);
    free(list->records.items);
    free(list->commands.items);
    free(list->runs.items);
    free(list->queues.items);
}
