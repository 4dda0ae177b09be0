#include "core/party/invite.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/party/gossip.h"
#include "core/party/journal.h"
#include "core/party/lockstep.h"
#include "core/party/peers.h"
#include "core/setup.h"

enum { COMMITMENT_SIZE = 8, HASH_SIZE = 32, ANSWER_MAX = 4 + 5 + 1 + SHARE_SIZE };

static const struct known_node *inviter_of(const struct party *party, struct invite_id name)
{
    for (int i = 0; i < party->peer_count && name.number; i++) {
        const struct message *invite = log_latest(&party->peers[i].log, MESSAGE_INVITE);
        if (party->peers[i].id == name.inviter && invite && invite->number == name.number)
            return &party->peers[i];
    }
    return NULL;
}

/* A peer's invite, unless it was withdrawn or its game has begun. */
static const struct message *pending_invite(const struct known_node *peer)
{
    const struct message *invite = log_latest(&peer->log, MESSAGE_INVITE);
    const struct message *start = log_latest(&peer->log, MESSAGE_START);
    bool open =
        invite && invite->size > COMMITMENT_SIZE && (!start || start->number < invite->number);
    return open ? invite : NULL;
}

/* ---- Answers --------------------------------------------------------------------------------- */

static bool publish_answer(struct party *party, enum party_answer answer, uint32_t rules_version)
{
    uint8_t bytes[ANSWER_MAX], share[SHARE_SIZE];
    struct buffer body = BUFFER(bytes);
    put_fixed(&body, party->open_invite.inviter, 4);
    put_varint(&body, party->open_invite.number);
    put_u8(&body, answer);
    if (answer == PARTY_JOINS) {
        node_random(party, share, sizeof share);
        put_bytes(&body, share, sizeof share);
    } else if (answer == PARTY_CANNOT) {
        put_varint(&body, rules_version);
    }
    party->joined = answer == PARTY_JOINS ? party->open_invite : (struct invite_id){0};
    return gossip_publish(party, MESSAGE_ANSWER, &body);
}

/* ---- The open invite ------------------------------------------------------------------------- */

/* Gives the rules version that we have of the game instead, if we cannot play it. */
static uint32_t read_invite(const struct party *party, const struct known_node *inviter,
                            struct party_invite *invite)
{
    *invite = (struct party_invite){.inviter = inviter->player, .is_ours = inviter == party->peers};
    struct cursor in = message_body(log_latest(&inviter->log, MESSAGE_INVITE));
    get_span(&in, COMMITMENT_SIZE);
    invite->seed_chosen = get_varint(&in, 1);
    struct cursor named = in;
    if (setup_decode(&in, party->config.games, &invite->setup, &invite->problem) == KARST_OK) {
        if (!invite->setup.file)
            return 0;
        error_say(&invite->problem, PARTY_TAKES_NO_FILE);
    }
    invite->setup.game = NULL;
    char name[KARST_MAX_NAME + 1];
    const struct karst_game *ours;
    get_string(&named, name, sizeof name);
    bool known = !named.failed && game_named(party->config.games, name, &ours, NULL) == KARST_OK;
    return known ? ours->rules_version : 0;
}

static bool has_joined(const struct party *party, const struct known_node *peer)
{
    return peer_is_present(party, peer) && peer_answer(party, peer, &(uint32_t){0}) == PARTY_JOINS;
}

/* Another node that has joined under the same name: the inviter if it is one, or else the first. */
static const struct known_node *namesake(const struct party *party, const struct known_node *peer)
{
    const struct known_node *found = NULL;
    for (const struct known_node *other = party->peers; other < party->peers + party->peer_count;
         other++)
        if (other != peer && strcmp(other->player.name, peer->player.name) == 0 &&
            has_joined(party, other) && (!found || other->id == party->open_invite.inviter))
            found = other;
    return found;
}

/* Answers can cross, so two nodes of one name may both have joined. Only one gets a seat. */
static bool gets_seat(const struct party *party, const struct known_node *peer)
{
    if (!has_joined(party, peer))
        return false;
    const struct known_node *other = namesake(party, peer);
    uint32_t inviter = party->open_invite.inviter;
    return !other || peer->id == inviter || (other->id != inviter && peer < other);
}

