# The GPU back end needs only headers, since it loads its libraries when it runs. Without them,
# absent.c takes its place in `sources`.
option(BURNISH_GPU "Build the GPU back end if the headers of OpenGL and EGL are there" ON)
find_path(OPENGL_HEADERS GL/glcorearb.h)
find_path(EGL_HEADERS EGL/eglext.h)
if(BURNISH_GPU AND OPENGL_HEADERS AND EGL_HEADERS)
    list(FILTER sources EXCLUDE REGEX "/src/render/gl/absent\\.c$")
else()
    set(BURNISH_GPU OFF)
    message(STATUS "Building without the GPU back end")
    list(FILTER sources EXCLUDE REGEX "/src/render/gl/[^/]*\\.c$")
    list(APPEND sources src/render/gl/absent.c)
endif()
