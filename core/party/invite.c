/* Calling a game, answering, and setting off. The messages:
 *
 *     call     8 bytes of commitment, u8 1 if the seed is chosen, and a set-up whose players mean
 *              nothing; or no bytes at all, to call it off
 *     answer   u32 the caller's id, varint the call's number, and then u8 1 and 8 bytes of share to
 *              join; u8 2 to stay; or u8 3 and varint the rules version that it has instead, or 0
 *     start    varint the call's number, the 16 bytes of secret, and for each seat after the
 *              caller's: u32 id, its share
 *
 * The commitment begins the BLAKE2b-256 of the secret. That of the call and the start together
 * gives the game's id, 16 bytes, and then its seed, a u64, unless that was chosen. A joiner gives
 * its share without knowing the secret, and the caller cannot change the secret on seeing the
 * shares. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/party/node.h"
#include "core/setup.h"

enum { COMMITMENT_SIZE = 8, HASH_SIZE = 32, ANSWER_MAX = 4 + 5 + 1 + SHARE_SIZE };

static bool same_call(struct call_name a, struct call_name b)
{
    return a.caller == b.caller && a.number == b.number;
}

static const struct peer *caller_of(const struct party *party, struct call_name name)
{
    for (int i = 0; i < party->peer_count && name.number; i++) {
        const struct message *call = log_latest(&party->peers[i].log, MESSAGE_CALL);
        if (party->peers[i].id == name.caller && call && call->number == name.number)
            return &party->peers[i];
    }
    return NULL;
}

/* A peer's call, if that is neither called off nor begun. */
static const struct message *open_call(const struct peer *peer)
{
    const struct message *call = log_latest(&peer->log, MESSAGE_CALL);
    const struct message *start = log_latest(&peer->log, MESSAGE_START);
    bool open = call && call->size > COMMITMENT_SIZE && (!start || start->number < call->number);
    return open ? call : NULL;
}

/* ---- Answers --------------------------------------------------------------------------------- */

struct answer {
    enum party_answer answer;
    const uint8_t *share;
    uint32_t rules_version;
};

static struct answer answer_to(const struct peer *peer, struct call_name name)
{
    struct cursor in = message_body(log_latest(&peer->log, MESSAGE_ANSWER));
    struct call_name named = {.caller = (uint32_t)get_fixed(&in, 4)};
    named.number = (uint32_t)get_varint(&in, UINT32_MAX);
    struct answer answer = {.answer = (enum party_answer)get_varint(&in, PARTY_CANNOT)};
    if (answer.answer == PARTY_JOINS)
        answer.share = get_span(&in, SHARE_SIZE);
    if (answer.answer == PARTY_CANNOT)
        answer.rules_version = (uint32_t)get_varint(&in, UINT32_MAX);
    return cursor_done(&in) && name.number && same_call(named, name) ? answer : (struct answer){0};
}

enum party_answer call_answer_of(const struct party *party, const struct peer *peer,
                                 uint32_t *rules_version)
{
    struct answer answer = answer_to(peer, party->standing);
    *rules_version = answer.rules_version;
    return party->standing.number && party->standing.caller == peer->id ? PARTY_JOINS
                                                                        : answer.answer;
}

static bool publish_answer(struct party *party, enum party_answer answer, uint32_t rules_version)
{
    uint8_t bytes[ANSWER_MAX], share[SHARE_SIZE];
    struct buffer body = BUFFER(bytes);
    put_fixed(&body, party->standing.caller, 4);
    put_varint(&body, party->standing.number);
    put_u8(&body, answer);
    if (answer == PARTY_JOINS) {
        node_random(party, share, sizeof share);
        put_bytes(&body, share, sizeof share);
    } else if (answer == PARTY_CANNOT) {
        put_varint(&body, rules_version);
    }
    party->joined = answer == PARTY_JOINS ? party->standing : (struct call_name){0};
    return post_publish(party, MESSAGE_ANSWER, &body);
}

/* ---- The standing call ----------------------------------------------------------------------- */

/* Gives the rules version that we have of the game instead, if we cannot play it. */
static uint32_t read_call(const struct party *party, const struct peer *caller,
                          struct party_call *call)
{
    *call = (struct party_call){.caller = caller->player, .is_ours = caller == party->peers};
    struct cursor in = message_body(log_latest(&caller->log, MESSAGE_CALL));
    get_span(&in, COMMITMENT_SIZE);
    call->seed_chosen = get_varint(&in, 1);
    struct cursor named = in;
    if (setup_decode(&in, party->config.games, &call->setup, &call->problem) == KARST_OK)
        return 0;
    call->setup.game = NULL;
    char name[KARST_MAX_NAME + 1];
    const struct karst_game *ours;
    get_string(&named, name, sizeof name);
    bool known = !named.failed && game_named(party->config.games, name, &ours, NULL) == KARST_OK;
    return known ? ours->rules_version : 0;
}

