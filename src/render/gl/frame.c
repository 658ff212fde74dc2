// A frame: its camera, its bands, and the backdrop that its glass shows.
#include <string.h>

#include "base/macros.h"
#include "render/backdrop.h"
#include "render/gl/device.h"

#define BAND_PIXELS (1 << 21) // Holds 1920 x 1080, and bounds the workspace at about 250 MiB.
#define MANY_PROGRAMS 256     // With more, the batches may take more room than the fragments.

// Samples of each lobe in one dispatch. A watchdog resets a GPU that is busy for seconds, and
// llvmpipe silently ends a shader after 65,535 turns of its loops.
#define ROUND_SAMPLES 1024

#define CHECK_TURNS 4 // For check_loops(): more than a compiler peels off a loop.

void gl_bind_frame(const gl_view *view)
{
    const gl_api *gl = &view->gpu->gl;
    gl_buffer *block = &view->gpu->space.frame;
    buffer_fill(gl, block, &view->frame, sizeof view->frame, GL_STREAM_DRAW);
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

static void describe_camera(gl_view *view)
{
    frame_record *frame = &view->frame;
    const viewport *camera = &view->camera;
    dvec3_store_floats(camera->right, frame->right);
    dvec3_store_floats(camera->down, frame->down);
    dvec3_store_floats(camera->forward, frame->forward);
    frame->focal = (float)camera->focal;
    frame->z_near = camera->z_near;
    frame->is_ortho = camera->is_ortho;
    frame->size[0] = camera->width;
    frame->size[1] = camera->height;
    memcpy(frame->sample_x, view->gpu->space.sample_x, sizeof frame->sample_x);
    memcpy(frame->sample_y, view->gpu->space.sample_y, sizeof frame->sample_y);
    // For the passes, each pixel's first sample is put on its center.
    frame->center[0] = camera->center_x + (view->passes ? frame->sample_x[0] - 0.5f : 0);
    frame->center[1] = camera->center_y + (view->passes ? frame->sample_y[0] - 0.5f : 0);
    set_depth(frame, camera, &view->gpu->draws);
}

// Of the solid and of the blended kind alike: each may take half of the widest list.
static size_t most_fragments(const gl_view *view)
{
    size_t widest = view->frame.scratch_rows ? view->frame.scratch_rows * sizeof(float4)
                    : view->frame.program_count > MANY_PROGRAMS ? sizeof(int2[2])
                                                                : sizeof(uint);
    return view->gpu->gl.most_block_bytes / widest / 2;
}

static void set_band(gl_view *view, int top, int rows)
{
    const draw_list *draws = &view->gpu->draws;
    frame_record *frame = &view->frame;
    frame->top = top;
    frame->rows = MIN(rows, view->camera.height - top);
    view->tiles_across = view->tiles_down = 0;
    view->node_count = 0;
    float upper = fmaxf(draws->lower[1] - (float)top, 0);
    float lower = fminf(draws->upper[1] - (float)top, (float)frame->rows);
    if (upper < lower) {
        frame->first_tile[0] = (int)draws->lower[0] / TILE_SIZE;
        frame->first_tile[1] = (int)upper / TILE_SIZE;
        view->tiles_across = (int)ceilf(draws->upper[0] / TILE_SIZE) - frame->first_tile[0];
        view->tiles_down = (int)ceilf(lower / TILE_SIZE) - frame->first_tile[1];
    }
}

static void reset_queues(const gl_view *view)
{
    const gl_api *gl = &view->gpu->gl;
    gl_buffer *queues = &view->gpu->space.queues;
    const totals_record totals = {.tile_groups = {0, 1, 1}};
    size_t size = view->gpu->draws.queues.count * sizeof(queue_record);
    workspace_bind_store(gl, queues, STORE_QUEUES, sizeof totals + size);
    gl->NamedBufferSubData(queues->name, 0, sizeof totals, &totals);
    gl->NamedBufferSubData(queues->name, sizeof totals, (GLsizeiptr)size,
                           view->gpu->draws.queues.items);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, queues->name);
}

