#include "core/net/node.h"

#include <string.h>

enum { GOODBYES = 3 }; /* nothing acknowledges one, so it is sent more than once */

bool net_is_due(struct net *net, int64_t *last_us, int64_t every_us)
{
    bool is_due = net->now_us - *last_us >= every_us;
    if (is_due)
        *last_us = net->now_us;
    net_wake_at(net, *last_us + every_us);
    return is_due;
}

/* ---- The user -------------------------------------------------------------------------------- */

struct net_player *net_player_in(struct net *net, int seat)
{
    FOR_EACH_PLAYER (player, net->players) {
        if (seat >= 0 && player->seat == seat)
            return player;
    }
    return NULL;
}

static void emit(struct net *net, struct karst_net_event *event)
{
    const struct net_player *player = net_player_in(net, event->seat);
    event->player = player ? (int)(player - net->players) : -1;
    if (net->config.options.on_event)
        net->config.options.on_event(net->config.options.event_context, event);
}

void net_tell(struct net *net, struct karst_net_event event, const char *format, ...)
{
    char words[sizeof net->error.message];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    event.words = words;
    if (event.kind < KARST_NET_SEATED || event.kind > KARST_NET_REFUSED)
        event.seat = -1;
    emit(net, &event);
}

void net_tell_game_event(struct net *net, const struct karst_event *event, bool is_predicted,
                         bool is_repeat)
{
    struct karst_event marked = *event;
    marked.is_predicted = is_predicted;
    marked.is_repeat = is_repeat;
    emit(net,
         &(struct karst_net_event){KARST_NET_GAME_EVENT, "", event->seat, .game_event = &marked});
}

bool net_record(struct net *net, struct net_record record)
{
    record.session = &net->log.session;
    record.is_founder = net->is_founder;
    record.world = net->world;
    if (!net->config.record || (!net->has_started && record.kind != NET_RECORD_OPENED))
        return true;
    enum karst_status status = net->config.record(net->config.record_context, &record, &net->error);
    if (status != KARST_OK)
        net_stop(net, status);
    return status == KARST_OK;
}

/* ---- The peers ------------------------------------------------------------------------------- */

bool peer_is_fresh(const struct net *net, const struct net_peer *peer)
{
    return net->now_us - peer->status_us < FRESH_US && !peer->was_reported;
}

bool peer_is_in_touch(const struct net *net, const struct net_peer *peer)
{
    return peer_is_fresh(net, peer) && peer->status.flags & STATUS_HEARS_YOU;
}

int net_member_count(const struct net *net)
{
    int count = 1;
    FOR_EACH_PEER (peer, &net->peers)
        count += peer->is_member;
    return count;
}

int net_room(const struct net *net)
{
    const struct run *run = net->log.session.run;
    if (net->role != NET_HOSTING || net_member_count(net) > NET_MAX_GUESTS)
        return 0;
    int room = run->game->join ? run->game->max_seats : run->setup.seats;
    FOR_EACH_SEAT (seat, net->log.claimed)
        room -= net->now_us - net->host.seats[seat].heard_us < DOUBT_AFTER_US;
    return room;
}

static struct net_status own_status(const struct net *net)
{
    const struct karst_game *game = net_game(net);
    /* A survivor that is only trying a host may yet come back to the election. */
    bool is_trying = net->role == NET_FOLLOWING && net->is_survivor && !net->copy.is_verified;
    bool cannot_host = net->config.options.never_founds && net->log.end == 0;
    struct net_status status = {
        is_trying ? NET_SEEKING : net->role,
        (net->is_survivor ? STATUS_IS_SURVIVOR : 0) | (cannot_host ? STATUS_CANNOT_HOST : 0) |
            (net->log.has_ended ? STATUS_HAS_ENDED : 0),
        net->id,
        net->log.epoch,
        net->log.end,
        net->world,
        game->rules_version,
        net_room(net),
        .roster = net->host.roster,
    };
    memcpy(status.game, game->name, strlen(game->name) + 1);
    return status;
}

/* Everybody mentions the hosts that it knows, and a host tells its guests of each other. */
static void put_mentions(const struct net *net, const struct net_peer *to, struct buffer *out)
{
    FOR_EACH_PEER (peer, &net->peers)
        if (peer != to && peer->is_member && to->is_member && net->role == NET_HOSTING)
            mention_encode(&(struct net_mention){true, peer->name, peer->address}, out);
    FOR_EACH_PEER (peer, &net->peers)
        if (peer != to && peer->status.role == NET_HOSTING && !peer->was_reported &&
            net->now_us - peer->heard_us < 2 * SILENCE_LIMIT_US)
            mention_encode(&(struct net_mention){false, peer->name, peer->address}, out);
}

void net_send_status(struct net *net, struct net_peer *peer, bool wants_reply)
{
    uint8_t bytes[MESSAGE_MAX];
    struct buffer out = BUFFER(bytes);
    struct net_status status = own_status(net);
    status.flags |= wants_reply ? STATUS_WANTS_REPLY : 0;
    status.flags |= net->now_us - peer->heard_us < DOUBT_AFTER_US ? STATUS_HEARS_YOU : 0;
    status.flags |= net->role == NET_HOSTING && peer->is_member ? STATUS_HAS_ROSTER : 0;
    if (net->role == NET_HOSTING && !peer->is_member && net_member_count(net) > NET_MAX_GUESTS)
        status.flags |= STATUS_IS_CROWDED;
    put_u8(&out, MESSAGE_STATUS);
    status_encode(&status, &out);
    put_mentions(net, peer, &out);
    peers_send(&net->peers, peer, &out, net->now_us);
}

static bool is_worth_telling(const struct net_peer *peer)
{
    return peer->is_genuine && peer->status.role != NET_GONE && !peer->was_reported;
}

void net_poll_peers(struct net *net)
{
    for (int i = 0; i < net->config.options.contact_count; i++)
        peers_greet(&net->peers, &net->contacts[i]);
    FOR_EACH_PEER (peer, &net->peers)
        if (is_worth_telling(peer) && !(net->role == NET_HOSTING && peer->is_member))
            net_send_status(net, peer, true);
}

void net_take_role(struct net *net, enum net_role role)
{
    if (net->role == NET_GONE)
        return;
    net->role = role;
    net->role_since_us = net->now_us;
    net->polled_us = LONG_AGO;
    net->full_since_us = NET_NEVER;
    net->source = NULL;
    net->guest.dissents = net->host.is_paused = false;
    copy_close(&net->copy);
    net_wake_at(net, net->now_us);
}

void net_stop(struct net *net, enum karst_status status)
{
    if (net->role == NET_GONE)
        return;
    net->role = NET_GONE;
    net->status = status;
    FOR_EACH_PEER (peer, &net->peers)
        for (int i = 0; i < GOODBYES && is_worth_telling(peer) && peer->has_keys; i++)
            net_send_status(net, peer, false);
}
