#include "base/kernel.h"

#include "base/error.h"

#ifdef ONLY_ISA
#define QUOTE(word) #word
#define NAME_OF(set) QUOTE(set)
#define ALL_NAMES NAME_OF(ONLY_ISA)
static const char *const names[ISA_COUNT] = {ALL_NAMES};
#else
#define ALL_NAMES "sse2, avx2 or avx512"
static const char *const names[ISA_COUNT] = {"sse2", "avx2", "avx512"};
#endif

const char *isa_name(isa set)
{
    return names[set];
}

bool isa_is_available(isa set)
{
    bool avx2 = false, avx512 = false;
#ifdef __x86_64__
    // Every CPU with these also has F16C.
    avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
             __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
    return (avx2 || strcmp(names[set], "avx2") != 0) &&
           (avx512 || strcmp(names[set], "avx512") != 0);
}

burnish_status isa_choose(const char *name, isa *out, burnish_error *error)
{
    bool wants_best = !name || !*name;
    int set = ISA_COUNT - 1;
    while (set > 0 && (wants_best ? !isa_is_available(set) : strcmp(name, names[set]) != 0))
        set--;
    if (!wants_best && strcmp(name, names[set]) != 0)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "unknown instruction set '%s'; set BURNISH_ISA to " ALL_NAMES, name);
    if (!isa_is_available(set))
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "this CPU does not have %s; %s", names[set],
                    ISA_COUNT > 1 ? "unset BURNISH_ISA" : "build without BURNISH_ONLY_ISA");
    *out = set;
    return BURNISH_OK;
}
