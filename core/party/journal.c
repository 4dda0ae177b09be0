/* What a node records for itself, so that after a crash it is the member that it was. Each NODE
 * record is a u8 kind and then:
 *
 *     0 game      the game's id, u32 the id of our log
 *     1 message   u32 the id of a log, and a whole message as one piece (log.h)
 *     2 pledge    varint turn, u8 members, our vote, u8 1 if our entry follows: u8 size, the bytes
 *     3 members   u8 those whom a vote has kept; the steps that drop the others come next
 *     4 told      u32 the id of a log, varint the number of a line that was heard after the game
 *
 * A pledge is recorded before anybody hears of it, so a seat never gives two inputs for a turn or
 * forgets a vote. Messages are recorded so that chat is neither lost nor told twice. */
#include <sodium.h>
#include <string.h>

#include "core/party/node.h"

enum journal_kind { JOURNAL_GAME, JOURNAL_MESSAGE, JOURNAL_PLEDGE, JOURNAL_MEMBERS, JOURNAL_TOLD };

static void record(struct party *party, const struct buffer *bytes)
{
    if (!party->replaying && party->game.view.run)
        node_tell(party, (struct party_news){NEWS_NODE, .bytes = bytes->data, .size = bytes->size});
}

static void record_message(struct party *party, const struct peer *peer,
                           const struct message *message)
{
    uint8_t bytes[32 + MESSAGE_MAX_SIZE];
    struct buffer out = BUFFER(bytes);
    struct piece piece = {0, message->number,      message->kind, message->size,
                          0, message_body(message)};
    put_u8(&out, JOURNAL_MESSAGE);
    put_fixed(&out, peer->id, 4);
    if (message->kind != MESSAGE_EVIDENCE && piece_encode(&piece, out.capacity - out.size, &out))
        record(party, &out);
}

void journal_message(struct party *party, const struct peer *peer, const struct message *message)
{
    if (party->phase != PARTY_LOBBY) {
        record_message(party, peer, message);
    } else if (message->kind == MESSAGE_CHAT) {
        /* What is said in the lobby is no part of the game, and stays out of its recording. */
        uint8_t bytes[1 + 4 + VARINT_MAX_BYTES];
        struct buffer out = BUFFER(bytes);
        put_u8(&out, JOURNAL_TOLD);
        put_fixed(&out, peer->id, 4);
        put_varint(&out, message->number);
        record(party, &out);
    }
}

void journal_game(struct party *party)
{
    uint8_t bytes[1 + GAME_ID_SIZE + 4];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_GAME);
    put_bytes(&out, party->game.id, GAME_ID_SIZE);
    put_fixed(&out, party->peers[0].id, 4);
    record(party, &out);
    for (const struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        for (int i = 0; i < peer->log.count; i++)
            record_message(party, peer, &peer->log.kept[i]);
}

void journal_pledge(struct party *party)
{
    const struct game *game = &party->game;
    const struct karst_input *input = &game->here->next.inputs[game->view.seat];
    bool entered = seats_have(game->here->next.held, game->view.seat);
    uint8_t bytes[32 + KARST_MAX_INPUT];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_PLEDGE);
    put_varint(&out, game->here->turn);
    put_u8(&out, game->here->members);
    vote_encode(&game->ballot.votes[game->view.seat], &out);
    put_u8(&out, entered);
    if (entered) {
        put_u8(&out, input->size);
        put_bytes(&out, input->bytes, input->size);
    }
    record(party, &out);
}

void journal_members(struct party *party, unsigned members)
{
    uint8_t bytes[] = {JOURNAL_MEMBERS, (uint8_t)members};
    record(party, &(struct buffer){.data = bytes, .size = sizeof bytes});
}

/* ---- Reading it back ------------------------------------------------------------------------- */

enum karst_status party_restore_game(struct party *party, const struct karst_setup *setup, int seat,
                                     bool seed_chosen, struct karst_error *error)
{
    if (party->game.view.run || seat < 0 || seat >= setup->seats || setup->seats > PARTY_MAX_SEATS)
        return fail(error, KARST_REFUSED, "this is not the recording of a member of a party");
    const struct karst_player *player = &setup->players[seat];
    if (memcmp(player->key, party->config.player.key, sizeof player->key) != 0)
        return fail(error, KARST_REFUSED, "%s played this game with another key than ours",
                    player->name);
    party->config.player = *player;
    party->replaying = true;
    log_free(&party->peers[0].log);
    party->peers[0].has_card = false;
    return lockstep_open(party, setup, seat, seed_chosen, error);
}

