# What `cmake --install` gives: the command, both libraries, the headers, and the files by which
# pkg-config and find_package() know them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Hidden visibility means nothing to a static library, so names such as input_open would clash with
# a program's own. Both libraries are therefore one object in which only the API is still global.
add_custom_command(OUTPUT sealed.o DEPENDS burnish VERBATIM
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -Wl,--force-group-allocation,--whole-archive
        $<TARGET_FILE:burnish> -o sealed.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=burnish_* sealed.o)
add_custom_target(burnish_sealed DEPENDS sealed.o)
set_target_properties(burnish PROPERTIES OUTPUT_NAME burnish_unsealed)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU) # objcopy cannot make GCC's unique symbols local.
    target_compile_options(burnish PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-gnu-unique>)
endif()

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(burnish_${kind} ${type} sealed.o)
    add_dependencies(burnish_${kind} burnish_sealed)
    target_link_libraries(burnish_${kind} PRIVATE ${installed_dependencies})
    # SOVERSION rises only if the ABI breaks, which a new field in a struct's reserve does not.
    set_target_properties(burnish_${kind} PROPERTIES
        OUTPUT_NAME burnish EXPORT_NAME ${kind} LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
        SOVERSION 1)
endforeach()

install(TARGETS burnish_command)
install(TARGETS burnish_static burnish_shared EXPORT burnish
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/burnish TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/burnish)
install(EXPORT burnish NAMESPACE burnish:: FILE burnish-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(burnish-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/burnish-config-version.cmake DESTINATION ${package_folder})

# Its paths are relative to the file, so that `cmake --install --prefix` can choose the place.
file(RELATIVE_PATH to_headers
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN installed_dependencies " " private_libraries)
configure_file(cmake/burnish.pc.in burnish.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/burnish.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
