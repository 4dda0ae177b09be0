/* What a large game asks of karst, as a user meets it: tests/plugins/tower.c has it all. */
#include "tests/support/hunts.h"

#define TOWER "karst --load $KARST_BUILD/tower-8.so "

/* Plays some lines, with semicolons between them, into a.karst. */
static const char *play(const char *flags, const char *lines)
{
    return sh_ok("echo '%s' | tr ';' '\\n' | " TOWER "play tower -o a.karst --force %s 2>&1", lines,
                 flags);
}

static int64_t field(const char *path)
{
    json_t *state = json_at(sh_json(TOWER "inspect a.karst --json --field '%s'", path), "state");
    require(json_object_get(state, path));
    return json_integer_value(json_object_get(state, path));
}

static void expect_round_trip(void)
{
    sh_ok(TOWER "export a.karst | " TOWER "import - -o b.karst --force");
    assert_string_equal(digest_by(TOWER, "a.karst"), digest_by(TOWER, "b.karst"));
}

TEST(it_passes_its_check)
{
    file_put("plan", "7\n8\n");
    sh_ok(TOWER "check tower --games 1 --max-turns 20 --set plan=plan");
}

TEST(keyed_dice_are_traced_and_go_by_the_seed_and_key_alone)
{
    const char *worth = "floors[2].rats[1].loot.worth";
    play("--seed 5", "up;up");
    int64_t first = field(worth);
    assert_string_equal(sh_ok(TOWER "replay a.karst --trace | grep -c '@ enter(tower.c'"), "18\n");
    play("--seed 5 --wizard", "take a;take b;take c;/floor 02");
    assert_int_equal(field(worth), first);
    play("--seed 6", "up;up");
    assert_int_not_equal(field(worth), first);
}

TEST(members_are_shown_set_and_suggested)
{
    const char *said =
        play("--wizard", "/set floors[3].rats[29].timers[1] 7;/show floors[3].rats[29];"
                         "/set floors[3].rats[29].timer[1] 7;/show");
    assert_contains(said, "floors[3].rats[29].timers[1]=7");
    assert_contains(said, "did you mean 'floors[3].rats[29].timers[1]'");
    assert_contains(said, "floors[3]: 120 fields, 1 of them not 0\nfloors[4]: 120 fields, all 0\n");
    assert_int_equal(field("floors[3].rats[29].timers[1]"), 7);
    assert_int_equal(field("floors[3].rats[29].timers[0]"), 0);
    assert_contains(sh_ok(TOWER "inspect a.karst"), "  floor = 0\n");
    assert_lacks(sh_ok(TOWER "inspect a.karst"), ".rats");
    assert_string_equal(sh_ok(TOWER "inspect a.karst --field 'floors[3]' | grep -c rats"), "120\n");
}

TEST(an_outside_bot_sees_rows_of_objects_and_keeps_its_case)
{
    file_put("plan", "7\n8\n");
    file_put("bot.py", "import json, sys\n"
                       "for line in map(json.loads, sys.stdin):\n"
                       "    if line['type'] == 'turn':\n"
                       "        rat = line['view']['floors'][0]['rats'][1]\n"
                       "        assert rat['hp'] == 8 and rat['timers'] == [0, 0]\n"
                       "        print('up' if line['view']['letter'] else 'take Q', flush=True)\n");
    play("--set plan=plan --bot 'exec:python3 bot.py'", "");
    assert_int_equal(field("letter"), 'Q');
    assert_int_equal(field("floor"), 39);
}

TEST(a_letter_keeps_its_case_however_it_is_typed)
{
    static const char *const lines[][2] = {
        {"take F", "F"},        {"take f", "f"},        {"take;F", "F"},
        {"TAKE F", "F"},        {"Take f.", "f"},       {"Please take the F!", "F"},
        {"please take a", "a"}, {"I will take I", "I"}, {"take;A, please", "A"},
    };
    for (size_t i = 0; i < COUNT(lines); i++) {
        play("", lines[i][0]);
        assert_int_equal(field("letter"), lines[i][1][0]);
    }
    expect_round_trip();
}

TEST(only_a_wizard_may_use_a_wizards_input)
{
    assert_contains(play("", "/floor 05"), "play with --wizard");
    assert_int_equal(field("floor"), 0);
    assert_contains(play("", "/floor"), "play with --wizard");
    assert_contains(play("", "/floor x"), "play with --wizard");
    assert_lacks(play("", "help"), "/floor");
    assert_contains(play("--wizard", "help"), "  /floor NN     go to that floor\n");
    assert_contains(play("--wizard", "/floor x"), "I do not know '/floor x'.");
    assert_contains(play("--wizard", "/up"), "type it without the \"/\"");
    assert_contains(play("--wizard", "/fly"), "There is no command");
    assert_contains(play("--wizard", "/floor;05"), "This is floor 5.");
    assert_contains(sh_ok(TOWER "export a.karst"), "\"/floor 05\"");
    expect_round_trip();
}

TEST(a_bot_is_no_wizard)
{
    const char *bot =
        "--bot 'exec:while read -r l; do case $l in *\\\"turn\\\"*) echo /floor 39; esac; done'";
    assert_contains(sh_trouble(TOWER "play tower --wizard %s", bot), "Only a wizard");
    assert_contains(sh_trouble(TOWER "sim tower --games 1 %s", bot), "Only a wizard");
}

