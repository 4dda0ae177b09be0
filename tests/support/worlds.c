#include "tests/support/worlds.h"

#include <sodium.h>

#define LATENCY_US (50 * NET_MS)

struct world_wire wire;
static bool is_open;

static void close_wire(void *unused)
{
    (void)unused;
    for (int number = 0; number < WORLD_MEMBERS; number++)
        world_kill(number);
    is_open = false;
}

static void send(void *context, const struct karst_address *to, const void *bytes, size_t size)
{
    struct world_member *member = context;
    require(size <= KARST_MAX_DATAGRAM && wire.sent - wire.delivered < WORLD_TAPE);
    struct world_datagram *datagram = &wire.tape[wire.sent++ % WORLD_TAPE];
    *datagram = (struct world_datagram){wire.now_us + LATENCY_US, (int)(member - wire.members),
                                        to->bytes[0], .size = size};
    memcpy(datagram->bytes, bytes, size);
    member->sent++;
}

static void on_event(void *context, const struct karst_net_event *event)
{
    struct world_member *member = context;
    member->events[event->kind]++;
    if (event->kind != KARST_NET_GAME_EVENT) {
        karst_say(&member->said, "%s\n", event->words);
        return;
    }
    member->predictions += event->game_event->is_predicted;
    member->repeats += event->game_event->is_repeat;
}

static enum karst_status create(void *member, struct writer *writer, struct karst_error *error)
{
    const char *path = test_format("%d.karst", (int)((struct world_member *)member - wire.members));
    return writer_create(writer, path, false, error);
}

struct world_member *world_plan(int number, const char *settings)
{
    if (!is_open) {
        require(sodium_init() >= 0);
        memset(&wire, 0, sizeof wire);
        is_open = true;
        test_defer(close_wire, &wire);
    }
    struct world_member *member = &wire.members[number];
    world_kill(number);
    *member = (struct world_member){.contact = {1, {number == 0}}};
    member->said = TEXT(member->words);
    member->plan = (struct member_plan){test_setup(&beads_game, settings, 1, (uint64_t)number),
                                        {.send = send,
                                         .send_context = member,
                                         .contacts = &member->contact,
                                         .contact_count = 1,
                                         .on_event = on_event,
                                         .event_context = member},
                                        .create = create,
                                        .context = member};
    return member;
}

struct karst_net *world_enter(struct world_member *member, const char *name)
{
    assert_ok(member_create(&member->plan, &member->net, &test_error));
    if (name)
        assert_ok(karst_net_add_player(member->net, name, NULL, NULL, &test_error));
    return member->net;
}

void world_gather(int count, const char *settings)
{
    for (int number = 0; number < count; number++) {
        world_enter(world_plan(number, settings), test_format("p%d", number));
        world_pass_ms(number == 0 ? 1600 : 900);
        require(karst_net_seat(world_net(number), 0) == number);
    }
}

void world_kill(int number)
{
    karst_net_close(wire.members[number].net);
    wire.members[number].net = NULL;
}

static void deliver(const struct world_datagram *datagram)
{
    const struct world_member *to = &wire.members[datagram->to];
    if (to->net && !(to->deaf_to >> datagram->from & 1))
        karst_net_receive(to->net, &(struct karst_address){1, {(uint8_t)datagram->from}},
                          datagram->bytes, datagram->size, wire.now_us);
}

void world_pass_ms(int ms)
{
    for (int64_t end_us = wire.now_us + ms * NET_MS; wire.now_us < end_us;) {
        wire.now_us += 5 * NET_MS;
        while (wire.delivered < wire.sent &&
               wire.tape[wire.delivered % WORLD_TAPE].at_us <= wire.now_us) {
            deliver(&wire.tape[wire.delivered % WORLD_TAPE]);
            wire.delivered++;
        }
        for (struct world_member *each = wire.members; each < wire.members + WORLD_MEMBERS; each++)
            if (each->net)
                each->status = karst_net_update(each->net, wire.now_us, NULL, &each->error);
    }
}

struct karst_net *world_net(int number)
{
    return wire.members[number].net;
}

struct karst_net_info world_info(int number)
{
    struct karst_net_info info = {.size = sizeof info};
    karst_net_info(world_net(number), &info);
    return info;
}

const struct beads *world_confirmed(int number)
{
    require(karst_net_confirmed(world_net(number)));
    return karst_state(karst_net_confirmed(world_net(number)));
}

const struct beads *world_predicted(int number)
{
    require(karst_net_predicted(world_net(number)));
    return karst_state(karst_net_predicted(world_net(number)));
}

void world_take(int number, int count)
{
    assert_ok(karst_net_input(world_net(number), 0, TAKE((uint8_t)count), &test_error));
}
