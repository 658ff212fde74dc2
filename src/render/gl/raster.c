// Rasterizing a band into samples and lists of blended fragments.
#include "render/gl/device.h"

static burnish_status use_rasterizer(const gl_view *view, const command_run *run,
                                     burnish_error *error)
{
    burnish_gpu *gpu = view->gpu;
    text macros = {0};
    if (run->shader->alpha_cutoff > 0)
        material_bind(&gpu->gl, view->materials, run->material->first_stage, &macros);
    define_number(&macros, "MAKES_NODES", run->shader->pass == PASS_BLENDED);
    define_number(&macros, "IS_PEELED", view->is_backdrop);
    shader_kind kind = run->shader->alpha_cutoff > 0 ? SHADER_RASTER_MASKED : SHADER_RASTER_WHOLE;
    return shader_use(&gpu->gl, &gpu->shaders, kind, macros, error);
}

static void set_writes(const gl_api *gl, GLboolean writes)
{
    gl->DepthMask(writes);
    gl->ColorMask(writes, writes, writes, writes);
}

static void begin_drawing(const gl_view *view, sample_set *set)
{
    const gl_api *gl = &view->gpu->gl;
    const frame_record *frame = &view->frame;
    const viewport *camera = &view->camera;
    workspace_draw_to(gl, &view->gpu->space, set);
    // Hardware clears a whole surface for nearly nothing, and software pays for each pixel.
    (view->gpu->is_software ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    gl->Scissor(frame->first_tile[0] * TILE_SIZE, frame->first_tile[1] * TILE_SIZE,
                view->tiles_across * TILE_SIZE, view->tiles_down * TILE_SIZE);
    float farthest = camera->is_ortho ? 0 : camera->z_near / camera->z_far;
    gl->ClearNamedFramebufferuiv(set->framebuffer, GL_COLOR, 0, (GLuint[4]){0});
    gl->ClearNamedFramebufferfv(set->framebuffer, GL_DEPTH, 0, &farthest);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, 0, camera->width, frame->rows);
}

static burnish_status peel_nearest_glass(const gl_view *view, burnish_error *error)
{
    burnish_gpu *gpu = view->gpu;
    begin_drawing(view, &gpu->space.peeled);
    text macros = {0};
    define_number(&macros, "MAKES_NODES", 0);
    define_number(&macros, "IS_PEELED", 0);
    TRY(shader_use(&gpu->gl, &gpu->shaders, SHADER_RASTER_WHOLE, macros, error));
    for (size_t i = 0; i < gpu->draws.runs.count; i++)
        if (gpu->draws.runs.items[i].shader->refracts)
            draws_issue(&gpu->gl, &gpu->draws.runs.items[i], true);
    workspace_read_from(&gpu->gl, &gpu->space.peeled);
    return BURNISH_OK;
}

burnish_status gl_raster_band(gl_view *view, burnish_error *error)
{
    burnish_gpu *gpu = view->gpu;
    const gl_api *gl = &gpu->gl;
    const command_run *runs = gpu->draws.runs.items, *end = runs + gpu->draws.runs.count;
    bool has_nodes = end[-1].shader->pass == PASS_BLENDED;
    if (has_nodes)
        gl->ClearTexSubImage(gpu->space.heads, 0, 0, 0, 0, view->camera.width, view->frame.rows, 1,
                             GL_RED_INTEGER, GL_UNSIGNED_INT, &(GLuint){UINT32_MAX});

    // Depth is the reciprocal of distance, which a float holds well however close the near plane.
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_GEQUAL);
    gl->SampleMaski(0, view->passes ? 1 : ~0u);
    gl->Enable(GL_SAMPLE_MASK);
    gl->Viewport(0, -view->frame.top, view->camera.width, view->camera.height);
    if (view->is_backdrop)
        TRY(peel_nearest_glass(view, error));
    begin_drawing(view, &gpu->space.samples);
    for (const command_run *run = runs; run < end; run++) {
        if (run == runs || run->material != run[-1].material) {
            TRY(use_rasterizer(view, run, error));
            set_writes(gl, run->shader->pass != PASS_BLENDED);
        }
        draws_issue(gl, run, view->is_backdrop);
    }
    set_writes(gl, GL_TRUE);
    workspace_read_from(gl, &gpu->space.samples);
    if (has_nodes)
        view->node_count = workspace_totals(gl, &gpu->space).node_count;
    return BURNISH_OK;
}
