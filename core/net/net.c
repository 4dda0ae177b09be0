#include "core/net/net.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/net/election.h"
#include "core/net/fetch.h"
#include "core/net/guest.h"
#include "core/net/host.h"
#include "core/net/replica.h"
#include "core/net/sequencer.h"

#define LONGEST_SLEEP_US (250 * NET_MS)
/* After such a gap in its calls, the others may have gone on. */
#define FROZEN_US (2 * NET_SECOND)

static enum karst_status refuse_world_number(struct karst_error *error)
{
    return fail(error, KARST_REFUSED, "Worlds are numbered from 1 to %d.", UINT16_MAX);
}

enum karst_status net_open(struct net **opened, const struct net_config *config,
                           struct karst_error *error)
{
    const struct karst_game *game = config->setup.game;
    const struct karst_net_options *options = &config->options;
    *opened = NULL;
    if (game->tick_hz == 0)
        return fail(error, KARST_REFUSED, "%s is played by turns: its table has no .tick_hz",
                    game->name);
    if (options->contact_count < 0 || options->contact_count > KARST_MAX_CONTACTS)
        return fail(error, KARST_REFUSED, "a member has at most %d contacts", KARST_MAX_CONTACTS);
    for (int i = 0; i < options->contact_count; i++)
        if (options->contacts[i].size > KARST_MAX_ADDRESS)
            return fail(error, KARST_REFUSED, "an address has at most %d bytes", KARST_MAX_ADDRESS);
    if (!options->send && (options->contact_count > 0 || options->never_founds))
        return fail(error, KARST_REFUSED, "a member that looks for a world needs a .send");
    if (options->world > UINT16_MAX)
        return refuse_world_number(error);
    struct net *net = calloc(1, sizeof *net);
    if (!net || !history_open(&net->history, game)) {
        net_close(net);
        return fail_memory(error);
    }
    net->config = *config;
    for (int i = 0; i < options->contact_count; i++)
        net->contacts[i] = options->contacts[i];
    peers_open(&net->peers, config);
    net->log.store = config->store;
    net->id = config->id;
    net->world = options->world ? options->world : 1;
    net->recorded_seat = -1;
    net->stranger_us = LONG_AGO;
    net->leaving_since_us = NET_NEVER;
    *opened = net;
    return KARST_OK;
}

void net_close(struct net *net)
{
    if (!net)
        return;
    copy_close(&net->copy);
    prediction_close(&net->prediction);
    history_close(&net->history);
    net_log_clear(&net->log);
    free(net);
}

enum karst_status net_load(struct net *net, const uint8_t *payload, size_t size,
                           struct karst_error *error)
{
    bool is_setup = net->log.end == 0;
    enum karst_status status = replica_append(net, payload, size);
    if (status != KARST_OK)
        error_say(error, "%s", net->error.message);
    return status == KARST_REFUSED && !is_setup ? KARST_DIVERGED : status;
}

void net_load_seat(struct net *net, int player, int seat, uint32_t world)
{
    struct net_player *loaded = &net->players[player];
    if (net->config.options.world == 0)
        net->world = world;
    if (loaded->token && seats_have(net->log.claimed, seat)) {
        loaded->token = net->log.seats[seat].token;
        loaded->seat = seat;
    }
}

void net_prefer_seat(struct net *net, int player, int seat)
{
    net->players[player].former_seats = seat_bit(seat);
}

struct karst_session *net_loaded(struct net *net)
{
    return net->log.end ? &net->log.session : NULL;
}

/* ---- Time ------------------------------------------------------------------------------------ */

static void start(struct net *net)
{
    if (net->log.end > 0) {
        replica_forget_seats(net);
        net_log_agree(&net->log);
    }
    net->has_started = true;
    net->guest.asking_since_us = net->now_us;
    net_take_role(net, NET_SEEKING);
}

