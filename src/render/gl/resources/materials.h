// Compiled materials as the shaders take them: numbers in a uniform block, textures in units, and
// macros that specialize the shader.
#ifndef RENDER_GL_RESOURCES_MATERIALS_H
#define RENDER_GL_RESOURCES_MATERIALS_H

#include "render/gl/api/compiler.h"
#include "render/gl/resources/scene.h"
#include "render/prepare/scene.h"

#define SAMPLER_KINDS (3 * 3 * 2 * 2 * 3)

typedef struct bound_texture {
    GLuint texture, sampler;
} bound_texture;

// As many of a material's layers as have textures that can be bound together: nearly always all.
typedef struct material_stage {
    size_t block_start, block_size;
    size_t first_texture, texture_count;
    byte_buffer shape; // Macros for shaders/material.glsl.
} material_stage;

typedef struct gl_material {
    uint32_t first_draw, end_draw;
    size_t first_stage, last_stage;
} gl_material;

// It depends on the scene alone, so it is kept from frame to frame. Zero is empty.
typedef struct material_table {
    ARRAY(gl_material) materials; // In the order of the draws.
    ARRAY(material_stage) stages;
    ARRAY(bound_texture) textures;
    gl_buffer blocks;
    GLuint samplers[SAMPLER_KINDS];
} material_table;

// Fills the table if it is empty.
burnish_status materials_prepare(const gl_api *gl, const resident_scene *resident,
                                 const prepared_scene *scene, material_table *table,
                                 burnish_error *error);
// Binds a stage's block and textures, and adds its shape to `macros`.
void material_bind(const gl_api *gl, const material_table *table, size_t stage,
                   byte_buffer *macros);
void materials_clear(const gl_api *gl, material_table *table);

#endif