static bool is_ranked(void)
{
    return strstr(sh_ok(TOWER "scores a.karst --json"), "\"place\"") != NULL;
}

/* Only the input itself marks a game as a wizard's, so there is no flag to strip. */
TEST(a_wizards_input_or_a_file_leaves_a_game_unranked)
{
    const char *ups = sh_ok("yes 'up;' | head -39 | tr -d '\\n'");
    play("--wizard", ups);
    assert_true(is_ranked());
    play("--wizard", "/floor 39");
    assert_int_equal(field("floor"), 39);
    assert_false(is_ranked());
    file_put("plan", "1\n");
    play("--set plan=plan", ups);
    assert_int_equal(field("floor"), 39);
    assert_false(is_ranked());
}

TEST(every_way_of_saving_a_file_gives_the_same_game)
{
    static const char *const forms[] = {"7\\r\\n8\\r\\n", "7\\r8", "\\357\\273\\2777\\n8\\n",
                                        "7\\n8\\n\\n\\r\\n",
                                        "\\377\\3767\\000\\r\\000\\n\\0008\\000"};
    file_put("plan", "7\n8\n");
    play("--seed 1 --set plan=plan", "up");
    assert_int_equal(field("floors[0].rats[1].hp"), 8);
    sh_ok("mv a.karst clean.karst && mkdir sub");
    for (size_t i = 0; i < COUNT(forms); i++) {
        sh_ok("printf '%s' > 'sub/A Plan=1.'", forms[i]);
        play("--seed 1 --set 'plan=sub/A Plan=1.'", "up");
        sh_ok("cmp a.karst clean.karst");
    }
    file_put("sub/game.ini", "plan = \"A Plan=1.\"\n");
    play("--seed 1 --config sub/game.ini", "up");
    sh_ok("cmp a.karst clean.karst");
}

TEST(a_bad_file_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"printf '7\\n8x\\n'", "plan:2:2: a line is one digit"},
        {"printf '7\\n\\351\\n'", "plan:2:1: this is not UTF-8"},
        {"printf '7\\n\\0\\n'", "plan:2: the line holds a zero byte"},
        {"true", "plan:1:1: there is no rat"},
        {"yes 1 | head -31", "plan is too long: a file for plan has at most 60 bytes"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(sh_trouble("%s > plan; " TOWER "play tower --set plan=plan", cases[i][0]),
                        cases[i][1]);
    assert_contains(sh_trouble("yes '' | " TOWER "sim tower --set plan=-"), "too long");
    assert_contains(sh_trouble(TOWER "play tower --set plan=none"), "none cannot be read");
    assert_contains(sh_trouble(TOWER "play tower --set plan=."), ". cannot be read");
}

TEST(the_recording_holds_the_file)
{
    file_put("plan", "7\n8\n");
    play("--seed 1 --set plan=plan", "up;up;up");
    sh_ok("mv a.karst whole.karst");
    play("--seed 1 --set plan=plan", "up");
    sh_ok("rm plan; printf 'up\\nup\\n' | " TOWER
          "play --resume a.karst && cmp a.karst whole.karst");
    sh_ok("printf 'up\\nup\\n' | " TOWER "play --resume a.karst --at 1 -o branch.karst");
    assert_string_equal(digest_by(TOWER, "branch.karst"), digest_by(TOWER, "whole.karst"));
    expect_round_trip();

    file_put("plan", "7\n9\n");
    play("--seed 1 --set plan=plan", "up;up;up");
    json_t *diff = sh_json(TOWER "diff a.karst whole.karst --json");
    assert_string_equal(json_text_at(diff, "cause"), "setup");
    assert_string_equal(json_text_at(diff, "fields.0.path"), "plan");
}

TEST(a_log_cannot_name_a_path)
{
    file_put("plan", "7\n");
    file_put("log", "{\"game\": \"tower\", \"seed\": 1, \"settings\": {\"plan\": \"plan\"}}");
    assert_contains(sh_trouble(TOWER "import log -o a.karst"), "give its contents");
    file_put("log",
             "{\"game\": \"tower\", \"seed\": 1, \"settings\": {\"plan\": {\"text\": \"x\"}}}");
    assert_contains(sh_trouble(TOWER "import log -o a.karst"), "plan:1:1: a line is one digit");
}

TEST(simulations_take_files_and_parties_do_not)
{
    file_put("one", "1\n");
    file_put("two", "2\n");
    const char *sim = TOWER "sim tower --games 4";
    sh_ok("mkdir sub; cd sub; %s --sweep plan=../one --json && %s --sweep plan=../one,../two", sim,
          sim);
    sh_ok("%s --set plan=one --shard 0/2 --json > 1 && %s --set plan=one --shard 1/2 --json > 2",
          sim, sim);
    sh_ok("%s --set plan=two --shard 1/2 --json > other && %s --set plan=two --record a.karst", sim,
          sim);
    assert_contains(sh_trouble(TOWER "radio tower --set plan=one"),
                    "A party cannot play from a file");
    sh_ok("rm one two; " TOWER "merge 1 2");
    sh_trouble(TOWER "merge 1 other");
    assert_int_equal(field("floors[0].rats[0].hp"), 2);
}