enum karst_status party_restore_step(struct party *party, const struct step *step,
                                     struct karst_error *error)
{
    const struct game *game = &party->game;
    unsigned dropped = game->run.present & ~game->ballot.members;
    if (step->kind == STEP_LEAVE ? !seats_have(dropped, step->seat)
                                 : step->kind != STEP_TURN || dropped)
        return fail(error, KARST_DAMAGED, "no party can have taken the step after turn %u",
                    game->run.turn);
    return lockstep_apply(party, step, error);
}

static void restore_message(struct party *party, struct cursor *in)
{
    uint32_t id = (uint32_t)get_fixed(in, 4);
    struct piece piece;
    piece_decode(in, get_u8(in), &piece);
    struct peer *peer = in->failed ? NULL : post_meet(party, id);
    if (peer)
        post_take(party, peer, &piece);
}

static void restore_told(struct party *party, struct cursor *in)
{
    struct peer *peer = post_meet(party, (uint32_t)get_fixed(in, 4));
    uint32_t number = (uint32_t)get_varint(in, INT32_MAX);
    if (peer)
        peer->told = number;
}

static void restore_pledge(struct game *game, struct cursor *in)
{
    int us = game->view.seat;
    in->failed |= get_varint(in, RUN_MAX_TURNS) != game->here->turn;
    in->failed |= get_u8(in) != game->here->members;
    struct vote vote = vote_decode(in);
    in->failed |= ((vote.wish | vote.keep) & ~game->here->members) != 0;
    game->ballot.votes[us] = in->failed ? (struct vote){0} : vote;
    if (get_varint(in, 1)) {
        struct karst_input *input = &game->here->next.inputs[us];
        *input = (struct karst_input){.size = (uint8_t)get_varint(in, KARST_MAX_INPUT)};
        get_bytes(in, input->bytes, input->size);
        game->here->next.held |= seat_bit(us);
    }
}

enum karst_status party_restore_node(struct party *party, const uint8_t *bytes, size_t size,
                                     struct karst_error *error)
{
    struct game *game = &party->game;
    struct cursor in = cursor_over(bytes, size);
    unsigned kind = get_u8(&in);
    if (kind == JOURNAL_GAME) {
        get_bytes(&in, game->id, GAME_ID_SIZE);
        party->peers[0].id = (uint32_t)get_fixed(&in, 4);
    } else if (kind == JOURNAL_MESSAGE) {
        restore_message(party, &in);
    } else if (kind == JOURNAL_TOLD) {
        restore_told(party, &in);
    } else if (kind == JOURNAL_PLEDGE) {
        restore_pledge(game, &in);
    } else if (kind == JOURNAL_MEMBERS) {
        unsigned members = get_u8(&in);
        in.failed |= members & ~game->ballot.members || !seats_have(members, game->view.seat);
        game->ballot.members = in.failed ? game->ballot.members : members;
    } else {
        return fail(error, KARST_UNSUPPORTED, "the recording is of a newer party protocol");
    }
    if (!cursor_done(&in))
        return fail(error, KARST_DAMAGED, "the party's notes after turn %u cannot be read",
                    game->run.turn);
    return KARST_OK;
}

void party_restore_signature(struct party *party, int seat,
                             const uint8_t signature[PARTY_SIGNATURE_SIZE])
{
    closing_take_signature(party, seat, signature);
}

/* We may have gone on with the old log after the recording's end, so its numbers are spent. */
static void start_new_log(struct party *party)
{
    struct peer *us = &party->peers[0];
    uint32_t id = (uint32_t)node_random_number(party);
    struct peer *old = post_meet(party, id);
    if (old)
        *old = *us;
    else
        log_free(&us->log);
    *us = (struct peer){.id = id, .seat = -1};
}

enum karst_status party_restored(struct party *party, bool finished, struct karst_error *error)
{
    struct game *game = &party->game;
    if (sodium_memcmp(game->id, (uint8_t[GAME_ID_SIZE]){0}, GAME_ID_SIZE) == 0)
        return fail(error, KARST_REFUSED,
                    "the recording lacks the notes that a member keeps of its party");
    if (finished) {
        game->view.ending = PARTY_FINISHED;
        game->here->next.held = game->view.members;
        node_tell(party, (struct party_news){.kind = NEWS_STOPPED});
    }
    party->replaying = false;
    if (run_over(&game->run)) {
        closing_begin(party);
        start_new_log(party);
    }
    if (!lobby_introduce(party))
        return fail_memory(error);
    if (game->here->members != game->ballot.members)
        lockstep_regroup(party, game->ballot.members);
    if (finished)
        closing_sign(party);

    lockstep_advance(party);
    turns_arrive(party);
    post_plan(party);
    return KARST_OK;
}
