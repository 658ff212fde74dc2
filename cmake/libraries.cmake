# The libraries that Burnish links, and the codecs that a build can leave out with theirs.
# scripts/packages/build.txt names their Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
set(packages libcjson)
set(unpackaged_libraries "") # Those that pkg-config does not know.

# Adds the option BURNISH_WITH_<name> and a macro of that name, which is 0 or 1. `pattern` matches
# the codec's files in `sources`, and the other arguments are its pkg-config packages.
macro(burnish_codec name pattern)
    option(BURNISH_WITH_${name} "Build with the ${name} codec" ${BURNISH_CODECS})
    add_compile_definitions(BURNISH_WITH_${name}=$<BOOL:${BURNISH_WITH_${name}}>)
    if(BURNISH_WITH_${name})
        list(APPEND packages ${ARGN})
    else()
        message(STATUS "Building without ${name}")
        list(FILTER sources EXCLUDE REGEX "/src/${pattern}")
    endif()
endmacro()

option(BURNISH_CODECS "The default of each BURNISH_WITH_ option in a new build folder" ON)
burnish_codec(PNG image/png/)
burnish_codec(OPENEXR image/exr/ OpenEXR)
burnish_codec(JPEG "image/jpeg[.]c$" libjpeg)
burnish_codec(WEBP "image/webp[.]c$" libwebp)
burnish_codec(ZSTD "image/compression/zstandard[.]c$" libzstd)
burnish_codec(BASIS image/basis/)
burnish_codec(DRACO "scene/.*/draco[.]cpp$")
burnish_codec(MESHOPT "scene/.*/meshopt[.]c$")

if(BURNISH_WITH_PNG OR BURNISH_WITH_OPENEXR)
    list(APPEND packages libdeflate libisal)
else()
    list(FILTER sources EXCLUDE REGEX "/src/image/compression/(de|in)flate[.]c$")
endif()
if(BURNISH_WITH_MESHOPT)
    find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
    list(APPEND unpackaged_libraries ${MESHOPTIMIZER_LIBRARY})
endif()
if(BURNISH_WITH_DRACO)
    find_library(DRACO_LIBRARY draco REQUIRED)
    list(APPEND unpackaged_libraries ${DRACO_LIBRARY})
endif()
pkg_check_modules(packaged REQUIRED IMPORTED_TARGET ${packages})
set(BURNISH_LIBRARIES PkgConfig::packaged ${unpackaged_libraries} Threads::Threads m)

# The same, spelled out for programs that link the installed static library.
set(installed_dependencies ${packaged_LINK_LIBRARIES} ${unpackaged_libraries})
if(BURNISH_WITH_OPENEXR OR BURNISH_WITH_DRACO OR BURNISH_WITH_MESHOPT)
    list(APPEND installed_dependencies -lstdc++)
endif()
list(APPEND installed_dependencies -lm -pthread)
