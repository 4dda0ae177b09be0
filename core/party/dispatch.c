#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/party/node.h"

enum { PRESENT_BEACONS = 4, TICKS_A_BEACON = 4 };

#define POST_YIELDS_US (20 * SECOND_US)

void node_tell(struct party *party, struct party_news news)
{
    news.replayed = party->replaying;
    if (party->config.listen)
        party->config.listen(party->config.context, &news);
}

void node_tell_of(struct party *party, const struct peer *peer, struct party_news news)
{
    if (!peer || !peer->has_card)
        return;
    struct party_peer seen = lobby_describe(party, peer);
    news.peer = &seen;
    node_tell(party, news);
}

void node_random(struct party *party, void *bytes, size_t size)
{
    uint8_t count[8], block[crypto_generichash_BYTES_MAX];
    store_fixed(count, party->drawn++, sizeof count);
    crypto_generichash(block, sizeof block, count, sizeof count, party->config.random,
                       sizeof party->config.random);
    memcpy(bytes, block, size);
}

uint64_t node_random_number(struct party *party)
{
    uint8_t bytes[8];
    node_random(party, bytes, sizeof bytes);
    return load_fixed(bytes, sizeof bytes);
}

int64_t node_jitter_us(struct party *party, int64_t span_us)
{
    return span_us > 0 ? (int64_t)(dice_bits(&party->jitter) % (uint64_t)span_us) : 0;
}

bool node_recent(const struct party *party, int64_t heard_us)
{
    return party->now_us - heard_us < PRESENT_BEACONS * party->beacon_us;
}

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
    party->beacon_us = pace_beacon_us(config->radio);
    party->jitter = dice_open(node_random_number(party), 0);
    post_meet(party, (uint32_t)node_random_number(party));
    party->links[PARTY_RADIO].exists = config->radio;
    party->links[PARTY_WIRE].exists = config->wire;
    party->links[PARTY_WIRE].which = PARTY_WIRE;
    FOR_EACH_LINK (link, party)
        earshot_open(party, link);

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
    struct link *link = &party->links[which];
    party->now_us = now_us;
    link->up = false;
    if (!up || !link->exists)
        return;
    earshot_raise(party, link);
    post_welcome(party, link);
    if (party->phase != PARTY_LOBBY)
        hasten(&link->announce_us, now_us);
    post_plan(party);
}

/* ---- Receiving ------------------------------------------------------------------------------- */

