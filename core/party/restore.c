/* Rebuilding a member from its own recording. journal.h describes the records. */
#include <sodium.h>
#include <string.h>

#include "core/party/closing.h"
#include "core/party/gossip.h"
#include "core/party/journal.h"
#include "core/party/lobby.h"
#include "core/party/lockstep.h"
#include "core/party/peers.h"
#include "core/party/turns.h"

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
    if (lockstep_open(party, setup, seat, seed_chosen, error) != KARST_OK)
        return KARST_SYSTEM;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_BEGAN});
    return KARST_OK;
}

enum karst_status party_restore_step(struct party *party, const struct step *step,
                                     struct karst_error *error)
{
    const struct lockstep *game = &party->game;
    unsigned dropped = game->run->present & ~game->ballot.members;
    if (step->kind == STEP_LEAVE ? !seats_have(dropped, step->seat)
                                 : step->kind != STEP_TURN || dropped)
        return fail(error, KARST_DAMAGED, "no party can have taken the step after turn %u",
                    game->run->turn);
    return lockstep_apply(party, step, error);
}

static void restore_message(struct party *party, struct cursor *in)
{
    uint32_t id = (uint32_t)get_fixed(in, 4);
    struct piece piece;
    piece_decode(in, get_u8(in), &piece);
    struct known_node *peer = in->failed ? NULL : peer_find_or_add(party, id);
    if (peer)
        gossip_take(party, peer, &piece);
}

static void restore_chat_shown(struct party *party, struct cursor *in)
{
    struct known_node *peer = peer_find_or_add(party, (uint32_t)get_fixed(in, 4));
    uint32_t number = (uint32_t)get_varint(in, INT32_MAX);
    if (peer)
        peer->chat_shown = number;
}

static void restore_vote(struct lockstep *game, struct cursor *in)
{
    int us = game->view.seat;
    in->failed |= get_varint(in, RUN_MAX_TURNS) != game->here->turn;
    in->failed |= get_u8(in) != game->here->members;
    struct vote vote = vote_decode(in);
    in->failed |= ((vote.drop_request | vote.keep) & ~game->here->members) != 0;
    game->ballot.votes[us] = in->failed ? (struct vote){0} : vote;
    if (get_varint(in, 1)) {
        struct karst_input *input = &game->here->next.inputs[us];
        *input = (struct karst_input){.size = (uint8_t)get_varint(in, KARST_MAX_INPUT)};
        get_bytes(in, input->bytes, input->size);
        game->here->next.held |= seat_bit(us);
    }
}

enum karst_status party_restore_journal(struct party *party, const uint8_t *bytes, size_t size,
                                        struct karst_error *error)
{
    struct lockstep *game = &party->game;
    struct cursor in = cursor_over(bytes, size);
    unsigned kind = get_u8(&in);
    if (kind == JOURNAL_GAME) {
        get_bytes(&in, game->id, GAME_ID_SIZE);
        party->peers[0].id = (uint32_t)get_fixed(&in, 4);
    } else if (kind == JOURNAL_MESSAGE) {
        restore_message(party, &in);
    } else if (kind == JOURNAL_CHAT_SHOWN) {
        restore_chat_shown(party, &in);
    } else if (kind == JOURNAL_VOTE) {
        restore_vote(game, &in);
    } else if (kind == JOURNAL_MEMBERS) {
        unsigned members = get_u8(&in);
        in.failed |= members & ~game->ballot.members || !seats_have(members, game->view.seat);
        game->ballot.members = in.failed ? game->ballot.members : members;
    } else {
        return fail(error, KARST_UNSUPPORTED, "the recording is of a newer party protocol");
    }
    if (!cursor_done(&in))
        return fail(error, KARST_DAMAGED, "the party's notes after turn %u cannot be read",
                    game->run->turn);
    return KARST_OK;
}

void party_restore_signature(struct party *party, int seat,
                             const uint8_t signature[PARTY_SIGNATURE_SIZE])
{
    closing_take_signature(party, seat, signature);
}

/* We may have added to the old log after the recording's end, so its next numbers may be in use. */
static void start_new_log(struct party *party)
{
    struct known_node *us = &party->peers[0];
    uint32_t id = (uint32_t)node_random_number(party);
    struct known_node *old = peer_find_or_add(party, id);
    if (old)
        *old = *us;
    else
        log_free(&us->log);
    *us = (struct known_node){.id = id, .seat = -1};
}

enum karst_status party_restored(struct party *party, bool finished, struct karst_error *error)
{
    struct lockstep *game = &party->game;
    if (sodium_memcmp(game->id, (uint8_t[GAME_ID_SIZE]){0}, GAME_ID_SIZE) == 0)
        return fail(error, KARST_REFUSED,
                    "the recording lacks the notes that a member keeps of its party");
    if (finished) {
        game->view.ending = PARTY_FINISHED;
        game->here->next.held = game->view.members;
        node_emit(party, (struct party_event){.kind = PARTY_EVENT_STOPPED});
    }
    party->replaying = false;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_RESUMED});
    if (run_over(game->run)) {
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
    gossip_plan(party);
    return KARST_OK;
}
