// Flushing denormals to zero, which jobs do for speed, without changing the caller's mode.
#ifndef BASE_LANES_DENORMALS_H
#define BASE_LANES_DENORMALS_H

#include <stdint.h>

typedef uint64_t float_mode;

#if defined(__x86_64__)

#include <xmmintrin.h>

static inline void denormals_restore(float_mode mode)
{
    _mm_setcsr((unsigned)mode);
}

static inline float_mode denormals_flush(void)
{
    float_mode saved = _mm_getcsr();
    denormals_restore(saved | 0x8040); // Flush to zero; denormals are zero.
    return saved;
}

#elif defined(__aarch64__)

static inline void denormals_restore(float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

static inline float_mode denormals_flush(void)
{
    float_mode saved;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    denormals_restore(saved | 1 << 24); // FPCR.FZ
    return saved;
}

#else // C has no way to flush them, so on other CPUs they stay.

#define KEEPS_DENORMALS

static inline void denormals_restore(float_mode mode)
{
    (void)mode;
}

static inline float_mode denormals_flush(void)
{
    return 0;
}

#endif

#endif
