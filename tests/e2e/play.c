/* Playing line by line: the prompt, settings, and where games are kept. */
#include "tests/support/hunts.h"

TEST(a_game_is_described_with_its_players_and_skins)
{
    const char *crawl = sh_ok("karst games crawl");
    assert_contains(crawl, "Crawl, for 1 player\n");
    assert_contains(crawl, "\n  Skins, for --skin\n    lines, ascii, plain\n");
    assert_contains(sh_ok("karst games delve"), "Delve, for 1 to 4 players\n");
}

TEST(a_preset_picks_out_the_games_that_have_it)
{
    const char *listed = sh_ok("karst games --rules yob");
    assert_contains(listed, "wumpus: Hunt the Wumpus");
    assert_lacks(listed, "crawl: ");
    assert_string_equal(sh_ok("karst games --rules yob --json"),
                        sh_ok("karst games wumpus --rules yob --json"));
    assert_contains(sh_trouble("karst games --rules nonesuch"), "no game has a preset 'nonesuch'");
}

TEST(replay_prints_the_bytes_that_play_did)
{
    struct ran live = play_typing("help\nm 3\n" HUNT, "--seed 4");
    assert_contains(live.out, "> move 9\nBats!");
    assert_contains(live.out, "Standings");
    assert_contains(live.err, "You smell the wumpus");
    assert_contains(live.err, "You can move to 1, 7 or 9");
    assert_contains(live.err, "/.local/share/karst/wumpus-");
    assert_string_equal(sh_ok("karst replay"), live.out);
    assert_string_equal(sh_ok("karst export --format txt"), live.out);
    assert_contains(sh_ok("karst list"), "10  pit");
}

TEST(an_input_has_many_spellings)
{
    static const char *const moves[] = {"move 7", "M7",     "7",
                                        "m\n7",   "m\n\n7", "\t MOVE\u00a0 7 # west\r\n"};
    static const char *const shots[] = {"shoot 1,2,3", "S 1-2-3", "s\n1 2 3", "s1, 2, 3",
                                        "\xef\xbb\xbfs 1 2 3\r"};
    const char *moved = digest_after("m 7\n", "--seed 4"),
               *shot = digest_after("s 1 2 3\n", "--seed 4");
    assert_string_not_equal(moved, shot);
    for (size_t i = 0; i < COUNT(moves); i++)
        assert_string_equal(digest_after(moves[i], "--seed 4"), moved);
    for (size_t i = 0; i < COUNT(shots); i++)
        assert_string_equal(digest_after(shots[i], "--seed 4"), shot);
    assert_contains(play_typing("s 1\n", "--seed 4").out, "hums away into room 1.");
}

TEST(refused_lines_leave_no_trace)
{
    file_put(
        "bad",
        "m x\nm 0\nm 79\nm 99999999999999999999\ns 1 2 3 4 5 6\ns 21\nm -7\nm 7 9\n/set room 1\nxyzzy\n");
    assert_string_equal(sh_ok("karst play --seed 4 < bad 2>&1 > /dev/null | wc -l"), "12\n");
    sh_ok(
        "for i in $(seq 1000); do cat bad; done > many; head -c 100000 /dev/zero | tr '\\0' 7 >> many");
    const char *clean = play_typing(HUNT, "--seed 4 -o clean.karst").out;
    assert_string_equal(sh_ok("(cat many; echo; cat typed) | karst play --seed 4 -o noisy.karst"),
                        clean);
    sh_ok("cmp clean.karst noisy.karst");
}

TEST(settings_files_are_read_however_they_were_written)
{
    static const char *const files[] = {
        "arrows = 3\nwumpus_moves = 3/4\n",
        "[wumpus]\r\nArrows=3\r\n\r\n  wumpus-moves: 75%",
        "\xef\xbb\xbf; mine\n[ Wumpus ]\narrows = \"3\" ; few\n\twumpus_moves\u00a0= 0,75# often\n",
        "arrows=3\narrows=03\nwumpus_moves=.75\n[delve]\ndepth=2\n",
        "[maze]\nrooms=7\nrats=2\n[wumpus]\narrows=3\nwumpus_moves=.75\n[frogs]\narrows=9",
        "arrows=3\nstartle=no\nrules = yob\n",
        "[General]\narrows = 3\n[settings]\nwumpus moves = 3/4",
        "My cave settings\n======\n\n[Hunt the Wumpus]\narrows = “3”\n“Wumpus Moves” = ‘¾’",
        "Hunt the Wumpus: 1973 edition\n[hard]\narrows = 3 // few\nWumpusMoves = 75%.",
        "{\n  \"arrows\": \"3\",\n  \"wumpus_moves\": 0.75\n}",
        "---\nwumpus:\n  - arrows: 3\n  - wumpus-moves: 3 in 4\n[Delve settings]\ndepth = 2",
    };
    const char *wanted = digest_after("", "--seed 1 --set arrows=3 --set wumpus_moves=0.75");
    for (size_t i = 0; i < COUNT(files); i++) {
        file_put("cave.ini", files[i]);
        assert_string_equal(digest_after("", "--seed 1 --config cave.ini"), wanted);
    }
    sh_ok("iconv -f UTF-8 -t UTF-16 cave.ini > wide.ini");
    sh_ok("karst games wumpus --settings --rules wump > made.ini");
    assert_string_equal(digest_after("", "--seed 1 --config wide.ini"), wanted);
    assert_string_equal(digest_after("", "--seed 1 --config made.ini"),
                        digest_after("", "--seed 1 --rules wump"));
}

