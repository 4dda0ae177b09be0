/* Quest through the real program. */
#include <signal.h>

#include "core/games/quest/events.h"
#include "tests/support/pane.h"

#define SECRET "export KARST_PASSPHRASE='lime and limestone'; "

TEST(eight_heroes_win_most_worlds_and_one_alone_wins_some)
{
    int games = TEST_SANITIZED ? 2 : 20;
    json_t *json = sh_json("karst sim quest --players 8 --games %d --json", games);
    require(json_number_at(json, "outcomes.won.count") >= 0.7 * games);
    json = sh_json("karst sim quest --players 1 --games %d --json", 2 * games);
    require(json_number_at(json, "outcomes.won.count") >= 0.3 * 2 * games);
    json = sh_json("karst sim quest --players 8 --games 2 --bot random --set seconds=120 --json");
    assert_int_equal(json_number_at(json, "outcomes.time.count"), 2);
}

TEST(a_listed_world_names_those_who_joined_it)
{
    static const char *const commands[] = {"list", "inspect", "inspect --turn 0"};
    const char *world = source_path("tests/golden/quest-world.karst");
    assert_contains(sh_ok("karst list '%s'", world), "Player 1, Player 3, Player 2, Player 4\n");
    for (size_t i = 0; i < COUNT(commands); i++) {
        json_t *json = sh_json("karst %s --json '%s'", commands[i], world);
        assert_int_equal(json_array_size(json_at(json, "players")), 4);
        assert_string_equal(json_text_at(json, "players.1.name"), "Player 3");
    }
    json_t *header = sh_json("karst export --format jsonl '%s'", world);
    assert_int_equal(json_array_size(json_at(header, "players")), 1);
}

TEST(a_world_that_is_over_gives_the_command_that_branches_it)
{
    sh_ok("karst play quest --bot hero --seed 1 --set seconds=1 -o over.karst");
    assert_contains(sh_trouble("karst party --resume over.karst --listen 127.0.0.1:0"),
                    "karst play --resume over.karst --at TURN");
}

TEST(a_shared_world_refuses_a_board_unless_it_is_only_remembered)
{
    const char *party = SECRET "karst party quest --bot hero --set seconds=1 --listen 127.0.0.1:0";
    assert_contains(sh_trouble("%s --board http://127.0.0.1:9/", party), "leave --board out");
    sh_ok("%s --board none", party);
    sh_ok("mkdir -p .config/karst; echo 'board = http://127.0.0.1:9/' > .config/karst/config");
    sh_ok("%s", party);
}

TEST(it_keeps_the_determinism_rules)
{
    assert_contains(sh_ok("karst check quest --players 2 --games 1 --max-turns 300 --timeout 0"),
                    "no fault");
}

TEST(every_achievement_is_earned_in_a_golden_recording)
{
    const char *story = sh_ok("karst replay '%s'", source_path("tests/golden/quest-tour.karst"));
    for (int feat = 0; feat < FEATS; feat++)
        assert_contains(story, test_format("earns \"%s\"", quest_feats[feat].name));
}

TEST(karst_net_plays_it_by_default_and_a_ninth_player_lands_in_world_2)
{
    json_t *json = sh_json("karst net --runs 1 --seconds 8 --save saved --json");
    assert_int_equal(json_number_at(json, "finished"), 1);
    assert_contains(sh_ok("karst export saved/seat7.karst --format jsonl | head -1"), "\"quest\"");

    sh_start(SECRET
             "exec karst party quest --bot hero --listen 127.0.0.1:0 -o 0.karst > 0.txt 2>&1");
    const char *address = world_address_in("0.txt");
    for (int i = 1; i <= 8; i++) {
        sh_start(SECRET "exec karst party quest --bot hero --nick hero%d --connect %s "
                        "-o %d.karst > %d.txt 2>&1",
                 i, address, i, i);
        await_text(i < 8 ? "0.txt" : "8.txt",
                   i < 8 ? test_format("hero%d has joined.", i) : "you have world 2");
    }
    assert_contains(file_text("8.txt"), "World 1 is full");
}

