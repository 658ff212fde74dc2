cmake_minimum_required(VERSION 3.22)
project(burnish VERSION 0.1.0 LANGUAGES C CXX)

option(BURNISH_WERROR "Treat warnings as errors" OFF)
option(BURNISH_TESTS "Build the tests and examples" OFF)
set(BURNISH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(BURNISH_MAKE_TABLES make_tables CACHE STRING "For a cross build: a native build's make_tables")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF) # Also spells out the standard, which clang-tidy needs.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Only the platform layer sees all of the C library. The rest gets the level that adds M_PI and
# strdup() to ISO C.
add_compile_definitions(_XOPEN_SOURCE=500)
file(GLOB platform_sources CONFIGURE_DEPENDS src/base/platform/*.c)
set_source_files_properties(${platform_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

add_compile_options(-Wall -Wextra -Wshadow -Wfloat-conversion -Wvla -Wformat=2
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
    $<$<BOOL:${BURNISH_WERROR}>:-Werror> -fno-math-errno -ffp-contract=off)
add_link_options(LINKER:--as-needed)
if(BURNISH_SANITIZE)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
    add_compile_options(-fsanitize=${BURNISH_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${BURNISH_SANITIZE})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
include(cmake/libraries.cmake)

# What the library's own sources, and the tests of its insides, compile with.
add_library(burnish_internal INTERFACE)
target_include_directories(burnish_internal INTERFACE include src)
target_link_libraries(burnish_internal INTERFACE ${BURNISH_LIBRARIES})

set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "\\.lanes\\.c$")
list(REMOVE_ITEM sources ${kernels})
# Only the command has a use for these parts of the platform layer.
file(GLOB command_platform CONFIGURE_DEPENDS
    src/base/platform/process.c src/base/platform/file_watch*.c)
list(REMOVE_ITEM sources ${command_platform})
include(cmake/gpu.cmake)
add_library(burnish STATIC ${sources})
target_include_directories(burnish PUBLIC include)
target_link_libraries(burnish PRIVATE burnish_internal)
target_compile_definitions(burnish PRIVATE BURNISH_VERSION="${PROJECT_VERSION}")

include(cmake/embed.cmake)
burnish_embed(src/export/environment.js)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/shading/*.h src/*.glsl src/*.hlsl src/*.comp
    src/ibl/lookup/addressing.h src/*.glsl.h)
burnish_embed_texts(shaders ${shaders})

include(cmake/kernels.cmake)
burnish_add_kernels(burnish ${kernels})

# The directional albedo tables depend on no input, so the build makes them, with the library's own code.
add_executable(make_tables cmake/make_tables.c src/base/error.c src/base/kernel.c)
target_link_libraries(make_tables PRIVATE burnish_internal)
burnish_add_kernels(make_tables src/ibl/lut.exact.lanes.c)
add_custom_command(OUTPUT tables.c COMMAND ${BURNISH_MAKE_TABLES} tables.c
    DEPENDS ${BURNISH_MAKE_TABLES})
target_sources(burnish PRIVATE tables.c)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
include(cmake/viewer.cmake)
add_executable(burnish_command ${command_sources} ${command_platform})
set_target_properties(burnish_command PROPERTIES OUTPUT_NAME burnish)
target_include_directories(burnish_command PRIVATE cli src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(burnish_command PRIVATE burnish)

include(cmake/install.cmake)
include(cmake/desktop.cmake)
include(cmake/package.cmake)

if(BURNISH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