TEST(a_bad_settings_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"\narrow = 3", "bad.ini:2: there is no setting 'arrow'; did you mean 'arrows'?"},
        {"arrows = 3\n\nARROWS = 4", "line 1 and another on line 3"},
        {"arrows = 0", "bad.ini:1: arrows: '0' is not a whole number from 1 to 99"},
        {"pits = 1\narrows 3", "bad.ini:2: write KEY = VALUE"},
        {"arrows 3\npits = 1", "bad.ini:1: write KEY = VALUE"},
        {"Set wumpus moves to 1/2\npits = 1", "bad.ini:1: write KEY = VALUE"},
        {"no bats\npits = 1", "bad.ini:1: write KEY = VALUE"},
        {"colour: red\npits = 1", "bad.ini:1: there is no setting 'colour'"},
        {"cave: very large\npits = 1", "bad.ini:1: cave: there is no choice"},
        {"[General]\npits = 1\nquiver = 3", "bad.ini:3: there is no setting 'quiver'"},
        {"[hard]\narows = 3", "did you mean 'arrows'?"},
        {"[hard]\nquiver = 3", "bad.ini:2: 'quiver' is not used"},
        {"[wumps]\narrows = 3", "did you mean 'wumpus'?"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        file_put("bad.ini", cases[i][0]);
        assert_contains(sh_trouble("karst play --config bad.ini"), cases[i][1]);
    }
    assert_contains(sh_trouble("yes '# on and on' | karst play --config -"), "1 MiB");
    assert_string_equal(sh_ok("karst list --json"), "");
}

static double arrows_with(const char *flags)
{
    return json_number_at(sh_json("karst play %s > /dev/null && karst inspect --json", flags),
                          "settings.arrows");
}

TEST(flags_beat_a_settings_file_which_beats_the_users_own)
{
    sh_ok("mkdir -p .config/karst");
    file_put(".config/karst/config", "nick = old\n# mine\n[wumpus]\narrows = 2\n");
    file_put("cave.ini", "arrows = 3\n");
    assert_true(arrows_with("--nick 'Zoë #1' --remember") == 2);
    assert_true(arrows_with("--config cave.ini") == 3);
    assert_true(arrows_with("--set arrows=4 --config cave.ini") == 4);
    assert_string_equal(json_text_at(sh_json("karst inspect --json"), "players.0.name"), "Zoë #1");
    assert_string_equal(file_text(".config/karst/config"),
                        "nick = \"Zoë #1\"\n# mine\n[wumpus]\narrows = 2\n");
    assert_true(json_number_at(sh_json("karst sim wumpus --games 1 --json"), "settings.arrows") ==
                5);
}

