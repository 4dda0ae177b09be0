/* A note is a varint index and then, for each variant: its group of the row as signed
 * values and, if there is a recording, u64 last hash, varint size of the log, the log. */
#include "sim/experiment/game_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "sim/experiment/csv.h"
#include "sim/experiment/results.h"

struct top_entry {
    int64_t score;
    uint64_t index;
    uint8_t *note;
    size_t size;
};

/* A game as read from its note. */
struct kept_game {
    int64_t row[COMPARISON_MAX_VARIANTS * COMPARISON_MAX_WIDTH];
    struct block_game games[COMPARISON_MAX_VARIANTS];
};

static int64_t score_of(const struct game_writer *writer, const int64_t *row)
{
    return writer->lowest ? ~row[writer->column] : row[writer->column];
}

bool game_writer_is_used(const struct game_writer *writer)
{
    return writer->rows || writer->recording.path;
}

bool game_writer_wants(const struct game_writer *writer, const int64_t *row)
{
    return game_writer_is_used(writer) && score_of(writer, row) >= writer->threshold;
}

void game_writer_note(const struct game_writer *writer, const struct worker *worker, uint64_t index,
                      const int64_t *row, struct buffer *notes)
{
    const struct comparison *comparison = writer->comparison;
    put_varint(notes, index);
    for (int variant = 0; variant < comparison->variant_count; variant++) {
        for (int column = 0; column < comparison->width; column++)
            put_signed(notes, *row++);
        if (comparison->logged) {
            put_u64(notes, run_hash(&worker->matches[variant].run));
            put_varint(notes, worker->logs[variant].size);
            put_bytes(notes, worker->logs[variant].data, worker->logs[variant].size);
            notes->failed |= worker->logs[variant].failed;
        }
    }
}

static void read_note(const struct comparison *comparison, struct cursor *in,
                      struct kept_game *kept)
{
    uint64_t index = get_varint(in, UINT64_MAX);
    *kept = (struct kept_game){0};
    int64_t *row = kept->row;
    for (int variant = 0; variant < comparison->variant_count; variant++) {
        struct block_game *game = &kept->games[variant];
        game->index = index;
        for (int column = 0; column < comparison->width; column++)
            *row++ = get_signed(in);
        if (comparison->logged) {
            game->hash = get_u64(in);
            game->log_size = (size_t)get_varint(in, SIZE_MAX);
            game->log = get_span(in, game->log_size);
        }
    }
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static void write_headings(const struct game_writer *writer)
{
    FILE *out = writer->rows;
    fputs("game,seed,bot", out);
    for (int column = 0; column < writer->comparison->width; column++) {
        fputc(',', out);
        csv_text(out, writer->comparison->columns[column]);
    }
    const char *key;
    json_t *value;
    json_object_foreach (writer->sweep, key, value)
        fprintf(out, ",sweep.%s", key);
    fputc('\n', out);
}

static void write_row(struct game_writer *writer, const struct variant *variant, uint64_t index,
                      const int64_t *group)
{
    FILE *out = writer->rows;
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",", index, dice_game_seed(variant->setup.seed, index));
    csv_text(out, variant->name);
    for (int column = 0; column < writer->comparison->width; column++) {
        const char *name = comparison_value_name(writer->comparison, column, group[column]);
        fputc(',', out);
        if (name)
            csv_text(out, name);
        else
            fprintf(out, "%" PRId64, group[column]);
    }
    const char *key;
    json_t *value;
    json_object_foreach (writer->sweep, key, value) {
        fputc(',', out);
        csv_value(out, value);
    }
    fputc('\n', out);
    writer->row_count++;
}

/* ---- The recording --------------------------------------------------------------------------- */

static enum karst_status fail_waiting(struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot use a temporary file: %s", strerror(errno));
}

static enum karst_status write_block(struct game_writer *writer, int variant,
                                     struct karst_error *error)
{
    if (writer->blocks[variant].count == 0)
        return KARST_OK;
    struct buffer payload = {0};
    block_encode(&writer->blocks[variant], &payload);
    enum karst_status status = payload.failed ? fail_memory(error) : KARST_OK;
    FILE **waiting = &writer->waiting[variant];
    if (status == KARST_OK && variant == 0) {
        writer_record(&writer->recording, RECORD_BLOCK, payload.data, payload.size);
        status = writer_spill(&writer->recording, error);
    } else if (status == KARST_OK &&
               (!(*waiting || (*waiting = tmpfile())) ||
                fwrite(&payload.size, sizeof payload.size, 1, *waiting) != 1 ||
                fwrite(payload.data, payload.size, 1, *waiting) != 1)) {
        status = fail_waiting(error);
    }
    buffer_free(&payload);
    return status;
}

static enum karst_status write_waiting(struct game_writer *writer, FILE *waiting,
                                       struct karst_error *error)
{
    struct buffer payload = {0};
    enum karst_status status = fseek(waiting, 0, SEEK_SET) == 0 ? KARST_OK : fail_waiting(error);
    for (size_t size; status == KARST_OK && fread(&size, sizeof size, 1, waiting) == 1;) {
        if (buffer_reserve(&payload, size) && fread(payload.data, size, 1, waiting) == 1) {
            writer_record(&writer->recording, RECORD_BLOCK, payload.data, size);
            status = writer_spill(&writer->recording, error);
        } else {
            status = fail_waiting(error);
        }
    }
    buffer_free(&payload);
    return status;
}

