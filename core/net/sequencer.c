#include "core/net/sequencer.h"

#include <string.h>

#include "core/net/replica.h"
#include "core/setup.h"

static bool is_open(const struct net *net)
{
    return net->role == NET_HOSTING && !run_over(net->log.session.run);
}

/* The host has checked every input, so a refusal shows that the game breaks the rules of real time,
 * or that this machine has gone wrong. */
static void append(struct net *net, const struct log_entry *entry)
{
    uint8_t bytes[ENTRY_MAX];
    struct buffer payload = BUFFER(bytes);
    entry_encode(entry, &payload);
    if (replica_append(net, payload.data, payload.size) == KARST_REFUSED &&
        replica_is_consistent(net)) {
        error_prefix(&net->error, "a game in real time must let every seat be idle, but %s refused",
                     net_game(net)->name);
        net_stop(net, KARST_REFUSED);
    }
    FOR_EACH_SEAT (seat, net->log.claimed)
        queue_drop(&net->host.seats[seat].queue, net->log.seats[seat].taken);
    net->host.has_news |= payload.size > 0;
}

static void append_note(struct net *net, enum entry_kind kind, int seat, uint64_t number)
{
    append(net, &(struct log_entry){kind, seat, .number = number});
}

/* A host that has gone wrong finds that out here, and so never has the others blamed. */
static void append_hash(struct net *net)
{
    if (net->role == NET_HOSTING && replica_is_consistent(net))
        append_note(net, ENTRY_HASH, 0, net->log.check);
}

static void end_if_over(struct net *net)
{
    if (net->role == NET_HOSTING && run_over(net->log.session.run) && !net->log.has_ended) {
        append_hash(net);
        append_note(net, ENTRY_END, 0, 0);
    }
}

/* ---- Seats ----------------------------------------------------------------------------------- */

/* In a game that cannot be joined and left, the seats are there throughout, and a player claims one
 * that is idle. */
bool sequencer_seat(struct net *net, const struct net_applicant *applicant)
{
    uint64_t token = applicant->token, former_token = applicant->former_token;
    const struct net_log *log = &net->log;
    const struct run *run = log->session.run;
    if (!is_open(net) || net_log_seat_of(log, token) >= 0)
        return true;
    int seat = former_token ? net_log_seat_of(log, former_token) : -1;
    unsigned idle = run->present & ~log->claimed;
    if (seat < 0)
        seat = seats_first(idle & applicant->former_seats ? applicant->former_seats : idle);
    if (seat < 0 && run->game->join) {
        seat = seats_first(seats_below(run->game->max_seats) & ~run->present);
        if (seat >= 0)
            append(net, &(struct log_entry){.step = {STEP_JOIN, seat, .player = applicant->who}});
    }
    if (seat >= 0)
        append_note(net, ENTRY_CLAIM, seat, token);
    end_if_over(net);
    return seat >= 0;
}

bool sequencer_seat_own(struct net *net)
{
    bool has_room = true;
    FOR_EACH_PLAYER (player, net->players) {
        if (player->seat < 0 && net->leaving_since_us == NET_NEVER)
            has_room &= sequencer_seat(net, &(struct net_applicant){player->who, player->token,
                                                                    player->former_token,
                                                                    player->former_seats});
    }
    return has_room;
}

static void empty_unclaimed_seats(struct net *net)
{
    const struct run *run = net->log.session.run;
    FOR_EACH_SEAT (seat, run->game->join && run->game->leave ? run->present & ~net->log.claimed : 0)
        if (is_open(net))
            append(net, &(struct log_entry){.step = {STEP_LEAVE, .seat = seat}});
    end_if_over(net);
}

void sequencer_release(struct net *net, int seat)
{
    if (is_open(net))
        append_note(net, ENTRY_RELEASE, seat, 0);
    empty_unclaimed_seats(net);
}

static void found_world(struct net *net)
{
    struct karst_setup setup = net->config.setup;
    int seat = 0;
    FOR_EACH_PLAYER (player, net->players) {
        if (seat < setup.seats)
            setup.players[seat++] = player->who;
    }
    struct buffer payload = {0};
    setup_encode(&setup, &payload);
    net->is_founder = true;
    if (payload.failed)
        net_stop(net, fail_memory(&net->error));
    else
        replica_append(net, payload.data, payload.size);
    buffer_free(&payload);
}

void sequencer_begin(struct net *net)
{
    if (net->log.end == 0)
        found_world(net);
    if (net->role != NET_HOSTING)
        return;
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        struct host_seat *each = &net->host.seats[seat];
        each->queue.first = each->queue.end = net->log.seats[seat].taken;
        each->heard_us = net->now_us;
        each->chat_us = LONG_AGO;
    }
    replica_catch_up(net);
    if (!net->log.has_ended)
        append_hash(net);
    sequencer_seat_own(net);
    empty_unclaimed_seats(net);
}

/* ---- Turns ----------------------------------------------------------------------------------- */

static void offer_own_items(struct net *net)
{
    FOR_EACH_PLAYER (player, net->players) {
        if (player->seat < 0)
            continue;
        struct host_seat *seat = &net->host.seats[player->seat];
        seat->heard_us = net->now_us;
        for (uint32_t number = player->queue.first; number < player->queue.end; number++)
            queue_offer(&seat->queue, number, queue_item(&player->queue, number));
    }
}

/* Chat that comes far faster than a member may say it is skipped, since it would crowd out turns.
 */
static void take_chat_or_quit(struct net *net, int number)
{
    struct host_seat *seat = &net->host.seats[number];
    const struct net_item *item = queue_head(&seat->queue);
    if (net->now_us - seat->heard_us >= SILENCE_LIMIT_US || (item && item->kind == NET_ITEM_QUIT)) {
        sequencer_release(net, number);
    } else if (item && item->kind == NET_ITEM_CHAT) {
        struct log_entry entry = {ENTRY_CHAT, .seat = number};
        memcpy(entry.words, item->words, sizeof entry.words);
        seat->chat_us = max64(seat->chat_us, net->now_us - 8 * CHAT_EVERY_US);
        if (seat->chat_us > net->now_us)
            entry.kind = ENTRY_SKIP;
        else
            seat->chat_us += CHAT_EVERY_US;
        append(net, &entry);
    }
}

static void take_input(struct net *net, int seat, struct step *step)
{
    const struct net_item *item;
    while (is_open(net) && (item = queue_head(&net->host.seats[seat].queue)) &&
           item->kind == NET_ITEM_INPUT) {
        enum input_fate fate = input_fate(net->log.session.run, seat, item);
        if (fate == INPUT_PLAYS)
            step->inputs[seat] = item->input;
        if (fate != INPUT_SKIPPED)
            return;
        append_note(net, ENTRY_SKIP, seat, 0);
    }
}

void sequencer_close_turn(struct net *net)
{
    struct log_entry turn = {.step.kind = STEP_TURN};
    offer_own_items(net);
    FOR_EACH_SEAT (seat, net->log.claimed)
        if (is_open(net))
            take_chat_or_quit(net, seat);
    FOR_EACH_SEAT (seat, net->log.claimed)
        take_input(net, seat, &turn.step);
    if (is_open(net))
        append(net, &turn);
    if (is_open(net) && net->log.session.run->turn % (uint32_t)net_game(net)->tick_hz == 0)
        append_hash(net);
    end_if_over(net);
}
