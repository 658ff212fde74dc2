# The viewer needs only headers and a font to build, since it loads GLFW and Xlib when it starts.
# Without them, absent.c takes the place of the two files that use them in `command_sources`.
option(BURNISH_VIEWER "Build the viewer if GLFW, Xlib, stb_truetype and DejaVu Sans are there" ON)
find_path(GLFW_HEADERS GLFW/glfw3native.h)
find_path(XRANDR_HEADERS X11/extensions/Xrandr.h) # GLFW's native header includes it, and Xlib's.
find_path(STB_HEADERS stb/stb_truetype.h)
find_file(VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
if(BURNISH_VIEWER AND GLFW_HEADERS AND XRANDR_HEADERS AND STB_HEADERS AND VIEWER_FONT)
    list(FILTER command_sources EXCLUDE REGEX "/cli/window/absent\\.c$")
    burnish_embed(${VIEWER_FONT})
    # The font's license asks that its notice go with every copy.
    install(FILES /usr/share/doc/fonts-dejavu-core/copyright DESTINATION share/doc/burnish
        RENAME LICENSE.DejaVu OPTIONAL)
else()
    set(BURNISH_VIEWER OFF)
    message(STATUS "Building without the viewer")
    list(FILTER command_sources EXCLUDE REGEX "/cli/window/(font|window)\\.c$")
endif()