bool party_open_invite(const struct party *party, struct party_invite *invite)
{
    const struct known_node *inviter = inviter_of(party, party->open_invite);
    if (!inviter)
        return false;
    uint32_t version;
    read_invite(party, inviter, invite);
    invite->answer = peer_answer(party, &party->peers[0], &version);
    for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
         peer++)
        invite->joined += gets_seat(party, peer);
    return true;
}

/* Of rival invites, the one with the lowest commitment wins. But a node that has joined one
 * keeps to it until it is withdrawn, since its inviter may be starting the game at this moment. */
static struct invite_id choose_invite(const struct party *party)
{
    struct invite_id best = {0};
    const struct message *lowest = NULL;
    for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
         peer++) {
        const struct message *invite = pending_invite(peer);
        if (!invite || !peer_is_present(party, peer))
            continue;
        struct invite_id name = {peer->id, invite->number};
        if (same_invite(name, party->joined))
            return name;
        if (!lowest || memcmp(invite->body, lowest->body, COMMITMENT_SIZE) < 0) {
            lowest = invite;
            best = name;
        }
    }
    return best;
}

static bool withdraw_invite(struct party *party)
{
    return gossip_publish(party, MESSAGE_INVITE, &(struct buffer){0});
}

static void review_open_invite(struct party *party)
{
    struct invite_id open_invite =
        party->phase == PARTY_LOBBY ? choose_invite(party) : (struct invite_id){0};
    if (pending_invite(&party->peers[0]) && open_invite.inviter != party->peers[0].id)
        withdraw_invite(party);
    if (same_invite(open_invite, party->open_invite))
        return;
    if (party->open_invite.number) {
        party->open_invite = (struct invite_id){0};
        node_emit(party, (struct party_event){.kind = PARTY_EVENT_INVITE_OFF});
    }
    const struct known_node *inviter = inviter_of(party, open_invite);
    if (!inviter)
        return;
    party->open_invite = open_invite;
    peer_emit(party, inviter, (struct party_event){.kind = PARTY_EVENT_INVITED});
    struct party_invite invite;
    uint32_t instead = read_invite(party, inviter, &invite);
    if (!invite.setup.game)
        publish_answer(party, PARTY_CANNOT, instead);
}

/* ---- Starting the game ----------------------------------------------------------------------- */

static void commit_to(const uint8_t secret[SECRET_SIZE], uint8_t commitment[HASH_SIZE])
{
    crypto_generichash(commitment, HASH_SIZE, secret, SECRET_SIZE, NULL, 0);
}

enum { NOT_AGREED = -1, CARDS_TO_COME = -2 };

/* Fills in the roster, and gives our seat, NOT_AGREED or CARDS_TO_COME. */
static int read_roster(struct party *party, const struct known_node *inviter, struct cursor in,
                       struct karst_setup *setup)
{
    const uint8_t *share = peer_answer_to(&party->peers[0], party->joined).share;
    int ours = inviter == party->peers ? 0 : NOT_AGREED;
    bool complete = true;
    unsigned listed = 1U << (inviter - party->peers);
    setup->players[0] = inviter->player;
    for (setup->seats = 1; in.left > 0; setup->seats++) {
        const struct known_node *peer = peer_find(party, (uint32_t)get_fixed(&in, 4));
        const uint8_t *given = get_span(&in, SHARE_SIZE);
        if (!given || setup->seats == PARTY_MAX_SEATS ||
            (peer && listed >> (peer - party->peers) & 1))
            return NOT_AGREED;
        complete &= peer && peer->has_card;
        if (!peer)
            continue;
        listed |= 1U << (peer - party->peers);
        setup->players[setup->seats] = peer->player;
        if (peer == party->peers && share && memcmp(share, given, SHARE_SIZE) == 0)
            ours = setup->seats;
    }
    return complete || ours == NOT_AGREED ? ours : CARDS_TO_COME;
}

