// Rasterizing a band into samples and lists of transparent fragments.
#include "render/gl/device.h"

static burnish_status use_rasterizer(const gl_pass *pass, const command_run *run,
                                     burnish_error *error)
{
    burnish_gpu *gpu = pass->gpu;
    byte_buffer macros = {0};
    if (run->compiled->alpha_cutoff > 0)
        material_bind(&gpu->gl, pass->materials, run->resident->first_stage, &macros);
    define_number(&macros, "MAKES_NODES", run->compiled->phase == PHASE_TRANSPARENT);
    define_number(&macros, "IS_PEELED", pass->is_refraction_source);
    shader_kind kind =
        run->compiled->alpha_cutoff > 0 ? SHADER_RASTER_ALPHA_TEST : SHADER_RASTER_UNMASKED;
    return shader_use(&gpu->gl, &gpu->shaders, kind, macros, error);
}

static void set_writes(const gl_api *gl, GLboolean writes)
{
    gl->DepthMask(writes);
    gl->ColorMask(writes, writes, writes, writes);
}

static void begin_drawing(const gl_pass *pass, sample_set *set)
{
    const gl_api *gl = &pass->gpu->gl;
    const frame_record *frame = &pass->frame;
    const viewport *camera = &pass->camera;
    workspace_draw_to(gl, &pass->gpu->space, set);
    // Hardware clears a whole surface for nearly nothing, and software pays for each pixel.
    (pass->gpu->is_software ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    gl->Scissor(frame->first_tile[0] * TILE_SIZE, frame->first_tile[1] * TILE_SIZE,
                pass->tiles_across * TILE_SIZE, pass->tiles_down * TILE_SIZE);
    float farthest = camera->is_ortho ? 0 : camera->z_near / camera->z_far;
    gl->ClearNamedFramebufferuiv(set->framebuffer, GL_COLOR, 0, (GLuint[4]){0});
    gl->ClearNamedFramebufferfv(set->framebuffer, GL_DEPTH, 0, &farthest);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, 0, camera->width, frame->rows);
}

static burnish_status peel_nearest_glass(const gl_pass *pass, burnish_error *error)
{
    burnish_gpu *gpu = pass->gpu;
    begin_drawing(pass, &gpu->space.peeled);
    byte_buffer macros = {0};
    define_number(&macros, "MAKES_NODES", 0);
    define_number(&macros, "IS_PEELED", 0);
    TRY(shader_use(&gpu->gl, &gpu->shaders, SHADER_RASTER_UNMASKED, macros, error));
    for (size_t i = 0; i < gpu->draws.runs.count; i++)
        if (gpu->draws.runs.items[i].compiled->refracts)
            draws_issue(&gpu->gl, &gpu->draws.runs.items[i], true);
    workspace_read_from(&gpu->gl, &gpu->space.peeled);
    return BURNISH_OK;
}

burnish_status gl_raster_band(gl_pass *pass, burnish_error *error)
{
    burnish_gpu *gpu = pass->gpu;
    const gl_api *gl = &gpu->gl;
    const command_run *runs = gpu->draws.runs.items, *end = runs + gpu->draws.runs.count;
    bool has_nodes = end[-1].compiled->phase == PHASE_TRANSPARENT;
    if (has_nodes)
        gl->ClearTexSubImage(gpu->space.heads, 0, 0, 0, 0, pass->camera.width, pass->frame.rows, 1,
                             GL_RED_INTEGER, GL_UNSIGNED_INT, &(GLuint){UINT32_MAX});

    // Reversed Z: depth is the reciprocal of distance, which a float holds well however close the
    // near plane.
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_GEQUAL);
    gl->SampleMaski(0, pass->passes ? 1 : ~0u);
    gl->Enable(GL_SAMPLE_MASK);
    gl->Viewport(0, -pass->frame.top, pass->camera.width, pass->camera.height);
    if (pass->is_refraction_source)
        TRY(peel_nearest_glass(pass, error));
    begin_drawing(pass, &gpu->space.samples);
    for (const command_run *run = runs; run < end; run++) {
        if (run == runs || run->resident != run[-1].resident) {
            TRY(use_rasterizer(pass, run, error));
            set_writes(gl, run->compiled->phase != PHASE_TRANSPARENT);
        }
        draws_issue(gl, run, pass->is_refraction_source);
    }
    set_writes(gl, GL_TRUE);
    workspace_read_from(gl, &gpu->space.samples);
    if (has_nodes)
        pass->node_count = workspace_totals(gl, &gpu->space).node_count;
    return BURNISH_OK;
}
