/* Copying a session, beside a memcpy() of its state. */
#include <math.h>

#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/bench.h"
#include "tests/support/quarry.h"

enum { ROUNDS = 9, BYTES_A_ROUND = 1 << 30 };

/* Through a volatile pointer, so that the compiler can neither drop nor shorten the copies. */
static void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;

static double cost_of_copy(const struct karst_game *game, int seats)
{
    struct karst_session *from, *to;
    struct karst_options options = {.size = sizeof options, .seats = seats};
    assert_ok(karst_create(game, &options, &from, &test_error));
    assert_ok(karst_clone(from, &to, &test_error));
    size_t copies = BYTES_A_ROUND / game->state_size;
    double session_s = 1e9, memcpy_s = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double began = cpu_s();
        for (size_t i = 0; i < copies; i++)
            require(karst_copy(to, from, NULL) == KARST_OK);
        double between = cpu_s();
        for (size_t i = 0; i < copies; i++)
            copy_bytes((void *)karst_state(to), karst_state(from), game->state_size);
        session_s = fmin(session_s, between - began);
        memcpy_s = fmin(memcpy_s, cpu_s() - between);
    }
    report_figure(test_format("%s: one copy of %zu bytes, ns", game->name, game->state_size),
                  session_s * 1e9 / (double)copies);
    karst_close(from);
    karst_close(to);
    return session_s / memcpy_s;
}

TEST(copying_a_session)
{
    goal_at_most("karst_copy() of wumpus, in memcpy()s of its state", cost_of_copy(&wumpus_game, 1),
                 2);
    goal_at_most("karst_copy() of delve, in memcpy()s of its state", cost_of_copy(&delve_game, 4),
                 2);
    goal_at_most("karst_copy() of quarry, in memcpy()s of its state", cost_of_copy(&quarry_game, 8),
                 2);
}