/* Returns KARST_UNFINISHED if the start is valid but a player's card has yet to arrive. */
static enum karst_status obey_start(struct party *party, struct karst_error *error)
{
    const struct known_node *inviter = inviter_of(party, party->joined);
    const struct message *start = inviter ? log_latest(&inviter->log, MESSAGE_START) : NULL;
    struct cursor in = message_body(start);
    bool named = get_varint(&in, UINT32_MAX) == party->joined.number;
    const uint8_t *secret = get_span(&in, SECRET_SIZE);
    if (!start || !named || !secret)
        return KARST_OK;

    const struct message *offered = log_latest(&inviter->log, MESSAGE_INVITE);
    uint8_t hash[HASH_SIZE];
    struct party_invite invite;
    commit_to(secret, hash);
    read_invite(party, inviter, &invite);
    int seat = read_roster(party, inviter, in, &invite.setup);
    if (seat == CARDS_TO_COME && peer_is_present(party, inviter))
        return KARST_UNFINISHED;
    if (!invite.setup.game || seat < 0 || memcmp(hash, offered->body, COMMITMENT_SIZE) != 0 ||
        setup_settle(&invite.setup, NULL) != KARST_OK)
        return KARST_OK;

    crypto_generichash_state both;
    crypto_generichash_init(&both, NULL, 0, HASH_SIZE);
    crypto_generichash_update(&both, offered->body, offered->size);
    crypto_generichash_update(&both, start->body, start->size);
    crypto_generichash_final(&both, hash, HASH_SIZE);
    if (!invite.seed_chosen)
        invite.setup.seed = load_fixed(hash + GAME_ID_SIZE, 8);

    struct invite_id joined = party->joined;
    party->joined = party->open_invite = (struct invite_id){0};
    if (lockstep_open(party, &invite.setup, seat, invite.seed_chosen, error) != KARST_OK)
        return KARST_SYSTEM;
    memcpy(party->game.id, hash, GAME_ID_SIZE);
    party->game.invite = joined;
    for (struct known_node *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        peer->answer_to_come = peer->seat > 0 && !peer_answer_to(peer, joined).share;
    gossip_note_start(party);
    journal_game(party);
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_BEGAN});
    lockstep_advance(party);
    gossip_plan(party);
    return KARST_OK;
}

void invite_review(struct party *party)
{
    if (party->phase != PARTY_LOBBY || obey_start(party, NULL) != KARST_UNFINISHED)
        review_open_invite(party);
}

/* ---- What a user does ------------------------------------------------------------------------ */

static enum karst_status enter_lobby(struct party *party, int64_t now_us, struct karst_error *error)
{
    party->now_us = now_us;
    if (party->phase != PARTY_LOBBY)
        return fail(error, KARST_REFUSED, "That must wait until this game has ended.");
    return KARST_OK;
}

