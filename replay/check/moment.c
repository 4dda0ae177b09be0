#include "replay/check/moment.h"

#include <inttypes.h>

#include "core/text.h"
#include "replay/check/addresses.h"

void moment_add_draw(void *context, const struct draw *draw)
{
    struct moment *moment = context;
    if (moment->draw_count < MOMENT_MAX_DRAWS)
        moment->draws[moment->draw_count] = *draw;
    moment->draw_count++;
}

static uint64_t hash_events(const struct karst_events *events)
{
    uint64_t hash = 1;
    for (int i = 0; i < events->count; i++) {
        const struct karst_event *event = &events->list[i];
        int head[] = {event->kind, event->seat, (int)event->audience};
        hash = short_hash(hash, head, sizeof head);
        hash = short_hash(hash, event->args, (size_t)event->count * sizeof *event->args);
    }
    return hash | 1;
}

static uint64_t hash_scores(struct script_run *playing)
{
    const struct run *run = &playing->run;
    int64_t numbers[KARST_MAX_SEATS + 1][KARST_MAX_METRICS] = {{0}};
    playing->activity->call = CALL_SCORE;
    FOR_EACH_SEAT (seat, run->game->score ? run->seated : 0)
        run->game->score(run->state, seat, numbers[seat]);
    playing->activity->call = CALL_MEASURE;
    if (run->game->measure)
        run->game->measure(run->state, numbers[KARST_MAX_SEATS]);
    return short_hash(0, numbers, sizeof numbers);
}

void moment_take(struct moment *moment, struct script_run *playing, bool last)
{
    const struct run *run = &playing->run;
    moment->refused = false;
    moment->due = script_due(playing);
    moment->outcome = run->game->outcome(run->state);
    moment->scores = last ? hash_scores(playing) : 0;
    moment->events = run->events ? hash_events(run->events) : 0;
}

struct fingerprint moment_fingerprint(const struct moment *moment, const struct run *run)
{
    if (moment->refused)
        return (struct fingerprint){0};
    uint64_t rest[] = {(uint64_t)moment->outcome, moment->due, moment->scores};
    return (struct fingerprint){short_hash(run_hash(run), rest, sizeof rest) | 1, moment->events};
}

bool fingerprints_agree(struct fingerprint a, struct fingerprint b)
{
    return a.rules == b.rules && (a.events == b.events || !a.events || !b.events);
}

/* Both processes are the same program, so the struct can go as it is. Its pointers are not used. */
void moment_encode(const struct moment *moment, const struct run *run, struct buffer *out)
{
    put_bytes(out, moment, sizeof *moment);
    FOR_EACH_FIELD (field, &run->fields)
        put_signed(out, field_get(field, run->state));
}

static void say_what(struct karst_text *text, const struct moment *own, const struct moment *other,
                     const struct run *run, struct cursor values)
{
    if (own->refused || other->refused) {
        karst_say(text, "whether check() accepts an input");
        return;
    }
    FOR_EACH_FIELD (field, &run->fields) {
        int64_t value = field_get(field, run->state), other_value = get_signed(&values);
        char path[KARST_MAX_PATH + 1];
        if (value != other_value) {
            karst_say(text, "%s (%" PRId64 ", then %" PRId64 ")", field_path(field, path), value,
                      other_value);
            return;
        }
    }
    if (own->draw_count != other->draw_count)
        karst_say(text, "the number of draws (%" PRIu32 ", then %" PRIu32 ")", own->draw_count,
                  other->draw_count);
    else
        karst_say(text, own->outcome != other->outcome ? "the outcome"
                        : own->due != other->due       ? "the seats that are due"
                        : own->scores != other->scores ? "a score or a metric"
                        : own->events != other->events ? "an event"
                                                       : "the state");
}

static void say_extra_draw(struct karst_text *text, const struct moment *own,
                           const struct moment *other)
{
    if (own->draw_count <= other->draw_count)
        return;
    uint32_t i = 0;
    while (i < MOMENT_MAX_DRAWS && i < other->draw_count &&
           own->draws[i].line == other->draws[i].line &&
           own->draws[i].bound == other->draws[i].bound)
        i++;
    if (i < MOMENT_MAX_DRAWS)
        karst_say(text, "%s:%d, in %s()", own->draws[i].file, own->draws[i].line,
                  own->draws[i].function);
}

struct difference moment_compare(const struct moment *moment, const struct run *run,
                                 struct cursor other)
{
    struct difference difference = {0};
    struct moment theirs;
    get_bytes(&other, &theirs, sizeof theirs);
    struct karst_text what = TEXT(difference.what), draw = TEXT(difference.extra_draw);
    say_what(&what, moment, &theirs, run, other);
    say_extra_draw(&draw, moment, &theirs);
    difference.has_pointer =
        find_pointer(run->state, run->game->state_size, &difference.pointer_offset);
    return difference;
}
