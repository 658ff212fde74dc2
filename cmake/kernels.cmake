# Compiles each *.lanes.c once for every instruction set in src/base/kernel.h.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(BURNISH_ISAS sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(BURNISH_ISAS neon)
else()
    message(FATAL_ERROR "Burnish has kernels for x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(BURNISH_ONLY_ISA "" CACHE STRING "Build the kernels for this instruction set alone, which is quicker")
if(BURNISH_ONLY_ISA)
    set(BURNISH_ISAS ${BURNISH_ONLY_ISA})
    add_compile_definitions(ONLY_ISA=${BURNISH_ONLY_ISA})
endif()
set(isa_flags_avx2 -mavx2 -mfma -mf16c -mbmi -mbmi2)
set(isa_flags_avx512 ${isa_flags_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

# The shading model passes structs of many vectors by value, and GCC would copy them whole.
set(kernel_flags -Wno-psabi $<$<C_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>)

# Kernels may fuse a multiply with an add, except those named *.exact.lanes.c. These decide
# coverage, depth and which texel is read, so they must give the same bits on every instruction set.
function(burnish_add_kernels target)
    set(fused ${ARGN})
    list(FILTER fused EXCLUDE REGEX "\\.exact\\.lanes\\.c$")
    set_source_files_properties(${fused} PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
    foreach(isa IN LISTS BURNISH_ISAS)
        add_library(${target}_${isa} OBJECT ${ARGN})
        target_link_libraries(${target}_${isa} PRIVATE burnish_internal)
        target_compile_definitions(${target}_${isa} PRIVATE KERNEL_ISA=${isa})
        target_compile_options(${target}_${isa} PRIVATE ${isa_flags_${isa}} ${kernel_flags})
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${isa}>)
    endforeach()
endfunction()