// There is room for the worst case, in which every sample is a fragment.
static burnish_status bind_lists(gl_view *view, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    workspace *space = &view->gpu->space;
    size_t tiles =
        (size_t)DIVIDE_UP(view->camera.width, TILE_SIZE) * DIVIDE_UP(view->frame.rows, TILE_SIZE);
    size_t fragments =
        (size_t)view->camera.width * view->frame.rows * SAMPLE_COUNT + view->frame.node_capacity;
    size_t batches = MIN(fragments, tiles * view->frame.program_count + fragments / BATCH_SIZE);
    workspace_bind_store(gl, &space->tiles, STORE_TILES, tiles * sizeof(uint));
    workspace_bind_store(gl, &space->fragments, STORE_FRAGMENTS, fragments * sizeof(uint));
    workspace_bind_store(gl, &space->batches, STORE_BATCHES, 2 * batches * sizeof(int2));
    workspace_bind_store(gl, &space->scratch, STORE_SCRATCH,
                         fragments * view->frame.scratch_rows * sizeof(float4));
    reset_queues(view);
    view->frame.batch_capacity = (uint)batches;
    gl_bind_frame(view);
    return api_check(gl, error);
}

// Nobody knows how many blended fragments there are until they are drawn. If they overflow, the
// band is drawn again with more room, or else with fewer rows.
static burnish_status raster_to_fit(gl_view *view, int top, int *rows, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    gl_buffer *nodes = &view->gpu->space.nodes;
    size_t most = MIN(most_fragments(view), gl->most_block_bytes / sizeof(node_record));
    for (size_t wanted = 0;; wanted = MIN(view->node_count + (size_t)view->node_count / 4, most)) {
        workspace_bind_store(gl, nodes, STORE_NODES, wanted * sizeof(node_record));
        view->frame.node_capacity = (uint)MIN(nodes->size / sizeof(node_record), most);
        set_band(view, top, *rows);
        TRY(bind_lists(view, error));
        if (!view->tiles_across)
            return BURNISH_OK;
        TRY(gl_raster_band(view, error));
        if (view->node_count <= view->frame.node_capacity)
            return BURNISH_OK;
        if (view->node_count > most && view->frame.rows == 1)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "a row has over %zu blended fragments; use the CPU", most);
        if (view->node_count > most)
            *rows = DIVIDE_UP(view->frame.rows, 2);
    }
}

static burnish_status read_passes(const gl_view *view, burnish_error *error)
{
    const gl_api *gl = &view->gpu->gl;
    workspace *space = &view->gpu->space;
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        burnish_image band = view->passes[pass];
        if (!band.pixels)
            continue;
        band.pixels = (char *)band.pixels + (size_t)view->frame.top * band.row_bytes;
        band.height = view->frame.rows;
        read_back_start(gl, space->colors, pass, &band, &space->pixels);
        read_back_finish(gl, &space->pixels, &band);
    }
    return api_check(gl, error);
}

