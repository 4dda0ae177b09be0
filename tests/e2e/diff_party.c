/* What people and programs are told of a party that diverged. */
#include "cli/report/diff/report.h"
#include "tests/support/shell.h"

static void diverge(const char *game, const char *tamper)
{
    sh_ok("karst radio %s --players ana,bo --runs 1 --tamper '%s' --save .", game, tamper);
}

TEST(two_recordings_give_the_root_field_and_blame_the_right_seat)
{
    diverge("delve", "0:2:players[1].coin=40");
    struct ran ran = sh("karst diff seat1.karst seat0.karst");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "Turn 2: the states differ. The fault is with seat 0 (ana).");
    assert_contains(ran.out, "players[1].coin: 0 here, 40 on seat 0");
    assert_contains(ran.out, "\nHashes\n");
    assert_contains(ran.out, "\nThe game after turn 2\n  seat 1 (bo)  ");
    assert_contains(sh("karst diff seat0.karst seat1.karst --json").out,
                    "{\"same\": false, \"turn\": 2, \"cause\": \"state\", \"fields\": "
                    "[{\"path\": \"players[1].coin\", \"a\": 40, \"b\": 0, ");
    assert_contains(sh("karst diff seat0.karst seat1.karst --json").out, "\"blame\": [0]");
}

TEST(a_stray_draw_is_named_by_its_call_site)
{
    diverge("wumpus", "1:1:draw");
    json_t *json = sh_json("karst diff seat0.karst seat1.karst --json");
    assert_string_equal(json_text_at(json, "cause"), "draws");
    assert_contains(json_text_at(json, "draws.site"), "stray_draw(run.c:");
    assert_contains(sh("karst diff seat0.karst seat1.karst").out, "\nThe dice of turn 1\n");

    json = sh_json("karst diff seat0.karst --json");
    assert_string_equal(json_text_at(json, "cause"), "draws");
    assert_int_equal(json_number_at(json, "strays.0.count"), 1);
    assert_int_equal(json_number_at(json, "blame.0"), 1);
}

TEST(the_finding_on_the_spot_comes_with_a_command_that_works)
{
    diverge("delve", "1:3:players[0].coin=9");
    FILE *out = fopen("said", "w");
    require(out);
    assert_ok(report_divergence(out, "seat0.karst", &test_error));
    fclose(out);
    assert_contains(file_text("said"), "players[0].coin: 0 here, 9 on seat 1");
    sh_ok("grep 'karst play --resume seat0.karst --at 2' said > go; sh go < /dev/null");
    assert_int_equal(json_number_at(sh_json("karst verify onward.karst --json"), "turns"), 2);
}

TEST(a_change_to_two_fields_is_said_to_be_out_of_reach)
{
    sh_ok("karst radio --players 2 --runs 1 --tamper '1:2:players[0].coin=9' "
          "--tamper '1:2:players[1].coin=9' --save .");
    assert_contains(sh("karst diff seat0.karst | tr '\\n' ' '").out,
                    "no single change that was tried");
    assert_int_equal(json_array_size(json_at(sh_json("karst diff seat0.karst --json"), "fields")),
                     0);
    assert_true(json_is_true(json_at(sh_json("karst diff seat?.karst --json"), "fields.1.root")));
}
