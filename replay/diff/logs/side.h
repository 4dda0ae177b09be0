/* One of the two logs of a comparison, and what is known of its shape. */
#ifndef REPLAY_DIFF_LOGS_SIDE_H
#define REPLAY_DIFF_LOGS_SIDE_H

#include "replay/diff/log_reader.h"
#include "replay/diff/logs/blocks.h"
#include "replay/diff/logs/values.h"

struct log_side {
    struct log_reader *reader;
    const char *const *ignored;
    struct log_table table;
    struct log_blocks blocks;
    bool ended, out_of_memory;
    struct log_values values; /* of the reader's line, after side_split() */

    /* For side_fingerprint(). */
    struct log_values other_values;
    struct buffer other_line;
};

/* A table without a header takes the other's. */
void sides_begin(struct log_side sides[2], struct log_reader readers[2],
                 const char *const *ignored);
void side_free(struct log_side *side);

/* Reads a line, and follows the blocks. */
void side_next(struct log_side *side);
/* Whether the line is a table's header, or comes after that. */
bool side_at_row(const struct log_side *side);
void side_split(struct log_side *side);
/* Whether the line is a comment, or a table's title or header. */
bool side_in_preamble(const struct log_side *side);

/* A hash that is equal for lines of the log that agree. */
uint64_t side_fingerprint(struct log_side *side, struct slice line);

#endif