static burnish_status draw_view(gl_view *view, burnish_error *error)
{
    burnish_gpu *gpu = view->gpu;
    const gl_api *gl = &gpu->gl;
    TRY(materials_prepare(gl, &gpu->held, view->plan, view->materials, error));
    view->frame.program_count = (int)view->materials->materials.count;
    bool has_stages = view->materials->stages.count > view->materials->materials.count;
    if (has_stages || view->frame.round_count > 1)
        view->frame.scratch_rows = SUM_ROWS + (has_stages ? LAYER_ROWS : 0);
    view->frame.check_turns = CHECK_TURNS;
    TRY(draws_bind(gl, &gpu->held, view->materials, view->plan, &view->camera, &gpu->draws, error));
    int pixels = (int)MIN(BAND_PIXELS, most_fragments(view) / SAMPLE_COUNT);
    int rows = CLAMP(pixels / view->camera.width, 1, view->camera.height);
    TRY(workspace_bind_samples(gl, &gpu->space, view->camera.width, rows,
                               view->passes ? BURNISH_PASS_COUNT : SAMPLE_COUNT, error));
    describe_camera(view);
    LAP(gl, view->watch, geometry);
    for (int top = 0; top < view->camera.height; top += rows) {
        TRY(raster_to_fit(view, top, &rows, error));
        if (view->passes)
            gl->ClearTexSubImage(gpu->space.colors, 0, 0, 0, 0, view->camera.width,
                                 view->frame.rows, BURNISH_PASS_COUNT, GL_RGBA, GL_FLOAT, NULL);
        if (view->tiles_across)
            TRY(gl_shade_band(view, error));
        TRY(view->passes ? read_passes(view, error) : gl_resolve_band(view, error));
        if (gpu->is_software && workspace_totals(gl, &gpu->space).was_cut_short)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "%s stops a shader after 65,535 turns of its loops, and a pixel has more "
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
static burnish_status draw_backdrop(gl_view *picture, burnish_error *error)
{
    burnish_gpu *gpu = picture->gpu;
    backdrop_shape shape = backdrop_shape_for(&picture->camera);
    int width = 0, height = 0;
    for (int level = 0, y = 0; level < shape.level_count; level++) {
        int4 box = {level ? shape.width[0] : 0, y, shape.width[level], shape.height[level]};
        memcpy(picture->frame.backdrop_levels[level], box, sizeof box);
        width = MAX(width, box[0] + box[2]);
        height = MAX(height, box[1] + box[3]);
        y += level ? box[3] : 0;
    }
    picture->frame.backdrop_focal = (float)shape.camera.focal;
    picture->frame.backdrop_last_level = shape.level_count - 1;
    bool is_new = gpu->backdrop.width != width || gpu->backdrop.height != height;
    TRY(resize(&gpu->gl, &gpu->backdrop, GL_RGBA32F, width, height, error));
    if (is_new) // A filter may touch a texel beside a level, and even at no weight a NaN spreads.
        gpu->gl.ClearTexSubImage(gpu->backdrop.texture, 0, 0, 0, 0, width, height, 1, GL_RGBA,
                                 GL_FLOAT, NULL);

    gl_view behind = *picture;
    behind.camera = shape.camera;
    behind.target = &gpu->backdrop;
    behind.is_backdrop = true;
    TRY(draw_view(&behind, error));
    TRY(gl_blur_backdrop(&behind, error));
    texture_bind(&gpu->gl, gpu->backdrop.texture, UNIT_BACKDROP);
    return BURNISH_OK;
}

burnish_status gl_draw_frame(burnish_gpu *gpu, const frame_plan *plan, const burnish_image *shape,
                             stopwatch *watch, burnish_error *error)
{
    const gl_api *gl = &gpu->gl;
    const lighting *lit = &plan->lit;
    TRY(resize(gl, &gpu->picture, shape->format == BURNISH_PIXELS_RGBA8 ? GL_RGBA8 : GL_RGBA32F,
               shape->width, shape->height, error));
    TRY(lights_bind(gl, plan, &gpu->lights, error));
    TRY(shadows_bind(gl, &lit->shadows, &gpu->shadows, error));

    gl_view picture = {gpu, plan, watch, plan->camera, &gpu->materials[0], .target = &gpu->picture};
    picture.frame = (frame_record){.exposure = plan->exposure,
                                   .light_count = lit->light_count,
                                   .probe_count = lit->probe_count,
                                   .sky_samples = lit->samples,
                                   .round_count = 1};
    if (lit->sky.maps && lit->integrator != INTEGRATOR_SPLIT_SUM)
        picture.frame.round_count = DIVIDE_UP(lit->samples, ROUND_SAMPLES) | 1; // A stride is odd.
    memcpy(picture.frame.background_color, plan->desc.background_color, sizeof(float3));
    if (plan->needs_backdrop)
        TRY(draw_backdrop(&picture, error));
    return draw_view(&picture, error);
}

burnish_status gl_draw_passes(burnish_gpu *gpu, const frame_plan *plan,
                              const burnish_image images[BURNISH_PASS_COUNT], burnish_error *error)
{
    TRY(lights_bind(&gpu->gl, plan, &gpu->lights, error));
    gl_view data = {gpu, plan, &(stopwatch){0}, plan->camera, &gpu->materials[1], .passes = images};
    data.frame.round_count = 1;
    return draw_view(&data, error);
}