static void take_time(struct net *net, int64_t now_us)
{
    bool was_frozen = now_us - net->now_us >= FROZEN_US;
    net->now_us = net->has_started ? max64(net->now_us, now_us) : now_us;
    if (!net->has_started)
        start(net);
    else if (was_frozen && net->role != NET_GONE &&
             (net->role != NET_HOSTING || net_member_count(net) > 1))
        guest_seek(net, false);
}

static void announce(void *net, const struct karst_event *event)
{
    net_tell_game_event(net, event, true, false);
}

/* The turn that an input given now is meant for. It steps back only when the clock is set anew, and
 * stays within a second of what is confirmed. */
static uint32_t open_turn(const struct net *net)
{
    int64_t confirmed = net->log.session.run->turn, tick_hz = net_game(net)->tick_hz;
    if (net->role == NET_HOSTING)
        return (uint32_t)confirmed + 1;
    int64_t turn =
        net->guest.has_clock ? (net->now_us + net->clock_offset_us) * tick_hz / NET_SECOND + 1 : 0;
    return (uint32_t)max64(confirmed + 1,
                           min64(max64(turn, net->prediction.turn), confirmed + tick_hz));
}

static void predict(struct net *net)
{
    uint32_t turn = open_turn(net);
    /* Inputs that were meant for turns which are now further off are brought forward. */
    FOR_EACH_PLAYER (player, net->players) {
        for (uint32_t number = player->queue.first; number < player->queue.end; number++) {
            struct net_item *item = queue_item(&player->queue, number);
            item->turn = (uint32_t)min64(item->turn, turn);
        }
    }
    prediction_advance(&net->prediction, net->log.session.run, net->players, turn, announce, net);
    int64_t next_us = net_turn_us(net, turn) - net->clock_offset_us;
    if (next_us > net->now_us)
        net_wake_at(net, next_us);
}

/* A member first has its inputs played and its seats released, so that the others see it go at
 * once. One that is alone keeps its seats, so that its game can be resumed as it stands. */
static void go_on_leaving(struct net *net)
{
    bool has_player = players_any(net->players), has_items = false;
    int64_t since_us = net->now_us - net->leaving_since_us;
    FOR_EACH_PLAYER (player, net->players)
        has_items |= player->queue.first < player->queue.end;
    net->host.is_paused = false;
    if (net->role != NET_HOSTING) {
        for (int player = 0; player < NET_MAX_PLAYERS; player++)
            net_remove_player(net, player);
        if (net->role != NET_FOLLOWING || !has_player || net->log.has_ended ||
            since_us >= LEAVE_WITHIN_US)
            net_stop(net, KARST_OK);
    } else if (!has_items || since_us >= LEAVE_WITHIN_US / 2) {
        net->host.has_finished = true;
        FOR_EACH_PLAYER (player, net->players) {
            if (player->seat >= 0 && net_member_count(net) > 1)
                sequencer_release(net, player->seat);
        }
    }
}

enum karst_status net_update(struct net *net, int64_t now_us, int64_t *next_us,
                             struct karst_error *error)
{
    take_time(net, now_us);
    net->wake_us = net->now_us + LONGEST_SLEEP_US;
    if (net->leaving_since_us != NET_NEVER)
        go_on_leaving(net);
    if (net->role == NET_SEEKING)
        election_update(net);
    if (net->role == NET_HOSTING)
        host_update(net);
    if (net->role == NET_FOLLOWING)
        guest_update(net);
    if (net->is_caught_up && net->role != NET_GONE)
        predict(net);
    if (next_us)
        *next_us = net->wake_us;
    if (net->status != KARST_OK)
        error_say(error, "%s", net->error.message);
    return net->status;
}

void net_leave(struct net *net)
{
    net->leaving_since_us = min64(net->leaving_since_us, net->now_us);
}

void net_abort(struct net *net)
{
    net_stop(net, KARST_OK);
}

