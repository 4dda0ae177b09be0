/* The entry points of party.h that take a frame or the time, and the choice of what to send. */
#include <sodium.h>
#include <stdlib.h>

#include "core/party/closing.h"
#include "core/party/gossip.h"
#include "core/party/gossip_receive.h"
#include "core/party/lobby.h"
#include "core/party/lockstep.h"
#include "core/party/neighbours.h"
#include "core/party/peers.h"
#include "core/party/ping.h"
#include "core/party/send_schedule.h"
#include "core/party/turns.h"
#include "core/party/turns_receive.h"

enum { TICKS_A_BEACON = 4 };

#define GOSSIP_YIELDS_US (20 * SECOND_US)

enum karst_status party_open(struct party **opened, const struct party_config *config,
                             int64_t now_us, struct karst_error *error)
{
    *opened = NULL;
    if (!config->player.has_key || !config->player.name[0] || (config->radio && !config->duty))
        return fail(error, KARST_REFUSED,
                    "a member needs a name, a key, and a budget for its radio");
    if (config->radio && party_check_radio(config->radio, error) != KARST_OK)
        return KARST_REFUSED;
    struct party *party = calloc(1, sizeof *party);
    if (!party)
        return fail_memory(error);

    party->config = *config;
    party->now_us = party->tick_us = now_us;
    party->beacon_us = party_beacon_us(config->radio);
    party->jitter = karst_dice_open(node_random_number(party), 0);
    peer_find_or_add(party, (uint32_t)node_random_number(party));
    party->links[PARTY_RADIO].exists = config->radio;
    party->links[PARTY_WIRE].exists = config->wire;
    party->links[PARTY_WIRE].which = PARTY_WIRE;
    FOR_EACH_LINK (link, party)
        neighbours_open(party, link);

    if (!lobby_introduce(party)) {
        party_close(party);
        return fail_memory(error);
    }
    *opened = party;
    return KARST_OK;
}

void party_close(struct party *party)
{
    if (!party)
        return;
    for (int i = 0; i < party->peer_count; i++)
        log_free(&party->peers[i].log);
    lockstep_close(party);
    sodium_memzero(&party->config, sizeof party->config);
    FOR_EACH_LINK (link, party)
        sodium_memzero(link, sizeof *link);
    free(party);
}

void party_set_link(struct party *party, int64_t now_us, enum party_link which, bool up)
{
    struct node_link *link = &party->links[which];
    party->now_us = now_us;
    link->up = false;
    if (!up || !link->exists)
        return;
    neighbours_link_up(party, link);
    gossip_welcome(party, link);
    if (party->phase != PARTY_LOBBY)
        lower_to(&link->announce_us, now_us);
    gossip_plan(party);
}

void party_ping(struct party *party, int64_t now_us)
{
    party->now_us = now_us;
    ping_begin(party);
    gossip_plan(party);
}

/* ---- Receiving ------------------------------------------------------------------------------- */

bool party_receive(struct party *party, int64_t now_us, enum party_link which, const uint8_t *bytes,
                   size_t size, int rssi_dbm)
{
    struct node_link *link = &party->links[which];
    struct envelope envelope;
    party->now_us = now_us;
    if (!link->exists || size > PARTY_MAX_FRAME || !envelope_read(&envelope, bytes, size)) {
        party->counts.noise++;
        return false;
    }
    if (envelope.version != PARTY_VERSION) {
        party->counts.others++;
        party->counts.other_version = envelope.version;
        return false;
    }
    uint8_t room[PARTY_MAX_FRAME];
    struct cursor body;
    struct neighbour *from = neighbours_receive(party, link, &envelope, room, &body);
    if (!from)
        return false;
    if (envelope.kind == FRAME_GREETING) {
        if (greeting_take(party, link, from, &body))
            gossip_welcome(party, link);
        turns_pause_gossip(party, link);
    }

    from->rssi_dbm = rssi_dbm;
    struct known_node *peer = from->proven ? peer_find(party, from->id) : NULL;
    party->sender = peer;
    if (peer)
        peer->heard_us = now_us;
    if (envelope.kind == FRAME_TURN) {
        if (party->game.view.run) {
            gossip_note_playing(party, from);
            turns_receive(party, link, from, body, size);
        }
        return true;
    }
    gossip_receive(party, link, from, body);
    lobby_review(party);
    if (envelope.kind == FRAME_GOSSIP)
        schedule_after_gossip(party, link, from->id, now_us);
    turns_share_gossip_slots(party, link);
    gossip_plan(party);
    return true;
}

/* ---- Sending --------------------------------------------------------------------------------- */

/* Turn frames go before gossip, but not for ever: from this time on, one gossip frame goes
 * first. */
static int64_t gossip_overdue_us(const struct node_link *link)
{
    bool turn_waits = min64(link->announce_us, link->repair_us) != PARTY_NEVER ||
                      link->resend_us <= link->gossiped_us;
    if (link->gossip_us == PARTY_NEVER || (link->gossiped_last && turn_waits))
        return PARTY_NEVER;
    return max64(max64(link->gossip_us, link->pause_us) + GOSSIP_YIELDS_US,
                 link->gossiped_us + max64(link->yield_us, GOSSIP_YIELDS_US));
}

