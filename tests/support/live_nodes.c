#include "tests/support/live_nodes.h"

#include <sodium.h>

#include "cli/base/catalog.h"
#include "core/game.h"
#include "tests/support/clock.h"

static struct skipping_clock nodes_clock;
struct loop nodes_loop;

#define turn_until(condition)                                  \
    for (int rounds = 0; !(condition); loop_once(&nodes_loop)) \
    require(++rounds < 100000)

static void fill_from_seed(void *bytes, size_t size)
{
    static uint64_t calls;
    uint8_t seed[randombytes_SEEDBYTES] = {0};
    store_fixed(seed, calls++, sizeof calls);
    randombytes_buf_deterministic(bytes, size, seed);
}

static uint32_t number_from_seed(void)
{
    uint32_t number;
    fill_from_seed(&number, sizeof number);
    return number;
}

static const char *source_name(void)
{
    return "seeded";
}

/* Nodes draw their keys and their moments to speak from libsodium. With a seed, the same frames
 * collide in every run of a test. This has to come before sodium_init(). */
__attribute__((constructor)) static void seed_libsodium(void)
{
    static randombytes_implementation seeded = {source_name, number_from_seed,
                                                .buf = fill_from_seed};
    randombytes_set_implementation(&seeded);
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct live_node *node = (struct live_node *)screen;
    (void)kind;
    karst_say(&(struct karst_text){node->said, sizeof node->said, strlen(node->said)}, "%s\n",
              line);
}

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    (void)screen, (void)ui;
}

static void show(struct screen *screen, const struct scene *scene)
{
    (void)screen, (void)scene;
}

static void close_screen(struct screen *screen)
{
    (void)screen;
}

static void release(void *node)
{
    member_close(&((struct live_node *)node)->live);
    free(node);
}

struct live_node *node_make(const char *nick)
{
    if (!nodes_loop.clock) {
        nodes_clock = skipping_clock();
        nodes_loop = LOOP(&nodes_clock.clock);
    }
    struct live_node *node = test_defer(release, calloc(1, sizeof *node));
    node->screen = (struct screen){&nodes_loop, .begin = begin, .say = say, .show = show,
                                   .close = close_screen};
    struct party_plan *plan = &node->live.plan;
    const struct karst_game *game;
    assert_ok(game_named(catalog_games(), "wumpus", &game, &test_error));
    assert_ok(setup_begin(&plan->request.setup, game, SETUP_LIVE, &test_error));
    assert_ok(setup_player(&plan->player, nick, "", &test_error));
    plan->takes_lines = true;
    return node;
}

int node_port(const struct live_node *listener)
{
    const char *before = "Listening on 127.0.0.1:";
    return (int)strtol(strstr(listener->said, before) + strlen(before), NULL, 10);
}

struct live_node *node_connect(struct live_node *node, const struct live_node *listener)
{
    struct link_options *link = &node->live.plan.link;
    if (listener) {
        snprintf(node->address, sizeof node->address, "127.0.0.1:%d", node_port(listener));
        link->connect[link->connect_count++] = node->address;
    } else if (!link->port) {
        link->listen = "127.0.0.1:0";
    }
    setenv("KARST_PASSPHRASE", "p", 1);
    assert_ok(member_open(&node->live, &nodes_loop, &test_error));
    assert_ok(member_enter(&node->live, &node->screen, &test_error));
    return node;
}

struct live_node *node_enter(struct live_node *node, struct live_node *listener)
{
    node_connect(node, listener);
    turn_until(!listener || (live_others(&node->live) > 0 && live_others(&listener->live) > 0));
    return node;
}

void node_type(struct live_node *node, const char *line)
{
    turn_until(screen_is_asked(&node->screen));
    screen_answer_line(&node->screen, MANNER_UNATTENDED, "", line);
    loop_once_until(&nodes_loop, 0);
}

void nodes_pass_seconds(int seconds)
{
    int64_t until_us = loop_now_us(&nodes_loop) + seconds * SECOND_US;
    while (loop_now_us(&nodes_loop) < until_us)
        loop_once_until(&nodes_loop, until_us);
}

int64_t node_await(const struct live_node *node, const char *part)
{
    for (int rounds = 0; !strstr(node->said, part) && rounds < 100000; rounds++)
        loop_once(&nodes_loop);
    assert_contains(node->said, part);
    return loop_now_us(&nodes_loop);
}

void nodes_begin_hunt(struct live_node *first, struct live_node *second)
{
    struct party_invite invite;
    node_type(first, "/wumpus");
    turn_until(party_open_invite(second->live.party, &invite));
    node_type(second, "/join");
    turn_until(party_open_invite(first->live.party, &invite) && invite.joined == 2);
    node_type(first, "/begin");
    turn_until(party_phase(second->live.party) == PARTY_PLAYING);
}
