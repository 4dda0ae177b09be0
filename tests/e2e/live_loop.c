/* A live party's timers and typed lines, on a clock that skips ahead. */
#include <arpa/inet.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/live_nodes.h"

static void assert_once(const char *text, const char *part)
{
    assert_contains(text, part);
    assert_lacks(strstr(text, part) + 1, part);
}

static struct live_node *make_script(const char *nick)
{
    struct live_node *node = node_make(nick);
    node->live.plan.is_scripted = true;
    return node;
}

TEST(half_a_minute_of_silence_brings_the_likely_causes_once)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL);
    assert_int_equal(node_await(ana, "Nobody has been heard") - ana->live.opened_us,
                     30 * SECOND_US);
    nodes_pass_seconds(100);
    assert_once(ana->said, "There is no TCP connection");
}

TEST(a_turn_that_waits_half_a_minute_names_whom_it_waits_for)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL),
                     *bo = node_enter(node_make("bo"), ana);
    nodes_begin_hunt(ana, bo);
    int64_t began_us = party_game(bo->live.party)->turn_began_us;
    assert_int_equal(node_await(bo, "Turn 1 is still waiting for ana.") - began_us, 30 * SECOND_US);
    nodes_pass_seconds(100);
    assert_once(bo->said, "still waiting");
    assert_lacks(ana->said, "still waiting");
    assert_lacks(ana->said, "Nobody has been heard");
}

TEST(a_script_listens_for_three_seconds_before_it_talks_to_nobody)
{
    struct live_node *ana = node_enter(make_script("ana"), NULL);
    node_type(ana, "hello");
    assert_int_equal(node_await(ana, "<ana> hello") - ana->live.opened_us, 3 * SECOND_US);
}

/* The other keeps its connection, but acknowledges nothing if it is `frozen`. */
static int64_t goodbye_takes_us(struct live_node *ana, bool frozen)
{
    struct live_node *bo = node_enter(
        node_make(test_format("%s's friend", ana->live.plan.player.name)), node_enter(ana, NULL));
    nodes_pass_seconds(5);
    if (frozen)
        loop_remove(&nodes_loop, &bo->live.source);
    node_type(ana, "bye");
    int64_t began_us = loop_now_us(&nodes_loop);
    node_type(ana, "quit");
    for (int rounds = 0; !ana->live.stopped; loop_once(&nodes_loop))
        require(++rounds < 1000);
    assert_int_equal(strstr(ana->said, "1 of your lines may not have been heard") != NULL, frozen);
    return loop_now_us(&nodes_loop) - began_us;
}

TEST(a_goodbye_waits_to_be_acknowledged_but_only_for_a_grace_period)
{
    assert_in_range(goodbye_takes_us(make_script("ana"), false), 1, SECOND_US);
    assert_int_equal(goodbye_takes_us(make_script("cy"), true), 3 * SECOND_US);
    assert_int_equal(goodbye_takes_us(node_make("di"), true), 2 * SECOND_US);
}

static atomic_bool is_thinking;
static int ends, ends_while_thinking;

static enum karst_status think_slowly(void *memory, const void *view, int seat,
                                      struct karst_dice *dice, struct karst_input *input,
                                      struct karst_error *error)
{
    (void)memory, (void)view, (void)seat, (void)dice, (void)input, (void)error;
    is_thinking = true;
    poll(NULL, 0, 300);
    is_thinking = false;
    return KARST_REFUSED;
}

static void count_end(void *memory, int outcome)
{
    (void)memory, (void)outcome;
    ends++;
    ends_while_thinking += is_thinking;
}

TEST(a_bot_hears_that_its_game_was_cut_short_only_once_it_has_answered)
{
    static const struct karst_bot slow = {sizeof slow, "slow", "", think_slowly, .end = count_end};
    struct live_node *ana = node_enter(node_make("ana"), NULL);
    nodes_begin_hunt(ana, node_enter(node_make("bo"), ana));
    const struct party_game *game = party_game(ana->live.party);
    session_seat(game->session, (struct agent){&slow, NULL, game->seat});
    ana->live.plan.bot = slow.name;
    for (int rounds = 0; !is_thinking; loop_once_until(&nodes_loop, 0))
        require(++rounds < 100000);
    assert_ok(party_leave(ana->live.party, ana->live.now_us, &test_error));
    node_await(ana, "abandoned");
    bot_thread_close(&ana->live.bot_thread);
    require(ends == 1 && ends_while_thinking == 0);
}

#define LINK_GREETING "karst link 1\n"

static int connect_to(const struct live_node *listener)
{
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)node_port(listener)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(fd >= 0 && connect(fd, (struct sockaddr *)&to, sizeof to) == 0);
    require(dprintf(fd, LINK_GREETING) > 0);
    return fd;
}

