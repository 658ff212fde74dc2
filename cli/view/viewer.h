// The viewer's state. It all belongs to the window's thread, which never waits for anything but
// events: loading and drawing are jobs for workers.
#ifndef CLI_VIEW_VIEWER_H
#define CLI_VIEW_VIEWER_H

#include "view/painter.h"
#include "view/watcher.h"
#include "window/window.h"

// What is loaded from files, as opposed to set for a frame. Each may be NULL.
typedef struct sources {
    const char *model, *variant, *animation, *env;
} sources;

typedef enum load_part {
    LOAD_SCENE,
    LOAD_LIGHT,
    LOAD_PARTS
} load_part;

typedef struct loader {
    worker thread;
    watcher files;
    burnish_context *context;
    load_part part;
    double due_ms; // When the next load may start. Infinite if none is wanted.
    bool has_result, has_loaded, had_failed;
    // The job's.
    unsigned serial;
    sources from;
    picture_settings settings;
    picture result;
    burnish_error error;
} loader;

// How far the picture on the screen has come.
typedef struct progress {
    unsigned version;          // Of the recipe that it shows.
    int divisor, next_divisor; // Of its sides, and of those of the next first frame.
    pane panes[PANES];
    bool is_final, has_failed;
    double ms;        // That its last frame took.
    double refine_ms; // When it may be refined.
    double next_pose_ms;
    unsigned ordered_version;
    bool is_refining; // Whether the painter's job is more of the same picture.
} progress;

typedef enum drag {
    DRAG_NONE,
    DRAG_ORBIT,
    DRAG_PAN,
    DRAG_LIGHT,
    DRAG_DIVIDER
} drag;

typedef struct viewer {
    burnish_context *context;
    recipe view;
    sources wanted; // They enter the recipe once they have loaded.
    loader loaders[LOAD_PARTS];
    picture loaded;
    bool is_new_scene, is_new_light;
    painter artist;
    progress shown;

    orbit camera;
    bool is_camera_held; // Whether the recipe has `camera`; until then it follows the frames.
    double duration_s;   // Of the animation that is loaded.
    bool is_playing;
    double play_start_ms; // When the animation was, or would have been, at 0.
    bool is_comparing;
    burnish_integrator other_integrator;
    double divider; // From 0 at the left to 1.

    drag dragging;
    double pointer_x, pointer_y;
    const char *screenshot_folder;
    bool wants_screenshot;

    canvas screen;
    font face;
    bool hides_keys, needs_redraw, is_quitting;
    burnish_error message;  // With BURNISH_OK if it is only news.
    double message_ends_ms; // 0 if there is none.
    burnish_error failure;  // What ends the viewer, if anything does.
} viewer;

// view.c. A problem stays until the next key or load, and is also printed. Before the first
// picture it ends the viewer.
__attribute__((format(printf, 2, 3))) void show_news(viewer *self, const char *format, ...);
void show_problem(viewer *self, const burnish_error *problem);

// loading.c
bool loading_create(viewer *self, burnish_error *error);
void loading_destroy(viewer *self);
void loading_request(viewer *self, load_part part);
void loading_advance(viewer *self);
bool loading_is_busy(const viewer *self);

// frames.c
void frames_collect(viewer *self);
// Returns when it must be called again, if nothing happens before.
double frames_advance(viewer *self);
void set_time(viewer *self, double time_s); // It wraps around.
int frames_final_samples(const viewer *self, burnish_integrator integrator);
int frames_divider_column(const viewer *self, int width);

// mouse.c
void mouse_handle(viewer *self, const window_event *event);
void hold_camera(viewer *self);
void turn_light(viewer *self, double degrees);

// keys.c
void keys_handle(viewer *self, int key);

typedef struct control_line {
    const char *keys, *label, *value;
} control_line;

// False past the last.
bool keys_describe(const viewer *self, int index, control_line *out);

// overlay.c
void overlay_draw(const viewer *self);

// screenshot.c
void copy_command(viewer *self);
void screenshots_advance(viewer *self);

#endif
