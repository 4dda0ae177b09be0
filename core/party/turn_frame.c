#include "core/party/turn_frame.h"

#include <string.h>

enum { SEAT_SHIFT = 4, PARTIAL = 0x40, SIZED = 0xc0 };
enum note_kind { NOTE_VOTE, NOTE_LEFT, NOTE_QUIET, NOTE_HEARD, NOTE_AWARE };
enum { MAX_PARTS = 6 * PARTY_MAX_SEATS + 1, MAX_PART = 1 + KARST_MAX_INPUT };

/* The parts of a frame that may be left out, encoded one after another. */
struct turn_parts {
    struct buffer bytes;
    int count;
    struct {
        size_t start, size;
        unsigned entry_bit;
    } list[MAX_PARTS];
};

static void end_part(struct turn_parts *parts, unsigned entry_bit)
{
    int at = parts->count++;
    size_t start = at ? parts->list[at - 1].start + parts->list[at - 1].size : 0;
    parts->list[at].start = start;
    parts->list[at].size = parts->bytes.size - start;
    parts->list[at].entry_bit = entry_bit;
}

static void add_entries(struct turn_parts *parts, const struct entries *entries, int shift)
{
    FOR_EACH_SEAT (seat, entries->held) {
        const struct karst_input *input = &entries->inputs[seat];
        if (input->size != 1 || input->bytes[0] >= SIZED)
            put_u8(&parts->bytes, SIZED + input->size);
        put_bytes(&parts->bytes, input->bytes, input->size);
        end_part(parts, seat_bit(seat) << shift);
    }
}

static void put_note(struct buffer *out, enum note_kind kind, int seat)
{
    put_u8(out, kind * PARTY_MAX_SEATS + (unsigned)seat);
}

void turn_frame_put_quiet(int seat, uint32_t seconds, struct buffer *out)
{
    put_note(out, NOTE_QUIET, seat);
    put_varint(out, seconds);
}

static void add_notes(struct turn_parts *parts, const struct turn_frame *frame)
{
    struct buffer *out = &parts->bytes;
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++) {
        if (frame->votes[seat].drop_request) {
            put_note(out, NOTE_VOTE, seat);
            vote_encode(&frame->votes[seat], out);
            end_part(parts, 0);
        }
        if (seats_have(frame->left, seat)) {
            put_note(out, NOTE_LEFT, seat);
            end_part(parts, 0);
        }
        if (frame->quiet_s[seat]) {
            turn_frame_put_quiet(seat, frame->quiet_s[seat], out);
            end_part(parts, 0);
        }
    }
    FOR_EACH_SEAT (seat, frame->reports.held) {
        put_note(out, NOTE_HEARD, 0);
        heard_encode(&frame->reports.heard[seat], out);
        end_part(parts, 0);
    }
    if (frame->reports.aware) {
        put_note(out, NOTE_AWARE, 0);
        put_u8(out, frame->reports.aware);
        end_part(parts, 0);
    }
}

void turn_frame_encode(const struct turn_frame *frame, uint32_t rotation, struct buffer *out)
{
    uint8_t bytes[MAX_PARTS * MAX_PART];
    struct turn_parts parts;
    parts.bytes = BUFFER(bytes);
    parts.count = 0;
    add_entries(&parts, &frame->next, 0);
    add_entries(&parts, &frame->last, PARTY_MAX_SEATS);
    add_notes(&parts, frame);

    uint8_t turn[VARINT_MAX_BYTES];
    size_t turn_size = (size_t)(store_varint(turn, frame->turn) - turn);
    size_t room = out->capacity - out->size - (1 + turn_size + 8 + 1);
    bool partial = parts.bytes.size > room;
    unsigned entry_bits = 0;
    for (int i = 0; i < parts.count; i++) {
        int at = (int)((rotation + (uint32_t)i) % (uint32_t)parts.count);
        if (parts.list[at].size > room) {
            parts.list[at].size = 0;
        } else {
            room -= parts.list[at].size;
            entry_bits |= parts.list[at].entry_bit;
        }
    }

    put_u8(out, frame->members | (unsigned)frame->seat << SEAT_SHIFT | (partial ? PARTIAL : 0));
    put_bytes(out, turn, turn_size);
    put_u64(out, frame->hash);
    put_u8(out, entry_bits);
    for (int i = 0; i < parts.count; i++)
        put_bytes(out, bytes + parts.list[i].start, parts.list[i].size);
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

static void get_note(struct cursor *in, struct turn_frame *frame)
{
    unsigned head = get_u8(in);
    int seat = (int)(head % PARTY_MAX_SEATS);
    struct heard heard;
    switch (head / PARTY_MAX_SEATS) {
    case NOTE_VOTE:
        frame->votes[seat] = vote_decode(in);
        break;
    case NOTE_LEFT:
        frame->left |= seat_bit(seat);
        break;
    case NOTE_QUIET:
        frame->quiet_s[seat] = (uint32_t)get_varint(in, MAX_QUIET_S);
        break;
    case NOTE_HEARD:
        heard_decode(in, &heard);
        in->failed |= !seats_have(frame->members, heard.seat);
        if (!in->failed) {
            frame->reports.heard[heard.seat] = heard;
            frame->reports.held |= seat_bit(heard.seat);
        }
        break;
    case NOTE_AWARE:
        frame->reports.aware = get_u8(in) & frame->members;
        break;
    default:
        in->failed = true;
    }
}

bool turn_frame_decode(struct cursor in, struct turn_frame *frame)
{
    unsigned first = get_u8(&in);
    frame->members = first & seats_below(PARTY_MAX_SEATS);
    frame->seat = (int)(first >> SEAT_SHIFT) % PARTY_MAX_SEATS;
    frame->partial = first & PARTIAL;
    frame->turn = (uint32_t)get_varint(&in, RUN_MAX_TURNS);
    frame->hash = get_u64(&in);
    unsigned held = get_u8(&in);
    get_entries(&in, held & seats_below(PARTY_MAX_SEATS), &frame->next);
    get_entries(&in, held >> PARTY_MAX_SEATS, &frame->last);

    frame->left = frame->reports.held = frame->reports.aware = 0;
    memset(frame->votes, 0, sizeof frame->votes);
    memset(frame->quiet_s, 0, sizeof frame->quiet_s);
    while (in.left > 0 && !in.failed)
        get_note(&in, frame);
    unsigned named = seat_bit(frame->seat) | frame->next.held | frame->last.held | frame->left;
    return !in.failed && !(named & ~frame->members);
}

unsigned turn_frame_leavers(const struct turn_frame *frame)
{
    unsigned leavers = frame->left;
    FOR_EACH_SEAT (seat, frame->members)
        leavers |= frame->votes[seat].drop_request & seat_bit(seat);
    return leavers;
}
