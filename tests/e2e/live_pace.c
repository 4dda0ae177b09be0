/* Live parties at slow radio settings, on emulated modules and a clock that skips ahead. */
#include "cli/io/air_ports.h"
#include "core/radio/pace.h"
#include "core/radio/settle.h"
#include "tests/support/live_nodes.h"
#include "tests/support/shell.h"

static struct radio settled(const char *band_name, enum module_id module, int sf)
{
    const struct band *band;
    assert_ok(band_find(band_name, &band, &test_error));
    struct radio radio = radio_on(band, &modules[module]);
    radio.sf = sf;
    assert_ok(radio_settle(&radio, &test_error));
    return radio;
}

static void close_air(void *air)
{
    air_ports_close(air, &nodes_loop);
    free(air);
}

/* Puts Ana and Bo on an air of their own. Neither has entered yet. */
static void make_pair(struct live_node *pair[2], struct radio radio)
{
    const char *folder = test_format("%s-%s-%d", radio.band->name, radio.module->name, radio.sf);
    for (int i = 0; i < 2; i++) {
        pair[i] = node_make(i ? "bo" : "ana");
        snprintf(pair[i]->address, sizeof pair[i]->address, "%s/%d", folder, i);
        pair[i]->live.plan.link = (struct link_options){.port = pair[i]->address, .radio = radio};
    }
    struct air_ports *air = test_defer(close_air, calloc(1, sizeof *air));
    struct quirks quirks = quirks_standard();
    emulator_init(&air->emulator, 2, &radio, &quirks, 1, loop_now_us(&nodes_loop));
    assert_ok(air_ports_open(air, &nodes_loop, folder, &test_error));
}

static void meet(struct live_node *pair[2])
{
    node_enter(pair[0], NULL);
    node_enter(pair[1], NULL);
    node_await(pair[0], "bo is here");
    node_await(pair[1], "ana is here");
}

/* An earlier run on the node's module has used this much of the hour. */
static void spend(const struct live_node *node, int seconds)
{
    struct airtime_file airtime;
    const struct link_options *link = &node->live.plan.link;
    uint64_t device = short_hash(0, link->port, strlen(link->port));
    assert_ok(airtime_file_open(&airtime, &link->radio, device, 0, &test_error));
    require(airtime_file_spend(&airtime, 0, seconds * SECOND_US));
    airtime_file_close(&airtime);
}

TEST(on_a_clear_slow_link_nothing_is_blamed)
{
    for (int sf = 10; sf <= 12; sf++) {
        struct live_node *pair[2];
        make_pair(pair, settled("eu868", sf % 2 ? MODULE_RNODE : MODULE_WAVESHARE, sf));
        meet(pair);
        node_type(pair[0], "/ping");
        node_await(pair[0], "bo answers");
        nodes_begin_hunt(pair[0], pair[1]);
        for (int i = 0; i < 2; i++) {
            assert_contains(pair[i]->said, "expect a turn every");
            assert_contains(pair[i]->said, "Somebody with your passphrase is heard");
            assert_lacks(pair[i]->said, "Nobody");
            assert_lacks(pair[i]->said, "no name has come");
            assert_lacks(pair[i]->said, "nearly spent");
            loop_remove(&nodes_loop, &pair[i]->live.source);
        }
    }
}

TEST(silence_is_reported_later_on_a_slow_link)
{
    struct live_node *pair[2];
    make_pair(pair, settled("eu868", MODULE_WAVESHARE, 12));
    node_enter(pair[0], NULL);
    int64_t waited_us = node_await(pair[0], "An antenna is missing") - pair[0]->live.opened_us;
    assert_in_range(waited_us, 120 * SECOND_US, 240 * SECOND_US);
    assert_contains(pair[0]->said, "Nobody has been heard for 3 min");
}

static void talk_long(struct live_node *node)
{
    for (int line = 0; line < 7; line++)
        node_type(node, test_format("%0200d", line));
}

TEST(the_others_are_told_of_a_long_wait_in_the_lobby)
{
    struct live_node *pair[2];
    make_pair(pair, settled("eu868", MODULE_RYLR998, 9));
    meet(pair);
    talk_long(pair[0]);
    node_await(pair[0], "to spread your airtime over the hour");
    node_await(pair[1], "ana keeps quiet for ");
    nodes_pass_seconds(20);
    node_type(pair[0], "/say and more");
    assert_contains(pair[0]->said, "(Queued for ");
    assert_lacks(pair[0]->said, "nearly spent");
}

