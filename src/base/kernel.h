// Kernels: functions written once over lanes, in a *.lanes.c file, compiled for each instruction
// set and chosen at run time.
//
//   header:   DECLARE_KERNEL(void, blur, (float *row, int count));
//   kernel:   void KERNEL(blur)(float *row, int count) { ... }
//   caller:   PICK_KERNEL(context->isa, blur)(row, count);
//
// One kernel calls another of its own instruction set as KERNEL(blur)(row, count).
#ifndef BASE_KERNEL_H
#define BASE_KERNEL_H

#include "burnish/context.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are a type and a parameter list.
#ifdef ONLY_ISA // cmake/kernels.cmake defines it for every build but the usual one on x86-64.

typedef enum isa {
    ISA_ONLY,
    ISA_COUNT,
} isa;

#define DECLARE_KERNEL(result, name, parameters) result KERNEL_FOR(name, ONLY_ISA) parameters
#define PICK_KERNEL(set, name) ((void)(set), KERNEL_FOR(name, ONLY_ISA))

#else

typedef enum isa {
    ISA_SSE2,
    ISA_AVX2,
    ISA_AVX512,
    ISA_COUNT,
} isa;

#define DECLARE_KERNEL(result, name, parameters) \
    result name##_sse2 parameters;               \
    result name##_avx2 parameters;               \
    result name##_avx512 parameters
#define PICK_KERNEL(set, name) \
    ((set) == ISA_AVX512 ? name##_avx512 : (set) == ISA_AVX2 ? name##_avx2 : name##_sse2)

#endif
// NOLINTEND(bugprone-macro-parentheses)

#define KERNEL_JOIN(name, set) name##_##set
#define KERNEL_FOR(name, set) KERNEL_JOIN(name, set)
#define KERNEL(name) KERNEL_FOR(name, KERNEL_ISA)

// The most lanes that any instruction set has. Pad arrays that kernels walk to a multiple of it.
#define MAX_LANES 16

const char *isa_name(isa set);
bool isa_is_available(isa set);

// The set called `name`, or the best available if `name` is NULL or empty.
burnish_status isa_choose(const char *name, isa *out, burnish_error *error);

#endif