enum karst_status net_pause(struct net *net, bool paused, struct karst_error *error)
{
    if (paused && (net->role != NET_HOSTING || net_member_count(net) > 1))
        return fail(error, KARST_REFUSED, "A world that others are in cannot be paused.");
    net->host.is_paused = paused;
    return KARST_OK;
}

/* Those who are left behind see from its status that it has gone. */
enum karst_status net_move(struct net *net, uint32_t world, struct karst_error *error)
{
    if (!net->config.options.send || net->role == NET_GONE)
        return fail(error, KARST_REFUSED, "Only a party has other worlds to go to.");
    if (world < 1 || world > UINT16_MAX)
        return refuse_world_number(error);
    if (world == net->world)
        return fail(error, KARST_REFUSED, "You are in world %" PRIu32 " already.", world);
    replica_abandon(net);
    net->world = net->config.options.world = world;
    net->host.is_paused = net->was_turned_away = false;
    FOR_EACH_PLAYER (player, net->players)
        player->was_told_full = false;
    guest_seek(net, false);
    FOR_EACH_PEER (peer, &net->peers) {
        if (peer->is_member)
            net_send_status(net, peer, false);
        peer->is_member = false;
    }
    return KARST_OK;
}

/* ---- Datagrams ------------------------------------------------------------------------------- */

/* Anybody can send a greeting that will not open, so few of them are reported. */
static void report_stranger(struct net *net, const struct net_arrival *arrival,
                            const struct karst_address *from)
{
    if (arrival->name == net->last_stranger || net->now_us - net->stranger_us < 10 * NET_SECOND)
        return;
    net->last_stranger = arrival->name;
    net->stranger_us = net->now_us;
    net_tell(net, (struct karst_net_event){KARST_NET_STRANGER, .address = from}, "%s",
             arrival->kind == ARRIVED_OTHER_PASSPHRASE
                 ? "Somebody has another passphrase. To play together, you must all use the same."
                 : "Somebody has another version of the protocol. Whoever has the older karst "
                   "should upgrade.");
}

static bool plays_our_game(struct net *net, struct net_peer *peer)
{
    const struct karst_game *game = net_game(net);
    const struct net_status *status = &peer->status;
    bool is_same_game = strcmp(status->game, game->name) == 0;
    if (is_same_game && status->rules_version == game->rules_version)
        return true;
    struct karst_net_event event = {KARST_NET_STRANGER, .address = &peer->address};
    if (!peer->was_reported && is_same_game)
        net_tell(net, event,
                 "Somebody has version %" PRIu32
                 " of the rules of %s, and you have version %" PRIu32
                 ". Whoever has the older should upgrade.",
                 status->rules_version, game->name, game->rules_version);
    else if (!peer->was_reported)
        net_tell(net, event, "Somebody is playing %s, and not %s. To join them, choose that game.",
                 SAFE(status->game), game->name);
    peer->was_reported = true;
    return false;
}

static void note_status(struct net *net, struct net_peer *peer, const struct net_status *status,
                        struct cursor mentions)
{
    peer->has_forked &= status->epoch == peer->status.epoch;
    peer->status = *status;
    peer->status_us = net->now_us;
    if (net->role == NET_FOLLOWING && peer == net->source)
        guest_take_status(net, &mentions);
    else if (net->role == NET_HOSTING && (status->role == NET_GONE || status->role == NET_HOSTING ||
                                          status->world != net->world))
        host_drop_guest(net, peer);
}

static void take_status(struct net *net, struct net_peer *peer, struct cursor *in)
{
    struct net_status status;
    struct net_mention mention;
    status_decode(in, &status);
    if (in->failed)
        return;
    /* Another node at the same address shows that the one which was there has gone. */
    FOR_EACH_PEER (old, &net->peers)
        if (old != peer && peer->status_us == LONG_AGO && old->heard_us < peer->heard_us &&
            address_equal(&old->address, &peer->address))
            note_status(net, old, &(struct net_status){.role = NET_GONE}, (struct cursor){0});
    note_status(net, peer, &status, *in);
    if (plays_our_game(net, peer))
        while (mention_decode(in, &mention))
            peers_learn(&net->peers, &mention, net->now_us);
    if (status.flags & STATUS_WANTS_REPLY)
        net_send_status(net, peer, false);
}

