// The keys, as rows of a table that also makes the panel which lists them.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "view/viewer.h"

#define STOPS_PER_PRESS 0.25
#define DEGREES_PER_PRESS 15
#define SECONDS_PER_PRESS (1.0 / 30)

typedef struct control control;
typedef const char *(*name_getter)(const burnish_scene *scene, int index);

struct control {
    const char *keys, *label;
    int forward, back; // A letter goes back with Shift.
    void (*act)(viewer *self, const control *row, int step);
    const char *option; // Whose text the panel shows...
    const char *unset;  // ...or else this, or else its first choice.
};

static int wrapped(int index, int count)
{
    return (index + count) % count;
}

static int next_choice(const char *(*name)(int index), int index, int step)
{
    int count = 1;
    while (name(count))
        count++;
    return wrapped(index + step, count);
}

static void cycle_choice(viewer *self, const control *row, int step)
{
    const option *choices = find_draw_option(row->option);
    const char *text = option_list_get(&self->view, row->option);
    int index = 0;
    if (text)
        parse_choice(choices, text, &index, &(burnish_error){0});
    index = next_choice(choices->choice, index, step);
    option_list_set(&self->view, row->option, index ? choices->choice(index) : NULL);
}

static void toggle_flag(viewer *self, const control *row, int step)
{
    (void)step;
    option_list_set(&self->view, row->option,
                    option_list_get(&self->view, row->option) ? NULL : "");
}

static void step_exposure(viewer *self, const control *row, int step)
{
    const option *range = find_draw_option(row->option);
    double stops = self->view.settings.job.render.exposure_ev + step * STOPS_PER_PRESS;
    option_list_format(&self->view, row->option, "%g", fmin(fmax(stops, range->min), range->max));
}

static void step_rotation(viewer *self, const control *row, int step)
{
    (void)row;
    rotate_environment(self, step * DEGREES_PER_PRESS);
}

static void cycle_background(viewer *self, const control *row, int step)
{
    static const char *const names[] = {[BURNISH_BACKGROUND_TRANSPARENT] = NULL,
                                        [BURNISH_BACKGROUND_ENVIRONMENT] = "env",
                                        [BURNISH_BACKGROUND_COLOR] = "#ffffff"};
    int kind = wrapped((int)self->view.settings.job.render.background + step, 3);
    if (kind == BURNISH_BACKGROUND_ENVIRONMENT && !self->loaded.ibl)
        kind = wrapped(kind + step, 3);
    option_list_set(&self->view, row->option, names[kind]);
}

// As the loader finds it: by name, or else by index. -1 for none.
static int index_among(const burnish_scene *scene, name_getter name, const char *which)
{
    for (int index = 0; which && name(scene, index); index++)
        if (strcmp(name(scene, index), which) == 0)
            return index;
    return which ? (int)strtol(which, NULL, 10) : -1;
}

// Steps through none and then each of a model's variants or animations.
static void cycle_named(viewer *self, const char *kind, name_getter name, const char **which,
                        int step)
{
    const burnish_scene *scene = self->loaded.scene;
    if (!scene || self->wanted.model != self->view.model)
        return;
    int count = 0;
    while (name(scene, count))
        count++;
    if (count == 0) {
        show_notice(self, "This model has no %s", kind);
        return;
    }
    int index = wrapped(index_among(scene, name, *which) + 1 + step, count + 1) - 1;
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    const char *text = index < 0 ? "" : name(scene, index);
    bool is_unique = *text && index_among(scene, name, text) == index;
    *which = index < 0 ? NULL : option_list_keep(&self->view, is_unique ? text : number);
    loading_request(self, LOAD_SCENE);
}

static void cycle_variant(viewer *self, const control *row, int step)
{
    (void)row;
    cycle_named(self, "variants", burnish_scene_variant_name, &self->wanted.variant, step);
}

static void cycle_animation(viewer *self, const control *row, int step)
{
    (void)row;
    cycle_named(self, "animations", burnish_scene_animation_name, &self->wanted.animation, step);
}

static void play(viewer *self, const control *row, int step)
{
    if (self->duration_s == 0 && !self->wanted.animation) {
        cycle_animation(self, row, step);
        return;
    }
    self->is_playing = !self->is_playing;
    self->play_start_ms = clock_ms() - 1000 * self->view.settings.job.setup.load.time_s;
}

static void step_time(viewer *self, const control *row, int step)
{
    (void)row;
    if (self->duration_s == 0)
        return;
    double time_s = fmin(self->view.settings.job.setup.load.time_s, self->duration_s);
    self->is_playing = false;
    set_time(self, time_s + step * SECONDS_PER_PRESS + self->duration_s);
}

