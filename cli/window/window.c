#include "window/window.h"

#include <math.h>

#include "window/system.h"

#define X_TRUE_COLOR_DEPTH 24
#define X_Z_PIXMAP 2
#define GL_BGRA 0x80e1
#define GL_UNSIGNED_BYTE 0x1401

static struct {
    bool has_glfw;
    GLFWwindow *handle;
    void *x_display; // NULL where pixels go through OpenGL.
    event_handler handler;
    void *user;
} window;

static void report(window_event event)
{
    window.handler(window.user, &event);
}

static void on_key(GLFWwindow *handle, int key, int scan_code, int action, int modifiers)
{
    (void)handle, (void)scan_code, (void)modifiers;
    static const int keys[][2] = {{GLFW_KEY_ESCAPE, KEY_ESCAPE},
                                  {GLFW_KEY_LEFT, KEY_LEFT},
                                  {GLFW_KEY_RIGHT, KEY_RIGHT},
                                  {GLFW_KEY_DOWN, KEY_DOWN},
                                  {GLFW_KEY_UP, KEY_UP}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (key == keys[i][0] && action != GLFW_RELEASE)
            report((window_event){EVENT_KEY, .key = keys[i][1]});
}

static void on_character(GLFWwindow *handle, unsigned character)
{
    (void)handle;
    report((window_event){EVENT_KEY, .key = (int)character});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    (void)handle;
    report((window_event){action == GLFW_RELEASE ? EVENT_RELEASE : EVENT_PRESS,
                          .is_left_button = button == GLFW_MOUSE_BUTTON_LEFT,
                          .has_shift = modifiers & GLFW_MOD_SHIFT,
                          .has_control = modifiers & GLFW_MOD_CONTROL});
}

static void on_motion(GLFWwindow *handle, double x, double y)
{
    int width, height;
    glfw.GetWindowSize(handle, &width, &height);
    double pixels_per_unit = window_size().width / fmax(width, 1);
    report((window_event){EVENT_MOTION, .x = x * pixels_per_unit, .y = y * pixels_per_unit});
}

static void on_scroll(GLFWwindow *handle, double x, double y)
{
    (void)handle;
    report((window_event){EVENT_SCROLL, .x = x, .y = y});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    (void)handle;
    for (int i = 0; i < count; i++)
        report((window_event){EVENT_DROP, .path = paths[i]});
}

static void on_refresh(GLFWwindow *handle)
{
    (void)handle;
    report((window_event){.kind = EVENT_EXPOSE});
}

static bool cannot_open(burnish_error *error)
{
    const char *cause = NULL;
    glfw.GetError(&cause);
    return refuse(error, "cannot open a window (%s); 'burnish render' needs no display",
                  cause ? cause : "OpenGL 1.4 is missing");
}

// X takes pixels as they are, which is quicker than a software OpenGL and works without any.
static void *plain_x_display(void)
{
    void *display = load_xlib() ? glfw.GetX11Display() : NULL;
    return display && xlib.DefaultDepth(display, xlib.DefaultScreen(display)) == X_TRUE_COLOR_DEPTH
               ? display
               : NULL;
}

bool window_open(image_size size, bool scales, event_handler handler, void *user,
                 burnish_error *error)
{
    window.handler = handler;
    window.user = user;
    if (!load_glfw(error))
        return false;
    window.has_glfw = glfw.Init();
    if (!window.has_glfw)
        return cannot_open(error);
    window.x_display = plain_x_display();
    if (window.x_display)
        glfw.WindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfw.WindowHint(GLFW_SCALE_TO_MONITOR, scales);
    window.handle = glfw.CreateWindow(size.width, size.height, "Burnish", NULL, NULL);
    if (!window.handle)
        return cannot_open(error);
    glfw.SetKeyCallback(window.handle, on_key);
    glfw.SetCharCallback(window.handle, on_character);
    glfw.SetMouseButtonCallback(window.handle, on_button);
    glfw.SetCursorPosCallback(window.handle, on_motion);
    glfw.SetScrollCallback(window.handle, on_scroll);
    glfw.SetDropCallback(window.handle, on_drop);
    glfw.SetWindowRefreshCallback(window.handle, on_refresh);
    if (window.x_display)
        return true;
    glfw.MakeContextCurrent(window.handle);
    return load_gl() || cannot_open(error);
}

void window_hide(void)
{
    if (window.handle)
        glfw.HideWindow(window.handle);
}

void window_close(void)
{
    if (window.has_glfw)
        glfw.Terminate();
}

bool window_wait(double ms)
{
    if (isinf(ms))
        glfw.WaitEvents();
    else
        glfw.WaitEventsTimeout(fmax(ms, 0) / 1000);
    return !glfw.WindowShouldClose(window.handle);
}

void window_wake(void)
{
    glfw.PostEmptyEvent();
}

image_size window_size(void)
{
    image_size size;
    glfw.GetFramebufferSize(window.handle, &size.width, &size.height);
    return size;
}

float window_density(void)
{
    float across, down;
    glfw.GetWindowContentScale(window.handle, &across, &down);
    return across;
}

static void show_through_x(const canvas *picture)
{
    void *display = window.x_display;
    int screen = xlib.DefaultScreen(display);
    unsigned width = (unsigned)picture->width, height = (unsigned)picture->height;
    void *image = xlib.CreateImage(display, xlib.DefaultVisual(display, screen), X_TRUE_COLOR_DEPTH,
                                   X_Z_PIXMAP, 0, picture->pixels, width, height, 32, 0);
    if (!image)
        return;
    xlib.PutImage(display, glfw.GetX11Window(window.handle), xlib.DefaultGC(display, screen), image,
                  0, 0, 0, 0, width, height);
    xlib.Free(image);
    xlib.Flush(display);
}

void window_show(const canvas *picture)
{
    if (window.x_display) {
        show_through_x(picture);
        return;
    }
    gl.Viewport(0, 0, picture->width, picture->height);
    gl.WindowPos2i(0, picture->height);
    gl.PixelZoom(1, -1);
    gl.DrawPixels(picture->width, picture->height, GL_BGRA, GL_UNSIGNED_BYTE, picture->pixels);
    glfw.SwapBuffers(window.handle);
}

void window_set_title(const char *title)
{
    glfw.SetWindowTitle(window.handle, title);
}

void window_set_clipboard(const char *text)
{
    glfw.SetClipboardString(window.handle, text);
}
