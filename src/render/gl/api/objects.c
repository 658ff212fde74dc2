#include "render/gl/api/objects.h"

#include <string.h>

#define MIN_BUFFER_BYTES 256 // An empty buffer cannot be bound.

void buffer_fill(const gl_api *gl, gl_buffer *buffer, const void *data, size_t size, GLenum usage)
{
    if (!buffer->name)
        gl->CreateBuffers(1, &buffer->name);
    buffer->size = size ? size : MIN_BUFFER_BYTES;
    gl->NamedBufferData(buffer->name, (GLsizeiptr)buffer->size, size ? data : NULL, usage);
}

void buffer_bind_storage(const gl_api *gl, gl_buffer *buffer, int binding, size_t size)
{
    if (!buffer->name || buffer->size < size)
        buffer_fill(gl, buffer, NULL, size, GL_DYNAMIC_COPY);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, buffer->name);
}

void buffer_bind_texels(const gl_api *gl, gl_buffer *buffer, GLenum format, int unit)
{
    if (!buffer->texture)
        gl->CreateTextures(GL_TEXTURE_BUFFER, 1, &buffer->texture);
    gl->TextureBuffer(buffer->texture, format, buffer->name);
    texture_bind(gl, buffer->texture, unit);
}

void buffer_destroy(const gl_api *gl, gl_buffer *buffer)
{
    gl->DeleteTextures(1, &buffer->texture);
    gl->DeleteBuffers(1, &buffer->name);
    *buffer = (gl_buffer){0};
}

void read_back_start(const gl_api *gl, GLuint texture, int layer, const burnish_image *shape,
                     gl_buffer *pixels)
{
    bool is_bytes = shape->format == BURNISH_PIXELS_RGBA8;
    size_t size = (size_t)shape->width * (size_t)shape->height * (is_bytes ? 4 : 16);
    if (pixels->size != size)
        buffer_fill(gl, pixels, NULL, size, GL_STREAM_READ);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, pixels->name);
    gl->GetTextureSubImage(texture, 0, 0, 0, layer, shape->width, shape->height, 1, GL_RGBA,
                           is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, (GLsizei)size, NULL);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->Flush();
}

void read_back_finish(const gl_api *gl, const gl_buffer *pixels, const burnish_image *target)
{
    const char *from =
        gl->MapNamedBufferRange(pixels->name, 0, (GLsizeiptr)pixels->size, GL_MAP_READ_BIT);
    size_t packed = pixels->size / (size_t)target->height;
    for (size_t y = 0; from && y < (size_t)target->height; y++)
        memcpy((char *)target->pixels + y * target->row_bytes, from + y * packed, packed);
    gl->UnmapNamedBuffer(pixels->name);
}

void texture_renew(const gl_api *gl, GLuint *texture, GLenum format, int width, int height)
{
    gl->DeleteTextures(1, texture);
    gl->CreateTextures(GL_TEXTURE_2D, 1, texture);
    gl->TextureStorage2D(*texture, 1, format, width, height);
    GLint filter = format == GL_R32UI ? GL_NEAREST : GL_LINEAR; // Or it would be incomplete.
    gl->TextureParameteri(*texture, GL_TEXTURE_MIN_FILTER, filter);
    gl->TextureParameteri(*texture, GL_TEXTURE_MAG_FILTER, filter);
    gl->TextureParameteri(*texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TextureParameteri(*texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void texture_bind(const gl_api *gl, GLuint texture, int unit)
{
    gl->BindTextureUnit((GLuint)unit, texture);
    gl->BindSampler((GLuint)unit, 0);
}
