// A frame on the GPU: its camera, its bands, and its refraction source.
#include <string.h>

#include "base/macros.h"
#include "render/gl/device.h"
#include "render/raster/shade/refraction_source.h"

#define BAND_PIXELS (1 << 21) // Holds 1920 x 1080, and bounds the workspace at about 250 MiB.
#define MANY_MATERIALS 256    // With more, the batches may take more room than the fragments.

// Samples of each lobe in one dispatch. A watchdog resets a GPU that is busy for seconds, and
// llvmpipe silently ends a shader after 65,535 loop iterations.
#define ROUND_SAMPLES 1024

#define CHECK_ITERATIONS 4 // For check_loops(): more than a compiler peels off a loop.

void gl_bind_frame(const gl_pass *pass)
{
    const gl_api *gl = &pass->gpu->gl;
    gl_buffer *block = &pass->gpu->space.frame;
    buffer_fill(gl, block, &pass->frame, sizeof pass->frame, GL_STREAM_DRAW);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, block->name);
}

// Depth is 1 at the near plane. Without perspective it needs an end, which is the scene's.
static void set_depth(frame_record *frame, const viewport *camera, const draw_list *draws)
{
    frame->depth_scale = 0;
    frame->depth_offset = camera->z_near;
    if (!camera->is_ortho || !draws->runs.count)
        return;
    double margin = 1e-3 * (draws->upper[2] - draws->lower[2]) + 1e-5 * draws->upper[2] + 1e-20;
    double near = fmax(camera->z_near, draws->lower[2] - margin);
    double far = fmin(camera->z_far, draws->upper[2] + margin), span = fmax(far - near, 1e-20);
    frame->depth_scale = (float)(-1 / span);
    frame->depth_offset = (float)(far / span);
}

static void describe_camera(gl_pass *pass)
{
    frame_record *frame = &pass->frame;
    const viewport *camera = &pass->camera;
    dvec3_store_floats(camera->right, frame->right);
    dvec3_store_floats(camera->down, frame->down);
    dvec3_store_floats(camera->forward, frame->forward);
    frame->focal = (float)camera->focal;
    frame->z_near = camera->z_near;
    frame->is_ortho = camera->is_ortho;
    frame->size[0] = camera->width;
    frame->size[1] = camera->height;
    memcpy(frame->sample_x, pass->gpu->space.sample_x, sizeof frame->sample_x);
    memcpy(frame->sample_y, pass->gpu->space.sample_y, sizeof frame->sample_y);
    // For the passes, each pixel's first sample is put on its center.
    frame->center[0] = camera->center_x + (pass->passes ? frame->sample_x[0] - 0.5f : 0);
    frame->center[1] = camera->center_y + (pass->passes ? frame->sample_y[0] - 0.5f : 0);
    set_depth(frame, camera, &pass->gpu->draws);
}

// The limit on opaque fragments, and likewise on transparent ones: each kind may take half of the
// widest list.
static size_t max_fragments(const gl_pass *pass)
{
    size_t widest = pass->frame.scratch_rows ? pass->frame.scratch_rows * sizeof(float4)
                    : pass->frame.material_count > MANY_MATERIALS ? sizeof(int2[2])
                                                                  : sizeof(uint);
    return pass->gpu->gl.max_block_bytes / widest / 2;
}

static void set_band(gl_pass *pass, int top, int rows)
{
    const draw_list *draws = &pass->gpu->draws;
    frame_record *frame = &pass->frame;
    frame->top = top;
    frame->rows = MIN(rows, pass->camera.height - top);
    pass->tiles_across = pass->tiles_down = 0;
    pass->node_count = 0;
    float upper = fmaxf(draws->lower[1] - (float)top, 0);
    float lower = fminf(draws->upper[1] - (float)top, (float)frame->rows);
    if (upper < lower) {
        frame->first_tile[0] = (int)draws->lower[0] / TILE_SIZE;
        frame->first_tile[1] = (int)upper / TILE_SIZE;
        pass->tiles_across = (int)ceilf(draws->upper[0] / TILE_SIZE) - frame->first_tile[0];
        pass->tiles_down = (int)ceilf(lower / TILE_SIZE) - frame->first_tile[1];
    }
}

static void reset_queues(const gl_pass *pass)
{
    const gl_api *gl = &pass->gpu->gl;
    gl_buffer *queues = &pass->gpu->space.queues;
    const totals_record totals = {.tile_groups = {0, 1, 1}};
    size_t size = pass->gpu->draws.queues.count * sizeof(queue_record);
    buffer_bind_storage(gl, queues, STORE_QUEUES, sizeof totals + size);
    gl->NamedBufferSubData(queues->name, 0, sizeof totals, &totals);
    gl->NamedBufferSubData(queues->name, sizeof totals, (GLsizeiptr)size,
                           pass->gpu->draws.queues.items);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, queues->name);
}

