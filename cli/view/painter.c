#include "view/painter.h"

#include <math.h>
#include <string.h>

static bool asks_to_stop(void *user)
{
    painter *self = user;
    return atomic_load(&self->should_stop);
}

static void close_gpu(void *user)
{
    painter *self = user;
    burnish_gpu_destroy(self->gpu);
    self->gpu = NULL;
}

static void open_gpu(void *user)
{
    painter *self = user;
    if (!self->tries_gpu)
        return;
    burnish_gpu_create(self->context, NULL, &self->gpu,
                       self->needs_gpu ? &self->result.error : NULL);
    if (self->gpu && !self->needs_gpu && burnish_gpu_is_software(self->gpu))
        close_gpu(self);
    if (self->gpu)
        snprintf(self->gpu_name, sizeof self->gpu_name, "%s", burnish_gpu_name(self->gpu));
}

bool painter_create(painter *out, int threads, burnish_error *error)
{
    burnish_context_desc desc = {.threads = threads, .should_stop = asks_to_stop, .user = out};
    if (burnish_context_create(&desc, &out->context, error) != BURNISH_OK ||
        !worker_create(&out->thread, out, error))
        return false;
    worker_start(&out->thread, open_gpu);
    return true;
}

void painter_destroy(painter *self)
{
    atomic_store(&self->should_stop, true);
    worker_destroy(&self->thread, close_gpu);
    burnish_shadows_destroy(self->shadows);
    for (int side = 0; side < PANES; side++)
        burnish_image_destroy(&self->order.panes[side].image);
    burnish_context_destroy(self->context);
}

static void drop_shadows(painter *self)
{
    burnish_shadows_destroy(self->shadows);
    self->shadows = NULL;
}

// Brings the pose and the GPU's copies up to date.
static bool set_stage(painter *self, burnish_error *error)
{
    frame_order *order = &self->order;
    double time_s = order->settings.load.time_s;
    bool moves = burnish_scene_duration(order->scene) > 0 &&
                 (order->is_new_scene || time_s != self->posed_time_s);
    if (moves || order->is_new_scene || order->is_new_light)
        drop_shadows(self);
    self->posed_time_s = NAN;
    if (moves && burnish_scene_pose(self->context, order->scene, time_s, error))
        return false;
    if (self->gpu) {
        if (order->is_new_scene ? burnish_gpu_set_scene(self->gpu, order->scene, error)
                                : moves && burnish_gpu_update_pose(self->gpu, error))
            return false;
        if (order->is_new_light && burnish_gpu_set_ibl(self->gpu, order->ibl, error))
            return false;
    }
    self->posed_time_s = time_s;
    order->is_new_scene = order->is_new_light = false;
    return true;
}

// A draft makes do with the shadows of any size, and makes coarse ones if there are none.
static bool cast_shadows(painter *self, const picture_settings *sized, burnish_error *error)
{
    bool is_wanted = sized->shadows || sized->desc.ground;
    bool fits = self->order.divisor > 1 ||
                memcmp(&self->shadow_size, &sized->size, sizeof sized->size) == 0;
    if (self->shadows && is_wanted && fits && self->shadow_rotation_deg == sized->env_rotate_deg)
        return true;
    drop_shadows(self);
    self->shadow_size = sized->size;
    self->shadow_rotation_deg = sized->env_rotate_deg;
    return !prepare_shadows(self->context, sized, self->order.scene, self->order.ibl, NULL,
                            &self->shadows, error);
}

static bool aim(painter *self, burnish_camera *camera, burnish_error *error)
{
    const frame_order *order = &self->order;
    if (choose_camera(self->context, &order->settings, order->scene, order->is_chart, camera,
                      error))
        return false;
    // A model's own camera has a direction but no target.
    double center[3], upper[3];
    bool needs_target =
        order->settings.camera && burnish_scene_bounds(self->context, order->scene, center, upper);
    for (int i = 0; needs_target && i < 3; i++)
        center[i] = (center[i] + upper[i]) / 2;
    self->result.seen = orbit_from_camera(camera, needs_target ? center : NULL);
    return true;
}

static bool draw_pane(painter *self, burnish_render_desc desc, image_size size, pane *part,
                      burnish_error *error)
{
    if (part->image.width != size.width || part->image.height != size.height) {
        burnish_image_destroy(&part->image);
        if (burnish_image_create(size.width, size.height, BURNISH_PIXELS_RGBA8, &part->image,
                                 error))
            return false;
    }
    desc.integrator = part->integrator;
    desc.samples = part->samples;
    burnish_render_times times = {0};
    desc.times = &times;
    burnish_status status =
        self->gpu ? burnish_gpu_render(self->gpu, &desc, &part->image, error)
                  : burnish_render(self->context, self->order.scene, &desc, &part->image, error);
    self->result.pixel_ms += times.shade + times.resolve;
    self->result.geometry_ms += times.geometry + times.raster;
    return status == BURNISH_OK;
}

static void draw_frame(void *user)
{
    painter *self = user;
    frame_order *order = &self->order;
    burnish_error *error = &self->result.error;
    double start = clock_ms();
    picture_settings sized = order->settings;
    sized.size.width = (sized.size.width + order->divisor - 1) / order->divisor;
    sized.size.height = (sized.size.height + order->divisor - 1) / order->divisor;
    burnish_render_desc desc = describe_render(&sized, order->ibl);
    bool is_well = set_stage(self, error) && cast_shadows(self, &sized, error) &&
                   aim(self, &desc.camera, error);
    desc.shadows = self->shadows;
    self->result.pixel_ms = self->result.geometry_ms = 0;
    for (pane *part = order->panes; is_well && part < order->panes + PANES; part++)
        is_well = !part->is_drawn || draw_pane(self, desc, sized.size, part, error);
    if (is_well)
        error->status = BURNISH_OK;
    self->result.ms = clock_ms() - start;
}

void painter_start(painter *self)
{
    atomic_store(&self->should_stop, false);
    worker_start(&self->thread, draw_frame);
}
