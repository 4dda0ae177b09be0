/* A note is a varint index and then, for each side: its group of the row as signed
 * values and, if there is a recording, u64 last hash, varint size of the log, the log. */
#include "sim/experiment/game_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "sim/experiment/csv.h"
#include "cli/report/report.h"

struct finalist {
    int64_t score;
    uint64_t index;
    uint8_t *note;
    size_t size;
};

/* A game as its note has it. */
struct noted {
    int64_t row[CONTEST_MAX_SIDES * CONTEST_MAX_WIDTH];
    struct block_game games[CONTEST_MAX_SIDES];
};

static int64_t score_of(const struct keeper *keeper, const int64_t *row)
{
    return keeper->lowest ? ~row[keeper->column] : row[keeper->column];
}

bool keeper_wants(const struct keeper *keeper, const int64_t *row)
{
    return score_of(keeper, row) >= keeper->bar;
}

void keeper_note(const struct keeper *keeper, const struct arena *arena, uint64_t index,
                 const int64_t *row, struct buffer *notes)
{
    const struct contest *contest = keeper->contest;
    put_varint(notes, index);
    for (int side = 0; side < contest->side_count; side++) {
        for (int column = 0; column < contest->width; column++)
            put_signed(notes, *row++);
        if (contest->logged) {
            put_u64(notes, run_hash(&arena->matches[side].run));
            put_varint(notes, arena->logs[side].size);
            put_bytes(notes, arena->logs[side].data, arena->logs[side].size);
            notes->failed |= arena->logs[side].failed;
        }
    }
}

static void read_note(const struct contest *contest, struct cursor *in, struct noted *noted)
{
    uint64_t index = get_varint(in, UINT64_MAX);
    *noted = (struct noted){0};
    int64_t *row = noted->row;
    for (int side = 0; side < contest->side_count; side++) {
        struct block_game *game = &noted->games[side];
        game->index = index;
        for (int column = 0; column < contest->width; column++)
            *row++ = get_signed(in);
        if (contest->logged) {
            game->hash = get_u64(in);
            game->log_size = (size_t)get_varint(in, SIZE_MAX);
            game->log = get_span(in, game->log_size);
        }
    }
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static void print_headings(const struct keeper *keeper)
{
    FILE *out = keeper->rows.file;
    fputs("game,seed,bot", out);
    for (int column = 0; column < keeper->contest->width; column++) {
        fputc(',', out);
        csv_text(out, keeper->contest->columns[column]);
    }
    const char *key;
    json_t *value;
    json_object_foreach (dig(keeper->plan, "sweep"), key, value)
        fprintf(out, ",sweep.%s", key);
    fputc('\n', out);
}

static void print_row(struct keeper *keeper, const struct side *side, uint64_t index,
                      const int64_t *group)
{
    FILE *out = keeper->rows.file;
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",", index, dice_game_seed(side->setup.seed, index));
    csv_text(out, side->name);
    fputc(',', out);
    csv_text(out, keeper->contest->outcomes[group[0]]);
    for (int column = 1; column < keeper->contest->width; column++)
        fprintf(out, ",%" PRId64, group[column]);
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(keeper->plan, "sweep"), key, value) {
        fputc(',', out);
        csv_value(out, value);
    }
    fputc('\n', out);
    keeper->row_count++;
}

/* ---- The recording --------------------------------------------------------------------------- */

static enum karst_status fail_waiting(struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot use a temporary file: %s", strerror(errno));
}

static enum karst_status write_block(struct keeper *keeper, int side, struct karst_error *error)
{
    if (keeper->blocks[side].count == 0)
        return KARST_OK;
    struct buffer payload = {0};
    block_encode(&keeper->blocks[side], &payload);
    enum karst_status status = payload.failed ? fail_memory(error) : KARST_OK;
    FILE **waiting = &keeper->waiting[side];
    if (status == KARST_OK && side == 0) {
        writer_record(&keeper->writer, RECORD_BLOCK, payload.data, payload.size);
        status = writer_spill(&keeper->writer, error);
    } else if (status == KARST_OK &&
               (!(*waiting || (*waiting = tmpfile())) ||
                fwrite(&payload.size, sizeof payload.size, 1, *waiting) != 1 ||
                fwrite(payload.data, payload.size, 1, *waiting) != 1)) {
        status = fail_waiting(error);
    }
    buffer_free(&payload);
    return status;
}

