#include "core/step.h"

#include <string.h>

#include "core/sentence.h"
#include "core/setup.h"

enum karst_parse input_parse(const struct karst_game *game, const char *line,
                             struct karst_input *input, struct karst_error *error)
{
    char room[TEXT_MAX_LINE + 1];
    struct karst_text command = TEXT(room);
    return sentence_parse(game, "", line, &command, input, error);
}

bool input_equal(const struct karst_input *a, const struct karst_input *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void encode_busy(const struct karst_input *inputs, unsigned busy, struct buffer *out)
{
    put_u8(out, busy);
    FOR_EACH_SEAT (seat, busy) {
        put_u8(out, inputs[seat].size);
        put_bytes(out, inputs[seat].bytes, inputs[seat].size);
    }
}

void inputs_encode(const struct karst_input *inputs, unsigned seats, struct buffer *out)
{
    unsigned busy = 0;
    FOR_EACH_SEAT (seat, seats)
        busy |= inputs[seat].size ? seat_bit(seat) : 0;
    encode_busy(inputs, busy, out);
}

void inputs_decode(struct cursor *in, struct karst_input inputs[KARST_MAX_SEATS])
{
#pragma GCC unroll 8
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        inputs[seat].size = 0;
    FOR_EACH_SEAT (seat, get_u8(in)) {
        uint8_t size = get_u8(in);
        const uint8_t *bytes = size > 0 && size <= KARST_MAX_INPUT ? get_span(in, size) : NULL;
        if (!bytes) {
            in->failed = true;
            return;
        }
        inputs[seat] = (struct karst_input){.size = size};
        memcpy(inputs[seat].bytes, bytes, size);
    }
}

static bool has_seat(enum step_kind kind)
{
    return kind == STEP_JOIN || kind == STEP_LEAVE || kind == STEP_HINT;
}

void step_encode(const struct step *step, struct buffer *out)
{
    put_u8(out, step->kind);
    if (has_seat(step->kind))
        put_u8(out, (unsigned)step->seat);
    if (step->kind == STEP_TURN) {
        encode_busy(step->inputs, inputs_busy(step->inputs), out);
    } else if (step->kind == STEP_JOIN) {
        player_encode(&step->player, out);
    } else if (step->kind == STEP_EDIT) {
        put_string(out, step->path);
        put_signed(out, step->value);
    }
}

void step_decode(struct cursor *in, struct step *step)
{
    step->kind = (enum step_kind)get_varint(in, STEP_HINT);
    if (step->kind < STEP_TURN)
        in->failed = true;
    step->seat = has_seat(step->kind) ? (int)get_varint(in, KARST_MAX_SEATS - 1) : 0;
    if (step->kind == STEP_TURN) {
        inputs_decode(in, step->inputs);
    } else if (step->kind == STEP_JOIN) {
        player_decode(in, &step->player);
    } else if (step->kind == STEP_EDIT) {
        get_string(in, step->path, sizeof step->path);
        step->value = get_signed(in);
    }
}
