// The compute dispatches that batch, shade and resolve a band.
#include "base/macros.h"
#include "render/gl/device.h"

#define ARGUMENTS_AT(member) ((GLintptr)offsetof(totals_record, member))

// What one dispatch writes, the next may read in any way, or take as its arguments.
static void let_writes_land(const gl_api *gl)
{
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

static burnish_status use(const gl_view *view, shader_kind kind, text macros, burnish_error *error)
{
    return shader_use(&view->gpu->gl, &view->gpu->shaders, kind, macros, error);
}

static text one_flag(const char *name, bool value)
{
    text macros = {0};
    define_flag(&macros, name, value);
    return macros;
}

static void dispatch_threads(const gl_api *gl, size_t count)
{
    GLuint groups = (GLuint)DIVIDE_UP(count, GROUP_SIZE);
    gl->DispatchCompute(MIN(groups, GROUPS_ACROSS), DIVIDE_UP(groups, GROUPS_ACROSS), 1);
    let_writes_land(gl);
}

static void dispatch_pixels(const gl_api *gl, int width, int height)
{
    gl->DispatchCompute((GLuint)DIVIDE_UP(width, TILE_SIZE), (GLuint)DIVIDE_UP(height, TILE_SIZE),
                        1);
    let_writes_land(gl);
}

static burnish_status make_batches(gl_view *view, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    if (view->node_count) {
        TRY(use(view, SHADER_ORDER, (text){0}, error));
        dispatch_threads(gl, view->node_count);
    }
    TRY(use(view, SHADER_CLASSIFY, one_flag("HAS_NODES", view->node_count), error));
    dispatch_pixels(gl, view->tiles_across * TILE_SIZE, view->tiles_down * TILE_SIZE);
    TRY(use(view, SHADER_QUEUE, one_flag("FILLS", false), error));
    dispatch_threads(gl, (size_t)view->frame.program_count);
    TRY(use(view, SHADER_QUEUE, one_flag("FILLS", true), error));
    gl->DispatchComputeIndirect(ARGUMENTS_AT(batch_groups));
    let_writes_land(gl);
    return BURNISH_OK;
}

static void define_output(text *macros, burnish_background background, bool is_display)
{
    define_flag(macros, "SHOWS_SKY", background == BURNISH_BACKGROUND_ENVIRONMENT);
    define_flag(macros, "SHOWS_COLOR", background == BURNISH_BACKGROUND_COLOR);
    define_flag(macros, "IS_DISPLAY", is_display);
}

static burnish_status use_shading(const gl_view *view, const command_run *run, burnish_error *error)
{
    const frame_plan *plan = view->plan;
    const program *shader = run->shader;
    text macros = {0};
    define_number(&macros, "FEATURES", shader->features);
    define_flag(&macros, "USES_OPACITY", shader->is_blended);
    material_bind(&view->gpu->gl, view->materials, run->material->last_stage, &macros);
    if (view->passes)
        return use(view, SHADER_PASSES, macros, error);
    define_lighting(&macros, &plan->lit);
    text_add(&macros, "#define TERMS terms(%d, %d, %d, %d)\n", plan->model.balance,
             plan->model.visibility, plan->model.fresnel, plan->model.diffuse);
    define_number(&macros, "VIEW", plan->desc.debug);
    define_flag(&macros, "HAS_ROUNDS", view->frame.round_count > 1);
    define_flag(&macros, "READS_BACKDROP",
                shader->refracts && plan->needs_backdrop && !view->is_backdrop);
    bool is_glass = shader->features & FEATURE_TRANSMISSION; // Nothing else sees the output.
    define_output(&macros, is_glass ? plan->desc.background : BURNISH_BACKGROUND_TRANSPARENT,
                  is_glass && view->target->format == GL_RGBA8);
    return use(view, SHADER_SHADE, macros, error);
}

static burnish_status check_stop(const burnish_context *context, burnish_error *error)
{
    if (context->desc.should_stop && context->desc.should_stop(context->desc.user))
        return FAIL(error, BURNISH_ERROR_STOPPED, "the frame was stopped");
    return BURNISH_OK;
}

static burnish_status shade_material(gl_view *view, const command_run *run, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    size_t index = (size_t)(run->material - view->materials->materials.items);
    GLintptr arguments = (GLintptr)(sizeof(totals_record) + index * sizeof(queue_record));
    for (size_t stage = run->material->first_stage; stage < run->material->last_stage; stage++) {
        text macros = {0};
        material_bind(gl, view->materials, stage, &macros);
        TRY(use(view, SHADER_LAYERS, macros, error));
        gl->DispatchComputeIndirect(arguments);
        let_writes_land(gl);
    }
    TRY(use_shading(view, run, error));
    for (view->frame.round = 0; view->frame.round < view->frame.round_count; view->frame.round++) {
        if (view->frame.round_count > 1) {
            TRY(check_stop(view->gpu->context, error));
            gl_bind_frame(view);
            let_writes_land(gl);
            gl->Flush();
        }
        gl->DispatchComputeIndirect(arguments);
    }
    return BURNISH_OK;
}

burnish_status gl_shade_band(gl_view *view, burnish_error *error)
{
    const draw_list *draws = &view->gpu->draws;
    const gl_api *gl = &view->gpu->gl;
    TRY(make_batches(view, error));
    LAP(gl, view->watch, raster);
    for (size_t i = 0; i < draws->runs.count; i++)
        if (i == 0 || draws->runs.items[i].material != draws->runs.items[i - 1].material)
            TRY(shade_material(view, &draws->runs.items[i], error));
    let_writes_land(gl);
    LAP(gl, view->watch, shade);
    return BURNISH_OK;
}

static burnish_status use_resolve(const gl_view *view, bool is_empty, burnish_error *error)
{
    const frame_plan *plan = view->plan;
    bool is_display = view->target->format == GL_RGBA8;
    text macros = one_flag("IS_EMPTY", is_empty);
    define_flag(&macros, "HAS_NODES", !is_empty && view->node_count);
    define_flag(&macros, "HAS_GROUND", plan->lit.shadows.ground);
    define_flag(&macros, "IS_BACKDROP", view->is_backdrop);
    define_output(&macros,
                  view->is_backdrop ? BURNISH_BACKGROUND_TRANSPARENT : plan->desc.background,
                  is_display);
    define_flag(&macros, "ENCODES_SRGB", is_display && plan->encodes_srgb);
    define_number(&macros, "TONEMAP", is_display ? plan->tonemap : TONEMAP_NONE);
    text_add(&macros, "#define TARGET_FORMAT %s\n", is_display ? "rgba8" : "rgba32f");
    return use(view, SHADER_RESOLVE, macros, error);
}

burnish_status gl_resolve_band(const gl_view *view, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    gl->BindImageTexture(IMAGE_TARGET, view->target->texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                         view->target->format);
    TRY(use_resolve(view, true, error));
    dispatch_pixels(gl, view->camera.width, view->frame.rows);
    if (view->tiles_across) {
        TRY(use_resolve(view, false, error));
        gl->DispatchComputeIndirect(ARGUMENTS_AT(tile_groups));
    }
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    LAP(gl, view->watch, resolve);
    return BURNISH_OK;
}

burnish_status gl_blur_backdrop(gl_view *view, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    TRY(use(view, SHADER_BLUR, (text){0}, error));
    for (int level = 1; level <= view->frame.backdrop_last_level; level++) {
        view->frame.blurred_level = level;
        gl_bind_frame(view);
        dispatch_pixels(gl, view->frame.backdrop_levels[level][2],
                        view->frame.backdrop_levels[level][3]);
    }
    return BURNISH_OK;
}