bool party_standing_call(const struct party *party, struct party_call *call)
{
    const struct peer *caller = caller_of(party, party->standing);
    if (!caller)
        return false;
    uint32_t version;
    read_call(party, caller, call);
    call->answer = call_answer_of(party, &party->peers[0], &version);
    for (const struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        call->joined +=
            lobby_present(party, peer) && call_answer_of(party, peer, &version) == PARTY_JOINS;
    return true;
}

/* Of rival calls the lowest commitment stands. But whoever has joined one keeps to it until its
 * caller gives way, since that caller may be setting off at this moment. */
static struct call_name choose_call(const struct party *party)
{
    struct call_name best = {0};
    const struct message *lowest = NULL;
    for (const struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++) {
        const struct message *call = open_call(peer);
        if (!call || !lobby_present(party, peer))
            continue;
        struct call_name name = {peer->id, call->number};
        if (same_call(name, party->joined))
            return name;
        if (!lowest || memcmp(call->body, lowest->body, COMMITMENT_SIZE) < 0) {
            lowest = call;
            best = name;
        }
    }
    return best;
}

static bool call_off(struct party *party)
{
    return post_publish(party, MESSAGE_CALL, &(struct buffer){0});
}

static void review_standing(struct party *party)
{
    struct call_name standing =
        party->phase == PARTY_LOBBY ? choose_call(party) : (struct call_name){0};
    if (open_call(&party->peers[0]) && standing.caller != party->peers[0].id)
        call_off(party);
    if (same_call(standing, party->standing))
        return;
    if (party->standing.number) {
        party->standing = (struct call_name){0};
        node_tell(party, (struct party_news){.kind = NEWS_CALL_OFF});
    }
    const struct peer *caller = caller_of(party, standing);
    if (!caller)
        return;
    party->standing = standing;
    node_tell_of(party, caller, (struct party_news){.kind = NEWS_CALLED});
    struct party_call call;
    uint32_t instead = read_call(party, caller, &call);
    if (!call.setup.game)
        publish_answer(party, PARTY_CANNOT, instead);
}

/* ---- Setting off ----------------------------------------------------------------------------- */

static void commit_to(const uint8_t secret[SECRET_SIZE], uint8_t commitment[HASH_SIZE])
{
    crypto_generichash(commitment, HASH_SIZE, secret, SECRET_SIZE, NULL, 0);
}

enum { NOT_AGREED = -1, CARDS_TO_COME = -2 };

/* Fills in the roster, and gives our seat or one of those. */
static int read_roster(struct party *party, const struct peer *caller, struct cursor in,
                       struct karst_setup *setup)
{
    const uint8_t *share = answer_to(&party->peers[0], party->joined).share;
    int ours = caller == party->peers ? 0 : NOT_AGREED;
    bool complete = true;
    unsigned listed = 1U << (caller - party->peers);
    setup->players[0] = caller->player;
    for (setup->seats = 1; in.left > 0; setup->seats++) {
        const struct peer *peer = post_find(party, (uint32_t)get_fixed(&in, 4));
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

/* KARST_UNFINISHED if it is a start that we mean to obey, but cannot yet. */
static enum karst_status obey_start(struct party *party, struct karst_error *error)
{
    const struct peer *caller = caller_of(party, party->joined);
    const struct message *start = caller ? log_latest(&caller->log, MESSAGE_START) : NULL;
    struct cursor in = message_body(start);
    bool named = get_varint(&in, UINT32_MAX) == party->joined.number;
    const uint8_t *secret = get_span(&in, SECRET_SIZE);
    if (!start || !named || !secret)
        return KARST_OK;

    const struct message *called = log_latest(&caller->log, MESSAGE_CALL);
    uint8_t hash[HASH_SIZE];
    struct party_call call;
    commit_to(secret, hash);
    read_call(party, caller, &call);
    int seat = read_roster(party, caller, in, &call.setup);
    if (seat == CARDS_TO_COME && lobby_present(party, caller))
        return KARST_UNFINISHED;
    if (!call.setup.game || seat < 0 || memcmp(hash, called->body, COMMITMENT_SIZE) != 0 ||
        setup_settle(&call.setup, NULL) != KARST_OK)
        return KARST_OK;

    crypto_generichash_state both;
    crypto_generichash_init(&both, NULL, 0, HASH_SIZE);
    crypto_generichash_update(&both, called->body, called->size);
    crypto_generichash_update(&both, start->body, start->size);
    crypto_generichash_final(&both, hash, HASH_SIZE);
    if (!call.seed_chosen)
        call.setup.seed = load_fixed(hash + GAME_ID_SIZE, 8);

    party->joined = party->standing = (struct call_name){0};
    if (lockstep_open(party, &call.setup, seat, call.seed_chosen, error) != KARST_OK)
        return KARST_SYSTEM;
    memcpy(party->game.id, hash, GAME_ID_SIZE);
    post_note_start(party);
    journal_game(party);
    lockstep_advance(party);
    post_plan(party);
    return KARST_OK;
}

void call_review(struct party *party)
{
    if (party->phase != PARTY_LOBBY || obey_start(party, NULL) != KARST_UNFINISHED)
        review_standing(party);
}

/* ---- What a user does ------------------------------------------------------------------------ */

static enum karst_status enter_lobby(struct party *party, int64_t now_us, struct karst_error *error)
{
    party->now_us = now_us;
    if (party->phase != PARTY_LOBBY)
        return fail(error, KARST_REFUSED, "That must wait until this game has ended.");
    return KARST_OK;
}

enum karst_status party_call(struct party *party, int64_t now_us, const struct karst_setup *setup,
                             bool seed_chosen, struct karst_error *error)
{
    const struct karst_game *game = setup->game;
    const struct peer *caller = caller_of(party, party->standing);
    if (enter_lobby(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (caller && caller != party->peers)
        return fail(error, KARST_REFUSED, "%s has called a game already.", caller->player.name);
    if (game->max_seats < PARTY_MIN_SEATS || game->min_seats > PARTY_MAX_SEATS)
        return fail(error, KARST_REFUSED, "A party is of %d to %d, and %s is not.", PARTY_MIN_SEATS,
                    PARTY_MAX_SEATS, game->name);

    struct karst_setup called = *setup;
    called.seed = seed_chosen ? setup->seed : 0;
    called.seats = game->min_seats;
    for (int seat = 0; seat < called.seats; seat++)
        called.players[seat] = (struct karst_player){.name = "?"};
    if (setup_settle(&called, error) != KARST_OK)
        return KARST_REFUSED;

    uint8_t bytes[COMMITMENT_SIZE + 1 + SETUP_ENCODED_MAX], commitment[HASH_SIZE];
    struct buffer body = BUFFER(bytes);
    node_random(party, party->secret, SECRET_SIZE);
    commit_to(party->secret, commitment);
    put_bytes(&body, commitment, COMMITMENT_SIZE);
    put_u8(&body, seed_chosen);
    setup_encode(&called, &body);
    party->joined = (struct call_name){0};
    if (!post_publish(party, MESSAGE_CALL, &body))
        return fail_memory(error);
    review_standing(party);
    return KARST_OK;
}

static enum karst_status find_call(struct party *party, int64_t now_us, struct party_call *call,
                                   struct karst_error *error)
{
    if (enter_lobby(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (!party_standing_call(party, call))
        return fail(error, KARST_REFUSED, "Nobody has called a game.");
    return KARST_OK;
}

enum karst_status party_answer(struct party *party, int64_t now_us, bool join,
                               struct karst_error *error)
{
    struct party_call call;
    if (find_call(party, now_us, &call, error) != KARST_OK)
        return KARST_REFUSED;
    if (!call.setup.game)
        return join ? fail(error, KARST_REFUSED, "You cannot join: %.400s.", call.problem.message)
                    : KARST_OK;
    enum party_answer answer = join ? PARTY_JOINS : PARTY_STAYS;
    if (call.answer == answer)
        return KARST_OK;
    if (!(call.is_ours ? call_off(party) : publish_answer(party, answer, 0)))
        return fail_memory(error);
    review_standing(party);
    return KARST_OK;
}

static int by_name(const void *a, const void *b)
{
    const struct peer *first = *(const struct peer *const *)a,
                      *second = *(const struct peer *const *)b;
    int order = strcmp(first->player.name, second->player.name);
    return order ? order : memcmp(first->player.key, second->player.key, sizeof first->player.key);
}

enum karst_status party_begin(struct party *party, int64_t now_us, struct karst_error *error)
{
    struct party_call call;
    if (find_call(party, now_us, &call, error) != KARST_OK)
        return KARST_REFUSED;
    if (!call.is_ours || !call.setup.game)
        return fail(error, KARST_REFUSED, "%s called this game, and so begins it.",
                    call.caller.name);
    int fewest = (int)most(PARTY_MIN_SEATS, call.setup.game->min_seats);
    if (call.joined < fewest)
        return fail(error, KARST_REFUSED, "It takes %d to set off, and so far there %s %d.", fewest,
                    call.joined == 1 ? "is" : "are", call.joined);

    const struct peer *joiners[PARTY_MAX_PEERS];
    size_t count = 0;
    for (const struct peer *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (lobby_present(party, peer) && answer_to(peer, party->standing).share)
            joiners[count++] = peer;
    qsort(joiners, count, sizeof joiners[0], by_name);
    count = (size_t)least((int64_t)count, least(PARTY_MAX_SEATS, call.setup.game->max_seats) - 1);

    uint8_t bytes[5 + SECRET_SIZE + PARTY_MAX_SEATS * (4 + SHARE_SIZE)];
    struct buffer body = BUFFER(bytes);
    put_varint(&body, party->standing.number);
    put_bytes(&body, party->secret, SECRET_SIZE);
    for (size_t i = 0; i < count; i++) {
        put_fixed(&body, joiners[i]->id, 4);
        put_bytes(&body, answer_to(joiners[i], party->standing).share, SHARE_SIZE);
    }
    if (!post_publish(party, MESSAGE_START, &body))
        return fail_memory(error);
    party->joined = party->standing;
    return obey_start(party, error);
}