/* A session's first frame must be a greeting, as nobody could decrypt a turn frame before that. */
static int64_t turn_due_us(const struct node_link *link, bool paced)
{
    int64_t new_us = max64(link->announce_us, paced ? link->ready_us[PRIORITY_ENTRY] : 0);
    int64_t repair_us = min64(link->repair_us, link->resend_us);
    if (link->announce_us != PARTY_NEVER && link->repair_us == PARTY_NEVER)
        repair_us = PARTY_NEVER;
    if (repair_us != PARTY_NEVER)
        repair_us = max64(repair_us, paced ? link->ready_us[PRIORITY_REPAIR] : 0) + link->skip_us;
    int64_t due_us = schedule_align_us(&link->turn_slots, min64(new_us, repair_us));
    bool yields = link->session.counter == 0 ||
                  (paced && due_us >= gossip_overdue_us(link) && !link->invite_unsent);
    return yields ? PARTY_NEVER : due_us;
}

static int64_t gossip_due_us(const struct node_link *link, bool paced)
{
    int64_t ready_us = min64(link->ready_us[PRIORITY_GOSSIP],
                             max64(link->ready_us[PRIORITY_REPAIR], gossip_overdue_us(link)));
    if (link->gossip_priority != PRIORITY_GOSSIP)
        ready_us = link->ready_us[link->gossip_priority];
    /* Nodes with the same history are paced alike, so without slots they would collide for ever. */
    if (link->gossip_slots.round_us == 0 && link->busy_us > 0 && ready_us > link->busy_us)
        ready_us += neighbours_scatter_us(link);
    return schedule_align_us(&link->gossip_slots,
                             max64(max64(link->gossip_us, link->pause_us), paced ? ready_us : 0));
}

static int64_t due_us(const struct node_link *link, bool paced)
{
    return max64(min64(turn_due_us(link, paced), gossip_due_us(link, paced)), link->busy_us);
}

/* When to announce a wait that is much longer than our last frame said. */
static int64_t notice_due_us(const struct party *party, const struct node_link *link,
                             int64_t paced_us)
{
    int64_t latest_us = paced_us - party->beacon_us / 2;
    if (max64(link->announced_us, link->busy_us) >= latest_us)
        return PARTY_NEVER;
    int64_t wanted_us = due_us(link, false);
    return wanted_us < latest_us ? wanted_us : PARTY_NEVER;
}

static void announce_quiet(struct party *party, struct node_link *link, enum frame_kind kind,
                           bool chat, struct buffer *body)
{
    size_t size = body->size + QUIET_NOTE_SIZE + seal_overhead(&link->session, kind);
    /* In the lobby the next frame to wait will be more chat, and not an entry. */
    enum priority next = chat && party->phase == PARTY_LOBBY ? PRIORITY_GOSSIP : PRIORITY_ENTRY;
    uint32_t quiet_s = schedule_quiet_s(
        party, size, kind != FRAME_TURN && link->contact_frames > 0 ? PRIORITY_CONTACT : next);
    if (link->invite_unsent)
        quiet_s = (uint32_t)max64(
            quiet_s,
            min64((link->ready_us[PRIORITY_INVITE] - party->now_us) / SECOND_US, MAX_QUIET_S));
    int64_t until_us = party->now_us + quiet_s * SECOND_US;
    if (quiet_s && kind == FRAME_TURN)
        turn_frame_put_quiet(party->game.view.seat, quiet_s, body);
    else if (quiet_s)
        gossip_put_quiet(quiet_s, body);
    if (until_us >= max64(link->announced_us, party->now_us) + LONG_QUIET_S * SECOND_US)
        peer_emit(party, party->peers,
                  (struct party_event){PARTY_EVENT_QUIET, .wait_us = quiet_s * SECOND_US});
    link->announced_us = until_us;
}

enum purpose { SEND_TURN, SEND_GOSSIP, SEND_NOTICE };

static void send_frame(struct party *party, struct node_link *link, enum purpose purpose,
                       struct party_frame *frame)
{
    enum frame_kind kind = purpose == SEND_TURN              ? FRAME_TURN
                           : greeting_is_wanted(party, link) ? FRAME_GREETING
                                                             : FRAME_GOSSIP;
    size_t size = purpose == SEND_TURN ? link->max_frame
                  : purpose == SEND_GOSSIP
                      ? schedule_gossip_size(party, link, turns_are_late(party))
                      : MIN_FRAME;
    uint8_t bytes[PARTY_MAX_FRAME];
    struct buffer body = BUFFER(bytes);
    body.capacity = size - seal_overhead(&link->session, kind) - QUIET_NOTE_SIZE;
    bool asks_again = kind == FRAME_TURN && link->announce_us == PARTY_NEVER;
    int named = kind == FRAME_GREETING ? greeting_put(party, link, &body) : 0;
    if (purpose == SEND_TURN)
        turns_compose(party, link, &body);
    bool chat = purpose == SEND_GOSSIP && gossip_compose(party, link, &body);
    link->contact_frames -= purpose == SEND_GOSSIP && link->contact_frames > 0;
    body.capacity += QUIET_NOTE_SIZE;
    if (link->which == PARTY_RADIO)
        announce_quiet(party, link, kind, chat, &body);

