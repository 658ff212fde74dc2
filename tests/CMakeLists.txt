pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
include_directories(.)
add_compile_definitions(_GNU_SOURCE)

file(GLOB support CONFIGURE_DEPENDS support/*.c support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC burnish burnish_internal PkgConfig::cmocka)

add_executable(decode_images support/main/decode_main.c)
target_link_libraries(decode_images PRIVATE test_support)

# Sets `variable` to a path that runs `target`, through the emulator if there is one.
function(burnish_runnable variable target)
    set(path $<TARGET_FILE:${target}>)
    if(CMAKE_CROSSCOMPILING_EMULATOR)
        list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
        file(GENERATE OUTPUT ${path}.sh CONTENT "#!/bin/sh\nexec '${emulator}' '${path}' \"$@\"\n"
            FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
        string(APPEND path .sh)
    endif()
    set(${variable} ${path} PARENT_SCOPE)
endfunction()

burnish_runnable(command burnish_command)
burnish_runnable(decode decode_images)
burnish_runnable(turntable example_turntable)
set(test_environment BURNISH=${command} BURNISH_DECODE=${decode} BURNISH_TURNTABLE=${turntable}
    BURNISH_SHARED=${PROJECT_SOURCE_DIR}/../shared PYTHONDONTWRITEBYTECODE=1)

set(test_seconds 300)
if(CMAKE_CROSSCOMPILING_EMULATOR) # qemu runs the kernels about a hundred times slower.
    set(test_seconds 3600)
endif()

function(burnish_add_test name label)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77
        TIMEOUT ${test_seconds} ENVIRONMENT "${test_environment}")
    if(label MATCHES "gpu|viewer|shared") # The long ones start first, so that no core idles at the end.
        set_tests_properties(${name} PROPERTIES COST 100)
    endif()
endfunction()

# One cmocka program for each test_*.c. A test_*.lanes.c is built for every instruction set.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS test_*.c)
if(BURNISH_SANITIZE) # It has its own malloc().
    list(FILTER programs EXCLUDE REGEX test_foreign_allocations)
endif()
set(labels command shared engines install)
if(BURNISH_VIEWER)
    list(APPEND labels viewer)
endif()
if(BURNISH_GPU)
    list(APPEND labels gpu)
else()
    list(FILTER programs EXCLUDE REGEX /tests/gpu/)
endif()
foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    if(source MATCHES "\\.lanes\\.c$")
        add_executable(${name} support/main/kernel_main.c)
        burnish_add_kernels(${name} ${source})
    else()
        add_executable(${name} ${source})
    endif()
    target_link_libraries(${name} PRIVATE test_support)
    if(source MATCHES "/tests/gpu/") # Slow, and the same for every instruction set.
        burnish_add_test(${name} gpu ${name})
    else()
        burnish_add_test(${name} unit ${name})
    endif()
endforeach()

# No usual build has the generic form of lanes, so it gets a program of its own.
add_executable(test_generic_lanes unit/base/test_lanes.lanes.c support/main/kernel_main.c
    ../src/base/kernel.c)
target_compile_options(test_generic_lanes PRIVATE
    -UONLY_ISA -DONLY_ISA=generic -DKERNEL_ISA=generic -DGENERIC_LANES)
target_link_libraries(test_generic_lanes PRIVATE test_support)
burnish_add_test(test_generic_lanes unit test_generic_lanes)

# The ways in which the library gets memory.
foreach(function posix_memalign strdup)
    target_link_options(test_allocations PRIVATE LINKER:--wrap=${function})
endforeach()

# The command, as a user runs it. Debian's Python is the one that sees Debian's NumPy.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(label IN LISTS labels)
    file(GLOB scripts CONFIGURE_DEPENDS ${label}/test_*.py)
    foreach(script IN LISTS scripts)
        get_filename_component(name ${script} NAME_WE)
        burnish_add_test(${label}_${name} ${label}
            ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
            ${SYSTEM_PYTHON} ${script})
    endforeach()
endforeach()

burnish_add_test(test_check_structure unit
    ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/unit/library/test_check_structure.py)

file(GLOB examples CONFIGURE_DEPENDS ../examples/*.c)
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE burnish m)
    if(NOT name STREQUAL "turntable") # It needs arguments, so a command test runs it.
        burnish_add_test(example_${name} unit example_${name})
    endif()
endforeach()

# Every build compiles the fuzz targets, and that of `make fuzz` links them.
add_library(fuzz_targets OBJECT fuzz/mutator.c fuzz/new.cpp fuzz/targets.c)
target_link_libraries(fuzz_targets PUBLIC burnish burnish_internal)
if(BURNISH_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

find_program(GLSLANG glslangValidator REQUIRED)
burnish_add_test(shading_as_glsl unit ${GLSLANG} -V -I${PROJECT_SOURCE_DIR}/src
    ${CMAKE_CURRENT_SOURCE_DIR}/unit/shading/model.comp -o shading.spv)
