// What dragging, scrolling and dropping do.
#include <math.h>
#include <stdlib.h>

#include "view/viewer.h"

#define DIVIDER_GRIP 12 // Pixels on each side, on an ordinary display.
#define ROTATION_DEGREES_PER_WIDTH 360

void hold_camera(viewer *self)
{
    self->is_camera_held = true;
    orbit_write(&self->camera, &self->view);
}

void rotate_environment(viewer *self, double degrees)
{
    const char *before = option_list_get(&self->view, "env-rotate");
    double turned = remainder((before ? strtod(before, NULL) : 0) + degrees, 360);
    option_list_format(&self->view, "env-rotate", "%g", round(turned * 10) / 10 + 0.0);
}

static drag drag_for(const viewer *self, const window_event *press)
{
    double from_divider = fabs(self->pointer_x - self->divider * self->screen.width);
    if (!press->is_left_button || press->has_shift)
        return DRAG_PAN;
    if (press->has_control)
        return DRAG_ENVIRONMENT;
    return self->is_comparing && from_divider <= DIVIDER_GRIP * self->scale ? DRAG_DIVIDER
                                                                            : DRAG_ORBIT;
}

static void move_pointer(viewer *self, double x, double y)
{
    double width = self->screen.width, height = self->screen.height;
    double right = x - self->pointer_x, down = y - self->pointer_y;
    self->pointer_x = x;
    self->pointer_y = y;
    if (self->dragging == DRAG_DIVIDER) {
        self->divider = fmin(fmax(x / width, 0), 1);
        self->needs_redraw = true;
    } else if (self->dragging == DRAG_ENVIRONMENT) {
        rotate_environment(self, ROTATION_DEGREES_PER_WIDTH * right / width);
    } else if (self->dragging != DRAG_NONE) {
        (self->dragging == DRAG_PAN ? orbit_pan : orbit_turn)(&self->camera, right / height,
                                                              down / height);
        hold_camera(self);
    }
}

static void take_file(viewer *self, const char *dropped)
{
    const char *path = option_list_keep(&self->view, dropped);
    if (!path || !*path)
        return;
    bool is_model = burnish_file_is_model(self->context, path);
    if (is_model)
        self->wanted = (asset_names){.model = path, .env = self->wanted.env};
    else
        self->wanted.env = path;
    loading_request(self, is_model ? LOAD_SCENE : LOAD_IBL);
}

void mouse_handle(viewer *self, const window_event *event)
{
    bool has_camera = self->camera.radius > 0; // It comes with the first frame.
    if (event->kind == EVENT_DROP) {
        take_file(self, event->path);
    } else if (event->kind == EVENT_MOTION) {
        move_pointer(self, event->x, event->y);
    } else if (event->kind == EVENT_SCROLL && has_camera) {
        orbit_zoom(&self->camera, event->y);
        hold_camera(self);
    } else {
        self->dragging =
            event->kind == EVENT_PRESS && has_camera ? drag_for(self, event) : DRAG_NONE;
    }
}