// There is room for the worst case, in which every sample is a fragment.
static burnish_status bind_lists(gl_pass *pass, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    workspace *space = &pass->gpu->space;
    size_t tiles =
        (size_t)DIVIDE_UP(pass->camera.width, TILE_SIZE) * DIVIDE_UP(pass->frame.rows, TILE_SIZE);
    size_t fragments =
        (size_t)pass->camera.width * pass->frame.rows * SAMPLE_COUNT + pass->frame.node_capacity;
    size_t batches = MIN(fragments, tiles * pass->frame.material_count + fragments / BATCH_SIZE);
    buffer_bind_storage(gl, &space->tiles, STORE_TILES, tiles * sizeof(uint));
    buffer_bind_storage(gl, &space->fragments, STORE_FRAGMENTS, fragments * sizeof(uint));
    buffer_bind_storage(gl, &space->batches, STORE_BATCHES, 2 * batches * sizeof(int2));
    buffer_bind_storage(gl, &space->scratch, STORE_SCRATCH,
                        fragments * pass->frame.scratch_rows * sizeof(float4));
    reset_queues(pass);
    pass->frame.batch_capacity = (uint)batches;
    gl_bind_frame(pass);
    return api_check(gl, error);
}

// The number of transparent fragments is unknown until they are drawn. If they overflow, the band
// is drawn again with more room, or else with fewer rows.
static burnish_status raster_to_fit(gl_pass *pass, int top, int *rows, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    gl_buffer *nodes = &pass->gpu->space.nodes;
    size_t max_bytes = MIN(gl->max_block_bytes, pass->scene->memory_left);
    size_t max_nodes = MIN(max_fragments(pass), max_bytes / sizeof(node_record));
    for (size_t wanted = 0;;
         wanted = MIN(pass->node_count + (size_t)pass->node_count / 4, max_nodes)) {
        TRY(context_poll(pass->context, error));
        buffer_bind_storage(gl, nodes, STORE_NODES, wanted * sizeof(node_record));
        pass->frame.node_capacity = (uint)MIN(nodes->size / sizeof(node_record), max_nodes);
        set_band(pass, top, *rows);
        TRY(bind_lists(pass, error));
        if (!pass->tiles_across)
            return BURNISH_OK;
        TRY(gl_raster_band(pass, error));
        if (pass->node_count <= pass->frame.node_capacity)
            return BURNISH_OK;
        if (pass->node_count > max_nodes && pass->frame.rows == 1) {
            TRY(take_memory(pass->scene->source, &(size_t){pass->scene->memory_left},
                            pass->node_count * sizeof(node_record), "transparent surfaces", error));
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "a row has over %zu transparent fragments; use the CPU", max_nodes);
        }
        if (pass->node_count > max_nodes)
            *rows = DIVIDE_UP(pass->frame.rows, 2);
    }
}

static burnish_status read_passes(const gl_pass *pass, burnish_error *error)
{
    const gl_api *gl = &pass->gpu->gl;
    workspace *space = &pass->gpu->space;
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    for (int layer = 0; layer < BURNISH_PASS_COUNT; layer++) {
        burnish_image band = pass->passes[layer];
        if (!band.pixels)
            continue;
        band.pixels = (char *)band.pixels + (size_t)pass->frame.top * band.row_bytes;
        band.height = pass->frame.rows;
        read_back_start(gl, space->colors, layer, &band, &space->pixels);
        read_back_finish(gl, &space->pixels, &band);
    }
    return api_check(gl, error);
}

static burnish_status draw_pass(gl_pass *pass, burnish_error *error)
{
    burnish_gpu *gpu = pass->gpu;
    const gl_api *gl = &gpu->gl;
    TRY(materials_prepare(gl, &gpu->resident, pass->scene, pass->materials, error));
    pass->frame.material_count = (int)pass->materials->materials.count;
    bool has_stages = pass->materials->stages.count > pass->materials->materials.count;
    if (has_stages || pass->frame.round_count > 1)
        pass->frame.scratch_rows = SUM_ROWS + (has_stages ? LAYER_ROWS : 0);
    pass->frame.check_iterations = CHECK_ITERATIONS;
    TRY(draws_bind(gl, &gpu->resident, pass->materials, pass->scene, &pass->camera, &gpu->draws,
                   error));
    int pixels = (int)MIN(BAND_PIXELS, max_fragments(pass) / SAMPLE_COUNT);
    int rows = CLAMP(pixels / pass->camera.width, 1, pass->camera.height);
    TRY(workspace_bind_samples(gl, &gpu->space, pass->camera.width, rows,
                               pass->passes ? BURNISH_PASS_COUNT : SAMPLE_COUNT, error));
    describe_camera(pass);
    LAP(gl, pass->timer, geometry);
    for (int top = 0; top < pass->camera.height; top += rows) {
        TRY(raster_to_fit(pass, top, &rows, error));
        if (pass->passes)
            gl->ClearTexSubImage(gpu->space.colors, 0, 0, 0, 0, pass->camera.width,
                                 pass->frame.rows, BURNISH_PASS_COUNT, GL_RGBA, GL_FLOAT, NULL);
        if (pass->tiles_across)
            TRY(gl_shade_band(pass, error));
        TRY(pass->passes ? read_passes(pass, error) : gl_resolve_band(pass, error));
        if (gpu->is_software && workspace_totals(gl, &gpu->space).was_cut_short)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "%s stops a shader after 65,535 loop iterations, and a pixel has more "
                        "lights or layers than that allows; use the CPU",
                        gpu->name);
    }
    return BURNISH_OK;
}