static enum karst_status write_waiting(struct keeper *keeper, FILE *waiting,
                                       struct karst_error *error)
{
    struct buffer payload = {0};
    enum karst_status status = fseek(waiting, 0, SEEK_SET) == 0 ? KARST_OK : fail_waiting(error);
    for (size_t size; status == KARST_OK && fread(&size, sizeof size, 1, waiting) == 1;) {
        if (buffer_reserve(&payload, size) && fread(payload.data, size, 1, waiting) == 1) {
            writer_record(&keeper->writer, RECORD_BLOCK, payload.data, size);
            status = writer_spill(&keeper->writer, error);
        } else {
            status = fail_waiting(error);
        }
    }
    buffer_free(&payload);
    return status;
}

static void list_batch(struct keeper *keeper, const struct side *side)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    karst_say(&text, "  --game %" PRIu64 " to %" PRIu64 ": %s ", keeper->recorded,
              keeper->recorded + keeper->kept - 1, side->name);
    report_say_point(&text, keeper->plan, "bot");
    text_trim(line);
    put_bytes(&keeper->contents, line, strlen(line) + 1);
}

static enum karst_status end_batches(struct keeper *keeper, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int side = 0; side < keeper->contest->side_count && status == KARST_OK; side++) {
        status = write_block(keeper, side, error);
        if (status == KARST_OK && keeper->waiting[side]) {
            writer_batch(&keeper->writer, &keeper->contest->sides[side].setup);
            status = write_waiting(keeper, keeper->waiting[side], error);
            fclose(keeper->waiting[side]);
            keeper->waiting[side] = NULL;
        }
        if (keeper->kept > 0)
            list_batch(keeper, &keeper->contest->sides[side]);
        keeper->recorded += keeper->kept;
    }
    return status;
}

static enum karst_status keep_game(struct keeper *keeper, const struct noted *noted,
                                   struct karst_error *error)
{
    const struct contest *contest = keeper->contest;
    const int64_t *group = noted->row;
    enum karst_status status = KARST_OK;
    for (int side = 0; side < contest->side_count; side++, group += contest->width) {
        if (keeper->rows.file)
            print_row(keeper, &contest->sides[side], noted->games[side].index, group);
        if (contest->logged)
            block_add(&keeper->blocks[side], &noted->games[side]);
        if (status == KARST_OK && block_full(&keeper->blocks[side]))
            status = write_block(keeper, side, error);
    }
    keeper->kept++;
    if (keeper->rows.file && ferror(keeper->rows.file))
        status = fail(error, KARST_SYSTEM, "cannot write %s: %s",
                      args_text(keeper->args, "per-game"), strerror(errno));
    keeper->broken |= status != KARST_OK;
    return status;
}

/* ---- The extremes ---------------------------------------------------------------------------- */

