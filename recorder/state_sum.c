#include "recorder/state_sum.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 2048, PIECE_SIZE = 64 };

uint32_t state_sum_reduce(int64_t value)
{
    value %= STATE_SUM_MODULUS;
    return (uint32_t)(value < 0 ? value + STATE_SUM_MODULUS : value);
}

static uint32_t times(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b % STATE_SUM_MODULUS);
}

/* Small numbers are spread first: the scramble of twice such a number is too often twice its own.
 */
static uint32_t weight(uint32_t field)
{
    return 1 + (uint32_t)(karst_dice_scramble((field + UINT64_C(1)) * KARST_DICE_STEP) %
                          (STATE_SUM_MODULUS - 1));
}

static uint32_t add(uint32_t total, uint32_t field, int64_t gain)
{
    return state_sum_reduce((int64_t)total + times(weight(field), state_sum_reduce(gain)));
}

bool state_sum_open(struct state_sum *sum, const struct run *run)
{
    size_t size = run->game->state_size;
    *sum = (struct state_sum){calloc(size, 1), calloc(size, sizeof *sum->owners), 0};
    if (!sum->state || !sum->owners) {
        state_sum_close(sum);
        return false;
    }
    FOR_EACH_FIELD (field, &run->fields)
        for (size_t byte = 0; byte < field.span->size; byte++)
            sum->owners[field_offset(field) + byte] = 1 + field_number(field);
    return true;
}

void state_sum_close(struct state_sum *sum)
{
    free(sum->state);
    free(sum->owners);
    *sum = (struct state_sum){0};
}

static void take_piece(struct state_sum *sum, const struct run *run, size_t at, size_t end)
{
    for (const uint8_t *state = run->state; at < end; at++) {
        if (sum->state[at] != state[at] && sum->owners[at] != 0) {
            struct field field = fields_at(&run->fields, sum->owners[at] - 1);
            int64_t was = field_get(field, sum->state), is = field_get(field, state);
            sum->total = add(sum->total, field_number(field),
                             (int64_t)state_sum_reduce(is) - state_sum_reduce(was));
            field_put(field, sum->state, is);
        }
        sum->state[at] = state[at];
    }
}

static bool differs(const struct state_sum *sum, const struct run *run, size_t at, size_t end)
{
    return memcmp(sum->state + at, (const uint8_t *)run->state + at, end - at) != 0;
}

static void take_block(struct state_sum *sum, const struct run *run, size_t at, size_t block_end)
{
    for (size_t end; at < block_end; at = end) {
        end = block_end - at > PIECE_SIZE ? at + PIECE_SIZE : block_end;
        if (differs(sum, run, at, end))
            take_piece(sum, run, at, end);
    }
}

uint32_t state_sum_of(struct state_sum *sum, const struct run *run)
{
    size_t size = run->game->state_size;
    for (size_t at = 0, end; at < size; at = end) {
        end = size - at > BLOCK_SIZE ? at + BLOCK_SIZE : size;
        if (differs(sum, run, at, end))
            take_block(sum, run, at, end);
    }
    return add(sum->total, run->fields.count, run->draws);
}

/* To divide by a weight is to multiply by its power of the modulus less 2, by Fermat's theorem. */
uint32_t state_sum_gain(uint32_t field, uint32_t ours, uint32_t theirs)
{
    uint32_t gain = state_sum_reduce((int64_t)theirs - ours), power = weight(field);
    for (uint32_t exponent = STATE_SUM_MODULUS - 2; exponent > 0; exponent >>= 1) {
        gain = exponent & 1 ? times(gain, power) : gain;
        power = times(power, power);
    }
    return gain;
}
