// Buffers and textures.
#ifndef RENDER_GL_API_OBJECTS_H
#define RENDER_GL_API_OBJECTS_H

#include "render/gl/api/api.h"

// A buffer, with a texture over it if it has a format. Zero is empty, and safe to destroy.
typedef struct gl_buffer {
    GLuint name, texture;
    size_t size;
} gl_buffer;

// Gives the buffer new storage, so that a frame in flight keeps the old. `data` may be NULL.
void buffer_fill(const gl_api *gl, gl_buffer *buffer, const void *data, size_t size, GLenum usage);
// Binds a storage block, with room for what shaders write. The contents are lost if it grows.
void buffer_bind_storage(const gl_api *gl, gl_buffer *buffer, int binding, size_t size);
void buffer_bind_texels(const gl_api *gl, gl_buffer *buffer, GLenum format, int unit);
void buffer_destroy(const gl_api *gl, gl_buffer *buffer);

// Starts copying the top left of one layer of a texture to a buffer, which holds under 2 GiB.
void read_back_start(const gl_api *gl, GLuint texture, int layer, const burnish_image *shape,
                     gl_buffer *pixels);
// Waits for that. `target` has its row_bytes filled in.
void read_back_finish(const gl_api *gl, const gl_buffer *pixels, const burnish_image *target);

// Replaces *texture, which may be 0, with one of one level that filters linearly.
void texture_renew(const gl_api *gl, GLuint *texture, GLenum format, int width, int height);
// Binds a texture that has no sampler object.
void texture_bind(const gl_api *gl, GLuint texture, int unit);

#endif