static void take_message(struct net *net, struct net_arrival *arrival)
{
    struct net_peer *peer = arrival->peer;
    struct cursor *in = &arrival->message;
    unsigned kind = get_u8(in);
    if (kind == MESSAGE_STATUS && arrival->is_newest)
        take_status(net, peer, in);
    else if (peer->was_reported)
        return;
    else if (kind == MESSAGE_INPUTS && arrival->is_newest && net->role == NET_HOSTING)
        host_take_inputs(net, peer, in);
    else if (kind == MESSAGE_INPUTS && arrival->is_newest)
        net_send_status(net, peer, false);
    else if (kind == MESSAGE_TURNS && peer == net->source && net->role == NET_FOLLOWING)
        guest_take_turns(net, in, arrival->is_newest);
    else if (kind == MESSAGE_FETCH)
        fetch_serve(net, peer, in);
    else if (kind == MESSAGE_CHUNK && peer == net->source)
        copy_receive(&net->copy, &net->log, in, net->now_us);
}

void net_receive(struct net *net, const struct karst_address *from, const uint8_t *bytes,
                 size_t size, int64_t now_us)
{
    struct net_arrival arrival;
    take_time(net, now_us);
    if (net->role == NET_GONE || !net->config.options.send)
        return;
    peers_receive(&net->peers, from, bytes, size, net->now_us, &arrival);
    if (arrival.kind == ARRIVED_MESSAGE)
        take_message(net, &arrival);
    else if (arrival.kind == ARRIVED_KEYS)
        net_send_status(net, arrival.peer, true);
    else if (arrival.kind != ARRIVED_NOTHING)
        report_stranger(net, &arrival, from);
}

/* ---- Players --------------------------------------------------------------------------------- */

enum karst_status net_add_player(struct net *net, const struct karst_player *who,
                                 const struct karst_input *character, int *player,
                                 struct karst_error *error)
{
    for (*player = 0; *player < NET_MAX_PLAYERS && net->players[*player].token;)
        ++*player;
    if (*player == NET_MAX_PLAYERS)
        return fail(error, KARST_REFUSED, "a member has at most %d players", NET_MAX_PLAYERS);
    if (character && character->size > KARST_MAX_INPUT)
        return fail(error, KARST_REFUSED, "a character has at most %d bytes", KARST_MAX_INPUT);
    struct net_player *added = &net->players[*player];
    *added = (struct net_player){*who, peers_draw(&net->peers), .seat = -1, .chat_us = LONG_AGO};
    if (character)
        added->character = *character;
    net->guest.has_news = true;
    return KARST_OK;
}

int net_seat(const struct net *net, int player)
{
    bool exists = player >= 0 && player < NET_MAX_PLAYERS && net->players[player].token;
    return exists && !net->players[player].is_leaving ? net->players[player].seat : -1;
}

void net_remove_player(struct net *net, int player)
{
    if (player < 0 || player >= NET_MAX_PLAYERS || net->players[player].is_leaving)
        return;
    struct net_player *removed = &net->players[player];
    removed->is_leaving = net->guest.has_news = true;
    if (removed->seat < 0)
        removed->token = 0;
    else
        queue_offer(&removed->queue, removed->queue.end, &(struct net_item){.kind = NET_ITEM_QUIT});
}

/* The queue's last place is kept for leaving. */
static enum karst_status enqueue(struct net *net, int player, const struct net_item *item,
                                 struct karst_error *error)
{
    struct net_queue *queue = &net->players[player].queue;
    if (queue->end - queue->first >= NET_MAX_QUEUED - 1)
        return fail(error, KARST_REFUSED, "The host has yet to take your earlier moves.");
    queue_offer(queue, queue->end, item);
    net->guest.has_news = true;
    return KARST_OK;
}