static int best_first(const void *a, const void *b)
{
    const struct finalist *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* Sorts the finalists, drops all but the best `room`, and returns how many are left. */
static size_t cull(struct keeper *keeper, size_t room)
{
    struct finalist *finalists = (void *)keeper->finalists.data;
    size_t count = keeper->finalists.size / sizeof *finalists;
    if (count > 0)
        qsort(finalists, count, sizeof *finalists, best_first);
    for (; count > room; count--)
        free(finalists[count - 1].note);
    keeper->finalists.size = count * sizeof *finalists;
    /* A later game has to beat the last of them outright, since ties go to the earlier. */
    if (count == room && count > 0)
        keeper->bar = least(finalists[count - 1].score, INT64_MAX - 1) + 1;
    return count;
}

enum karst_status keeper_take(struct keeper *keeper, struct cursor *notes,
                              struct karst_error *error)
{
    struct noted noted;
    const uint8_t *note = notes->at;
    read_note(keeper->contest, notes, &noted);
    if (keeper->top == 0)
        return keep_game(keeper, &noted, error);

    size_t size = (size_t)(notes->at - note);
    struct finalist finalist = {score_of(keeper, noted.row), noted.games[0].index, NULL, size};
    if (!buffer_reserve(&keeper->finalists, sizeof finalist) || !(finalist.note = malloc(size)))
        return fail_memory(error);
    memcpy(finalist.note, note, size);
    put_bytes(&keeper->finalists, &finalist, sizeof finalist);
    if (keeper->finalists.size / sizeof finalist == 2 * (size_t)keeper->top)
        cull(keeper, (size_t)keeper->top);
    return KARST_OK;
}

/* ---- Beginning and ending -------------------------------------------------------------------- */

enum karst_status keeper_begin(struct keeper *keeper, json_t *plan, struct karst_error *error)
{
    const struct args *args = keeper->args;
    const char *rows = args_text(args, "per-game"), *record = args_text(args, "record");
    keeper->plan = plan;
    keeper->kept = 0;
    keeper->bar = INT64_MIN;
    enum karst_status status = KARST_OK;
    if (rows && !keeper->rows.file) {
        status = output_open(&keeper->rows, rows, args_has(args, "force"), error);
        if (status == KARST_OK)
            print_headings(keeper);
    }
    if (status == KARST_OK && record && !keeper->writer.path)
        status = writer_create(&keeper->writer, record, args_has(args, "force"), error);
    if (status == KARST_OK && record)
        writer_batch(&keeper->writer, &keeper->contest->sides[0].setup);
    keeper->broken |= status != KARST_OK;
    return status;
}

enum karst_status keeper_end(struct keeper *keeper, enum karst_status status,
                             struct karst_error *error)
{
    struct karst_error *mine = status == KARST_OK ? error : NULL;
    enum karst_status saved = KARST_OK;
    size_t count = cull(keeper, (size_t)keeper->top);
    for (size_t i = 0; i < count && saved == KARST_OK; i++) {
        const struct finalist *finalist = (const struct finalist *)keeper->finalists.data + i;
        struct cursor in = cursor_over(finalist->note, finalist->size);
        struct noted noted;
        read_note(keeper->contest, &in, &noted);
        saved = keep_game(keeper, &noted, mine);
    }
    cull(keeper, 0);
    if (keeper->writer.path && !keeper->broken)
        saved = end_batches(keeper, mine);
    keeper->broken |= saved != KARST_OK;
    return status != KARST_OK ? status : saved;
}

static void announce(const struct keeper *keeper)
{
    const char *path = keeper->writer.path;
    if (keeper->rows.path)
        notify("Wrote %s row%s to %s.", GROUPED(keeper->row_count),
               text_plural((int64_t)keeper->row_count), keeper->rows.path);
    if (path && keeper->recorded == 0)
        notify("There was no game to keep, so %s holds none.", path);
    if (!path || keeper->recorded == 0)
        return;
    notify("Recorded %s game%s. To watch one: karst replay %s --game 0", GROUPED(keeper->recorded),
           text_plural((int64_t)keeper->recorded), QUOTED(path));
    const char *lines = (const char *)keeper->contents.data;
    if (keeper->contents.failed || strlen(lines) + 1 == keeper->contents.size)
        return;
    for (size_t at = 0; at < keeper->contents.size; at += strlen(lines + at) + 1)
        notify("%s", lines + at);
}

enum karst_status keeper_close(struct keeper *keeper, enum karst_status status,
                               struct karst_error *error)
{
    struct karst_error *mine = status == KARST_OK ? error : NULL;
    enum karst_status saved = keeper->broken ? status : KARST_OK;
    if (saved == KARST_OK && keeper->writer.path) {
        writer_total(&keeper->writer, keeper->recorded);
        saved = writer_commit(&keeper->writer, mine);
    }
    saved = output_close(&keeper->rows, saved, mine);
    if (saved == KARST_OK)
        announce(keeper);
    writer_close(&keeper->writer);
    for (int side = 0; side < CONTEST_MAX_SIDES; side++) {
        block_free(&keeper->blocks[side]);
        if (keeper->waiting[side])
            fclose(keeper->waiting[side]);
    }
    buffer_free(&keeper->contents);
    buffer_free(&keeper->finalists);
    return status != KARST_OK ? status : saved;
}
