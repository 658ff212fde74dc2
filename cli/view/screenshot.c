// Saving the view as an image, and printing or copying the command that draws it.
#include <stdlib.h>

#include "base/platform/file.h"
#include "view/viewer.h"

// Prints the command and returns it, or NULL if memory has run out. Release it with free().
static char *print_command(const viewer *self, burnish_integrator integrator, int samples)
{
    bool is_default = samples == burnish_integrator_samples(integrator);
    char *text = option_list_command(&self->view, integrator, is_default ? 0 : samples);
    if (text)
        puts(text);
    fflush(stdout);
    return text;
}

void copy_command(viewer *self)
{
    burnish_integrator integrator = self->view.settings.job.render.integrator;
    char *text = print_command(self, integrator, frames_final_samples(self, integrator));
    if (text) {
        window_set_clipboard(text);
        show_notice(self, "Copied: %s", text);
    }
    free(text);
}

static void choose_name(const char *folder, char path[PATH_MAX])
{
    int number = 0;
    do
        snprintf(path, PATH_MAX, "%.4000s%sburnish-%03d.png", folder ? folder : "",
                 folder ? "/" : "", ++number);
    while (file_name_exists(path));
}

// The two panes meet at the divider, with no line between them.
static bool save(const viewer *self, const char *path, burnish_error *error)
{
    const pane *panes = self->shown.panes;
    burnish_image joined;
    int width = panes->image.width, height = panes->image.height;
    if (burnish_image_create(width, height, BURNISH_PIXELS_RGBA8, &joined, error))
        return false;
    size_t row = 4 * (size_t)width, left = 4 * (size_t)frames_divider_column(self, width);
    char *to = joined.pixels;
    memcpy(to, panes[0].image.pixels, row * (size_t)height);
    for (size_t at = left; left < row && at < row * (size_t)height; at += row)
        memcpy(to + at, (const char *)panes[1].image.pixels + at, row - left);
    bool is_saved = burnish_image_save(self->context, &joined, path, error) == BURNISH_OK;
    burnish_image_destroy(&joined);
    return is_saved;
}

// A screenshot waits for the present view at full size, but not for all its samples.
void screenshots_advance(viewer *self)
{
    const displayed_frame *shown = &self->shown;
    if (!self->wants_screenshot || loading_is_busy(self))
        return;
    self->is_playing = false;
    if (shown->version != self->view.version || (shown->divisor != 1 && !shown->has_failed))
        return;
    self->wants_screenshot = false;
    char path[PATH_MAX];
    choose_name(self->screenshot_folder, path);
    burnish_error error;
    if (shown->has_failed ? refuse(&error, "this view could not be drawn, so it was not saved")
                          : save(self, path, &error)) {
        say("saved %s", path);
        show_notice(self, "Saved %s", path);
        for (int side = 0; side < PANES && shown->panes[side].is_drawn; side++)
            free(print_command(self, shown->panes[side].integrator, shown->panes[side].samples));
    } else {
        show_error(self, &error);
    }
}
