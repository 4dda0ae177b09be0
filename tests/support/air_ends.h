/* Links that a test opens itself, with a record of what each was told. */
#ifndef TESTS_SUPPORT_AIR_ENDS_H
#define TESTS_SUPPORT_AIR_ENDS_H

#include "cli/io/link.h"
#include "tests/support/air.h"

struct end {
    struct link link;
    struct radio_frame last;
    int frames;
    char told[8192];
};

extern struct loop ends_loop;

/* Takes the flags of `karst party`. It is closed when the test ends. */
struct end *end_open(const char *format, ...) KARST_PRINTF(1, 2);
/* Why it cannot be opened. */
const char *end_trouble(const char *format, ...) KARST_PRINTF(1, 2);
void end_close(struct end *end);

/* Serves every open end, waiting up to `wait_ms` for something to do. */
void ends_serve(int wait_ms);
/* Serves them until something holds, and fails the test if it does not within a minute. */
#define serve_until(condition)                                                                     \
    for (int64_t limit_us = loop_now_us(&ends_loop) + 60 * SECOND_US; !(condition); ends_serve(5)) \
    require(loop_now_us(&ends_loop) < limit_us)

/* Sends a frame of `size` bytes, counting up from `first`, until it arrives. */
void assert_reaches(struct end *from, struct end *to, size_t size, unsigned first);

/* Writes random bytes to a descriptor while serving, and asserts that memory has not grown. */
void pour_noise(int fd, size_t size, unsigned highest);

#endif
