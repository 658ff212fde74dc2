#include "render/gl/api/api.h"

#include <stdlib.h>

#include "base/macros.h"
#include "render/gl/records.glsl.h"

static int integer(const gl_api *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

burnish_status api_load(burnish_gl_function (*find)(const char *name), gl_api *out,
                        burnish_error *error)
{
    int missing = 0;
#define LOAD(name) missing += !(out->name = (__typeof__(out->name))find("gl" #name));
    GL_FUNCTIONS(LOAD)
#undef LOAD
    const char *version = out->GetString ? (const char *)out->GetString(GL_VERSION) : NULL;
    if (!version)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "no OpenGL context is current");
    if (missing || strtol(version, NULL, 10) < 4 || // OpenGL ES begins with its name.
        10 * integer(out, GL_MAJOR_VERSION) + integer(out, GL_MINOR_VERSION) < 45)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "the driver gives OpenGL %s, but 4.5 is needed; use the CPU", version);
    if (MIN(integer(out, GL_MAX_INTEGER_SAMPLES), integer(out, GL_MAX_DEPTH_TEXTURE_SAMPLES)) <
        SAMPLE_COUNT)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "the driver has no integer textures of %d samples; use the CPU", SAMPLE_COUNT);

    GLint64 block_bytes;
    out->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    const GLint64 enough = 1 << 30;
    out->max_block_bytes = (size_t)(block_bytes > 0 ? MIN(block_bytes, enough) : enough);
    out->max_texels = (size_t)integer(out, GL_MAX_TEXTURE_BUFFER_SIZE);
    out->texture_units = MIN(integer(out, GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS),
                             integer(out, GL_MAX_TEXTURE_IMAGE_UNITS));
    out->block_alignment = integer(out, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    return BURNISH_OK;
}

static GLenum take_errors(const gl_api *gl)
{
    GLenum first = gl->GetError();
    for (GLenum next = first; next != GL_NO_ERROR && next != GL_CONTEXT_LOST;)
        next = gl->GetError();
    return first;
}

void api_reset(const gl_api *gl)
{
    static const GLenum unwanted[] = {
        GL_BLEND,
        GL_COLOR_LOGIC_OP,
        GL_CULL_FACE,
        GL_DEPTH_CLAMP,
        GL_DEPTH_TEST,
        GL_POLYGON_OFFSET_FILL,
        GL_SAMPLE_COVERAGE,
        GL_PRIMITIVE_RESTART,
        GL_PROGRAM_POINT_SIZE,
        GL_SAMPLE_MASK,
        GL_RASTERIZER_DISCARD,
        GL_SAMPLE_SHADING,
        GL_SCISSOR_TEST,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_STENCIL_TEST,
    };
    static const GLenum row_layout[] = {
        GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,   GL_PACK_SWAP_BYTES,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES,
    };
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        gl->Disable(unwanted[i]);
    for (size_t i = 0; i < COUNT_OF(row_layout); i++)
        gl->PixelStorei(row_layout[i], 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->CullFace(GL_BACK);
    gl->DepthMask(GL_TRUE);
    gl->DepthRange(0, 1);
    gl->Enable(GL_MULTISAMPLE);
    gl->LineWidth(1);
    gl->PointSize(1);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    take_errors(gl);
}

burnish_status api_check(const gl_api *gl, burnish_error *error)
{
    GLenum code = take_errors(gl);
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, BURNISH_ERROR_MEMORY,
                    "the GPU is out of memory; draw a smaller image, or use the CPU");
    if (code != GL_NO_ERROR)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "the driver gave error 0x%04x; use the CPU",
                    code);
    return BURNISH_OK;
}