enum karst_status party_invite(struct party *party, int64_t now_us, const struct karst_setup *setup,
                               bool seed_chosen, struct karst_error *error)
{
    const struct karst_game *game = setup->game;
    const struct known_node *inviter = inviter_of(party, party->open_invite);
    if (enter_lobby(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (inviter && inviter != party->peers)
        return fail(error, KARST_REFUSED, "%s has called a game already.", inviter->player.name);
    if (game->max_seats < PARTY_MIN_SEATS || game->min_seats > PARTY_MAX_SEATS)
        return fail(error, KARST_REFUSED, "A party is of %d to %d, and %s is not.", PARTY_MIN_SEATS,
                    PARTY_MAX_SEATS, game->name);
    if (game->tick_hz)
        return fail(error, KARST_REFUSED,
                    "%s is played in real time, and a party waits for every turn. Leave, and "
                    "start again with: karst party %s --lan",
                    game->title, game->name);
    if (setup->file)
        return fail(error, KARST_REFUSED, PARTY_TAKES_NO_FILE);

    struct karst_setup offered = *setup;
    offered.seed = seed_chosen ? setup->seed : 0;
    offered.seats = game->min_seats;
    for (int seat = 0; seat < offered.seats; seat++)
        offered.players[seat] = (struct karst_player){.name = "?"};
    if (setup_settle(&offered, error) != KARST_OK)
        return KARST_REFUSED;

    uint8_t bytes[COMMITMENT_SIZE + 1 + SETUP_HEAD_MAX], commitment[HASH_SIZE];
    struct buffer body = BUFFER(bytes);
    node_random(party, party->secret, SECRET_SIZE);
    commit_to(party->secret, commitment);
    put_bytes(&body, commitment, COMMITMENT_SIZE);
    put_u8(&body, seed_chosen);
    setup_encode(&offered, &body);
    party->joined = (struct invite_id){0};
    if (!gossip_publish(party, MESSAGE_INVITE, &body))
        return fail_memory(error);
    review_open_invite(party);
    return KARST_OK;
}

static enum karst_status find_invite(struct party *party, int64_t now_us,
                                     struct party_invite *invite, struct karst_error *error)
{
    if (enter_lobby(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (!party_open_invite(party, invite))
        return fail(error, KARST_REFUSED, "Nobody has called a game.");
    return KARST_OK;
}

enum karst_status party_answer(struct party *party, int64_t now_us, bool join,
                               struct karst_error *error)
{
    struct party_invite invite;
    if (find_invite(party, now_us, &invite, error) != KARST_OK)
        return KARST_REFUSED;
    if (!invite.setup.game)
        return join ? fail(error, KARST_REFUSED, "You cannot join: %.400s.", invite.problem.message)
                    : KARST_OK;
    enum party_answer answer = join ? PARTY_JOINS : PARTY_STAYS;
    if (invite.answer == answer)
        return KARST_OK;
    if (join && namesake(party, party->peers))
        return fail(error, KARST_REFUSED,
                    "You cannot join: somebody else in this call is %s. Come back with another "
                    "--nick.",
                    party->config.player.name);
    if (!(invite.is_ours ? withdraw_invite(party) : publish_answer(party, answer, 0)))
        return fail_memory(error);
    review_open_invite(party);
    return KARST_OK;
}

static int by_name(const void *a, const void *b)
{
    const struct known_node *first = *(const struct known_node *const *)a,
                            *second = *(const struct known_node *const *)b;
    return strcmp(first->player.name, second->player.name);
}

enum karst_status party_begin(struct party *party, int64_t now_us, struct karst_error *error)
{
    struct party_invite invite;
    if (find_invite(party, now_us, &invite, error) != KARST_OK)
        return KARST_REFUSED;
    if (!invite.is_ours || !invite.setup.game)
        return fail(error, KARST_REFUSED, "%s called this game, and so begins it.",
                    invite.inviter.name);
    int fewest = (int)max64(PARTY_MIN_SEATS, invite.setup.game->min_seats);
    if (invite.joined < fewest)
        return fail(error, KARST_REFUSED, "It takes %d to set off, and so far there %s %d.", fewest,
                    invite.joined == 1 ? "is" : "are", invite.joined);

    const struct known_node *joiners[PARTY_MAX_PEERS];
    size_t count = 0;
    for (const struct known_node *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (gets_seat(party, peer))
            joiners[count++] = peer;
    qsort(joiners, count, sizeof joiners[0], by_name);
    count = (size_t)min64((int64_t)count, min64(PARTY_MAX_SEATS, invite.setup.game->max_seats) - 1);

    uint8_t bytes[5 + SECRET_SIZE + PARTY_MAX_SEATS * (4 + SHARE_SIZE)];
    struct buffer body = BUFFER(bytes);
    put_varint(&body, party->open_invite.number);
    put_bytes(&body, party->secret, SECRET_SIZE);
    for (size_t i = 0; i < count; i++) {
        put_fixed(&body, joiners[i]->id, 4);
        put_bytes(&body, peer_answer_to(joiners[i], party->open_invite).share, SHARE_SIZE);
    }
    if (!gossip_publish(party, MESSAGE_START, &body))
        return fail_memory(error);
    party->joined = party->open_invite;
    return obey_start(party, error);
}
