/* karst.h: looking at a session's game. */
#include <stdlib.h>
#include <string.h>

#include "core/session.h"
#include "core/setup.h"

const struct karst_setup *karst_setup_of(const struct karst_session *session)
{
    return &session->run->setup;
}

const void *karst_state(const struct karst_session *session)
{
    return session->run->state;
}

/* The view has a buffer of its own, since bots, actions and fields all use the run's. */
const void *karst_view(struct karst_session *session, int seat)
{
    const struct run *run = session->run;
    if (!run->game->observe)
        return run->state;
    if (!session->shown_view)
        session->shown_view = calloc(1, run->game->view_size);
    if (!session->shown_view || seat < 0 || seat >= run->game->max_seats)
        return NULL;
    run->game->observe(run->state, seat, session->shown_view);
    session->shown_seat = seat;
    return session->shown_view;
}

uint32_t karst_turn(const struct karst_session *session)
{
    return session->run->turn;
}

unsigned karst_due(const struct karst_session *session)
{
    return run_due(session->run);
}

const char *karst_outcome(const struct karst_session *session)
{
    return run_outcome(session->run);
}

uint64_t karst_hash(const struct karst_session *session)
{
    return run_hash(session->run);
}

void karst_digest(const struct karst_session *session, uint8_t digest[32])
{
    run_digest(session->run, digest);
}

const struct karst_event *karst_event_at(const struct karst_session *session, int index)
{
    const struct karst_events *events = session->run->events;
    return index >= 0 && index < events->count ? &events->list[index] : NULL;
}

char *karst_words(const struct karst_session *session, const struct karst_event *event, char *words,
                  size_t size)
{
    const struct run *run = session->run;
    if (size == 0)
        return words;
    struct names names;
    struct karst_text text = text_over(words, size);
    names_escape(&names, &run->setup);
    run->game->words(event, names.of, seats_count(run->seated), &text);
    return words;
}

char *karst_format(const struct karst_session *session, const struct karst_input *input, char *line,
                   size_t size)
{
    if (size == 0)
        return line;
    struct karst_text text = text_over(line, size);
    if (input->size > 0)
        session->run->game->format(input, &text);
    return line;
}

int karst_scores(const struct karst_session *session, int seat, int64_t scores[KARST_MAX_SCORES])
{
    const struct run *run = session->run;
    if (!run->game->score || !seats_include(run->seated, seat))
        return 0;
    run->game->score(run->state, seat, scores);
    return names_count(run->game->scores);
}

int karst_metrics(const struct karst_session *session, int64_t metrics[KARST_MAX_METRICS])
{
    const struct run *run = session->run;
    if (run->game->measure)
        run->game->measure(run->state, metrics);
    return names_count(run->game->metrics);
}

/* ---- Fields ---------------------------------------------------------------------------------- */

/* The views' list is a cache, which few programs need and which costs as much as the rest of
 * opening a session. Making it changes nothing that a caller can see. */
static enum karst_status list_of(const struct karst_session *session, int seat,
                                 const struct karst_fields **fields, struct karst_error *error)
{
    const struct run *run = session->run;
    *fields = &run->fields;
    if (seat != KARST_STATE && !seats_include(run->seated, seat))
        return fail(error, KARST_REFUSED, "seat %d is not taken", seat);
    if (seat == KARST_STATE || !run->game->observe)
        return KARST_OK;
    struct karst_session *cache = (struct karst_session *)session;
    enum karst_status status = cache->has_view_fields
                                   ? KARST_OK
                                   : fields_open_view(&cache->view_fields, &run->setup, error);
    cache->has_view_fields = status == KARST_OK;
    *fields = &cache->view_fields;
    return status;
}

static enum karst_status range_of(const struct karst_session *session, int seat, int first,
                                  int count, const struct karst_fields **fields,
                                  struct karst_error *error)
{
    enum karst_status status = list_of(session, seat, fields, error);
    if (status == KARST_OK && (first < 0 || count < 0 || (int64_t)first + count > (*fields)->count))
        return fail(error, KARST_REFUSED, "there are %u fields, counted from 0",
                    (unsigned)(*fields)->count);
    return status;
}

int karst_field_count(const struct karst_session *session, int seat)
{
    const struct karst_fields *fields;
    return list_of(session, seat, &fields, NULL) == KARST_OK ? (int)fields->count : 0;
}

enum karst_status karst_field_info(const struct karst_session *session, int seat, int index,
                                   struct karst_field_info *info, struct karst_error *error)
{
    const struct karst_fields *fields;
    enum karst_status status = range_of(session, seat, index, 1, &fields, error);
    if (status != KARST_OK)
        return status;
    struct field field = fields_at(fields, (uint32_t)index);
    *info = (struct karst_field_info){.min = field.span->min, .max = field.span->max};
    field_path(field, info->path);
    return KARST_OK;
}

enum karst_status karst_field_index(const struct karst_session *session, int seat, const char *path,
                                    int *index, struct karst_error *error)
{
    const struct karst_fields *fields;
    uint32_t found;
    enum karst_status status = list_of(session, seat, &fields, error);
    if (status == KARST_OK && (status = fields_find(fields, path, &found, error)) == KARST_OK)
        *index = (int)found;
    return status;
}

enum karst_status karst_field_values(const struct karst_session *session, int seat, int first,
                                     int count, int64_t *values, struct karst_error *error)
{
    const struct karst_fields *fields;
    enum karst_status status = range_of(session, seat, first, count, &fields, error);
    if (status != KARST_OK || count == 0)
        return status;
    const void *object =
        seat == KARST_STATE ? session->run->state : run_observe(session->run, seat);
    struct field field = fields_at(fields, (uint32_t)first);
    for (int i = 0; i < count; i++, field = field_after(field))
        values[i] = field_get(field, object);
    return KARST_OK;
}

static enum karst_status read_path(const struct karst_session *session, int seat, const char *path,
                                   int64_t *value, struct karst_error *error)
{
    int index;
    enum karst_status status = karst_field_index(session, seat, path, &index, error);
    return status == KARST_OK ? karst_field_values(session, seat, index, 1, value, error) : status;
}

enum karst_status karst_field(const struct karst_session *session, const char *path, int64_t *value,
                              struct karst_error *error)
{
    const size_t digit = strlen("view["), rest = strlen("view[0].");
    enum karst_status status = read_path(session, KARST_STATE, path, value, error);
    if (status == KARST_OK)
        return status;
    if (strncmp(path, "view[", digit) == 0 && path[digit] >= '0' && path[digit] <= '9' &&
        strncmp(path + digit + 1, "].", 2) == 0)
        return read_path(session, path[digit] - '0', path + rest, value, error);
    return read_path(session, session->shown_seat, path, value, NULL) == KARST_OK ? KARST_OK
                                                                                  : status;
}
