// Shaders, specialized by macros and compiled when they are first needed.
#ifndef RENDER_GL_API_COMPILER_H
#define RENDER_GL_API_COMPILER_H

#include "base/memory.h"
#include "base/stream/buffer.h"
#include "render/gl/api/api.h"

void define_number(byte_buffer *to, const char *name, int value);
void define_flag(byte_buffer *to, const char *name, bool value);

typedef enum shader_kind {
    SHADER_RASTER_UNMASKED,
    SHADER_RASTER_ALPHA_TEST,
    SHADER_SORT_TRANSPARENCY,
    SHADER_CLASSIFY,
    SHADER_QUEUE,
    SHADER_LAYERS,
    SHADER_SHADE,
    SHADER_PASSES,
    SHADER_RESOLVE,
    SHADER_BLUR,
} shader_kind;

typedef struct compiled_shader {
    shader_kind kind;
    char *macros;
    GLuint name;
} compiled_shader;

typedef ARRAY(compiled_shader) shader_cache;

// Makes a shader the current one, and releases `macros`.
burnish_status shader_use(const gl_api *gl, shader_cache *cache, shader_kind kind,
                          byte_buffer macros, burnish_error *error);
void shader_cache_destroy(const gl_api *gl, shader_cache *cache);

#endif
