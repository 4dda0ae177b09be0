/* Plug-ins that grow, and plug-ins that bring bots. */
#include "tests/support/hunts.h"

#define WITH(plugin) "karst --load $KARST_BUILD/" plugin ".so "

TEST(a_setting_is_gained_with_every_old_byte_intact)
{
    sh_ok(WITH("climb-1") "play climb --bot random --seed 5 -o before.karst");
    sh_ok(WITH("climb-2") "play climb --bot random --seed 5 -o after.karst");
    sh_ok(WITH("climb-2") "play climb --bot random --seed 5 --set boots=0 -o zero.karst");
    sh_ok("cmp before.karst after.karst && cmp before.karst zero.karst");
    assert_string_equal(digest_by(WITH("climb-2"), "before.karst"),
                        digest_by(WITH("climb-1"), "before.karst"));
    assert_int_equal(
        json_number_at(sh_json(WITH("climb-2") "inspect before.karst --json"), "settings.boots"),
        0);

    sh_ok(WITH("climb-1") "export before.karst -o before.jsonl");
    sh_ok(WITH("climb-2") "import before.jsonl -o imported.karst");
    assert_string_equal(digest_by(WITH("climb-2"), "imported.karst"),
                        digest_by(WITH("climb-1"), "before.karst"));
}

TEST(a_game_that_uses_the_new_setting_is_unsupported_by_the_old_build)
{
    sh_ok(WITH("climb-2") "play climb --bot random --seed 5 -o plain.karst");
    sh_ok(WITH("climb-2") "play climb --bot random --seed 5 --set boots=3 -o shod.karst");
    assert_string_not_equal(digest_by(WITH("climb-2"), "shod.karst"),
                            digest_by(WITH("climb-2"), "plain.karst"));
    assert_string_equal(json_text_at(sh_json(WITH("climb-1") "verify shod.karst --json"), "status"),
                        "unsupported");
}

TEST(one_source_serves_two_rules_versions)
{
    const char *first = sh_ok(WITH("climb-1") "play climb --bot random --seed 5 -o one.karst");
    const char *second = sh_ok(WITH("climb-3") "play climb --bot random --seed 5 -o two.karst");
    assert_string_not_equal(first, second);
    assert_string_equal(sh_ok(WITH("climb-3") "replay one.karst"), first);
    assert_string_equal(sh_ok(WITH("climb-3") "replay two.karst"), second);
    assert_string_equal(digest_by(WITH("climb-3"), "one.karst"),
                        digest_by(WITH("climb-1"), "one.karst"));
    assert_contains(sh_trouble(WITH("climb-2") "replay two.karst"), "needs climb rules version 2");
    assert_contains(sh_trouble(WITH("climb-1") "--load $KARST_BUILD/climb-3.so games"),
                    "already a game 'climb'");
}

TEST(a_bot_alone_is_matched_to_a_game_by_name_and_rules_version)
{
    json_t *results = sh_json(WITH("coward-1") "sim wumpus --bot coward --games 100 --json");
    assert_int_equal(json_number_at(results, "outcomes.climbed_out.count"), 100);
    assert_contains(sh_trouble(WITH("coward-1") "sim delve --bot coward"), "coward");
    assert_contains(sh_trouble(WITH("coward-99") "games"),
                    "a version of 'wumpus' that karst does not have");
}

TEST(a_games_own_bot_is_its_default_and_its_skins_are_listed)
{
    assert_contains(sh_ok(WITH("frogs") "sim frogs --games 10"), "hungry");
    assert_contains(sh_ok("karst games delve"), "letters, tiles");
    assert_string_equal(sh_ok("karst complete -- play --skin t"), "tiles\n");
}

TEST(the_commands_that_play_prints_work_when_pasted)
{
    sh_ok("cp $KARST_BUILD/frogs.so \"it's here.so\"");
    struct ran ran =
        sh("karst --load \"./it's here.so\" play frogs --set turns=1 --seed 1 -o 'a game.karst'");
    ran = sh("printf '1 n\\n2 n\\n3 n\\n4 n\\n1 n\\n2 n\\n3 n\\n4 n\\n' | %s",
             rest_of_line(ran.err, "Go on with: "));
    assert_contains(sh_ok("%s", rest_of_line(ran.err, "See it again with: ")), "Standings");
}
