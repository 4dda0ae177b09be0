#include "replay/diff/logs/side.h"

#include "replay/diff/trace_line.h"

void sides_begin(struct log_side sides[2], struct log_reader readers[2], const char *const *ignored)
{
    for (int i = A; i <= B; i++) {
        struct slice sample = log_peek(&readers[i], LOG_SAMPLE);
        sides[i] = (struct log_side){.reader = &readers[i], .ignored = ignored};
        table_detect(&sides[i].table, sample);
        blocks_begin(&sides[i].blocks, sample);
        sides[i].blocks.tabs_separate =
            sides[i].table.separator == '\t' && sides[i].table.header.size > 0;
    }
    for (int i = A; i <= B; i++) {
        struct log_table *own = &sides[i].table;
        const struct log_table *other = &sides[!i].table;
        if (!other->separator || own->header.size > 0 || (own->separator && !other->header.size))
            continue;
        own->first_line = own->separator ? 0 : other->first_line;
        own->separator = other->separator;
        own->columns = other->columns;
        put_bytes(&own->header, other->header.data, other->header.size);
    }
}

void side_free(struct log_side *side)
{
    buffer_free(&side->table.header);
    values_free(&side->values);
    values_free(&side->other_values);
    buffer_free(&side->other_line);
}

void side_next(struct log_side *side)
{
    side->ended = !log_read(side->reader);
    blocks_take(&side->blocks, side->reader->line);
}

bool side_at_row(const struct log_side *side)
{
    return !side->ended && side->table.separator && side->reader->number >= side->table.first_line;
}

void side_split(struct log_side *side)
{
    char scope[BLOCK_PATH_SIZE];
    struct karst_text text = TEXT(scope);
    if (*side->ignored && !side->ended)
        blocks_say_scope(&side->blocks, &text);
    struct value_rules rules = {side_at_row(side) ? &side->table : NULL, side->ignored, scope};
    side->out_of_memory |= !values_read(&side->values, side->reader->line.at, rules);
}

bool side_in_preamble(const struct log_side *side)
{
    const char *line = side->reader->trimmed.at;
    bool says_more;
    if (side->table.header.size > 0 && side->reader->number <= side->table.first_line)
        return true;
    return line[0] == '#' && is_blank(line[1]) &&
           !line_is_mark(line, &(struct turn_mark){0}, &says_more);
}

uint64_t side_fingerprint(struct log_side *side, struct slice line)
{
    struct value_rules rules = {side->table.separator ? &side->table : NULL, side->ignored, ""};
    line = slice_trim_end(line);
    side->out_of_memory |=
        !values_read(&side->other_values, slice_string(line, &side->other_line), rules);
    struct slice essence = values_essence(&side->other_values);
    return short_hash(0, essence.at, essence.size);
}
