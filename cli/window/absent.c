// Replaces window.c and font.c in a build that lacks their headers. The window never opens, so the
// viewer calls nothing else here but window_hide() and window_close().
#include "window/window.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool window_open(image_size size, bool scale_to_monitor, event_handler handler, void *user,
                 burnish_error *error)
{
    return refuse(error, "this build has no viewer; build it with libglfw3-dev, libxrandr-dev, "
                         "libstb-dev and fonts-dejavu-core installed, and BURNISH_VIEWER on");
}

// clang-format off
void window_hide(void) {}
void window_close(void) {}
bool window_wait(double ms) { return false; }
void window_wake(void) {}
image_size window_size(void) { return (image_size){0}; }
float window_density(void) { return 1; }
void window_show(const bitmap *frame) {}
void window_set_title(const char *title) {}
void window_set_clipboard(const char *text) {}
const glyph *font_next_glyph(float scale, const char **text) { return NULL; }
// clang-format on
// NOLINTEND(misc-unused-parameters)
