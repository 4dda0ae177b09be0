/* A bot of one's own, through the real program. tests/unit/bot_exec.c has the protocol. */
#include "tests/support/members.h"
#include "tests/support/pane.h"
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

/* It answers its first turn only once the file "go" is there. */
#define PONDERER \
    "--bot 'exec:touch thinking; until [ -e go ]; do sleep 0.05; done; echo %s; cat > told'"

TEST(the_screen_answers_keys_while_a_bot_thinks)
{
    setenv("KARST_BOT_TIMEOUT", "0", 1);
    struct pane *pane = pane_open(80, 24, "karst play --seed 1 " PONDERER, "climb");
    await_text("thinking", "");
    pane_press(pane, "?");
    pane_await(pane, "KEYS");
    pane_press(pane, "Escape");
    file_put("go", "");
    pane_await(pane, "Standings");
    pane_press(pane, "Enter");
    assert_int_equal(pane_finish(pane), 0);
}

TEST(a_party_hears_chat_while_its_bot_thinks)
{
    setenv("KARST_BOT_TIMEOUT", "0", 1);
    struct member *duo[2] = {member_start(
        "p/ana", LISTENING " --party-size 2 --set depth=1 --seed 456 " PONDERER, "wait")};
    duo[1] = member_start("p/bo", "%s --party-size 2", member_address(duo[0]));
    await_text("thinking", "");
    member_type(duo[1], "/say take your time");
    await_text(duo[0]->out, "<bo> take your time");
    file_put("go", "");
    member_type(duo[1], "wait");
    await_text(duo[1]->out, "ana> wait");
}
