// cmocka, with the checks and fixtures that the tests share.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "burnish/burnish.h"

// Defines a cmocka test that does not use its state.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Ends the test. Unlike cmocka's own, it tells static analysis that it does not return.
__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line,
                                                             const char *format, ...);

#define CHECK(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", #condition))

// Unlike assert_float_equal, fails for NaN.
#define CHECK_NEAR(value, expected, tolerance) \
    check_near_at(value, expected, tolerance, #value, __FILE__, __LINE__)
void check_near_at(double value, double expected, double tolerance, const char *text,
                   const char *file, int line);

// The error for these two to report: CHECK_OK(burnish_scene_create(&scene, &test_error));
extern burnish_error test_error;
#define CHECK_OK(call) \
    ((call) == BURNISH_OK ? (void)0 : fail_at(__FILE__, __LINE__, "%s", test_error.message))
// The call fails, with `words` in its message.
#define CHECK_FAILS(call, words) check_fails_at(call, words, __FILE__, __LINE__)
void check_fails_at(burnish_status status, const char *words, const char *file, int line);

// A context of two threads that lasts until the program ends.
burnish_context *test_context(void);

// A path in a folder that is removed when the program ends. The last sixteen stay valid.
const char *test_path(const char *name);

// In a folder, hidden ones included.
int count_entries(const char *path);

// The next of a fixed sequence, from 0 up to 1.
double test_random(void);

#endif
