/* What every test includes: cmocka, and a few more things to assert. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* karst has its own; tests use fail_msg() */
#undef fail_msg

#include "core/text.h"

/* Whether this build, and so the program under test, has a sanitizer's runtime in it. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TEST_SANITIZED 1
#elif defined(__has_feature)
#define TEST_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define TEST_SANITIZED 0
#endif

_Noreturn void test_fail(const char *file, int line, const char *format, ...) KARST_PRINTF(3, 4);
#define fail_msg(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

/* Like assert_true(), but the static analyser knows that nothing runs after a failure. */
#define require(condition) ((condition) ? (void)0 : fail_msg("not so: %s", #condition))

#define assert_contains(text, part) test_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) test_contains(text, part, false, __FILE__, __LINE__)
void test_contains(const char *text, const char *part, bool wanted, const char *file, int line);

#define assert_near(value, wanted, margin) test_near(value, wanted, margin, __FILE__, __LINE__)
void test_near(double value, double wanted, double margin, const char *file, int line);

/* For a call that ends with &test_error, whose message is shown if the call fails. */
extern struct karst_error test_error;
#define assert_ok(call) \
    ((call) == KARST_OK ? (void)0 : fail_msg("%s: %s", #call, test_error.message))

/* TEST(name) { ... } defines a test. The program runs them in order, each in an empty folder that
 * is also its home; an argument such as "resum*" picks some by name. */
#define TEST(name)                                              \
    static void name(void);                                     \
    __attribute__((constructor)) static void name##_enrol(void) \
    {                                                           \
        test_enrol(#name, name);                                \
    }                                                           \
    static void name(void)
void test_enrol(const char *name, void (*body)(void));

/* Has `release(thing)` called when the test ends, pass or fail, and returns the thing. */
void *test_defer(void (*release)(void *), void *thing);
/* A string that lasts until the test ends. */
char *test_format(const char *format, ...) KARST_PRINTF(1, 2);

#endif
