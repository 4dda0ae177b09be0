/* The radio simulator's speed. Signing is timed apart: it comes once a game, whatever its length.
 */
#include <sodium.h>

#include "tests/support/bench.h"

enum { PLAYERS = 3, RUNS = 1500 };

static double frames_sent(void *flags)
{
    return json_number_at(sh_json("karst radio --threads 1 --json %s", (char *)flags), "frames");
}

/* Each player signs, and checks the others' signatures. */
static double games_signed(void *unused)
{
    (void)unused;
    uint8_t key[crypto_sign_PUBLICKEYBYTES], secret[crypto_sign_SECRETKEYBYTES];
    uint8_t digest[32] = {0}, signature[crypto_sign_BYTES];
    crypto_sign_keypair(key, secret);
    for (int signed_count = 0; signed_count < RUNS * PLAYERS; signed_count++) {
        sodium_increment(digest, sizeof digest);
        crypto_sign_detached(signature, NULL, digest, sizeof digest, secret);
        for (int other = 1; other < PLAYERS; other++)
            require(crypto_sign_verify_detached(signature, digest, sizeof digest, key) == 0);
    }
    return RUNS;
}

TEST(simulated_frames_a_second)
{
    require(sodium_init() >= 0);
    char *flags = test_format("--runs %d", RUNS);
    double frames_a_game = frames_sent(flags) / RUNS;
    double with_signing = scaled_rate(frames_sent, flags), games = scaled_rate(games_signed, NULL);
    report_figure("frames a second on one thread, with the signing", with_signing);
    report_figure("three-player games signed and checked a second", games);
    goal_at_least("frames a second on one thread, sealed and opened, signing apart",
                  1 / (1 / with_signing - 1 / games / frames_a_game), 100000);
}