static burnish_status resize(const gl_api *gl, gl_image *image, GLenum format, int width,
                             int height, burnish_error *error)
{
    if (image->format == format && image->width == width && image->height == height)
        return BURNISH_OK;
    image->format = 0;
    texture_renew(gl, &image->texture, format, width, height);
    TRY(api_check(gl, error));
    *image = (gl_image){image->texture, format, width, height};
    return BURNISH_OK;
}

// The levels' sides round up, as OpenGL's do not, so the smaller ones stand in a column beside the
// first.
static burnish_status draw_refraction_source(gl_pass *color, burnish_error *error)
{
    burnish_gpu *gpu = color->gpu;
    pyramid_shape shape = pyramid_shape_for(&color->camera);
    int width = 0, height = 0;
    for (int level = 0, y = 0; level < shape.level_count; level++) {
        int4 box = {level ? shape.width[0] : 0, y, shape.width[level], shape.height[level]};
        memcpy(color->frame.refraction_levels[level], box, sizeof box);
        width = MAX(width, box[0] + box[2]);
        height = MAX(height, box[1] + box[3]);
        y += level ? box[3] : 0;
    }
    color->frame.refraction_focal = (float)shape.camera.focal;
    color->frame.refraction_last_level = shape.level_count - 1;
    bool is_new = gpu->refraction_source.width != width || gpu->refraction_source.height != height;
    TRY(resize(&gpu->gl, &gpu->refraction_source, GL_RGBA32F, width, height, error));
    if (is_new) // A filter may touch a texel beside a level, and even at no weight a NaN spreads.
        gpu->gl.ClearTexSubImage(gpu->refraction_source.texture, 0, 0, 0, 0, width, height, 1,
                                 GL_RGBA, GL_FLOAT, NULL);

    gl_pass behind = *color;
    behind.camera = shape.camera;
    behind.target = &gpu->refraction_source;
    behind.is_refraction_source = true;
    TRY(draw_pass(&behind, error));
    TRY(gl_blur_refraction_source(&behind, error));
    texture_bind(&gpu->gl, gpu->refraction_source.texture, UNIT_REFRACTION);
    return BURNISH_OK;
}

burnish_status gl_draw_color(burnish_context *context, burnish_gpu *gpu,
                             const prepared_scene *scene, const frame_view *view,
                             const burnish_image *shape, gpu_timer *timer, burnish_error *error)
{
    const gl_api *gl = &gpu->gl;
    const lighting *lit = &view->lit;
    TRY(resize(gl, &gpu->color, shape->format == BURNISH_PIXELS_RGBA8 ? GL_RGBA8 : GL_RGBA32F,
               shape->width, shape->height, error));
    TRY(lights_bind(gl, view, &gpu->lights, error));
    TRY(shadows_bind(gl, &lit->shadows, &gpu->shadows, error));
    gl_pass color = {
        context, gpu, scene, view->camera, &gpu->materials[0], timer, view, .target = &gpu->color};
    color.frame = (frame_record){.exposure = view->exposure,
                                 .light_count = lit->light_count,
                                 .probe_count = lit->probe_count,
                                 .sky_samples = lit->samples,
                                 .round_count = 1};
    if (lit->sky.maps && lit->integrator != INTEGRATOR_SPLIT_SUM)
        color.frame.round_count = DIVIDE_UP(lit->samples, ROUND_SAMPLES) | 1; // A stride is odd.
    memcpy(color.frame.background_color, view->desc.background_color, sizeof(float3));
    if (scene->has_refraction && view->shows_refraction) {
        TRY(draw_refraction_source(&color, error));
        color.reads_refraction_source = true;
    }
    return draw_pass(&color, error);
}

burnish_status gl_draw_passes(burnish_context *context, burnish_gpu *gpu,
                              const prepared_scene *scene, const pass_view *view,
                              burnish_error *error)
{
    gl_pass data = {context,
                    gpu,
                    scene,
                    view->camera,
                    &gpu->materials[1],
                    &(gpu_timer){0},
                    .passes = view->images,
                    .frame.round_count = 1};
    return draw_pass(&data, error);
}
