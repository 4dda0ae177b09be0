#include "sim/learn/learner.h"

#include "core/actions.h"
#include "core/game.h"
#include "core/text.h"

enum karst_status learner_adopt(const struct karst_learner *given, struct karst_learner *asked,
                                struct karst_error *error)
{
    if (!given)
        return fail(error, KARST_REFUSED, "there is no learner: it is NULL");
    enum karst_status status = table_adopt(given, asked, sizeof *asked, "karst_learner", error);
    int size = status == KARST_OK ? asked->value_size : 1;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return fail(error, KARST_REFUSED, "a value has 1, 2, 4 or 8 bytes, not %d", size);
    if (status == KARST_OK && (asked->field_count < 1 || !asked->fields))
        return fail(error, KARST_REFUSED, "a learner must observe at least one field");
    return status;
}

enum karst_status learner_adopt_rows(const struct karst_rows *given, struct karst_rows *rows,
                                     struct karst_error *error)
{
    enum karst_status status = table_adopt(given, rows, sizeof *rows, "karst_rows", error);
    if (status == KARST_OK && !(rows->observations && rows->transitions))
        return fail(error, KARST_REFUSED, "the rows need .observations and .transitions");
    return status;
}

/* Adds a field to the last run if it lies just where that would go on, and else begins a run. */
static void add_field(struct buffer *runs, struct field field)
{
    struct field_run run = {(uint32_t)field_offset(field), field.span->stride, 1, field.span->size,
                            field.span->min < 0};
    struct field_run *last =
        runs->size > 0 ? (struct field_run *)(void *)(runs->data + runs->size) - 1 : NULL;
    if (last && last->size == run.size && last->is_signed == run.is_signed &&
        last->offset + last->count * last->stride == run.offset)
        last->count++;
    else
        put_bytes(runs, &run, sizeof run);
}

static enum karst_status add_fields(struct learner *learner, const struct karst_learner *asked,
                                    const struct karst_fields *fields, struct karst_error *error)
{
    int64_t most = (int64_t)(UINT64_MAX >> (65 - 8 * learner->value_size));
    for (int i = 0; i < asked->field_count; i++) {
        if ((uint32_t)asked->fields[i] >= fields->count)
            return fail(error, KARST_REFUSED, "there are %u fields, counted from 0",
                        (unsigned)fields->count);
        struct field field = fields_at(fields, (uint32_t)asked->fields[i]);
        char path[KARST_MAX_PATH + 1];
        if (field.span->max > most || field.span->min < -most - 1)
            return fail(error, KARST_REFUSED, "the field %s does not fit in %d-bit values",
                        field_path(field, path), 8 * asked->value_size);
        add_field(&learner->runs, field);
    }
    return learner->runs.failed ? fail_memory(error) : KARST_OK;
}

enum karst_status learner_open(struct learner *learner, const struct karst_learner *asked,
                               const struct karst_setup *setup, const struct karst_fields *fields,
                               struct karst_error *error)
{
    *learner = (struct learner){asked->seat, actions_count(setup), (size_t)asked->value_size,
                                .observation_size = (size_t)asked->value_size * asked->field_count};
    if (!seats_include(seats_below(setup->game->max_seats), asked->seat))
        return fail(error, KARST_REFUSED, "%s has no seat %d", setup->game->name, asked->seat);
    return add_fields(learner, asked, fields, error);
}

void learner_close(struct learner *learner)
{
    buffer_free(&learner->runs);
    *learner = (struct learner){0};
}

/* ---- Observing ------------------------------------------------------------------------------- */

/* A map is a long run of bytes. Compilers vectorise a loop over so many at a time even at -O2. */
enum { BYTES_AT_ONCE = 16 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type. */
#define DEFINE_READER(name, type)                                                                 \
    static void name(const struct buffer *runs, const uint8_t *restrict view, type *restrict out) \
    {                                                                                             \
        const struct field_run *run = (const void *)runs->data;                                   \
        for (const void *end = runs->data + runs->size; run != end; run++) {                      \
            const uint8_t *at = view + run->offset;                                               \
            uint32_t left = run->count, stride = run->stride;                                     \
            for (; left >= BYTES_AT_ONCE && stride == 1 && !run->is_signed;                       \
                 left -= BYTES_AT_ONCE, at += BYTES_AT_ONCE, out += BYTES_AT_ONCE)                \
                for (int i = 0; i < BYTES_AT_ONCE; i++)                                           \
                    out[i] = (type)at[i];                                                         \
            for (; left > 0 && run->size == 1 && !run->is_signed; left--, at += stride)           \
                *out++ = (type)*at;                                                               \
            for (; left > 0; left--, at += stride)                                                \
                *out++ = (type)field_load(at, run->size, run->is_signed);                         \
        }                                                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_READER(read_8_bits, int8_t)
DEFINE_READER(read_16_bits, int16_t)
DEFINE_READER(read_32_bits, int32_t)
DEFINE_READER(read_64_bits, int64_t)

const void *learner_observe(const struct learner *learner, const struct run *run,
                            const struct karst_rows *rows, size_t row)
{
    const void *view = run_observe(run, learner->seat);
    void *out = (uint8_t *)rows->observations + row * learner->observation_size;
    if (learner->value_size == 1)
        read_8_bits(&learner->runs, view, out);
    else if (learner->value_size == 2)
        read_16_bits(&learner->runs, view, out);
    else if (learner->value_size == 4)
        read_32_bits(&learner->runs, view, out);
    else
        read_64_bits(&learner->runs, view, out);
    if (rows->legal)
        actions_legal(run, view, learner->seat, learner->action_count,
                      rows->legal + row * learner->action_count);
    return view;
}

int64_t learner_score(const struct learner *learner, const struct run *run)
{
    int64_t scores[KARST_MAX_SCORES];
    if (!run->game->score)
        return 0;
    run->game->score(run->state, learner->seat, scores);
    return run->game->scores[0][0] == '-' ? -scores[0] : scores[0];
}
