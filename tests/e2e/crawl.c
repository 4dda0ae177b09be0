/* The toolkit's commands on Crawl, which has no code for any of them. */
#include "tests/support/games.h"
#include "tests/support/hunts.h"
#include "tests/support/ranked.h"

TEST(a_game_that_is_saved_or_branched_goes_on_as_an_unbroken_one)
{
    const char *play = "karst play crawl --seed 3 --set role=poacher";
    sh_ok("yes explore | head -9 | %s -o whole.karst", play);
    sh_ok("yes explore | head -4 | %s -o saved.karst", play);
    sh_ok("yes explore | head -5 | karst play --resume saved.karst");
    assert_string_equal(digest_of("saved.karst"), digest_of("whole.karst"));
    sh_ok("yes explore | head -7 | karst play --resume whole.karst --at 2 -o branch.karst");
    assert_string_equal(digest_of("branch.karst"), digest_of("whole.karst"));
    sh_ok("karst export whole.karst | karst import - -o imported.karst");
    assert_string_equal(digest_of("imported.karst"), digest_of("whole.karst"));
}

TEST(a_win_has_its_score_and_achievements)
{
    for (uint64_t seed = 0; strcmp(record_as_ranked("crawl", "", seed, "a.karst"), "won") != 0;
         seed++)
        require(seed < 50);
    const char *scores = sh_ok("karst scores a.karst");
    assert_contains(scores, "ana");
    assert_contains(scores, "[x] The Wells Run Again");
}

TEST(a_recording_holds_its_level_file)
{
    file_put("hall.level", "map lit\n<...>\nend\n");
    sh_ok("echo move e | karst play crawl --set level=hall.level -o a.karst && rm hall.level");
    assert_contains(sh_ok("yes down | head -2 | karst play --resume a.karst"),
                    "found the way down");
    assert_string_equal(json_text_at(sh_json("karst verify --json a.karst"), "status"), "ok");

    file_put("bad.level", "map lit\n<...>\nend\nmonster cave rta\n");
    assert_contains(sh_trouble("karst play crawl --set level=bad.level"), "bad.level:4:9: ");
}

TEST(looking_tells_the_pack_and_takes_no_turn)
{
    const char *said = sh_ok("echo look | karst play crawl --set role=warden -o a.karst 2>&1");
    assert_contains(said, "with 22 of 22 health");
    assert_contains(said, "  a  a +0 short sword, wielded\n");
    assert_contains(said, "Saved at turn 0");
}

TEST(an_outside_bot_plays_from_its_view)
{
    file_put("bot.py", "import json, sys\n"
                       "for line in map(json.loads, sys.stdin):\n"
                       "    if line['type'] == 'turn':\n"
                       "        view = line['view']\n"
                       "        assert len(view['terrain']) == 80 * 21 and view['hero']['health']\n"
                       "        print('wait' if view['time'] < 3 else 'up', flush=True)\n");
    json_t *result = sh_json("karst sim crawl --games 2 --bot 'exec:python3 bot.py' --json");
    assert_int_equal(json_number_at(result, "outcomes.escaped.count"), 2);
}

TEST(a_simulation_is_of_a_thousand_games_unless_it_is_told)
{
    file_put("hall.level", "map lit\n<.>\nend\n");
    json_t *result = sh_json("karst sim crawl --set level=hall.level --json");
    assert_int_equal(json_number_at(result, "outcomes.won.count"), 1000);
}

TEST(a_simulation_names_roles_and_causes_of_death)
{
    file_put("den.level", "map lit\n<M>\nend\nmonster cave bear, awake at M\n");
    const char *sim = "karst sim crawl --games 30 --set level=den.level --set max_turns=50 --bot "
                      "'exec:while read -r l; do case $l in *\\\"turn\\\"*) echo rest; esac; done'";
    json_t *result = sh_json("%s --json --where 'cause=Cave Bear,role!=warden'", sim);
    json_t *roles = json_at(result, "metrics.role.by_name");
    assert_int_equal(json_number_at(result, "metrics.cause.by_name.cave bear"), 30);
    assert_int_equal(json_number_at(result, "where.count"), 30 - json_number_at(roles, "warden"));
    assert_int_equal(json_object_size(roles), 3);

    assert_contains(sh_ok("%s --games 1", sim), "cave bear      1  100.0%");
    assert_contains(sh_ok("%s --games 1 --per-game -", sim), ",cave bear\n");
    sh_ok("%s --games 1 --shard 0/1 --json | karst merge - --histogram cause --plot a.svg", sim);
    assert_contains(file_text("a.svg"), ">cave bear<");
    assert_contains(sh_trouble("%s --where 'cause=cave baer'", sim), "did you mean 'cave bear'");
    assert_contains(sh_trouble("%s --where 'role>warden'", sim), "roles have no order");
}
