/* The blocks around a line of a log. A block is begun by any of these:
 *
 *     Synced Traits:            a line, for the lines that are indented under it
 *     unit 7 {                  a line that ends with {, or is followed by one, until }
 *     [crate]   <crate>         a tag, until [/crate] or </crate>
 *     [video]                   a section, until the next, in a log that closes no such tag
 *     --- frame 12 ---          a heading that names a turn, frame, tick or step, until the next
 */
#ifndef REPLAY_DIFF_LOGS_BLOCKS_H
#define REPLAY_DIFF_LOGS_BLOCKS_H

#include "core/text.h"
#include "replay/diff/slice.h"

enum { BLOCK_DEPTH_MAX = 32, BLOCK_NAME_MAX = 96 };
enum { BLOCK_PATH_SIZE = (BLOCK_DEPTH_MAX + 1) * (BLOCK_NAME_MAX + 1) + 1 };

enum block_kind { BLOCK_INDENT, BLOCK_CLOSING, BLOCK_BRACKETED, BLOCK_SECTION, BLOCK_HEADING };

struct log_block {
    enum block_kind kind;
    size_t indent, size;
    char text[BLOCK_NAME_MAX];
};

struct log_blocks {
    bool closes_tags;
    bool tabs_separate; /* so a tab that begins a line is an empty cell, and no indentation */
    int depth;
    struct log_block stack[BLOCK_DEPTH_MAX + 1]; /* The last line is on top. */
};

/* `sample` is the beginning of the log. */
void blocks_begin(struct log_blocks *blocks, struct slice sample);
void blocks_take(struct log_blocks *blocks, struct slice line);

/* Appends the names of the blocks around the last line, each with a / after it. */
void blocks_say_path(const struct log_blocks *blocks, struct karst_text *text);
/* The same for --ignore to match. It has only the names that are plain words, since a line such as
 * "frame: 12, seed: 5" holds keys of its own. A line that opens or closes a bracket is inside it.
 */
void blocks_say_scope(const struct log_blocks *blocks, struct karst_text *text);

#endif
