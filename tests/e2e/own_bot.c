/* A bot of one's own, through the real program. tests/unit/bot_exec.c has the protocol. */
#include "tests/support/shell.h"

TEST(the_example_beats_nose_and_plays_alike_on_any_number_of_threads)
{
    const char *sim = test_format("KARST_BOT_TIMEOUT=60 karst sim wumpus --games 300 --json "
                                  "--bot \"exec:python3 '%s'\" --threads",
                                  source_path("examples/agent.py"));
    file_put("one.json", sh_ok("%s 1", sim));
    assert_string_equal(sh_ok("%s 3", sim), file_text("one.json"));
    require(json_number_at(sh_json("cat one.json"), "outcomes.won.low") > 0.4);
}

TEST(a_crash_shows_the_bots_own_words_and_leaves_a_recording)
{
    const char *said =
        sh_trouble("karst sim wumpus --threads 1 --bot 'exec:echo ouch >&2; exit 3'");
    assert_contains(said, "ouch\n");
    assert_contains(said, "exited with status 3");
    assert_contains(sh_ok("karst replay $(find . -name '*.karst')"), "HUNT THE WUMPUS");
}
