// The parts of GLFW 3.3 and Xlib that the viewer calls. They are declared here and found when it
// starts, so that the command builds and runs on a machine that has neither.
#ifndef CLI_WINDOW_SYSTEM_H
#define CLI_WINDOW_SYSTEM_H

#include "core/options.h"

typedef struct GLFWwindow GLFWwindow;

enum {
    GLFW_RELEASE = 0,
    GLFW_MOD_SHIFT = 1,
    GLFW_MOD_CONTROL = 2,
    GLFW_MOUSE_BUTTON_LEFT = 0,
    GLFW_KEY_ESCAPE = 256,
    GLFW_KEY_RIGHT = 262,
    GLFW_KEY_LEFT = 263,
    GLFW_KEY_DOWN = 264,
    GLFW_KEY_UP = 265,
    GLFW_CLIENT_API = 0x22001,
    GLFW_NO_API = 0,
    GLFW_SCALE_TO_MONITOR = 0x2200c,
};

// clang-format off
#define GLFW_FUNCTIONS(F)                                                                   \
    F(int, Init, (void))                                                                    \
    F(void, Terminate, (void))                                                              \
    F(int, GetError, (const char **))                                                       \
    F(void, WindowHint, (int, int))                                                         \
    F(GLFWwindow *, CreateWindow, (int, int, const char *, void *, void *))                 \
    F(void, HideWindow, (GLFWwindow *))                                                     \
    F(void, SetWindowTitle, (GLFWwindow *, const char *))                                   \
    F(void, SetClipboardString, (GLFWwindow *, const char *))                               \
    F(int, WindowShouldClose, (GLFWwindow *))                                               \
    F(void, GetWindowSize, (GLFWwindow *, int *, int *))                                    \
    F(void, GetFramebufferSize, (GLFWwindow *, int *, int *))                               \
    F(void, GetWindowContentScale, (GLFWwindow *, float *, float *))                        \
    F(void, WaitEvents, (void))                                                             \
    F(void, WaitEventsTimeout, (double))                                                    \
    F(void, PostEmptyEvent, (void))                                                         \
    F(void *, SetKeyCallback, (GLFWwindow *, void (*)(GLFWwindow *, int, int, int, int)))   \
    F(void *, SetCharCallback, (GLFWwindow *, void (*)(GLFWwindow *, unsigned)))            \
    F(void *, SetMouseButtonCallback, (GLFWwindow *, void (*)(GLFWwindow *, int, int, int)))\
    F(void *, SetCursorPosCallback, (GLFWwindow *, void (*)(GLFWwindow *, double, double))) \
    F(void *, SetScrollCallback, (GLFWwindow *, void (*)(GLFWwindow *, double, double)))    \
    F(void *, SetDropCallback, (GLFWwindow *, void (*)(GLFWwindow *, int, const char **)))  \
    F(void *, SetWindowRefreshCallback, (GLFWwindow *, void (*)(GLFWwindow *)))             \
    F(void, MakeContextCurrent, (GLFWwindow *))                                             \
    F(void *, GetProcAddress, (const char *))                                               \
    F(void, SwapBuffers, (GLFWwindow *))

// A GLFW that was built for Wayland alone lacks these.
#define GLFW_X11_FUNCTIONS(F)                                                               \
    F(void *, GetX11Display, (void))                                                        \
    F(unsigned long, GetX11Window, (GLFWwindow *))

#define XLIB_FUNCTIONS(F)                                                                   \
    F(int, DefaultScreen, (void *))                                                         \
    F(int, DefaultDepth, (void *, int))                                                     \
    F(void *, DefaultVisual, (void *, int))                                                 \
    F(void *, DefaultGC, (void *, int))                                                     \
    F(void *, CreateImage,                                                                  \
      (void *, void *, unsigned, int, int, void *, unsigned, unsigned, int, int))           \
    F(int, PutImage,                                                                        \
      (void *, unsigned long, void *, void *, int, int, int, int, unsigned, unsigned))      \
    F(int, Free, (void *))                                                                  \
    F(int, Flush, (void *))

#define GL_FUNCTIONS(F)                                                                     \
    F(void, Viewport, (int, int, int, int))                                                 \
    F(void, WindowPos2i, (int, int))                                                        \
    F(void, PixelZoom, (float, float))                                                      \
    F(void, DrawPixels, (int, int, unsigned, unsigned, const void *))
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FUNCTION_POINTER(result, name, parameters) result(*name) parameters;

extern struct glfw_functions {
    GLFW_FUNCTIONS(FUNCTION_POINTER)
    GLFW_X11_FUNCTIONS(FUNCTION_POINTER)
} glfw;

extern struct xlib_functions {
    XLIB_FUNCTIONS(FUNCTION_POINTER)
} xlib;

extern struct gl_functions {
    GL_FUNCTIONS(FUNCTION_POINTER)
} gl;

// Each fills in its table. Xlib comes after GLFW, and OpenGL once a context is current.
bool load_glfw(burnish_error *error);
bool load_xlib(void);
bool load_gl(void);

#endif
