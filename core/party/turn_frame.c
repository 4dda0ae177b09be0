#include "core/party/turn_frame.h"

#include <string.h>

enum { SEAT_SHIFT = 4, PARTIAL = 0x40, SIZED = 0xc0 };
enum note_kind { NOTE_VOTE, NOTE_LEFT, NOTE_QUIET, NOTE_HEARD, NOTE_AWARE };
enum { MAX_PIECES = 6 * PARTY_MAX_SEATS + 1, MAX_PIECE = 1 + KARST_MAX_INPUT };

/* The parts of a bulletin that may be left out, encoded one after another. */
struct pieces {
    struct buffer bytes;
    int count;
    struct {
        size_t start, size;
        unsigned entry_bit;
    } list[MAX_PIECES];
};

static void end_piece(struct pieces *pieces, unsigned entry_bit)
{
    int at = pieces->count++;
    size_t start = at ? pieces->list[at - 1].start + pieces->list[at - 1].size : 0;
    pieces->list[at].start = start;
    pieces->list[at].size = pieces->bytes.size - start;
    pieces->list[at].entry_bit = entry_bit;
}

static void add_entries(struct pieces *pieces, const struct entries *entries, int shift)
{
    FOR_EACH_SEAT (seat, entries->held) {
        const struct karst_input *input = &entries->inputs[seat];
        if (input->size != 1 || input->bytes[0] >= SIZED)
            put_u8(&pieces->bytes, SIZED + input->size);
        put_bytes(&pieces->bytes, input->bytes, input->size);
        end_piece(pieces, seat_bit(seat) << shift);
    }
}

static void put_note(struct buffer *out, enum note_kind kind, int seat)
{
    put_u8(out, kind * PARTY_MAX_SEATS + (unsigned)seat);
}

void bulletin_put_quiet(int seat, uint32_t seconds, struct buffer *out)
{
    put_note(out, NOTE_QUIET, seat);
    put_varint(out, seconds);
}

static void add_notes(struct pieces *pieces, const struct bulletin *bulletin)
{
    struct buffer *out = &pieces->bytes;
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++) {
        if (bulletin->votes[seat].wish) {
            put_note(out, NOTE_VOTE, seat);
            vote_encode(&bulletin->votes[seat], out);
            end_piece(pieces, 0);
        }
        if (seats_have(bulletin->left, seat)) {
            put_note(out, NOTE_LEFT, seat);
            end_piece(pieces, 0);
        }
        if (bulletin->quiet_s[seat]) {
            bulletin_put_quiet(seat, bulletin->quiet_s[seat], out);
            end_piece(pieces, 0);
        }
    }
    FOR_EACH_SEAT (seat, bulletin->findings.held) {
        put_note(out, NOTE_HEARD, 0);
        heard_encode(&bulletin->findings.heard[seat], out);
        end_piece(pieces, 0);
    }
    if (bulletin->findings.aware) {
        put_note(out, NOTE_AWARE, 0);
        put_u8(out, bulletin->findings.aware);
        end_piece(pieces, 0);
    }
}

void bulletin_encode(const struct bulletin *bulletin, uint32_t rotation, struct buffer *out)
{
    uint8_t bytes[MAX_PIECES * MAX_PIECE];
    struct pieces pieces;
    pieces.bytes = BUFFER(bytes);
    pieces.count = 0;
    add_entries(&pieces, &bulletin->next, 0);
    add_entries(&pieces, &bulletin->last, PARTY_MAX_SEATS);
    add_notes(&pieces, bulletin);

    uint8_t turn[VARINT_MAX_BYTES];
    size_t turn_size = (size_t)(store_varint(turn, bulletin->turn) - turn);
    size_t room = out->capacity - out->size - (1 + turn_size + 8 + 1);
    bool partial = pieces.bytes.size > room;
    unsigned entry_bits = 0;
    for (int i = 0; i < pieces.count; i++) {
        int at = (int)((rotation + (uint32_t)i) % (uint32_t)pieces.count);
        if (pieces.list[at].size > room) {
            pieces.list[at].size = 0;
        } else {
            room -= pieces.list[at].size;
            entry_bits |= pieces.list[at].entry_bit;
        }
    }

    put_u8(out,
           bulletin->members | (unsigned)bulletin->seat << SEAT_SHIFT | (partial ? PARTIAL : 0));
    put_bytes(out, turn, turn_size);
    put_u64(out, bulletin->hash);
    put_u8(out, entry_bits);
    for (int i = 0; i < pieces.count; i++)
        put_bytes(out, bytes + pieces.list[i].start, pieces.list[i].size);
}

static void get_entries(struct cursor *in, unsigned held, struct entries *entries)
{
    entries->held = held;
    FOR_EACH_SEAT (seat, held) {
        struct karst_input *input = &entries->inputs[seat];
        uint8_t first = get_u8(in);
        *input = (struct karst_input){.size = first < SIZED ? 1 : (uint8_t)(first - SIZED)};
        if (first < SIZED)
            input->bytes[0] = first;
        else
            get_bytes(in, input->bytes, input->size);
    }
}

static void get_note(struct cursor *in, struct bulletin *bulletin)
{
    unsigned head = get_u8(in);
    int seat = (int)(head % PARTY_MAX_SEATS);
    struct heard heard;
    switch (head / PARTY_MAX_SEATS) {
    case NOTE_VOTE:
        bulletin->votes[seat] = vote_decode(in);
        break;
    case NOTE_LEFT:
        bulletin->left |= seat_bit(seat);
        break;
    case NOTE_QUIET:
        bulletin->quiet_s[seat] = (uint32_t)get_varint(in, MAX_QUIET_S);
        break;
    case NOTE_HEARD:
        heard_decode(in, &heard);
        in->failed |= !seats_have(bulletin->members, heard.seat);
        if (!in->failed) {
            bulletin->findings.heard[heard.seat] = heard;
            bulletin->findings.held |= seat_bit(heard.seat);
        }
        break;
    case NOTE_AWARE:
        bulletin->findings.aware = get_u8(in) & bulletin->members;
        break;
    default:
        in->failed = true;
    }
}

bool bulletin_decode(struct cursor in, struct bulletin *bulletin)
{
    unsigned first = get_u8(&in);
    bulletin->members = first & seats_below(PARTY_MAX_SEATS);
    bulletin->seat = (int)(first >> SEAT_SHIFT) % PARTY_MAX_SEATS;
    bulletin->partial = first & PARTIAL;
    bulletin->turn = (uint32_t)get_varint(&in, RUN_MAX_TURNS);
    bulletin->hash = get_u64(&in);
    unsigned held = get_u8(&in);
    get_entries(&in, held & seats_below(PARTY_MAX_SEATS), &bulletin->next);
    get_entries(&in, held >> PARTY_MAX_SEATS, &bulletin->last);

    bulletin->left = bulletin->findings.held = bulletin->findings.aware = 0;
    memset(bulletin->votes, 0, sizeof bulletin->votes);
    memset(bulletin->quiet_s, 0, sizeof bulletin->quiet_s);
    while (in.left > 0 && !in.failed)
        get_note(&in, bulletin);
    unsigned named =
        seat_bit(bulletin->seat) | bulletin->next.held | bulletin->last.held | bulletin->left;
    return !in.failed && !(named & ~bulletin->members);
}
