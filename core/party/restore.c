/* Rebuilding a member from its own recording. journal.h describes the records. */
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
    if (!peer)
        return;
    peer->chat_shown = number;
    peer->unrecorded = peer->unrecorded ? peer->unrecorded : number;
    /* The line is gone, but its number must not be used again. */
    if (peer == party->peers)
        peer->log.have.number = (uint32_t)max64(peer->log.have.number, number);
}

static void restore_vote(struct lockstep *game, struct cursor *in)
{
    int us = game->view.seat;
    in->failed |= get_varint(in, RUN_MAX_TURNS) != game->here->turn;
    in->failed |= get_u8(in) != game->here->members;
    struct vote vote = vote_decode(in);
    in->failed |= ((vote.drop_request | vote.keep) & ~game->here->members) != 0;
    if (!in->failed)
        ballot_recall(&game->ballot, us, &vote);
    if (seats_have(game->ballot.votes[us].drop_request, us))
        ballot_leave(&game->ballot, us);
    if (get_varint(in, 1)) {
        struct karst_input *input = &game->here->next.inputs[us];
        *input = (struct karst_input){.size = (uint8_t)get_varint(in, KARST_MAX_INPUT)};
        get_bytes(in, input->bytes, input->size);
        game->here->next.held |= seat_bit(us);
    }
}

static void doubt_until(struct lockstep *game, uint32_t turn)
{
    game->was_in_doubt = true;
    game->doubt_until_turn = turn;
    game->ballot.in_doubt = game->run->turn < turn;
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
    } else if (kind == JOURNAL_DOUBT) {
        doubt_until(game, (uint32_t)get_varint(&in, UINT32_MAX));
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

/* The journal of release 1.0.0 has the lobby's chat too, so lines are shown from these records. */
void party_restore_chat(struct party *party, int seat, const char *text)
{
    struct party_peer speaker = {.player = party->game.run->setup.players[seat],
                                 .is_us = seat == party->game.view.seat,
                                 .seat = seat};
    node_emit(party,
              (struct party_event){PARTY_EVENT_CHAT, .seat = seat, .peer = &speaker, .text = text});
}

void party_restore_signature(struct party *party, int seat,
                             const uint8_t signature[PARTY_SIGNATURE_SIZE])
{
    closing_take_signature(party, seat, signature);
}

bool party_restored_has_left(const struct party *party)
{
    return seats_have(ballot_leavers(&party->game.ballot), party->game.view.seat);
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

/* We could not relay a member's log past a line that we lack, so we ask for it again from there. */
static void refetch_unrecorded_chat(struct party *party)
{
    for (struct known_node *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (peer->unrecorded) {
            peer->chat_shown = (uint32_t)max64(peer->chat_shown, peer->log.have.number);
            log_cut(&peer->log, peer->unrecorded);
        }
}

/* A recording can be cut in the middle of journal_game(). Our own log is whole by the start. */
static bool has_opening_notes(const struct party *party)
{
    bool has_start = party->game.run->turn > 0;
    for (int i = 0; i < party->peer_count; i++)
        has_start |= log_latest(&party->peers[i].log, MESSAGE_START) != NULL;
    return has_start && memcmp(party->game.id, (uint8_t[GAME_ID_SIZE]){0}, GAME_ID_SIZE) != 0;
}

enum karst_status party_restored(struct party *party, bool ended, struct karst_error *error)
{
    struct lockstep *game = &party->game;
    bool left = party_restored_has_left(party);
    bool finished = ended && !left;
    if (!has_opening_notes(party))
        return fail(error, KARST_REFUSED,
                    "the recording lacks the notes that a member keeps of its party");
    if (finished)
        game->here->next.held = game->view.members;
    if (ended) {
        game->view.ending = left ? PARTY_LEFT : PARTY_FINISHED;
        node_emit(party, (struct party_event){.kind = PARTY_EVENT_STOPPED});
    }
    refetch_unrecorded_chat(party);
    party->replaying = false;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_RESUMED});
    /* A recording that can be brought up to date has lost fewer than KEPT_TURNS turns. */
    if (party->config.recording_may_be_cut && node_game_is_open(party)) {
        doubt_until(game, game->run->turn + KEPT_TURNS + 2);
        journal_doubt(party);
    }
    if (run_over(game->run) || left)
        closing_begin(party);
    if (party->phase == PARTY_CLOSING || game->was_in_doubt)
        start_new_log(party);
    if (!lobby_introduce(party))
        return fail_memory(error);
    if (left)
        closing_abandon(party, PARTY_LEFT);
    else if (game->here->members != game->ballot.members)
        lockstep_regroup(party, game->ballot.members);
    if (finished)
        closing_sign(party);

    lockstep_advance(party);
    turns_arrive(party);
    gossip_plan(party);
    return KARST_OK;
}