TEST(a_character_is_worked_out_from_the_latest_recording_that_has_its_name)
{
    sh_ok("echo 'bring 4 3 7 5' | karst play quest --nick ana");
    sh_ok("echo 'bring 2 2 0 0' | karst play quest --nick bo");
    sh_ok(
        "karst play quest --bot hero --set seconds=1 && echo junk > .local/share/karst/junk.karst");
    struct ran ran = sh("printf 'stop\\nlook\\n' | karst play quest --nick ana 2>&1");
    assert_contains(ran.out, "Welcome back, ana: quarry hammer, mail coat, 3 of 20");
    assert_contains(ran.out, "ana in The Quiet Acre, health 140 of 140");
    assert_lacks(sh_ok("echo stop | karst play quest --nick cy 2>&1"), "Welcome back");
    assert_contains(sh_ok("echo stop | karst play quest --players bot:hero,ana 2>&1"),
                    "Welcome back, ana: quarry hammer");
}

TEST(a_guest_of_the_same_name_does_not_replace_ones_character)
{
    sh_ok("echo 'bring 7 6 2 0' | karst play quest --nick ana");
    pid_t host = sh_start(
        SECRET "sleep 600 | karst party quest --nick ana --listen 127.0.0.1:0 > 0.txt 2>&1");
    sh_ok(SECRET "echo 'walk e' | karst party quest --nick ana --connect %s -o guest.karst",
          world_address_in("0.txt"));
    await_text("0.txt", "ana has left.");
    kill(-host, SIGKILL);
    assert_contains(sh_ok("echo stop | karst play quest --nick ana 2>&1"),
                    "Welcome back, ana: king's sword");
}

TEST(at_a_terminal_it_asks_for_a_name_and_offers_it_the_next_time)
{
    struct pane *pane = pane_open(80, 24, "karst play quest --seed 1");
    pane_await(pane, "Your name:");
    pane_press(pane, "Escape");
    assert_int_equal(pane_finish(pane), 0);
    assert_string_equal(sh("find . -name '*.karst'").out, "");

    pane = pane_open(80, 24, "karst play quest --seed 1");
    pane_await(pane, "Your name:");
    pane_type(pane, "Zoë");
    pane_press(pane, "Enter");
    pane_await(pane, "Walk with the arrows");
    pane_press(pane, "Left");
    pane_await(pane, "<@");
    pane_press(pane, "Enter");
    pane_type(pane, "well met");
    pane_press(pane, "Enter");
    pane_await(pane, "\\/");
    pane_press(pane, "o");
    pane_await(pane, "Here: Zoë.");
    pane_press(pane, "q Enter");
    assert_int_equal(pane_finish(pane), 0);

    pane = pane_open(80, 24, "karst play quest");
    pane_await(pane, "go on as Zoë: hazel stick");
    pane_press(pane, "Enter");
    pane_await(pane, "Welcome back, Zoë");
    pane_press(pane, "C-c");
    assert_int_equal(pane_finish(pane), 0);
}

TEST(a_world_that_is_taken_over_in_the_viewer_goes_on_in_real_time)
{
    sh_ok("karst play quest --bot hero --seed 1 --set seconds=3 -o short.karst");
    struct pane *pane = pane_open(80, 30, "karst replay short.karst --at 20");
    pane_await(pane, "turn 20 of");
    pane_press(pane, "t");
    pane_await(pane, "Enter leave");
    pane_press(pane, "Enter");
    assert_int_equal(pane_finish(pane), 0);
    json_t *branch = sh_json("karst inspect --json");
    assert_string_equal(json_text_at(branch, "outcome"), "time");
}

TEST(the_terminal_viewer_plays_at_true_speed_follows_anybody_and_skips_to_events)
{
    sh_ok("karst play quest --players bot:hero,bot:hero --seed 1 --set seconds=40 -o two.karst");
    struct pane *pane = pane_open(80, 30, "karst replay two.karst");
    pane_await(pane, "paused  1x");
    pane_press(pane, "s");
    pane_await(pane, "Following hero 2.");
    pane_press(pane, "n");
    pane_await_gone(pane, "turn 0 of");
    pane_press(pane, "+ + + + + Space");
    pane_await(pane, "the end");
    pane_press(pane, "q");
    assert_int_equal(pane_finish(pane), 0);
}
