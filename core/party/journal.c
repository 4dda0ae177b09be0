#include "core/party/journal.h"

#include "core/party/peers.h"

static void record(struct party *party, const struct buffer *bytes)
{
    if (!party->replaying && party->game.view.run)
        node_emit(party, (struct party_event){PARTY_EVENT_JOURNAL, .bytes = bytes->data,
                                              .size = bytes->size});
}

static void record_message(struct party *party, const struct known_node *peer,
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

static void record_chat_shown(struct party *party, const struct known_node *peer,
                              const struct message *message)
{
    uint8_t bytes[1 + 4 + VARINT_MAX_BYTES];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_CHAT_SHOWN);
    put_fixed(&out, peer->id, 4);
    put_varint(&out, message->number);
    record(party, &out);
}

/* A recording may be shared, so it holds no chat but that of its own game. */
void journal_message(struct party *party, const struct known_node *peer,
                     const struct message *message)
{
    if (message->kind == MESSAGE_CHAT && message->number <= peer->chat_shown)
        return;
    if (message->kind == MESSAGE_CHAT && !node_chats_in_game(party, peer))
        record_chat_shown(party, peer, message);
    else if (party->phase != PARTY_LOBBY)
        record_message(party, peer, message);
}

/* On resuming we could not tell a member's old log from its present one. */
static bool is_obsolete(const struct party *party, const struct known_node *peer)
{
    return peer->has_card && peer->id != party->game.invite.inviter &&
           peer_is_superseded(party, peer);
}

void journal_game(struct party *party)
{
    uint8_t bytes[1 + GAME_ID_SIZE + 4];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_GAME);
    put_bytes(&out, party->game.id, GAME_ID_SIZE);
    put_fixed(&out, party->peers[0].id, 4);
    record(party, &out);
    for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
         peer++)
        for (int i = 0; i < peer->log.count && !is_obsolete(party, peer); i++)
            (peer->log.kept[i].kind == MESSAGE_CHAT ? record_chat_shown : record_message)(
                party, peer, &peer->log.kept[i]);
}

void journal_vote(struct party *party)
{
    const struct lockstep *game = &party->game;
    const struct karst_input *input = &game->here->next.inputs[game->view.seat];
    bool entered = seats_have(game->here->next.held, game->view.seat);
    uint8_t bytes[32 + KARST_MAX_INPUT];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_VOTE);
    put_varint(&out, game->here->turn);
    put_u8(&out, game->here->members);
    struct vote vote = game->ballot.votes[game->view.seat];
    vote.drop_request |= game->ballot.left & seat_bit(game->view.seat);
    vote_encode(&vote, &out);
    put_u8(&out, entered);
    if (entered) {
        put_u8(&out, input->size);
        put_bytes(&out, input->bytes, input->size);
    }
    record(party, &out);
}

void journal_doubt(struct party *party)
{
    uint8_t bytes[1 + VARINT_MAX_BYTES];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, JOURNAL_DOUBT);
    put_varint(&out, party->game.doubt_until_turn);
    record(party, &out);
}

void journal_members(struct party *party, unsigned members)
{
    uint8_t bytes[] = {JOURNAL_MEMBERS, (uint8_t)members};
    record(party, &(struct buffer){.data = bytes, .size = sizeof bytes});
}
