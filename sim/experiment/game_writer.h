/* Writes the games that a simulation keeps, to a recording or as rows of CSV.
 *
 * A worker makes a note of each game that is wanted, and the writer takes the notes in the order of
 * the games, so both files are the same bytes on any number of threads. A recording has one batch
 * for each variant at each point. */
#ifndef SIM_EXPERIMENT_GAME_WRITER_H
#define SIM_EXPERIMENT_GAME_WRITER_H

#include <jansson.h>
#include <stdatomic.h>
#include <stdio.h>

#include "recorder/block.h"
#include "recorder/writer.h"
#include "sim/comparison.h"

struct game_writer {
    /* The caller sets these, and zeroes the rest. Either file may be left closed. */
    const struct comparison *comparison;
    FILE *rows;
    const char *rows_path;
    struct writer recording;
    int64_t top; /* if above 0, only so many games of a point are kept: those with */
    int column;  /* the greatest value in this column, */
    bool lowest; /* or the least */

    uint64_t row_count, recorded;
    struct buffer contents; /* a string for each batch, which says whose games it holds */
    bool broken;            /* a file could not be written */

    bool begun;
    json_t *sweep; /* of this point */
    uint64_t kept; /* games of each variant at this point */
    struct block blocks[COMPARISON_MAX_VARIANTS];
    FILE
        *waiting[COMPARISON_MAX_VARIANTS]; /* a later variant's blocks, until the first has ended */
    struct buffer top_entries;
    _Atomic int64_t threshold; /* a game that scores less has `top` better ones before it */
};

/* These two go around the games of each point. The second passes on a status that is not KARST_OK,
 * and still writes the games before the failure. */
void game_writer_begin(struct game_writer *writer, json_t *sweep);
enum karst_status game_writer_end(struct game_writer *writer, enum karst_status status,
                                  struct karst_error *error);

/* Whether any game may be written, as a row or a recording. */
bool game_writer_is_used(const struct game_writer *writer);
/* Any thread may call the first two, for the game that it has just played. The third reads one of
 * the notes that they make. */
bool game_writer_wants(const struct game_writer *writer, const int64_t *row);
void game_writer_note(const struct game_writer *writer, const struct worker *worker, uint64_t index,
                      const int64_t *row, struct buffer *notes);
enum karst_status game_writer_take(struct game_writer *writer, struct cursor *notes,
                                   struct karst_error *error);

/* Ends the recording, after the last point. */
enum karst_status game_writer_commit(struct game_writer *writer, struct karst_error *error);
/* Closes the recording, but not `rows`. */
void game_writer_close(struct game_writer *writer);

#endif
