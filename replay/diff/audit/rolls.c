#include "replay/diff/audit/rolls.h"

#include <stdlib.h>

enum { LUCK_BASE = 37, LUCK_MAX = 13 };

static int count_wrong(const struct roll *roll, const uint64_t results[2])
{
    return (results[0] != roll->draws[0].result) +
           (roll->count > 1 && results[1] != roll->draws[1].result);
}

/* The log does not say whether the luck was good or bad, so either shift is right. */
static void results_with_luck(const struct roll *roll, const uint64_t *outputs, uint64_t results[2])
{
    const struct logged_draw *luck = &roll->draws[0], *draw = &roll->draws[1];
    results[0] = outputs[1] % luck->sides;
    uint64_t plain = outputs[0] % draw->sides, shift = results[0] ? luck->sides - LUCK_BASE : 0;
    uint64_t higher = plain + shift < draw->sides ? plain + shift : draw->sides - 1;
    results[1] = draw->result == higher ? higher : plain > shift ? plain - shift : 0;
}

int roll_results(const struct roll *roll, const uint64_t *outputs, uint64_t results[2])
{
    for (int i = 0; i < roll->count; i++) {
        const struct logged_draw *draw = &roll->draws[i];
        results[i] = draw->base;
        for (uint64_t die = 0; die < draw->dice; die++)
            results[i] += outputs[i + die] % draw->sides;
    }
    if (roll->count > 1) {
        uint64_t lucky[2];
        results_with_luck(roll, outputs, lucky);
        if (count_wrong(roll, lucky) <= count_wrong(roll, results))
            memcpy(results, lucky, sizeof lucky);
    }
    return count_wrong(roll, results);
}

/* Reads a whole number and the character after it. Gives UINT64_MAX if they are not there. */
static uint64_t take_number(const char **at, const char *followers)
{
    char *end;
    const char *start = skip_blanks(*at);
    uint64_t number = strtoull(start, &end, start[0] == '0' && start[1] == 'x' ? 16 : 10);
    if (!is_digit(*start) || (*end && !is_blank(*end) && !is_one_of(*end, followers)))
        return UINT64_MAX;
    *at = skip_blanks(end);
    *at += **at == ',';
    return number;
}

static bool is_named(const struct draw_line *line, const char *name)
{
    const char *start = slice_end(line->name);
    while (start > line->name.at && is_alphanumeric(start[-1]))
        start--;
    return slice_equal(slice_between(start, slice_end(line->name)), slice_of(name));
}

/* Returns false for a draw that is of no known kind. */
static bool read_draw(const struct draw_line *line, struct logged_draw *draw)
{
    const char *arguments = line->arguments.at, *result = line->result.at;
    bool is_sum = is_named(line, "d"), from_one = is_sum || is_named(line, "rnd");
    if (!from_one && !is_named(line, "rn2") && !is_named(line, "rnl"))
        return false;
    draw->dice = is_sum ? take_number(&arguments, ",") : 1;
    draw->sides = take_number(&arguments, ")");
    draw->base = from_one ? draw->dice : 0;
    draw->result = take_number(&result, "@,;");
    return arguments == slice_end(line->arguments) && draw->dice <= ROLL_OUTPUTS_MAX &&
           draw->sides > 0 && draw->sides <= INT64_MAX;
}

static int bits_of(uint64_t sides)
{
    return 63 - __builtin_clzll(sides + sides / 2);
}

static struct roll *roll_at(struct roll_queue *queue, uint64_t place)
{
    return &queue->rolls[place % COUNT(queue->rolls)];
}

static bool may_be_luck(const struct roll *roll, int64_t index_of_next)
{
    const struct logged_draw *draw = &roll->draws[0];
    return roll->outputs == 1 && draw->base == 0 && draw->index + 1 == index_of_next &&
           draw->sides > LUCK_BASE && draw->sides <= LUCK_BASE + LUCK_MAX;
}

static void add_draw(struct roll_queue *queue, const struct draw_line *line)
{
    const struct log_reader *reader = queue->reader;
    struct logged_draw draw = {.index = queue->totals->draws++, .turn = queue->turn};
    bool known = read_draw(line, &draw);
    if (!known || draw.dice == 0) {
        bool derived = known || is_named(line, "rne") || is_named(line, "rnz");
        line_tally_add(derived ? &queue->totals->derived : &queue->totals->unknown, reader->number);
        return;
    }
    shown_line_set(&draw.line, reader->number, reader->trimmed);
    bool joins = is_named(line, "rnl") && queue->tail > queue->head &&
                 may_be_luck(roll_at(queue, queue->tail - 1), draw.index);
    if (!joins)
        *roll_at(queue, queue->tail++) = (struct roll){0};
    struct roll *roll = roll_at(queue, queue->tail - 1);
    roll->draws[roll->count++] = draw;
    roll->outputs += (int)draw.dice;
    roll->bits += (int)max64(0, bits_of(draw.sides) - joins);
}

/* One roll more is read, since the next draw may belong to the wanted one. */
const struct roll *rolls_peek(struct roll_queue *queue, int ahead)
{
    struct log_reader *reader = queue->reader;
    while (queue->tail - queue->head < (uint64_t)ahead + 2 && log_read(reader)) {
        struct draw_line line;
        bool says_more;
        if (!reader->unfit && line_is_mark(reader->trimmed.at, &queue->turn, &says_more))
            continue;
        if (!reader->unfit && line_is_draw(reader->trimmed.at, &line))
            add_draw(queue, &line);
        else
            line_tally_add(&queue->totals->unread, reader->number);
    }
    return queue->head + ahead < queue->tail ? roll_at(queue, queue->head + ahead) : NULL;
}