TEST(a_connection_that_replaces_another_in_one_round_is_greeted_at_once)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL);
    int old = connect_to(ana);
    nodes_pass_seconds(1);
    assert_int_equal(tcp_peers_up(&ana->live.link.tcp), 1);

    close(old);
    int new = connect_to(ana);
    ana->said[0] = '\0';
    loop_once_until(&nodes_loop, 0);
    assert_contains(ana->said, "is lost");
    assert_contains(ana->said, "Connected with");
    uint8_t got[512];
    ssize_t size = recv(new, got, sizeof got, MSG_DONTWAIT);
    close(new);
    assert_in_range(size, sizeof LINK_GREETING + 1, sizeof got);
    assert_int_equal(got[sizeof LINK_GREETING], 0x80 + PARTY_VERSION);
}

static const char *reply_to(struct live_node *node, const char *line)
{
    node->said[0] = '\0';
    node_type(node, line);
    return test_format("%s", node->said);
}

TEST(a_preset_never_drops_a_setting_in_silence)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL);
    assert_contains(reply_to(ana, "/wumpus yob"), "You call wumpus, yob rules.");
    const char *preset_first = reply_to(ana, "/wumpus yob arrows=3");
    assert_contains(preset_first, " arrows=3");
    assert_string_equal(reply_to(ana, "/wumpus arrows=3 yob"), preset_first);
    assert_contains(reply_to(ana, "/wumpus yob classic"), "give one preset");
    ana->live.plan.has_settings = true;
    assert_contains(reply_to(ana, "/wumpus yob"), "replaces the settings of your command line");
    assert_lacks(reply_to(ana, "/wumpus arrows=3"), "replaces");
}

TEST(a_line_that_begins_with_a_hash_is_said_or_named_as_a_comment)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL),
                     *bo = node_enter(make_script("bo"), ana);
    assert_contains(reply_to(bo, " # a note"), "is a comment");
    node_type(ana, "#1 fan");
    node_await(bo, "<ana> #1 fan");
    node_type(bo, "/say #2");
    node_await(ana, "<bo> #2");
    assert_lacks(ana->said, "a note");
    nodes_begin_hunt(ana, bo);
    assert_contains(reply_to(ana, "#3"), "is a comment");
}

/* Another person, with a key of their own, under a nick that is in use. */
static struct live_node *enter_namesake(const char *nick, struct live_node *listener)
{
    require(unlink(test_format(".local/share/karst/keys/%s.key", nick)) == 0);
    return node_enter(node_make(nick), listener);
}

TEST(nobody_joins_under_a_nick_that_is_in_the_call)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL), *twin = enter_namesake("ana", ana);
    node_await(ana, "has your nick");
    node_type(ana, "/wumpus");
    node_await(twin, "ana calls wumpus");
    assert_contains(reply_to(twin, "/join"), "somebody else in this call is ana");
    nodes_pass_seconds(1);
    assert_contains(reply_to(ana, "/begin"), "so far there is 1");
}

TEST(of_two_who_join_at_once_under_one_nick_only_one_is_seated)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL),
                     *bo = node_enter(node_make("bo"), ana), *twin = enter_namesake("bo", ana);
    node_type(ana, "/wumpus");
    nodes_pass_seconds(1);
    assert_ok(party_answer(bo->live.party, bo->live.now_us, true, &test_error));
    assert_ok(party_answer(twin->live.party, twin->live.now_us, true, &test_error));
    nodes_pass_seconds(1);
    assert_contains(reply_to(ana, "/begin"), "(The party is ana and bo.)");
    nodes_pass_seconds(1);
    require(!party_game(bo->live.party) != !party_game(twin->live.party));
}

TEST(a_twin_from_the_same_home_is_not_taken_for_silence)
{
    struct live_node *ana = node_enter(node_make("ana"), NULL);
    node_connect(node_make("ana"), ana);
    node_await(ana, "share your home folder and your --nick");
    assert_lacks(ana->said, "Nobody has been heard");
}

TEST(a_file_is_made_as_the_game_begins_and_one_made_meanwhile_is_kept)
{
    struct live_node *ana = node_make("ana"), *bo = node_make("bo");
    ana->live.plan.destination.path = bo->live.plan.destination.path = "game.karst";
    node_enter(bo, node_enter(ana, NULL));
    assert_int_not_equal(access("game.karst", F_OK), 0);
    nodes_begin_hunt(ana, bo);
    assert_string_equal(ana->live.recording.writer.path, "game.karst");
    assert_contains(bo->said, "Recording to the data folder instead: game.karst exists already");
    assert_contains(bo->live.recording.writer.path, "/karst/wumpus-");
}
