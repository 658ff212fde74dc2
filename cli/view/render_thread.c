// The viewer's frames, drawn by a renderer that belongs to one worker thread.
#include "view/render_thread.h"

static bool asks_to_stop(void *user)
{
    render_thread *self = user;
    return atomic_load(&self->should_stop);
}

static void close_renderer(void *user)
{
    render_thread *self = user;
    burnish_renderer_destroy(self->renderer);
}

static void open_renderer(void *user)
{
    render_thread *self = user;
    burnish_renderer_create(self->context, &(burnish_renderer_desc){.device = self->device},
                            &self->renderer, &self->result.error);
    const char *name = burnish_renderer_gpu_name(self->renderer);
    snprintf(self->gpu_name, sizeof self->gpu_name, "%s", name ? name : "");
}

bool render_thread_create(render_thread *out, burnish_device device, int threads,
                          burnish_error *error)
{
    burnish_context_desc desc = {.threads = threads, .should_stop = asks_to_stop, .user = out};
    out->device = device;
    if (burnish_context_create(&desc, &out->context, error) != BURNISH_OK ||
        !worker_create(&out->thread, out, error))
        return false;
    worker_start(&out->thread, open_renderer);
    return true;
}

void render_thread_destroy(render_thread *self)
{
    atomic_store(&self->should_stop, true);
    worker_destroy(&self->thread, close_renderer);
    for (int side = 0; side < PANES; side++)
        burnish_image_destroy(&self->request.panes[side].image);
    burnish_context_destroy(self->context);
}

static burnish_status update_renderer(render_thread *self, burnish_error *error)
{
    frame_request *request = &self->request;
    if (request->is_new_scene)
        TRY(burnish_renderer_set_scene(self->renderer, request->scene, error));
    if (request->is_new_ibl)
        TRY(burnish_renderer_set_ibl(self->renderer, request->ibl, error));
    request->is_new_scene = request->is_new_ibl = false;
    if (burnish_scene_duration(request->scene) > 0)
        TRY(burnish_renderer_pose(self->context, self->renderer, request->job.setup.load.time_s,
                                  error));
    return burnish_renderer_set_shadows(
        self->renderer, request->job.shadows ? &(burnish_shadows_desc){0} : NULL, error);
}

static burnish_status place_camera(render_thread *self, burnish_camera *camera,
                                   burnish_error *error)
{
    const burnish_render_job_desc *job = &self->request.job;
    burnish_scene *scene = self->request.scene;
    TRY(burnish_scene_place_cameras(self->context, scene, &job->views,
                                    (double)job->width / job->height, NULL, camera, error));
    // A model's own camera has a direction but no target.
    double center[3], max[3];
    bool needs_target =
        job->views.camera && burnish_scene_bounds(self->context, scene, center, max);
    for (int i = 0; needs_target && i < 3; i++)
        center[i] = (center[i] + max[i]) / 2;
    self->result.camera = orbit_from_camera(camera, needs_target ? center : NULL);
    return BURNISH_OK;
}

static burnish_status draw_pane(render_thread *self, burnish_render_desc desc, pane *part,
                                burnish_error *error)
{
    const frame_request *request = &self->request;
    int width = DIVIDE_UP(request->job.width, request->divisor);
    int height = DIVIDE_UP(request->job.height, request->divisor);
    if (part->image.width != width || part->image.height != height) {
        burnish_image_destroy(&part->image);
        TRY(burnish_image_create(width, height, BURNISH_PIXELS_RGBA8, &part->image, error));
    }
    burnish_render_times times = {0};
    desc.integrator = part->integrator;
    desc.samples = part->samples;
    desc.is_draft = request->divisor > 1;
    desc.times = &times;
    TRY(burnish_renderer_draw(self->context, self->renderer, &desc, &part->image, error));
    self->result.pixel_ms += times.shade + times.resolve;
    self->result.geometry_ms += times.geometry + times.raster;
    return BURNISH_OK;
}

static burnish_status draw_panes(render_thread *self, burnish_error *error)
{
    burnish_render_desc desc = self->request.job.render;
    TRY(update_renderer(self, error));
    TRY(place_camera(self, &desc.camera, error));
    for (pane *part = self->request.panes; part < self->request.panes + PANES; part++)
        if (part->is_drawn)
            TRY(draw_pane(self, desc, part, error));
    return BURNISH_OK;
}

static void draw_frame(void *user)
{
    render_thread *self = user;
    double start = clock_ms();
    self->result.pixel_ms = self->result.geometry_ms = 0;
    self->result.error.status = draw_panes(self, &self->result.error);
    self->result.ms = clock_ms() - start;
}

void render_thread_start(render_thread *self)
{
    atomic_store(&self->should_stop, false);
    worker_start(&self->thread, draw_frame);
}