TEST(a_settings_file_is_never_silently_without_effect)
{
    static const char *const cases[][2] = {
        {"[delve]\ndepth = 2", "its settings are for delve"},
        {"# arrows = 3", "changes nothing"},
        {"arrows = 3\n[frogs]\nflies = 2", "cave.ini:3: 'flies' is not used"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        file_put("cave.ini", cases[i][0]);
        assert_contains(sh_ok("karst play --config cave.ini 2>&1"), cases[i][1]);
    }
    sh_ok("mkdir -p .config/karst");
    file_put(".config/karst/config", "Mine\n[General]\narrows = 2\n[frogs]\nflies = 2\npits = 9");
    assert_true(arrows_with("") == 2);
    assert_contains(sh("karst play").err, "config:6: 'pits' is not used");
}

TEST(the_prompts_own_commands_may_be_sentences_too)
{
    struct ran ran =
        play_typing("Help me!\nhint, please\nShoot!\n7.\nI want to quit.\nclimb\n", "--seed 4");
    assert_contains(ran.err, "You smell the wumpus");
    assert_contains(ran.err, "The sage would: ");
    assert_contains(ran.out, "> shoot 7");
    assert_contains(ran.err, "Saved at turn 1");
}

TEST(half_a_command_from_a_pipe_is_asked_about)
{
    const char *question = "Through which rooms?";
    assert_contains(play_typing("shoot\n", "--seed 1").err, question);
    assert_lacks(play_typing("shoot 7\n", "--seed 1").err, question);
}

TEST(half_a_command_can_be_taken_back_in_words)
{
    const char *moved = digest_after("7\n", "--seed 1");
    assert_string_not_equal(digest_after("s\n7\n", "--seed 1"), moved);
    static const char *const words[] = {"Cancel!", "no", "stop, please", "Never mind."};
    for (size_t i = 0; i < COUNT(words); i++)
        assert_string_equal(digest_after(test_format("s\n%s\n7\n", words[i]), "--seed 1"), moved);
}

TEST(a_blank_name_is_refused_but_a_stored_one_still_imports)
{
    static const char *const blanks[] = {" ", "\u200b", "\u00a0\u2060\u200d", "\u3164", "\u2800\t"};
    for (size_t i = 0; i < COUNT(blanks); i++) {
        assert_contains(sh_trouble("karst play --players 'ana,%s'", blanks[i]), "cannot be blank");
        assert_contains(sh_trouble("karst play --nick '%s'", blanks[i]), "cannot be blank");
    }
    sh_ok(
        "echo '{\"game\": \"wumpus\", \"seed\": 1, \"players\": [\" \"]}' | karst import - -o a.karst");
}

TEST(names_stay_text)
{
    struct ran ran =
        play_typing("climb\n", "--players \"$(printf '李雷 ,=1+1,<b>\"%%s,\\033[2J\\nX')\"");
    assert_contains(ran.out, "李雷 > climb");
    assert_contains(ran.out, "\\x1b[2J\\x0aX");
    assert_lacks(ran.out, "\x1b");
    json_t *game = sh_json("karst inspect --json");
    assert_string_equal(json_text_at(game, "players.2.name"), "<b>\"%s");
    assert_string_equal(json_text_at(game, "players.3.name"), "\x1b[2J\nX");
    assert_contains(sh_trouble("karst play --players %033d", 0), "1 to 4 players");
    assert_contains(sh_trouble("karst play --players a%032d", 0), "at most 32 bytes");

    /* Only a hunter who has had a turn is among the scores. */
    play_typing("climb\n", "--nick \"$(printf '\\033[2J')\"");
    static const char *const commands[] = {"replay", "list", "scores", "inspect", "export"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        const char *shown = sh_ok("karst %s", commands[i]);
        assert_contains(shown, "[2J");
        assert_lacks(shown, "\x1b");
    }
}

TEST(a_wizards_game_replays)
{
    struct ran ran = play_typing("/show wum\n/set wumpus 7\n/set pits[9] 1\n/set room 0\ns 7\n",
                                 "--seed 4 --wizard");
    assert_contains(ran.err, "wumpus=13");
    assert_contains(ran.err, "did you mean 'pits[1]'");
    assert_contains(ran.out, "You have killed the wumpus");
    assert_string_equal(sh_ok("karst replay"), ran.out);
}

TEST(a_hint_is_logged)
{
    struct ran ran = play_typing("hint\n", "--seed 4");
    assert_contains(ran.err, "The sage would: ");
    assert_contains(sh_ok("karst replay"), "takes a hint");
}

TEST(only_honest_games_are_ranked)
{
    play_typing("climb\n", "--players old,older -o first.karst");
    play_typing("climb\n", "--players seeded --seed 1 -o seeded.karst");
    play_typing("/show\nclimb\n", "--players wizard --wizard -o wizard.karst");
    play_typing("hint\nclimb\n", "--players hinted -o hinted.karst");
    play_typing("climb\n", "--players helped,bot:nose -o bot.karst");
    play_typing("", "--players unfinished -o unfinished.karst");
    play_typing("climb\n", "--resume unfinished.karst --at 0 -o branch.karst");
    sh_ok(
        "karst export wizard.karst | grep -v -e show -e digest | "
        "karst import - -o imported.karst && cp first.karst copy.karst && touch -t 202001010000 *");
    play_typing("/set wumpus 1\nclimb\n", "--players new -o last.karst");
    json_t *rows = json_at(sh_json("karst scores --json ."), "ladders.0.rows");
    assert_int_equal(json_array_size(rows), 2);
    assert_string_equal(json_text_at(rows, "0.name"), "old");
    assert_true(json_is_false(json_at(rows, "0.latest")) &&
                json_is_true(json_at(rows, "1.latest")));
    assert_contains(sh_ok("karst scores ."), ">  2.  new");
}

TEST(a_hunter_who_never_had_a_turn_comes_last)
{
    struct ran ran = play_typing("help\nm 7\nclimb\n", "--seed 4 --players ana,bo");
    assert_contains(ran.err, "end the expedition for everybody");
    assert_contains(ran.out, "ana calls off the expedition, which ends the game for everybody.");
    assert_contains(ran.out,
                    "1.     0      5      1  ana\n2.     0      5      0  bo: never had a turn");
    assert_lacks(play_typing("climb\n", "--seed 4").out, "everybody");
    assert_lacks(play_typing(HUNT "\nclimb\n", "--seed 4 --players ana,bo").out,
                 "never had a turn");
}

TEST(an_achievement_names_the_recording_that_proves_it)
{
    /* A game with a chosen seed earns nothing, so this works in any cave: an arrow goes next door
     * and straight back, and kills either the wumpus or the hunter. */
    const char *room = strstr(play_typing("", "--players ana -o a.karst").out, "Room ");
    require(room);
    char *rest;
    long here = strtol(room + strlen("Room "), &rest, 10);
    long next = strtol(rest + strlen(". Tunnels lead to "), NULL, 10);
    bool won =
        strstr(play_typing(test_format("s %ld %ld\nclimb\n", next, here), "--resume a.karst").out,
               "killed");
    json_t *feats = json_at(sh_json("karst scores --json ."), "achievements");
    assert_string_equal(json_text_at(feats, won ? "0.earned_by" : "4.earned_by"), "ana");
    assert_string_equal(json_text_at(feats, won ? "0.file" : "4.file"), "./a.karst");
    assert_true(json_is_null(json_at(feats, "1.earned_by")));
}

TEST(mistakes_get_suggestions_and_every_command_has_help)
{
    assert_contains(sh_trouble("karst paly"), "did you mean 'play'");
    assert_contains(sh_trouble("karst play --sede 1"), "did you mean '--seed'");
    assert_contains(sh_trouble("karst play wumps"), "did you mean 'wumpus'");
    assert_contains(sh_trouble("karst play --rules yop"), "did you mean 'yob'");
    assert_contains(sh_trouble("karst play --bot noze"), "did you mean 'nose'");
    assert_contains(sh_trouble("karst play --seed -1"), "not a seed");
    assert_contains(sh_trouble("karst replay"), "nothing is recorded yet");
    sh_ok(
        "for c in $(karst --help | sed -n '/^Examples/q; s/^  \\([a-z]*\\) .*/\\1/p'); do "
        "karst $c --help | sed -n '/^Examples/,$p' | grep -q \"karst .*$c\" || exit 1; done; test -n \"$c\"");
}

TEST(a_refused_path_is_asked_for_again)
{
    assert_string_equal(digest_after("s\n21\n9\n", "--seed 4"), digest_after("s 9\n", "--seed 4"));
    assert_string_equal(digest_after("s\nm\n9\n", "--seed 4"), digest_after("m 9\n", "--seed 4"));
}

TEST(only_what_was_accepted_is_remembered)
{
    sh_trouble("karst play --skin mpa --remember");
    sh_ok("karst play --nick 'a\" #b' --remember && karst play");
    assert_string_equal(json_text_at(sh_json("karst inspect --json"), "players.0.name"), "a\" #b");
    assert_contains(sh_trouble("echo skin = mpa >> .config/karst/config; karst play"),
                    "config:2: there is no skin");
}

TEST(remembering_replaces_a_key_wherever_it_is_when_the_game_ends)
{
    sh_ok("mkdir -p .config/karst; mkfifo keys");
    file_put(".config/karst/config", "nick = old\n");
    pid_t player = sh_start("exec karst play --nick new --remember <> keys 2> said");
    await_text("said", "for help");
    file_put(".config/karst/config", "arrows = 2\nnick = old\n# mine\nnick = old\n");
    file_put("keys", "/quit\n");
    assert_int_equal(sh_wait(player), 0);
    assert_string_equal(file_text(".config/karst/config"), "nick = \"new\"\narrows = 2\n# mine\n");
}

TEST(named_files_that_cannot_be_read_are_trouble)
{
    sh_trouble("karst list nothing.karst");
    assert_contains(sh_trouble("karst scores nothing.karst"), "nothing.karst");
}
