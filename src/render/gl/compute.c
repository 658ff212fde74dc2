// The compute dispatches that batch, shade and resolve a band.
#include "base/macros.h"
#include "render/gl/device.h"

#define ARGUMENTS_AT(member) ((GLintptr)offsetof(totals_record, member))

// What one dispatch writes, the next may read in any way, or take as its arguments.
static void memory_barrier(const gl_api *gl)
{
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

static burnish_status use(const gl_pass *pass, shader_kind kind, byte_buffer macros,
                          burnish_error *error)
{
    return shader_use(&pass->gpu->gl, &pass->gpu->shaders, kind, macros, error);
}

static byte_buffer one_flag(const char *name, bool value)
{
    byte_buffer macros = {0};
    define_flag(&macros, name, value);
    return macros;
}

static void dispatch_threads(const gl_api *gl, size_t count)
{
    GLuint groups = (GLuint)DIVIDE_UP(count, GROUP_SIZE);
    gl->DispatchCompute(MIN(groups, GROUPS_ACROSS), DIVIDE_UP(groups, GROUPS_ACROSS), 1);
    memory_barrier(gl);
}

static void dispatch_pixels(const gl_api *gl, int width, int height)
{
    gl->DispatchCompute((GLuint)DIVIDE_UP(width, TILE_SIZE), (GLuint)DIVIDE_UP(height, TILE_SIZE),
                        1);
    memory_barrier(gl);
}

static burnish_status make_batches(gl_pass *pass, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    if (pass->node_count) {
        TRY(use(pass, SHADER_SORT_TRANSPARENCY, (byte_buffer){0}, error));
        dispatch_threads(gl, pass->node_count);
    }
    TRY(use(pass, SHADER_CLASSIFY, one_flag("HAS_NODES", pass->node_count), error));
    dispatch_pixels(gl, pass->tiles_across * TILE_SIZE, pass->tiles_down * TILE_SIZE);
    TRY(use(pass, SHADER_QUEUE, one_flag("FILLS", false), error));
    dispatch_threads(gl, (size_t)pass->frame.material_count);
    TRY(use(pass, SHADER_QUEUE, one_flag("FILLS", true), error));
    gl->DispatchComputeIndirect(ARGUMENTS_AT(batch_groups));
    memory_barrier(gl);
    return BURNISH_OK;
}

static void define_output(byte_buffer *macros, burnish_background background, bool is_display)
{
    define_flag(macros, "SHOWS_SKY", background == BURNISH_BACKGROUND_ENVIRONMENT);
    define_flag(macros, "SHOWS_COLOR", background == BURNISH_BACKGROUND_COLOR);
    define_flag(macros, "IS_DISPLAY", is_display);
}

static burnish_status use_shading(const gl_pass *pass, const command_run *run, burnish_error *error)
{
    const frame_view *view = pass->view;
    const compiled_material *compiled = run->compiled;
    byte_buffer macros = {0};
    define_number(&macros, "FEATURES", compiled->features);
    define_flag(&macros, "USES_OPACITY", compiled->is_blended);
    material_bind(&pass->gpu->gl, pass->materials, run->resident->last_stage, &macros);
    if (pass->passes)
        return use(pass, SHADER_PASSES, macros, error);
    define_lighting(&macros, &view->lit);
    buffer_printf(&macros, "#define TERMS terms(%d, %d, %d, %d)\n", view->model.balance,
                  view->model.visibility, view->model.fresnel, view->model.diffuse);
    define_number(&macros, "VIEW", view->desc.debug);
    define_flag(&macros, "HAS_ROUNDS", pass->frame.round_count > 1);
    define_flag(&macros, "READS_REFRACTION_SOURCE",
                compiled->refracts && pass->reads_refraction_source);
    bool is_glass = compiled->features & FEATURE_TRANSMISSION; // Nothing else sees the output.
    define_output(&macros, is_glass ? view->desc.background : BURNISH_BACKGROUND_TRANSPARENT,
                  is_glass && pass->target->format == GL_RGBA8);
    return use(pass, SHADER_SHADE, macros, error);
}

static burnish_status shade_material(gl_pass *pass, const command_run *run, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    size_t index = (size_t)(run->resident - pass->materials->materials.items);
    GLintptr arguments = (GLintptr)(sizeof(totals_record) + index * sizeof(queue_record));
    for (size_t stage = run->resident->first_stage; stage < run->resident->last_stage; stage++) {
        byte_buffer macros = {0};
        material_bind(gl, pass->materials, stage, &macros);
        TRY(use(pass, SHADER_LAYERS, macros, error));
        gl->DispatchComputeIndirect(arguments);
        memory_barrier(gl);
    }
    TRY(use_shading(pass, run, error));
    for (pass->frame.round = 0; pass->frame.round < pass->frame.round_count; pass->frame.round++) {
        TRY(context_poll(pass->context, error));
        if (pass->frame.round_count > 1) {
            gl_bind_frame(pass);
            memory_barrier(gl);
            gl->Flush();
        }
        gl->DispatchComputeIndirect(arguments);
    }
    return BURNISH_OK;
}

burnish_status gl_shade_band(gl_pass *pass, burnish_error *error)
{
    const draw_list *draws = &pass->gpu->draws;
    const gl_api *gl = &pass->gpu->gl;
    TRY(make_batches(pass, error));
    LAP(gl, pass->timer, raster);
    for (size_t i = 0; i < draws->runs.count; i++)
        if (i == 0 || draws->runs.items[i].resident != draws->runs.items[i - 1].resident)
            TRY(shade_material(pass, &draws->runs.items[i], error));
    memory_barrier(gl);
    LAP(gl, pass->timer, shade);
    return BURNISH_OK;
}

static burnish_status use_resolve(const gl_pass *pass, bool is_empty, burnish_error *error)
{
    const frame_view *view = pass->view;
    bool is_display = pass->target->format == GL_RGBA8;
    byte_buffer macros = one_flag("IS_EMPTY", is_empty);
    define_flag(&macros, "HAS_NODES", !is_empty && pass->node_count);
    define_flag(&macros, "HAS_GROUND", view->lit.shadows.ground);
    define_flag(&macros, "IS_REFRACTION_SOURCE", pass->is_refraction_source);
    define_output(&macros,
                  pass->is_refraction_source ? BURNISH_BACKGROUND_TRANSPARENT
                                             : view->desc.background,
                  is_display);
    define_flag(&macros, "ENCODES_SRGB", is_display && view->encodes_srgb);
    define_number(&macros, "TONEMAP", is_display ? view->tonemap : TONEMAP_NONE);
    buffer_printf(&macros, "#define TARGET_FORMAT %s\n", is_display ? "rgba8" : "rgba32f");
    return use(pass, SHADER_RESOLVE, macros, error);
}

burnish_status gl_resolve_band(const gl_pass *pass, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    gl->BindImageTexture(IMAGE_TARGET, pass->target->texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                         pass->target->format);
    TRY(use_resolve(pass, true, error));
    dispatch_pixels(gl, pass->camera.width, pass->frame.rows);
    if (pass->tiles_across) {
        TRY(use_resolve(pass, false, error));
        gl->DispatchComputeIndirect(ARGUMENTS_AT(tile_groups));
    }
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    LAP(gl, pass->timer, resolve);
    return BURNISH_OK;
}

burnish_status gl_blur_refraction_source(gl_pass *pass, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    TRY(use(pass, SHADER_BLUR, (byte_buffer){0}, error));
    for (int level = 1; level <= pass->frame.refraction_last_level; level++) {
        pass->frame.blurred_level = level;
        gl_bind_frame(pass);
        dispatch_pixels(gl, pass->frame.refraction_levels[level][2],
                        pass->frame.refraction_levels[level][3]);
    }
    return BURNISH_OK;
}
