/* The radio simulator's speed. Signing is timed apart: it comes once a game, whatever its length.
 */
#include <math.h>
#include <sodium.h>

#include "tests/support/bench.h"

enum { PLAYERS = 3, RUNS = 1500 };

static double frames_sent(void *flags)
{
    return json_number_at(sh_json("karst radio --threads 1 --json %s", (char *)flags), "frames");
}

/* Each player signs, and checks the others' signatures. */
static void sign_games(void)
{
    uint8_t key[crypto_sign_PUBLICKEYBYTES], secret[crypto_sign_SECRETKEYBYTES];
    uint8_t digest[32] = {0}, signature[crypto_sign_BYTES];
    crypto_sign_keypair(key, secret);
    for (int signed_count = 0; signed_count < RUNS * PLAYERS; signed_count++) {
        sodium_increment(digest, sizeof digest);
        crypto_sign_detached(signature, NULL, digest, sizeof digest, secret);
        for (int other = 1; other < PLAYERS; other++)
            require(crypto_sign_verify_detached(signature, digest, sizeof digest, key) == 0);
    }
}

/* The two run turn about, and each counts its best time, as in scaled_rate(). */
static double share_of_signing(char *flags)
{
    double whole_s = INFINITY, signing_s = INFINITY;
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        double began = cpu_s();
        frames_sent(flags);
        double between = cpu_s();
        sign_games();
        signing_s = fmin(signing_s, cpu_s() - between);
        whole_s = fmin(whole_s, between - began);
    }
    return signing_s / whole_s;
}

TEST(simulated_frames_a_second)
{
    require(sodium_init() >= 0);
    char *flags = test_format("--runs %d", RUNS);
    double with_signing = scaled_rate(frames_sent, flags), share = share_of_signing(flags);
    report_figure("frames a second on one thread, with the signing", with_signing);
    report_figure("the share of that time that is signing and checking", share);
    goal_at_least("frames a second on one thread, sealed and opened, signing apart",
                  with_signing / (1 - share), 100000);
}
