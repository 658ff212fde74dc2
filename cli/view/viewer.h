// The viewer's state. It all belongs to the window's thread, which never waits for anything but
// events: loading and drawing are jobs for workers.
#ifndef CLI_VIEW_VIEWER_H
#define CLI_VIEW_VIEWER_H

#include "view/render_thread.h"
#include "view/watcher.h"
#include "window/window.h"

// What is loaded from files, as opposed to set for a frame. Each may be NULL.
typedef struct asset_names {
    const char *model, *variant, *animation, *env;
} asset_names;

// Either may be NULL.
typedef struct viewer_assets {
    burnish_scene *scene;
    burnish_ibl *ibl;
} viewer_assets;

typedef enum load_part {
    LOAD_SCENE,
    LOAD_IBL,
    LOAD_PARTS
} load_part;

typedef struct asset_loader {
    worker thread;
    watcher files;
    burnish_context *context;
    load_part part;
    double due_ms; // When the next load may start. Infinite if none is wanted.
    bool has_result, has_loaded, had_failed;
    // These belong to the worker while it is loading.
    unsigned serial;
    asset_names from;
    draw_settings settings;
    viewer_assets result;
    burnish_error error;
} asset_loader;

// The image on the screen, and how far it has been refined.
typedef struct displayed_frame {
    unsigned version;          // Of the option list that it shows.
    int divisor, next_divisor; // The window's size over its own, and over the next draft's.
    pane panes[PANES];
    bool is_final, has_failed;
    double ms;        // How long it took to draw.
    double refine_ms; // When it may be refined.
    double next_pose_ms;
    unsigned requested_version;
    bool is_refining; // Whether the frame being drawn refines the one on the screen.
} displayed_frame;

typedef enum drag {
    DRAG_NONE,
    DRAG_ORBIT,
    DRAG_PAN,
    DRAG_ENVIRONMENT,
    DRAG_DIVIDER
} drag;

typedef struct viewer {
    burnish_context *context;
    option_list view;
    asset_names wanted; // They enter the option list once they have loaded.
    asset_loader loaders[LOAD_PARTS];
    viewer_assets loaded;
    render_thread drawing;
    displayed_frame shown;

    orbit camera;
    bool is_camera_held; // Whether `camera` is in the options. If not, each frame places it.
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

    bitmap screen;
    float scale; // Of the text and the panels.
    bool hides_keys, needs_redraw, is_quitting;
    burnish_error message;  // With BURNISH_OK if it is only a notice.
    double message_ends_ms; // 0 if there is none.
    burnish_error failure;  // What ends the viewer, if anything does.
} viewer;

// view.c. An error stays until the next key or load, and is also printed. Before the first
// image it ends the viewer.
__attribute__((format(printf, 2, 3))) void show_notice(viewer *self, const char *format, ...);
void show_error(viewer *self, const burnish_error *problem);

// loading.c
bool loading_create(viewer *self, burnish_error *error);
void loading_destroy(viewer *self);
void loading_request(viewer *self, load_part part);
void loading_advance(viewer *self);
bool loading_is_busy(const viewer *self);

// frames.c
void frames_collect(viewer *self);
// Returns the time at which to call it again, if no event comes first.
double frames_advance(viewer *self);
void set_time(viewer *self, double time_s); // It wraps around.
int frames_final_samples(const viewer *self, burnish_integrator integrator);
int frames_divider_column(const viewer *self, int width);

// mouse.c
void mouse_handle(viewer *self, const window_event *event);
void hold_camera(viewer *self);
void rotate_environment(viewer *self, double degrees);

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