static enum karst_status check_seated(const struct net *net, int player, struct karst_error *error)
{
    if (net_seat(net, player) < 0 || net->leaving_since_us != NET_NEVER || !net->is_caught_up ||
        net->role == NET_GONE)
        return fail(error, KARST_REFUSED, "You have no seat in this world just now.");
    return KARST_OK;
}

enum karst_status net_input(struct net *net, int player, const struct karst_input *input,
                            struct karst_error *error)
{
    if (check_seated(net, player, error) != KARST_OK)
        return KARST_REFUSED;
    if (net->prediction.is_stale)
        predict(net);
    if (input->size == 0)
        return KARST_OK;
    if (run_check_ordinary(net->prediction.session.run, net_seat(net, player), input, error) ||
        enqueue(net, player, &(struct net_item){NET_ITEM_INPUT, open_turn(net), .input = *input},
                error))
        return KARST_REFUSED;
    net->prediction.is_stale = true;
    return KARST_OK;
}

int net_inputs_unshown(const struct net *net, int player)
{
    const struct net_queue *queue = &net->players[player].queue;
    int count = 0;
    for (uint32_t number = queue->first; number < queue->end; number++) {
        const struct net_item *item = &queue->items[number % NET_MAX_QUEUED];
        count += item->kind == NET_ITEM_INPUT && item->predicted_turn == 0;
    }
    return count;
}

enum karst_status net_say(struct net *net, int player, const char *words, struct karst_error *error)
{
    struct net_item item = {.kind = NET_ITEM_CHAT};
    if (check_seated(net, player, error) != KARST_OK)
        return KARST_REFUSED;
    if (!*words || strlen(words) > TEXT_MAX_CHAT || !text_is_utf8(words))
        return fail(error, KARST_REFUSED, "A line of chat is 1 to %d bytes of UTF-8.",
                    TEXT_MAX_CHAT);
    if (net->now_us - net->players[player].chat_us < CHAT_EVERY_US)
        return fail(error, KARST_REFUSED, "You can say a line a second.");
    memcpy(item.words, words, strlen(words) + 1);
    if (enqueue(net, player, &item, error) != KARST_OK)
        return KARST_REFUSED;
    net->players[player].chat_us = net->now_us;
    return KARST_OK;
}

/* ---- Looking --------------------------------------------------------------------------------- */

struct karst_session *net_confirmed(struct net *net)
{
    return net->is_caught_up ? &net->log.session : NULL;
}

struct karst_session *net_predicted(struct net *net)
{
    return !net->is_caught_up      ? NULL
           : net->role == NET_GONE ? &net->log.session
                                   : &net->prediction.session;
}

static enum karst_net_phase phase_of(const struct net *net)
{
    if (net->role == NET_GONE || net->role == NET_HOSTING)
        return net->role == NET_GONE ? KARST_NET_STOPPED : KARST_NET_HOST;
    if (net->is_caught_up)
        return net->role == NET_FOLLOWING && net->copy.is_verified ? KARST_NET_GUEST
                                                                   : KARST_NET_ELECTING;
    return net->role == NET_FOLLOWING ? KARST_NET_JOINING : KARST_NET_LOOKING;
}

struct karst_net_info net_info(const struct net *net)
{
    uint64_t whole = net->copy.source_end;
    return (struct karst_net_info){
        sizeof(struct karst_net_info),
        phase_of(net),
        net->world,
        net_member_count(net),
        net->is_caught_up ? 100
        : whole           ? (int)min64(99, (int64_t)(100 * net->log.end / whole))
                          : 0,
        net->guest.round_trip_us,
        net->prediction.rollback,
        net->host.is_paused,
    };
}
