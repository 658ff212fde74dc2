// The functions of OpenGL that the back end calls. They are found at run time, so nothing is
// linked.
#ifndef RENDER_GL_API_API_H
#define RENDER_GL_API_API_H

// The prototypes give the pointers below their types, and are never called.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "base/error.h"
#include "burnish/gpu.h"

// clang-format off
#define GL_FUNCTIONS(X) \
    X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindBufferRange) X(BindFramebuffer) \
    X(BindImageTexture) X(BindSampler) X(BindTextureUnit) X(BindVertexArray) \
    X(CheckNamedFramebufferStatus) X(ClearNamedFramebufferfv) X(ClearNamedFramebufferuiv) \
    X(ClearTexSubImage) X(ClipControl) X(ColorMask) X(CompileShader) X(CopyNamedBufferSubData) \
    X(CreateBuffers) X(CreateFramebuffers) X(CreateProgram) X(CreateQueries) X(CreateSamplers) \
    X(CreateShader) X(CreateTextures) X(CreateVertexArrays) X(CullFace) X(DeleteBuffers) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteQueries) X(DeleteSamplers) X(DeleteShader) \
    X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(DepthRange) X(Disable) \
    X(DispatchCompute) X(DispatchComputeIndirect) X(Enable) X(EnableVertexArrayAttrib) X(Flush) \
    X(FrontFace) X(GetError) X(GetInteger64v) X(GetIntegerv) X(GetMultisamplefv) \
    X(GetNamedBufferSubData) X(GetProgramInfoLog) X(GetProgramiv) X(GetQueryObjectui64v) \
    X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetTextureSubImage) X(LineWidth) \
    X(LinkProgram) X(MapNamedBufferRange) X(MemoryBarrier) X(MultiDrawElementsIndirect) \
    X(NamedBufferData) X(NamedBufferSubData) X(NamedFramebufferTexture) X(PixelStorei) \
    X(PointSize) X(PolygonMode) X(QueryCounter) X(SampleMaski) X(SamplerParameteri) X(Scissor) \
    X(ShaderSource) X(TextureBuffer) X(TextureParameteri) X(TextureStorage2D) \
    X(TextureStorage2DMultisample) X(TextureStorage3D) X(TextureSubImage2D) X(UnmapNamedBuffer) \
    X(UseProgram) X(VertexArrayAttribBinding) X(VertexArrayAttribFormat) \
    X(VertexArrayAttribIFormat) X(VertexArrayBindingDivisor) X(VertexArrayElementBuffer) \
    X(VertexArrayVertexBuffer) X(Viewport)
// clang-format on

typedef struct gl_api {
#define DECLARE(name) __typeof__(gl##name) *(name);
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
    size_t max_texels; // In a buffer texture.
    size_t max_block_bytes;
    int texture_units, block_alignment;
} gl_api;

// Loads from the current context, and fails unless that can do all that the back end needs.
burnish_status api_load(burnish_gl_function (*find)(const char *name), gl_api *out,
                        burnish_error *error);

// Puts a context that may be someone else's into the state that the back end assumes.
void api_reset(const gl_api *gl);

// Fails if any call has failed since the last check.
burnish_status api_check(const gl_api *gl, burnish_error *error);

#endif
