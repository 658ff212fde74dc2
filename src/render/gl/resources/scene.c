#include "render/gl/resources/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "render/gl/records.glsl.h"
#include "scene/animation/rig.h"

#define VERTICES_AT_ONCE 2048

_Static_assert(PLANE_NORMAL == ATTRIBUTE_NORMAL && PLANE_TANGENT == ATTRIBUTE_TANGENT &&
                   PLANE_COLOR == ATTRIBUTE_COLOR && ATTRIBUTE_UV == 4 && ATTRIBUTE_COUNT == 8,
               "a draw_record has the attributes in two rows");

static void upload_mesh(const gl_api *gl, const resident_scene *resident, size_t index)
{
    mesh shape = resident->scene->meshes.items[index];
    const mesh_range *range = &resident->meshes[index];
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
        const float *values = *mesh_attribute(&shape, which);
        size_t width = (size_t)attribute_width(which);
        for (size_t first = 0; values && first < shape.vertex_count; first += VERTICES_AT_ONCE) {
            size_t count = MIN(shape.vertex_count - first, VERTICES_AT_ONCE);
            float4 padded[VERTICES_AT_ONCE];
            for (size_t i = 0; i < count; i++) // What follows a narrower attribute is never used.
                memcpy(padded[i], values + (first + i) * width, sizeof *padded);
            gl->NamedBufferSubData(resident->vertices.name,
                                   (GLintptr)((range->planes[which] + first) * sizeof *padded),
                                   (GLsizeiptr)(count * sizeof *padded), padded);
        }
    }
    gl->NamedBufferSubData(resident->indices.name, 4 * (GLintptr)range->first_index,
                           4 * (GLsizeiptr)mesh_index_count(&shape), shape.indices);
}

static burnish_status upload_meshes(const gl_api *gl, resident_scene *resident,
                                    burnish_error *error)
{
    const mesh *meshes = resident->scene->meshes.items;
    size_t count = resident->scene->meshes.count, rows = 0, indices = 0;
    for (size_t i = 0; i < count; i++) {
        mesh shape = meshes[i];
        if (shape.owner_id)
            continue;
        mesh_range *range = &resident->meshes[i];
        *range = (mesh_range){.first_index = (int)indices, .vertex_count = shape.vertex_count};
        for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
            bool exists = *mesh_attribute(&shape, which);
            range->planes[which] = exists ? (int)rows : NO_PLANE;
            rows += exists ? shape.vertex_count : 0;
        }
        indices += mesh_index_count(&shape);
    }
    if (MAX(rows, indices) > gl->max_texels)
        return FAIL(
            error, BURNISH_ERROR_LIMIT,
            "the meshes have %zu attributes and %zu indices, but the GPU holds %zu of each; "
            "use the CPU",
            rows, indices, gl->max_texels);
    buffer_fill(gl, &resident->vertices, NULL, rows * sizeof(float4), GL_STATIC_DRAW);
    buffer_fill(gl, &resident->indices, NULL, indices * 4, GL_STATIC_DRAW);
    TRY(api_check(gl, error));
    for (size_t i = 0; i < count; i++) {
        if (meshes[i].owner_id)
            resident->meshes[i] = resident->meshes[meshes[i].owner_id - 1];
        else
            upload_mesh(gl, resident, i);
    }
    return BURNISH_OK;
}

// The mipmaps are the CPU's, which keep a normal map's deviation.
static GLuint upload_texture(const gl_api *gl, const texture *image)
{
    GLuint name;
    gl->CreateTextures(GL_TEXTURE_2D, 1, &name);
    gl->TextureStorage2D(name, image->level_count,
                         image->encoding == BURNISH_TEXTURE_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                         image->width, image->height);
    for (int level = 0; level < image->level_count; level++)
        gl->TextureSubImage2D(name, level, 0, 0, mipmap_side(image->width, level),
                              mipmap_side(image->height, level), GL_RGBA, GL_UNSIGNED_BYTE,
                              image->texels + image->level_start[level]);
    return name;
}

burnish_status resident_load(const gl_api *gl, const burnish_scene *scene, resident_scene *out,
                             burnish_error *error)
{
    *out = (resident_scene){.scene = scene, .meshes = ALLOC(mesh_range, scene->meshes.count)};
    if (!out->meshes || !ARRAY_RESERVE(out->textures, scene->textures.count))
        return FAIL_MEMORY(error);
    TRY(upload_meshes(gl, out, error));
    for (size_t i = 0; i < scene->textures.count; i++) {
        const texture *image = &scene->textures.items[i];
        out->textures.items[out->textures.count++] = upload_texture(gl, image);
    }
    return api_check(gl, error);
}

burnish_status resident_update_pose(const gl_api *gl, resident_scene *resident,
                                    burnish_error *error)
{
    const rig *moves = resident->scene->rig;
    for (size_t i = 0; moves && i < moves->deformers.count; i++) {
        uint32_t index = moves->deformers.items[i].mesh;
        // Making tangents splits vertices, and not the same ones in every pose.
        if (resident->scene->meshes.items[index].vertex_count >
            resident->meshes[index].vertex_count)
            return upload_meshes(gl, resident, error);
        upload_mesh(gl, resident, index);
    }
    return api_check(gl, error);
}

void resident_clear(const gl_api *gl, resident_scene *resident)
{
    gl->DeleteTextures((GLsizei)resident->textures.count, resident->textures.items);
    buffer_destroy(gl, &resident->vertices);
    buffer_destroy(gl, &resident->indices);
    free(resident->textures.items);
    free(resident->meshes);
    *resident = (resident_scene){0};
}
