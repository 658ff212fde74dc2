// The viewer's one window. It shows pixels from memory, so it needs no particular OpenGL.
#ifndef CLI_WINDOW_WINDOW_H
#define CLI_WINDOW_WINDOW_H

#include "core/options.h"
#include "window/bitmap.h"

typedef struct image_size {
    int width, height;
} image_size;

// Other keys are the characters that they type.
enum {
    KEY_ESCAPE = -5,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_DOWN,
    KEY_UP
};

typedef enum event_kind {
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOTION,
    EVENT_SCROLL,
    EVENT_DROP,
    EVENT_EXPOSE,
} event_kind;

typedef struct window_event {
    event_kind kind;
    int key;
    bool is_left_button, has_shift, has_control;
    double x, y; // Of a motion, in the window's pixels. A scroll has its notches in y.
    const char *path;
} window_event;

typedef void (*event_handler)(void *user, const window_event *event);

// With `scale_to_monitor`, `size` is multiplied by the content scale. Close the window even on
// failure.
bool window_open(image_size size, bool scale_to_monitor, event_handler handler, void *user,
                 burnish_error *error);
void window_hide(void);
void window_close(void);

// Sleeps until there are events, which go to the handler, or for at most `ms`, which may be
// infinite. False once the user has closed the window.
bool window_wait(double ms);
// From any thread: ends the wait.
void window_wake(void);

image_size window_size(void); // Zero while it is minimized.
float window_density(void);   // The content scale: 1 on an ordinary display, 2 on a HiDPI one.
void window_show(const bitmap *frame);
void window_set_title(const char *title);
void window_set_clipboard(const char *text);

#endif
