// The adapter to GLFW, Xlib and OpenGL. They are loaded when the window opens, so that the other
// commands neither need them nor pay for them.
#include "window/window.h"

#include <math.h>

#define GL_GLEXT_PROTOTYPES
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include "base/platform/system.h"

#define X_TRUE_COLOR_DEPTH 24

// clang-format off
#define GLFW_FUNCTIONS(F)                                                                         \
    F(glfwInit) F(glfwTerminate) F(glfwGetError) F(glfwWindowHint) F(glfwCreateWindow)            \
    F(glfwHideWindow) F(glfwSetWindowTitle) F(glfwSetClipboardString) F(glfwWindowShouldClose)    \
    F(glfwGetWindowSize) F(glfwGetFramebufferSize) F(glfwGetWindowContentScale) F(glfwWaitEvents) \
    F(glfwWaitEventsTimeout) F(glfwPostEmptyEvent) F(glfwSetKeyCallback) F(glfwSetCharCallback)   \
    F(glfwSetMouseButtonCallback) F(glfwSetCursorPosCallback) F(glfwSetScrollCallback)            \
    F(glfwSetDropCallback) F(glfwSetWindowRefreshCallback) F(glfwMakeContextCurrent)              \
    F(glfwGetProcAddress) F(glfwSwapBuffers)
// A GLFW that was built for Wayland alone lacks these.
#define GLFW_X11_FUNCTIONS(F) F(glfwGetX11Display) F(glfwGetX11Window)
#define XLIB_FUNCTIONS(F) F(XInitImage) F(XPutImage) F(XFlush)
#define GL_FUNCTIONS(F) F(glViewport) F(glWindowPos2i) F(glPixelZoom) F(glDrawPixels)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE_POINTER(name) __typeof__(name) *name;
#define AND_LOAD(name) &&(api.name = (__typeof__(name) *)library_symbol(library, #name))
#define AND_LOAD_GL(name) &&(api.name = (__typeof__(name) *)api.glfwGetProcAddress(#name))
// NOLINTEND(bugprone-macro-parentheses)

static struct {
    GLFW_FUNCTIONS(DECLARE_POINTER)
    GLFW_X11_FUNCTIONS(DECLARE_POINTER)
    XLIB_FUNCTIONS(DECLARE_POINTER)
    GL_FUNCTIONS(DECLARE_POINTER)
} api;

static struct {
    bool has_glfw;
    GLFWwindow *handle;
    Display *x_display; // NULL where pixels go through OpenGL.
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
    api.glfwGetWindowSize(handle, &width, &height);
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
    api.glfwGetError(&cause);
    return refuse(error, "cannot open a window (%s); 'burnish render' needs no display",
                  cause ? cause : "OpenGL 1.4 is missing");
}

// X takes pixels as they are, which is quicker than a software OpenGL and works without any.
// `library` is GLFW.
static Display *true_color_x_display(void *library)
{
    if (!(true GLFW_X11_FUNCTIONS(AND_LOAD)))
        return NULL;
    library = library_open("libX11.so.6");
    Display *display = library XLIB_FUNCTIONS(AND_LOAD) ? api.glfwGetX11Display() : NULL;
    return display && DefaultDepth(display, DefaultScreen(display)) == X_TRUE_COLOR_DEPTH ? display
                                                                                          : NULL;
}

bool window_open(image_size size, bool scale_to_monitor, event_handler handler, void *user,
                 burnish_error *error)
{
    window.handler = handler;
    window.user = user;
    void *library = library_open("libglfw.so.3");
    if (!(library GLFW_FUNCTIONS(AND_LOAD)))
        return refuse(error, "the viewer needs GLFW 3.3 or later, which Debian calls libglfw3: %s",
                      library_error());
    window.has_glfw = api.glfwInit();
    if (!window.has_glfw)
        return cannot_open(error);
    window.x_display = true_color_x_display(library);
    if (window.x_display)
        api.glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    api.glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale_to_monitor);
    window.handle = api.glfwCreateWindow(size.width, size.height, "Burnish", NULL, NULL);
    if (!window.handle)
        return cannot_open(error);
    api.glfwSetKeyCallback(window.handle, on_key);
    api.glfwSetCharCallback(window.handle, on_character);
    api.glfwSetMouseButtonCallback(window.handle, on_button);
    api.glfwSetCursorPosCallback(window.handle, on_motion);
    api.glfwSetScrollCallback(window.handle, on_scroll);
    api.glfwSetDropCallback(window.handle, on_drop);
    api.glfwSetWindowRefreshCallback(window.handle, on_refresh);
    if (window.x_display)
        return true;
    api.glfwMakeContextCurrent(window.handle);
    return (true GL_FUNCTIONS(AND_LOAD_GL)) || cannot_open(error);
}

void window_hide(void)
{
    if (window.handle)
        api.glfwHideWindow(window.handle);
}

void window_close(void)
{
    if (window.has_glfw)
        api.glfwTerminate();
}

bool window_wait(double ms)
{
    if (isinf(ms))
        api.glfwWaitEvents();
    else
        api.glfwWaitEventsTimeout(fmax(ms, 0) / 1000);
    return !api.glfwWindowShouldClose(window.handle);
}

void window_wake(void)
{
    api.glfwPostEmptyEvent();
}

image_size window_size(void)
{
    image_size size;
    api.glfwGetFramebufferSize(window.handle, &size.width, &size.height);
    return size;
}

float window_density(void)
{
    float x_scale, y_scale;
    api.glfwGetWindowContentScale(window.handle, &x_scale, &y_scale);
    return x_scale;
}

static void show_through_x(const bitmap *frame)
{
    Display *display = window.x_display;
    XImage image = {.width = frame->width,
                    .height = frame->height,
                    .format = ZPixmap,
                    .data = (char *)frame->pixels,
                    .byte_order = LSBFirst,
                    .bitmap_unit = 32,
                    .bitmap_pad = 32,
                    .depth = X_TRUE_COLOR_DEPTH,
                    .bits_per_pixel = 32};
    api.XInitImage(&image);
    api.XPutImage(display, api.glfwGetX11Window(window.handle),
                  DefaultGC(display, DefaultScreen(display)), &image, 0, 0, 0, 0,
                  (unsigned)frame->width, (unsigned)frame->height);
    api.XFlush(display);
}

void window_show(const bitmap *frame)
{
    if (window.x_display) {
        show_through_x(frame);
        return;
    }
    api.glViewport(0, 0, frame->width, frame->height);
    api.glWindowPos2i(0, frame->height);
    api.glPixelZoom(1, -1);
    api.glDrawPixels(frame->width, frame->height, GL_BGRA, GL_UNSIGNED_BYTE, frame->pixels);
    api.glfwSwapBuffers(window.handle);
}

void window_set_title(const char *title)
{
    api.glfwSetWindowTitle(window.handle, title);
}

void window_set_clipboard(const char *text)
{
    api.glfwSetClipboardString(window.handle, text);
}
