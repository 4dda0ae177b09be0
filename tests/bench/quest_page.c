/* Quest's page, in the chromium of `make test-web`. Its times are not scaled. */
#include "tests/support/bench.h"

TEST(keys_and_frames)
{
    sh_ok("node '%s'", source_path("tests/web/bench/quest.js"));
    json_t *json = sh_json("cat page.json");
    goal_at_most("ms from a guest's key until its figure moves, median",
                 json_number_at(json, "key_ms"), 50);
    goal_at_most("ms of script for a busy frame with a new picture, median",
                 json_number_at(json, "frame_ms"), 4);
    report_figure("and at the 95th percentile", json_number_at(json, "slow_frame_ms"));
}
