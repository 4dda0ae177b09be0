#include <signal.h>

#include "tests/support/bench.h"
#include "tests/support/wander.h"

enum { TURNS = 1000000, JUMPS = 100 };

/* By curl's own clock, from connecting to the last byte. */
static double fetch_s(const char *url, const char *path)
{
    return strtod(sh_ok("curl -sf --noproxy '*' -o reply -w '%%{time_total}' '%s%s'", url, path),
                  NULL);
}

TEST(jumping_in_the_page_in_a_million_turns)
{
    wander_record("long.karst", TURNS);
    double began = wall_s();
    pid_t server = sh_start("exec karst replay long.karst --web > url 2> err");
    await_text("url", "\n");
    const char *url = sh_ok("tr -d '\\n' < url");
    fetch_s(url, "");
    report_figure("opening the page, s", wall_s() - began);

    double slowest = 0;
    struct karst_dice dice = karst_dice_open(1, 0);
    for (int i = 0; i < JUMPS; i++) {
        uint32_t turn = i == 0 ? TURNS : karst_below(&dice, TURNS + 1);
        double took = fetch_s(url, test_format("frames?at=%u", turn));
        slowest = took > slowest ? took : slowest;
        json_t *clip = json_at(sh_json("cat reply"), "clips.0");
        assert_in_range(turn - json_number_at(clip, "first"), 0,
                        json_array_size(json_at(clip, "frames")) - 1);
    }
    goal_at_most("the slowest of 100 jumps over HTTP, s", slowest, 0.2);
    kill(server, SIGINT);
    assert_int_equal(sh_wait(server), 0);
}
