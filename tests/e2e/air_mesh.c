/* Mesh nodes as a user has them: on the ports of `karst air`, and in the simulator. */
#include "tests/support/air_ends.h"

TEST(a_node_on_tcp_comes_back_after_it_has_been_off_the_network)
{
    air_start("air", "--module meshcore --tcp --band au915 --bw 500 --sf 7");
    struct end *ana = end_open("%s", air_link_flags("air", 0));
    struct end *bo = end_open("%s", air_link_flags("air", 1));
    assert_reaches(ana, bo, 168, 0);
    air_tell("air", "unplug 1");
    serve_until(strstr(bo->told, "left the network"));
    assert_contains(end_trouble("%s", air_link_flags("air", 1)), "cannot reach tcp:127.0.0.1:");
    air_tell("air", "plug 1");
    assert_reaches(bo, ana, 4, 1);
    assert_contains(bo->told, "is back");
    assert_contains(end_trouble("--port tcp:127.0.0.1:99999"), "give HOST:PORT");
}

TEST(a_party_shows_the_nodes_line_and_cautions_once)
{
    air_start("air", "--module meshtastic --band us915 --nodes 1");
    sh_start("KARST_PASSPHRASE=p exec karst party %s --nick ana --bot greedy 2> said",
             air_link_flags("air", 0));
    await_text("said", "Waiting for somebody");
    const char *said = file_text("said");
    assert_contains(said, "will not reach your phone");
    assert_contains(said, "Link: meshtastic, US, LongFast, channel karst, 906.875 MHz, SF11, "
                          "250 kHz, 4/5, 22 dBm.");
    assert_contains(said, "This is a public default");
    assert_contains(said, "outside karst's table");
    assert_lacks(strstr(said, "outside karst's table") + 1, "outside karst's table");
    assert_contains(sh_ok("ls .local/state/karst"), "airtime-us915-");
}

TEST(settings_that_no_node_has_are_refused)
{
    static const char *const cases[][2] = {
        {"radio --module meshtastic --band eu868", "give --band eu869"},
        {"radio --module meshtastic --preset ShortTurbo", "wider than all of EU_868"},
        {"radio --module meshtastic --preset LongFast --sf 7", "LongFast is SF11 at 250 kHz"},
        {"radio --module meshtastic --preset LongFist", "did you mean 'LongFast'"},
        {"radio --module meshtastic --preset NarrowFast", "needs --firmware 2.8"},
        {"radio --module meshcore --firmware new", "is not a version"},
        {"radio --module meshcore --cr 9", "5, 6, 7 or 8"},
        {"radio --module meshcore --preset LongFast", "--preset is for Meshtastic"},
        {"radio --module rnode --cr 8", "always set to a coding rate of 4/5"},
        {"air --tcp", "--tcp is for"},
        {"party --nick a --port p --module meshcore", "needs --band"},
        {"party --nick a --port p --channel twelve-bytes", "at most 11 bytes"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(sh_trouble("karst %s", cases[i][0]), cases[i][1]);
}

static double airtime_ms(const char *flags)
{
    return json_number_at(sh_json("karst radio --json --runs 5 %s", flags),
                          "airtime_ms_per_player_turn");
}

TEST(the_simulator_counts_the_signature_and_the_preamble)
{
    double plain_ms = airtime_ms("--module meshtastic");
    assert_near(airtime_ms("--module meshtastic --firmware 2.8") / plain_ms, 1.7, 0.15);
    plain_ms = airtime_ms("--module meshcore");
    assert_near(airtime_ms("--module meshcore --firmware 1.15") / plain_ms, 0.85, 0.08);
}