    frame->link = link->which;
    frame->size = seal_frame(&link->session, kind, party->game.id, &body, frame->bytes);
    frame->airtime_us = 0;
    if (link->which == PARTY_RADIO) {
        frame->airtime_us = schedule_spend(party, frame->size);
        link->busy_us = party->now_us + radio_latency_us(party->config.radio, frame->size);
    }
    link->gossiped_last = purpose == SEND_GOSSIP;
    if (purpose == SEND_GOSSIP)
        link->yield_us = schedule_yield_us(party, chat ? frame->airtime_us : 0);
    if (kind == FRAME_TURN) {
        turns_note_own_wait(party, link);
        turns_take_slot(party, link, party->game.view.seat, link->busy_us, frame->size);
    } else if (kind == FRAME_GREETING) {
        schedule_gossip_slot(link, named, named + 1, link->busy_us);
    } else {
        schedule_after_gossip(party, link, party->peers[0].id, link->busy_us);
    }
    /* The answers to it come in the next round, which our gossip must leave free. */
    if (asks_again)
        link->gossip_slots.first_us = max64(link->gossip_slots.first_us, link->turn_slots.first_us);
    if (kind != FRAME_TURN) {
        turns_share_gossip_slots(party, link);
        gossip_plan(party);
    }
}

static bool poll_link(struct party *party, struct node_link *link, struct party_frame *frame)
{
    int64_t now_us = party->now_us;
    if (!link->up || due_us(link, false) > now_us)
        return false;
    /* A neighbour that the plan was made for may have fallen silent since. */
    if (link->gossip_us <= now_us) {
        gossip_plan(party);
        turns_pause_gossip(party, link);
    }
    bool turn = turn_due_us(link, true) <= now_us, gossip = gossip_due_us(link, true) <= now_us;
    if (turn || gossip) {
        bool greets = gossip && link->greet_us <= now_us;
        send_frame(party, link, turn && !greets ? SEND_TURN : SEND_GOSSIP, frame);
        return true;
    }
    if (notice_due_us(party, link, due_us(link, true)) > now_us)
        return false;
    bool announces = schedule_can_announce(party);
    if (announces)
        send_frame(party, link, SEND_NOTICE, frame);
    /* One wait gets one notice. More would use up the airtime that we are waiting for. */
    link->announced_us = max64(link->announced_us, due_us(link, true));
    return announces;
}

bool party_poll(struct party *party, int64_t now_us, struct party_frame *frame)
{
    party->now_us = now_us;
    if (party->tick_us <= now_us) {
        int64_t patience_us = party->config.patience_us;
        party->tick_us =
            now_us + 1 +
            min64(party->beacon_us, patience_us ? patience_us : PARTY_NEVER) / TICKS_A_BEACON;
        lobby_review(party);
        lockstep_check_timeout(party);
        gossip_plan(party);
    }
    FOR_EACH_LINK (link, party)
        if (poll_link(party, link, frame))
            return true;
    if (closing_due_us(party) <= now_us) {
        closing_end(party);
        lobby_review(party);
        gossip_plan(party);
    }
    return false;
}

int64_t party_wake_us(const struct party *party)
{
    int64_t wake_us = min64(party->tick_us, closing_due_us(party));
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++)
        if (link->up) {
            int64_t paced_us = due_us(link, true);
            lower_to(&wake_us, min64(paced_us, notice_due_us(party, link, paced_us)));
        }
    return max64(wake_us, party->now_us);
}

/* ---- Looking --------------------------------------------------------------------------------- */

enum party_phase party_phase(const struct party *party)
{
    return party->phase;
}

const struct party_game *party_game(const struct party *party)
{
    return party->game.view.run ? &party->game.view : NULL;
}

bool party_settled(const struct party *party)
{
    return closing_all_sent(party, false);
}

struct party_traffic party_traffic(const struct party *party)
{
    struct party_traffic traffic = party->counts;
    const struct node_link *link = &party->links[PARTY_RADIO];
    traffic.chat_queued = gossip_chat_queued(party);
    if (link->exists && party->config.duty->allowance_us < HOUR_US) {
        traffic.allowance_us = party->config.duty->allowance_us;
        traffic.left_us = duty_left_us(party->config.duty, party->now_us);
        int64_t wanted_us = due_us(link, false);
        if (link->up && wanted_us <= party->now_us + SECOND_US)
            traffic.wait_us = max64(due_us(link, true) - max64(wanted_us, party->now_us), 0);
    }
    return traffic;
}