static void compare(viewer *self, const control *row, int step)
{
    (void)row, (void)step;
    self->is_comparing = !self->is_comparing;
    self->view.version++;
}

static void cycle_other(viewer *self, const control *row, int step)
{
    (void)row;
    self->other_integrator =
        next_choice(burnish_integrator_name, (int)self->other_integrator, step);
    self->is_comparing = true;
    self->view.version++;
}

// The keys that have no direction and no value.
static void command_key(viewer *self, const control *row, int step)
{
    (void)step;
    switch (row->forward) {
    case 'f':
        orbit_write(NULL, &self->view);
        self->is_camera_held = false;
        break;
    case 'r':
        loading_request(self, LOAD_SCENE);
        loading_request(self, LOAD_IBL);
        break;
    case 's':
        self->is_playing = false;
        self->wants_screenshot = true;
        break;
    case 'c':
        copy_command(self);
        break;
    case 'h':
        self->hides_keys = !self->hides_keys;
        break;
    default:
        self->is_quitting = true;
    }
}

static const control controls[] = {
    {"Drag", .label = "Orbit"},
    {"Right drag", .label = "Pan"},
    {"Ctrl drag", .label = "Turn light"},
    {"Wheel", .label = "Zoom"},
    {"Drop", .label = "A model or a panorama"},
    {"F", "Frame the model", 'f', .act = command_key},
    {"", .label = ""},
    {"Left, Right", "Turn light", KEY_RIGHT, KEY_LEFT, step_rotation, "env-rotate", "0"},
    {"Up, Down", "Exposure", KEY_UP, KEY_DOWN, step_exposure, "exposure", "0"},
    {"T", "Tone mapper", 't', .act = cycle_choice, "tonemap"},
    {"B", "Background", 'b', .act = cycle_background, "background", "transparent"},
    {"O", "Shadows", 'o', .act = toggle_flag, "shadows", "off"},
    {"G", "Ground", 'g', .act = toggle_flag, "ground", "off"},
    {"P", "Preset", 'p', .act = cycle_choice, "shading"},
    {"D", "Debug view", 'd', .act = cycle_choice, "debug"},
    {"I", "Integrator", 'i', .act = cycle_choice, "ibl"},
    {"M", "Divider", 'm', .act = compare},
    {"N", "Beyond it", 'n', .act = cycle_other},
    {"", .label = ""},
    {"V", "Variant", 'v', .act = cycle_variant, "variant", "default"},
    {"A", "Animation", 'a', .act = cycle_animation, "animation", "none"},
    {"Space", "Play, pause", ' ', .act = play},
    {"[  ]", "Time", ']', '[', step_time, "time", "0"},
    {"", .label = ""},
    {"S", "Save a screenshot", 's', .act = command_key},
    {"C", "Copy the render command", 'c', .act = command_key},
    {"R", "Reload", 'r', .act = command_key},
    {"H", "Hide these keys", 'h', .act = command_key},
    {"Q", "Quit", 'q', KEY_ESCAPE, .act = command_key},
};

#define CONTROL_COUNT ((int)COUNT_OF(controls))

void keys_handle(viewer *self, int key)
{
    bool is_capital = key >= 'A' && key <= 'Z';
    key = is_capital ? tolower(key) : key;
    for (const control *row = controls; row < controls + CONTROL_COUNT; row++) {
        if (!row->act || (key != row->forward && key != row->back))
            continue;
        self->message_ends_ms = 0;
        self->needs_redraw = true;
        row->act(self, row, is_capital || key == row->back ? -1 : 1);
    }
}

static const char *value_of(const viewer *self, const control *row)
{
    if (row->act == compare)
        return self->is_comparing ? "on" : "off";
    if (row->act == cycle_other)
        return burnish_integrator_name((int)self->other_integrator);
    if (row->forward == 'o' && self->view.settings.job.render.ground)
        return "for the ground";
    if (!row->option)
        return "";
    const char *text = option_list_get(&self->view, row->option);
    if (text)
        return *text ? text : "on";
    return row->unset ? row->unset : find_draw_option(row->option)->choice(0);
}

bool keys_describe(const viewer *self, int index, control_line *out)
{
    if (index < CONTROL_COUNT)
        *out = (control_line){controls[index].keys, controls[index].label,
                              value_of(self, &controls[index])};
    return index < CONTROL_COUNT;
}
