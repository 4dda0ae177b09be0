/* The games that `karst sim` keeps, in a recording (--record) or as rows (--per-game).
 *
 * A thread notes each game that is wanted, and the keeper takes the notes in the order of the
 * games, so both files are the same bytes on any number of threads. A recording has one batch for
 * each side at each point. */
#ifndef CLI_LAB_KEEPER_H
#define CLI_LAB_KEEPER_H

#include <stdatomic.h>

#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "recorder/block.h"
#include "recorder/writer.h"
#include "sim/comparison.h"

/* A zeroed keeper keeps nothing. */
struct keeper {
    const struct args *args;
    const struct contest *contest;
    json_t *plan;
    bool broken; /* a file could not be written */

    struct output rows;
    uint64_t row_count;

    struct writer writer;
    struct block blocks[CONTEST_MAX_SIDES];
    FILE *waiting[CONTEST_MAX_SIDES]; /* a later side's blocks, until the first side has ended */
    uint64_t kept, recorded;          /* games of each side at this point; all of them before it */
    struct buffer contents;           /* lines that say which games of the file are whose */

    /* --top N: the N games with the greatest value in a column, or with the least. */
    int64_t top;
    int column;
    bool lowest;
    struct buffer finalists;
    _Atomic int64_t bar; /* a game that scores less has N better ones before it */
};

/* Opens the files, the first time. */
enum karst_status keeper_begin(struct keeper *keeper, json_t *plan, struct karst_error *error);
/* Any thread may call these two, for the game that it has just played. */
bool keeper_wants(const struct keeper *keeper, const int64_t *row);
void keeper_note(const struct keeper *keeper, const struct arena *arena, uint64_t index,
                 const int64_t *row, struct buffer *notes);
/* Reads one such note. */
enum karst_status keeper_take(struct keeper *keeper, struct cursor *notes,
                              struct karst_error *error);
/* These two pass on a status that is not KARST_OK, and still save the games before the trouble. */
enum karst_status keeper_end(struct keeper *keeper, enum karst_status status,
                             struct karst_error *error);
enum karst_status keeper_close(struct keeper *keeper, enum karst_status status,
                               struct karst_error *error);

#endif