bool party_receive(struct party *party, int64_t now_us, enum party_link which, const uint8_t *bytes,
                   size_t size, int rssi_dbm)
{
    struct link *link = &party->links[which];
    struct envelope envelope;
    party->now_us = now_us;
    if (!link->exists || !envelope_read(&envelope, bytes, size)) {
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
    struct neighbour *from = earshot_receive(party, link, &envelope, room, &body);
    if (!from)
        return false;

    from->rssi_dbm = rssi_dbm;
    struct peer *peer = from->proven ? post_find(party, from->id) : NULL;
    if (peer)
        peer->heard_us = now_us;
    if (envelope.kind == FRAME_TURN) {
        if (party->game.view.run) {
            post_note_playing(party, from);
            turns_receive(party, link, from, body);
        }
        return true;
    }
    post_receive(party, link, from, body);
    lobby_review(party);
    if (envelope.kind == FRAME_POST)
        earshot_pass_floor(party, link, from->id, now_us);
    post_plan(party);
    return true;
}

/* ---- Sending --------------------------------------------------------------------------------- */

/* Messages give way to turns, but not for ever: from this time on one frame of them comes first. */
static int64_t post_overdue_us(const struct link *link)
{
    bool turn_waits = least(link->announce_us, link->repair_us) != PARTY_NEVER;
    if (link->post_us == PARTY_NEVER || (link->posted_last && turn_waits))
        return PARTY_NEVER;
    return most(link->post_us + POST_YIELDS_US,
                link->posted_us + most(link->yield_us, POST_YIELDS_US));
}

/* A greeting goes first, as nobody can read what comes before it. */
static int64_t turn_due_us(const struct link *link, bool paced)
{
    int64_t new_us = most(link->announce_us, paced ? link->ready_us[URGENCY_ENTRY] : 0);
    int64_t repair_us = least(link->repair_us, link->resend_us);
    if (link->announce_us != PARTY_NEVER && link->repair_us == PARTY_NEVER)
        repair_us = PARTY_NEVER;
    repair_us = most(repair_us, paced ? link->ready_us[URGENCY_REPAIR] : 0);
    int64_t due_us = pace_align_us(&link->slots, least(new_us, repair_us));
    bool yields =
        link->session.counter == 0 || (paced && due_us >= post_overdue_us(link) && !link->calling);
    return yields ? PARTY_NEVER : due_us;
}

static int64_t post_due_us(const struct link *link, bool paced)
{
    int64_t ready_us = least(link->ready_us[URGENCY_POST],
                             most(link->ready_us[URGENCY_REPAIR], post_overdue_us(link)));
    if (link->post_urgency != URGENCY_POST)
        ready_us = link->ready_us[link->post_urgency];
    return pace_align_us(&link->floor, most(link->post_us, paced ? ready_us : 0));
}

static int64_t due_us(const struct link *link, bool paced)
{
    return most(least(turn_due_us(link, paced), post_due_us(link, paced)), link->busy_us);
}

/* When to announce a wait that is much longer than our last frame said. */
static int64_t notice_due_us(const struct party *party, const struct link *link)
{
    int64_t wanted_us = due_us(link, false);
    bool surprise = due_us(link, true) - most(wanted_us, link->announced_us) > party->beacon_us / 2;
    return surprise ? wanted_us : PARTY_NEVER;
}

static void announce_quiet(struct party *party, struct link *link, enum frame_kind kind, bool chat,
                           struct buffer *body)
{
    size_t size = body->size + QUIET_NOTE_SIZE + seal_overhead(&link->session, kind);
    /* In the lobby it is more chat that will be waiting, and not an entry. */
    uint32_t quiet_s = pace_quiet_s(
        party, size, chat && party->phase == PARTY_LOBBY ? URGENCY_POST : URGENCY_ENTRY);
    if (link->calling)
        quiet_s = (uint32_t)most(
            quiet_s,
            least((link->ready_us[URGENCY_CALL] - party->now_us) / SECOND_US, MAX_QUIET_S));
    int64_t until_us = party->now_us + quiet_s * SECOND_US;
    if (quiet_s && kind == FRAME_TURN)
        bulletin_put_quiet(party->game.view.seat, quiet_s, body);
    else if (quiet_s)
        post_put_quiet(quiet_s, body);
    if (until_us >= most(link->announced_us, party->now_us) + LONG_QUIET_S * SECOND_US)
        node_tell_of(party, party->peers,
                     (struct party_news){NEWS_QUIET, .wait_us = quiet_s * SECOND_US});
    link->announced_us = until_us;
}

enum errand { ERRAND_TURN, ERRAND_POST, ERRAND_NOTICE };

static void send_frame(struct party *party, struct link *link, enum errand errand,
                       struct party_frame *frame)
{
    enum frame_kind kind = errand == ERRAND_TURN                 ? FRAME_TURN
                           : earshot_wants_greeting(party, link) ? FRAME_GREETING
                                                                 : FRAME_POST;
    size_t size = errand == ERRAND_TURN   ? link->max_frame
                  : errand == ERRAND_POST ? pace_post_size(party, link)
                                          : MIN_FRAME;
    uint8_t bytes[PARTY_MAX_FRAME];
    struct buffer body = BUFFER(bytes);
    body.capacity = size - seal_overhead(&link->session, kind) - QUIET_NOTE_SIZE;
    int named = kind == FRAME_GREETING ? earshot_put_greeting(party, link, &body) : 0;
    if (errand == ERRAND_TURN)
        turns_compose(party, link, &body);
    bool chat = errand == ERRAND_POST && post_compose(party, link, &body);
    body.capacity += QUIET_NOTE_SIZE;
    if (link->which == PARTY_RADIO)
        announce_quiet(party, link, kind, chat, &body);

    frame->link = link->which;
    frame->size = seal_frame(&link->session, kind, party->game.id, &body, frame->bytes);
    frame->airtime_us = 0;
    if (link->which == PARTY_RADIO) {
        frame->airtime_us = pace_spend(party, frame->size);
        link->busy_us = party->now_us + radio_latency_us(party->config.radio, frame->size);
    }
    link->posted_last = errand == ERRAND_POST;
    if (errand == ERRAND_POST)
        link->yield_us = pace_yield_us(party, chat ? frame->airtime_us : 0);
    if (kind == FRAME_TURN)
        turns_take_slot(party, link, party->game.view.seat, link->busy_us);
    else if (kind == FRAME_GREETING)
        earshot_take_place(link, named, named + 1, link->busy_us);
    else
        earshot_pass_floor(party, link, party->peers[0].id, link->busy_us);
    if (kind != FRAME_TURN)
        post_plan(party);
}

static bool poll_link(struct party *party, struct link *link, struct party_frame *frame)
{
    int64_t now_us = party->now_us;
    if (!link->up || due_us(link, false) > now_us)
        return false;
    /* A neighbour that the plan was made for may have fallen silent since. */
    if (link->post_us <= now_us)
        post_plan(party);
    bool turn = turn_due_us(link, true) <= now_us, post = post_due_us(link, true) <= now_us;
    if (turn || post) {
        bool greets = post && link->greet_us <= now_us;
        send_frame(party, link, turn && !greets ? ERRAND_TURN : ERRAND_POST, frame);
        return true;
    }
    if (notice_due_us(party, link) > now_us)
        return false;
    if (!pace_can_announce(party)) {
        link->announced_us = due_us(link, true);
        return false;
    }
    send_frame(party, link, ERRAND_NOTICE, frame);
    return true;
}

bool party_poll(struct party *party, int64_t now_us, struct party_frame *frame)
{
    party->now_us = now_us;
    if (party->tick_us <= now_us) {
        int64_t patience_us = party->config.patience_us;
        party->tick_us =
            now_us + 1 +
            least(party->beacon_us, patience_us ? patience_us : PARTY_NEVER) / TICKS_A_BEACON;
        lobby_review(party);
        lockstep_lose_patience(party);
        post_plan(party);
    }
    FOR_EACH_LINK (link, party)
        if (poll_link(party, link, frame))
            return true;
    if (closing_due_us(party) <= now_us)
        closing_end(party);
    return false;
}

int64_t party_wake_us(const struct party *party)
{
    int64_t wake_us = least(party->tick_us, closing_due_us(party));
    for (const struct link *link = party->links; link < party->links + PARTY_LINKS; link++)
        if (link->up)
            hasten(&wake_us, least(due_us(link, true), notice_due_us(party, link)));
    return most(wake_us, party->now_us);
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

bool node_settled(const struct party *party, bool members_only)
{
    for (const struct link *link = party->links; link < party->links + PARTY_LINKS; link++)
        if (link->up && (least(link->announce_us, link->repair_us) != PARTY_NEVER ||
                         !post_settled(party, link, members_only)))
            return false;
    return true;
}

bool party_settled(const struct party *party)
{
    return node_settled(party, false);
}

struct party_air party_air(const struct party *party)
{
    struct party_air air = party->counts;
    const struct link *link = &party->links[PARTY_RADIO];
    air.chat_queued = post_chat_queued(party);
    if (link->exists && party->config.duty->allowance_us < HOUR_US) {
        air.allowance_us = party->config.duty->allowance_us;
        air.left_us = duty_left_us(party->config.duty, party->now_us);
        int64_t wanted_us = due_us(link, false);
        if (link->up && wanted_us <= party->now_us + SECOND_US)
            air.wait_us = most(due_us(link, true) - most(wanted_us, party->now_us), 0);
    }
    return air;
}