TEST(the_others_are_told_of_a_long_wait_in_a_game_and_do_not_call_it_slow)
{
    struct live_node *pair[2];
    make_pair(pair, settled("eu868", MODULE_RNODE, 11));
    meet(pair);
    nodes_begin_hunt(pair[0], pair[1]);
    const struct party_game *game = party_game(pair[1]->live.party);
    pair[1]->said[0] = '\0';
    node_await(pair[1], "ana keeps quiet for ");
    int64_t quiet_until_us = game->quiet_until_us[0];
    require(quiet_until_us >= loop_now_us(&nodes_loop) + 30 * SECOND_US);
    pair[1]->said[0] = '\0';
    nodes_pass_seconds((int)((quiet_until_us - loop_now_us(&nodes_loop)) / SECOND_US));
    assert_lacks(pair[1]->said, "still waiting");
}

TEST(a_call_that_waits_for_airtime_gets_no_rival)
{
    struct live_node *pair[2];
    make_pair(pair, settled("eu868", MODULE_RNODE, 11));
    pair[0]->live.plan.party_size = pair[1]->live.plan.party_size = 2;
    meet(pair);
    node_type(pair[0], test_format("%0100d", 0));
    node_await(pair[1], "The party is ana and bo");
    assert_contains(pair[1]->said, "ana keeps quiet");
    /* The notice may be lost in a collision, and until it comes a rival call is in order. */
    assert_lacks(strstr(pair[1]->said, "ana keeps quiet"), "You call");
}

TEST(only_an_hour_that_is_nearly_spent_is_called_so)
{
    struct live_node *pair[2];
    make_pair(pair, settled("eu868", MODULE_RYLR998, 7));
    spend(pair[0], 34);
    node_await(node_enter(pair[0], NULL), "your airtime for the hour is nearly spent (5% is left)");
}

static const char *forecast(const char *band, enum module_id module, int sf)
{
    char words[400];
    struct karst_text text = TEXT(words);
    struct radio radio = settled(band, module, sf);
    pace_describe(&text, &radio);
    return test_format("%s", words);
}

TEST(a_better_choice_is_named_only_if_it_is_legal_and_needed)
{
    assert_contains(forecast("eu868", MODULE_RNODE, 11), "If all use --band eu869");
    assert_contains(forecast("eu868", MODULE_WAVESHARE, 11), "If all use --sf 8,");
    assert_contains(forecast("in865", MODULE_RNODE, 11), "If all use --sf ");
    assert_lacks(forecast("eu868", MODULE_RNODE, 7), "If all");
    assert_contains(forecast("us915", MODULE_WAVESHARE, 7), "under 2 s");
}

TEST(on_a_public_default_the_share_of_the_air_is_said_and_a_faster_setting_named)
{
    const char *words = forecast("us915", MODULE_MESHTASTIC, 11);
    assert_contains(words, "takes 2.7 s of it, which at one every 10 s would be 27%");
    assert_contains(words, "each player to 2.5% of any hour, and so the party to 10%");
    assert_contains(words, "If all set their nodes to ShortFast");
    assert_lacks(forecast("us915", MODULE_MESHTASTIC, 7), "If all");
    assert_contains(forecast("eu869", MODULE_MESHCORE, 8), "If all set their nodes to SF7");
    assert_lacks(forecast("au915", MODULE_MESHCORE, 8), "public");
    json_t *evening = sh_json("karst radio --json --runs 1 --hours 3 --set depth=9 --think 0..0 "
                              "--module meshtastic --band us915 --loss 0.3");
    assert_near(json_number_at(evening, "max_duty"), 0.023, 0.002);
}

TEST(the_simulator_plays_at_the_pace_that_is_forecast)
{
    static const struct {
        const char *band;
        enum module_id module;
        int sf;
    } links[] = {{"eu868", MODULE_WAVESHARE, 8},  {"eu868", MODULE_RNODE, 9},
                 {"eu868", MODULE_RNODE, 11},     {"eu868", MODULE_WAVESHARE, 10},
                 {"eu869", MODULE_RNODE, 12},     {"eu433", MODULE_WAVESHARE, 11},
                 {"au915", MODULE_RYLR896, 12},   {"eu869", MODULE_MESHTASTIC, 11},
                 {"us915", MODULE_MESHTASTIC, 9}, {"eu869", MODULE_MESHCORE, 8}};
    for (size_t i = 0; i < COUNT(links); i++) {
        struct radio radio = settled(links[i].band, links[i].module, links[i].sf);
        struct pace pace = pace_of(&radio);
        for (int players = 2; players <= 4; players += 2) {
            json_t *result = sh_json(
                "karst radio --json --runs 1 --hours 3 --set depth=9 --think 0..0 --players %d --band %s "
                "--module %s --sf %d",
                players, links[i].band, radio.module->name, radio.sf);
            int64_t turn_us =
                (int64_t)(json_number_at(result, "elapsed_seconds_per_turn") * SECOND_US);
            assert_in_range(turn_us, pace.quick_us * 9 / 10, pace.slow_us * 11 / 10);
        }
    }
}
