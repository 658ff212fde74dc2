#include "render/gl/resources/workspace.h"

#include "base/macros.h"

static void destroy_set(const gl_api *gl, sample_set *set)
{
    gl->DeleteFramebuffers(1, &set->framebuffer);
    gl->DeleteTextures(2, (GLuint[]){set->ids, set->depths});
    *set = (sample_set){0};
}

static void destroy_samples(const gl_api *gl, workspace *space)
{
    destroy_set(gl, &space->samples);
    destroy_set(gl, &space->peeled);
    gl->DeleteTextures(2, (GLuint[]){space->colors, space->heads});
    space->colors = space->heads = 0;
    space->layers = 0; // Until all has been made.
}

static GLuint attach(const gl_api *gl, GLuint framebuffer, GLenum attachment, GLenum format,
                     int width, int rows)
{
    GLuint name;
    gl->CreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &name);
    gl->TextureStorage2DMultisample(name, SAMPLE_COUNT, format, width, rows, GL_TRUE);
    gl->NamedFramebufferTexture(framebuffer, attachment, name, 0);
    return name;
}

void workspace_draw_to(const gl_api *gl, const workspace *space, sample_set *set)
{
    if (!set->framebuffer) {
        gl->CreateFramebuffers(1, &set->framebuffer);
        set->ids =
            attach(gl, set->framebuffer, GL_COLOR_ATTACHMENT0, GL_R32UI, space->width, space->rows);
        set->depths = attach(gl, set->framebuffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F,
                             space->width, space->rows);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, set->framebuffer);
}

void workspace_read_from(const gl_api *gl, const sample_set *set)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    texture_bind(gl, set->ids, UNIT_IDS);
    texture_bind(gl, set->depths, UNIT_DEPTHS);
}

static burnish_status make_samples(const gl_api *gl, workspace *space, int width, int rows,
                                   int layers, burnish_error *error)
{
    destroy_samples(gl, space);
    space->width = width;
    space->rows = rows;
    workspace_draw_to(gl, space, &space->samples);
    gl->CreateTextures(GL_TEXTURE_2D_ARRAY, 1, &space->colors);
    gl->TextureStorage3D(space->colors, 1, GL_RGBA32F, width, rows, layers);
    texture_renew(gl, &space->heads, GL_R32UI, width, rows);
    TRY(api_check(gl, error));

    GLint sample_count = 0;
    if (gl->CheckNamedFramebufferStatus(space->samples.framebuffer, GL_FRAMEBUFFER) ==
        GL_FRAMEBUFFER_COMPLETE)
        gl->GetIntegerv(GL_SAMPLES, &sample_count);
    if (sample_count != SAMPLE_COUNT)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "the driver cannot draw with %d samples; use the CPU", SAMPLE_COUNT);
    for (GLuint i = 0; i < SAMPLE_COUNT; i++) {
        float position[2];
        gl->GetMultisamplefv(GL_SAMPLE_POSITION, i, position);
        space->sample_x[i] = position[0];
        space->sample_y[i] = position[1];
    }
    space->layers = layers;
    return BURNISH_OK;
}

burnish_status workspace_bind_samples(const gl_api *gl, workspace *space, int width, int rows,
                                      int layers, burnish_error *error)
{
    if (width > space->width || rows > space->rows || layers > space->layers)
        TRY(make_samples(gl, space, width, rows, layers, error));
    gl->BindImageTexture(IMAGE_COLORS, space->colors, 0, GL_TRUE, 0, GL_READ_WRITE, GL_RGBA32F);
    gl->BindImageTexture(IMAGE_HEADS, space->heads, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    texture_bind(gl, space->colors, UNIT_COLORS);
    return BURNISH_OK;
}

// By way of a copy: a driver may move a buffer that the host reads out of the device's memory.
totals_record workspace_totals(const gl_api *gl, workspace *space)
{
    totals_record totals = {0};
    if (!space->totals.name)
        buffer_fill(gl, &space->totals, NULL, sizeof totals, GL_STREAM_READ);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl->CopyNamedBufferSubData(space->queues.name, space->totals.name, 0, 0, sizeof totals);
    gl->GetNamedBufferSubData(space->totals.name, 0, sizeof totals, &totals);
    return totals;
}

void workspace_destroy(const gl_api *gl, workspace *space)
{
    destroy_samples(gl, space);
    gl_buffer *buffers[] = {&space->frame,   &space->queues, &space->fragments,
                            &space->batches, &space->tiles,  &space->nodes,
                            &space->scratch, &space->pixels, &space->totals};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(gl, buffers[i]);
    *space = (workspace){0};
}
