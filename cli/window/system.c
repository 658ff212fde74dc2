#include "window/system.h"

#include <dlfcn.h>

struct glfw_functions glfw;
struct xlib_functions xlib;
struct gl_functions gl;

#define FIND_GLFW(result, name, parameters) &&(glfw.name = dlsym(library, "glfw" #name))
#define FIND_XLIB(result, name, parameters) &&(xlib.name = dlsym(library, "X" #name))
#define FIND_GL(result, name, parameters) &&(gl.name = glfw.GetProcAddress("gl" #name))

static void *open_glfw(void)
{
    return dlopen("libglfw.so.3", RTLD_LAZY);
}

bool load_glfw(burnish_error *error)
{
    void *library = open_glfw();
    return (library GLFW_FUNCTIONS(FIND_GLFW)) ||
           refuse(error, "the viewer needs GLFW 3.3 or later, which Debian calls libglfw3: %s",
                  dlerror());
}

bool load_xlib(void)
{
    void *library = open_glfw();
    if (!(library GLFW_X11_FUNCTIONS(FIND_GLFW)))
        return false;
    library = dlopen("libX11.so.6", RTLD_LAZY);
    return library XLIB_FUNCTIONS(FIND_XLIB);
}

bool load_gl(void)
{
    return true GL_FUNCTIONS(FIND_GL);
}