static void list_batch(struct game_writer *writer, const struct variant *variant)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    karst_say(&text, "%" PRIu64 " to %" PRIu64 ": %s ", writer->recorded,
              writer->recorded + writer->kept - 1, variant->name);
    results_say_point(&text, writer->sweep, "bot");
    text_trim(line);
    put_bytes(&writer->contents, line, strlen(line) + 1);
}

static enum karst_status end_batches(struct game_writer *writer, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int variant = 0; variant < writer->comparison->variant_count && status == KARST_OK;
         variant++) {
        status = write_block(writer, variant, error);
        if (status == KARST_OK && writer->waiting[variant]) {
            writer_batch(&writer->recording, &writer->comparison->variants[variant].setup);
            status = write_waiting(writer, writer->waiting[variant], error);
            fclose(writer->waiting[variant]);
            writer->waiting[variant] = NULL;
        }
        if (writer->kept > 0)
            list_batch(writer, &writer->comparison->variants[variant]);
        writer->recorded += writer->kept;
    }
    return status;
}

static enum karst_status keep_game(struct game_writer *writer, const struct kept_game *kept,
                                   struct karst_error *error)
{
    const struct comparison *comparison = writer->comparison;
    const int64_t *group = kept->row;
    enum karst_status status = KARST_OK;
    for (int variant = 0; variant < comparison->variant_count;
         variant++, group += comparison->width) {
        if (writer->rows)
            write_row(writer, &comparison->variants[variant], kept->games[variant].index, group);
        if (comparison->logged)
            block_add(&writer->blocks[variant], &kept->games[variant]);
        if (status == KARST_OK && block_full(&writer->blocks[variant]))
            status = write_block(writer, variant, error);
    }
    writer->kept++;
    if (writer->rows && ferror(writer->rows))
        status =
            fail(error, KARST_SYSTEM, "cannot write %s: %s", writer->rows_path, strerror(errno));
    writer->broken |= status != KARST_OK;
    return status;
}

/* ---- The top games --------------------------------------------------------------------------- */

static int best_first(const void *a, const void *b)
{
    const struct top_entry *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* Sorts the entries, drops all but the best `room`, and returns how many are left. */
static size_t keep_best(struct game_writer *writer, size_t room)
{
    struct top_entry *entries = (void *)writer->top_entries.data;
    size_t count = writer->top_entries.size / sizeof *entries;
    if (count > 0)
        qsort(entries, count, sizeof *entries, best_first);
    for (; count > room; count--)
        free(entries[count - 1].note);
    writer->top_entries.size = count * sizeof *entries;
    /* A later game has to beat the last of them outright, since ties go to the earlier. */
    if (count == room && count > 0)
        writer->threshold = min64(entries[count - 1].score, INT64_MAX - 1) + 1;
    return count;
}

enum karst_status game_writer_take(struct game_writer *writer, struct cursor *notes,
                                   struct karst_error *error)
{
    struct kept_game kept;
    const uint8_t *note = notes->at;
    read_note(writer->comparison, notes, &kept);
    if (writer->top == 0)
        return keep_game(writer, &kept, error);

    size_t size = (size_t)(notes->at - note);
    struct top_entry *entry = (void *)buffer_reserve(&writer->top_entries, sizeof *entry);
    uint8_t *own_note = entry ? malloc(size) : NULL;
    if (!own_note)
        return fail_memory(error);
    memcpy(own_note, note, size);
    *entry = (struct top_entry){score_of(writer, kept.row), kept.games[0].index, own_note, size};
    writer->top_entries.size += sizeof *entry;
    if (writer->top_entries.size / sizeof *entry == 2 * (size_t)writer->top)
        keep_best(writer, (size_t)writer->top);
    return KARST_OK;
}

/* ---- Beginning and ending -------------------------------------------------------------------- */

void game_writer_begin(struct game_writer *writer, json_t *sweep)
{
    writer->sweep = sweep;
    writer->kept = 0;
    writer->threshold = INT64_MIN;
    if (writer->rows && !writer->begun)
        write_headings(writer);
    if (writer->recording.path)
        writer_batch(&writer->recording, &writer->comparison->variants[0].setup);
    writer->begun = true;
}

enum karst_status game_writer_end(struct game_writer *writer, enum karst_status status,
                                  struct karst_error *error)
{
    struct karst_error *own_error = status == KARST_OK ? error : NULL;
    enum karst_status saved = KARST_OK;
    size_t count = keep_best(writer, (size_t)writer->top);
    for (size_t i = 0; i < count && saved == KARST_OK; i++) {
        const struct top_entry *entry = (const struct top_entry *)writer->top_entries.data + i;
        struct cursor in = cursor_over(entry->note, entry->size);
        struct kept_game kept;
        read_note(writer->comparison, &in, &kept);
        saved = keep_game(writer, &kept, own_error);
    }
    keep_best(writer, 0);
    if (writer->recording.path && !writer->broken)
        saved = end_batches(writer, own_error);
    writer->broken |= saved != KARST_OK;
    return status != KARST_OK ? status : saved;
}

enum karst_status game_writer_commit(struct game_writer *writer, struct karst_error *error)
{
    if (!writer->recording.path)
        return KARST_OK;
    writer_total(&writer->recording, writer->recorded);
    return writer_commit(&writer->recording, error);
}

void game_writer_close(struct game_writer *writer)
{
    writer_close(&writer->recording);
    for (int variant = 0; variant < COMPARISON_MAX_VARIANTS; variant++) {
        block_free(&writer->blocks[variant]);
        if (writer->waiting[variant])
            fclose(writer->waiting[variant]);
    }
    buffer_free(&writer->contents);
    buffer_free(&writer->top_entries);
}
