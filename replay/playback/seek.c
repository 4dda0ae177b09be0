#include "replay/playback/seek.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/keyframe.h"

/* How many turns are played at a time, in a search for a notable one. */
enum { SEARCH_TURNS = KEYFRAME_MIN_INTERVAL };

static bool has_bit(const uint8_t *bits, uint32_t index)
{
    return bits[index / 8] >> index % 8 & 1;
}

static void set_bit(uint8_t *bits, uint32_t index)
{
    bits[index / 8] |= (uint8_t)(1U << index % 8);
}

static size_t bitmap_size(const struct seek *seek)
{
    return seek->turns / 8 + 1;
}

enum karst_status seek_open(struct seek *seek, const char *path,
                            const struct karst_game *const *games, uint64_t number,
                            struct karst_error *error)
{
    *seek = (struct seek){.must_restart = true};
    struct playback *p = &seek->playback;
    playback_open(p, path, games, RUN_WITH_EVENTS);
    if (!playback_game(p, number)) {
        enum karst_status status = playback_close(p, error);
        *seek = (struct seek){0};
        return status;
    }
    seek->setup = p->run.setup;
    seek->header = (struct record){.type = p->record.type, .offset = p->record.offset};
    seek_position_save(&seek->start, p);
    return KARST_OK;
}

void seek_close(struct seek *seek)
{
    seek_points_close(&seek->points);
    buffer_free(&seek->keyframes);
    free(seek->played);
    playback_close(&seek->playback, NULL);
    *seek = (struct seek){0};
}

void seek_open_session(struct seek *seek, struct karst_session *session)
{
    session_open_replay(session, &seek->playback.run);
    seek->session = session;
}

/* ---- The scan -------------------------------------------------------------------------------- */

/* Takes note of where and why a playback has stopped for good. */
static void note_end(struct seek *seek, const struct playback *p)
{
    bool diverged = p->status == KARST_DIVERGED;
    seek->turns = diverged ? (uint32_t)max64((int64_t)p->fault_turn - 1, 0) : p->run.turn;
    seek->status = p->status == KARST_OK && !p->ended ? KARST_UNFINISHED : p->status;
    seek->trouble = p->error;
    seek->trouble_offset = p->fault_offset;
}

/* A keyframe is of use only where there is a hash to check it against. Those that crowd the one
 * before are passed over, which bounds the memory that any file can take. */
static void list_keyframes(struct seek *seek, struct playback *p)
{
    uint32_t earliest = 1;
    for (uint64_t chain = p->reader.chain; playback_next(p); chain = p->reader.chain) {
        if (p->record.type != RECORD_KEYFRAME || p->run.turn < earliest || p->ended ||
            p->step.kind != STEP_TURN || !p->has_hash)
            continue;
        struct seek_position position;
        seek_position_save(&position, p);
        position.offset = p->record.offset;
        position.chain = chain;
        put_bytes(&seek->keyframes, &position, sizeof position);
        earliest = p->run.turn + KEYFRAME_MIN_LARGE_INTERVAL;
    }
}

/* The scanner is a second playback on the same open file, with buffers and a digest of its own. */
enum karst_status seek_scan(struct seek *seek, struct karst_error *error)
{
    if (seek->played)
        return KARST_OK;
    struct playback *p = &seek->playback, scanner = *p;
    crypto_generichash_state digest;
    scanner.run.digest = &digest;
    scanner.reader.stored = scanner.reader.unpacked = (struct buffer){0};
    scanner.skips_rules = true;
    scanner.stop_turn = RUN_MAX_TURNS;
    seek_position_load(&seek->start, &scanner);
    seek->keyframes.size = 0;
    list_keyframes(seek, &scanner);
    note_end(seek, &scanner);
    buffer_free(&scanner.reader.stored);
    buffer_free(&scanner.reader.unpacked);

    enum karst_status status = reader_jump(&p->reader, p->reader.offset, p->reader.chain, error);
    if (status == KARST_OK && seek->status == KARST_SYSTEM)
        status = seek_trouble(seek, error);
    if (status != KARST_OK)
        return status;
    if (seek->keyframes.failed || !(seek->played = calloc(2, bitmap_size(seek))))
        return fail_memory(error);
    seek->notable = seek->played + bitmap_size(seek);
    return KARST_OK;
}

/* ---- Places to start from -------------------------------------------------------------------- */

static struct seek_position *keyframe_before(const struct seek *seek, uint32_t turn)
{
    struct seek_position *keyframes = (void *)seek->keyframes.data;
    size_t count = seek->ignores_keyframes ? 0 : seek->keyframes.size / sizeof *keyframes;
    while (count > 0 && keyframes[count - 1].turn >= turn)
        count--;
    return count > 0 ? &keyframes[count - 1] : NULL;
}

/* One that cannot be restored is given a turn that no seek reaches, and so is not tried again. */
static bool load_keyframe(struct seek *seek, struct seek_position *keyframe)
{
    struct playback *p = &seek->playback;
    seek_position_load(keyframe, p);
    if (playback_next(p) && p->record.type == RECORD_KEYFRAME &&
        keyframe_restore(&p->run, cursor_over(p->record.payload, p->record.size), keyframe->hash))
        return true;
    keyframe->turn = UINT32_MAX;
    return false;
}

static void load_start(struct seek *seek, const struct karst_tracer *tracer)
{
    struct playback *p = &seek->playback;
    seek_position_load(&seek->start, p);
    p->record = seek->header;
    p->run.tracer = tracer;
    run_start(&p->run);
}

void seek_to_keyframe(struct seek *seek, uint32_t turn)
{
    seek->must_restart = true;
    for (struct seek_position *keyframe; (keyframe = keyframe_before(seek, turn));)
        if (load_keyframe(seek, keyframe))
            return;
    load_start(seek, NULL);
}

void seek_restart_next(struct seek *seek)
{
    seek->must_restart = true;
}

void seek_forget_followers(struct seek *seek)
{
    seek_points_close(&seek->points);
    seek->must_restart = true;
}

void seek_drop_keyframes(struct seek *seek)
{
    buffer_free(&seek->keyframes);
    memset(seek->played, 0, bitmap_size(seek));
    memset(seek->notable, 0, bitmap_size(seek));
    seek_forget_followers(seek);
}

/* ---- Playing --------------------------------------------------------------------------------- */

/* The turns that one seek has to play. */
struct span {
    uint32_t first; /* play from here or before, unless the playback can go on from where it is */
    uint32_t first_told; /* before this turn the followers are only catching up */
    uint32_t last;
    bool may_use_keyframes;
};

static void set_catching_up(struct seek *seek, bool is_catching_up)
{
    if (seek->session)
        seek->session->is_catching_up = is_catching_up;
}

/* Gives everyone the record that has just been played, or turn 0. */
static void follow(struct seek *seek, bool is_start)
{
    struct playback *p = &seek->playback;
    const struct run *run = &p->run;
    bool is_step = !is_start && p->record.type == RECORD_STEP;
    for (int i = 0; (is_start || is_step) && i < run->events->count; i++)
        if (run->game->events[run->events->list[i].kind].notable)
            set_bit(seek->notable, run->turn);
    if (seek->session && (is_start || is_step))
        session_follow(seek->session, is_step ? &p->step : NULL, NULL); /* it has no recorder */
    if (seek->on_record)
        seek->on_record(seek->context, p);
    if (is_step && p->step.kind == STEP_TURN)
        seek_points_offer(&seek->points, p, seek->session);
}

/* Brings the playback and its followers to the latest place from which the span can be played. */
static void approach(struct seek *seek, struct span span)
{
    struct playback *p = &seek->playback;
    const struct seek_point *point = seek_points_before(&seek->points, span.first);
    struct seek_position *keyframe;
    do {
        keyframe = span.may_use_keyframes ? keyframe_before(seek, span.first) : NULL;
        if (keyframe && point && keyframe->turn <= point->position.turn)
            keyframe = NULL;
        uint32_t nearest = keyframe ? keyframe->turn : point ? point->position.turn : 0;
        if (!seek->must_restart && playback_is_sound(p) && p->run.turn >= nearest &&
            p->run.turn < span.last && p->run.turn < span.first_told)
            return;
        load_start(seek, span.last == 0 ? seek->tracer : NULL);
        set_catching_up(seek, span.first_told > 0);
        follow(seek, true);
        seek->must_restart = true;
    } while (keyframe && !load_keyframe(seek, keyframe));
    if (!keyframe && point)
        seek_point_load(point, p, seek->session);
    seek->must_restart = false;
}

static void play(struct seek *seek, struct span span)
{
    struct playback *p = &seek->playback;
    /* A turn's inputs may lie behind the place where this begins. */
    uint32_t first_whole = p->run.turn + (p->run.turn > 0 || p->kinds != 0);
    for (uint32_t turn = p->run.turn; turn <= span.last; turn++) {
        if (turn == span.last && seek->before)
            memcpy(seek->before, p->run.state, p->run.game->state_size);
        p->tracer = turn == span.last ? seek->tracer : NULL;
        p->lenient = seek->lenient || has_bit(seek->played, turn);
        p->stop_turn = turn;
        set_catching_up(seek, turn < span.first_told);
        while (playback_next(p))
            follow(seek, false);
        if (turn >= first_whole && playback_is_sound(p))
            set_bit(seek->played, turn);
        if (!p->held)
            break;
    }
    p->tracer = p->run.tracer = NULL;
    p->lenient = seek->lenient;
    p->stop_turn = UINT32_MAX;
    set_catching_up(seek, false);
}

/* Seek points hold the memory of one set of followers, and are of no use to another. */
static struct session_needs prepare_followers(struct seek *seek)
{
    struct karst_session *session = seek->session;
    if (!session)
        return (struct session_needs){0};
    if (seek->follower_changes != session->follower_changes)
        seek_forget_followers(seek);
    seek->follower_changes = session->follower_changes;
    if (!seek->points.slots)
        seek_points_open(&seek->points, session, seek->turns);
    return session_needs(session);
}

static bool met_new_trouble(const struct seek *seek)
{
    const struct playback *p = &seek->playback;
    return !playback_is_sound(p) &&
           (p->status != seek->status || p->fault_offset != seek->trouble_offset);
}

/* Plays at least the last `count` turns up to `turn`, and tells the last `told` of them. Each time
 * round the loop either the keyframes are gone or the recording is known to end sooner. */
static enum karst_status go(struct seek *seek, uint32_t turn, uint32_t count, uint32_t told,
                            struct karst_error *error)
{
    struct playback *p = &seek->playback;
    seek->moves++;
    for (;;) {
        struct session_needs needs = prepare_followers(seek);
        turn = (uint32_t)min64(turn, seek->turns);
        struct span span = {first_of_last_turns(turn, (uint32_t)max64(count, needs.history)),
                            first_of_last_turns(turn, told), turn, !needs.all_turns};
        seek->must_restart |= count > told && p->run.turn >= span.first;
        approach(seek, span);
        play(seek, span);
        if (!met_new_trouble(seek))
            break;
        if (p->status == KARST_SYSTEM)
            return fail(error, KARST_SYSTEM, "%s", p->error.message);
        if (span.may_use_keyframes && keyframe_before(seek, UINT32_MAX))
            seek_drop_keyframes(seek);
        else
            note_end(seek, p);
    }
    if (p->run.turn != turn)
        return fail(error, KARST_DAMAGED, "%s has changed since it was opened",
                    p->path ? p->path : "the recording");
    if (p->drained && seek_trouble(seek, NULL) == KARST_OK)
        note_end(seek, p); /* only the rules know whether a game in a batch is over */
    return KARST_OK;
}

enum karst_status seek_to(struct seek *seek, uint32_t turn, uint32_t told,
                          struct karst_error *error)
{
    enum karst_status status = seek_scan(seek, error);
    return status == KARST_OK ? go(seek, turn, (uint32_t)max64(told, 1), told, error) : status;
}

/* ---- What is known --------------------------------------------------------------------------- */

enum karst_status seek_check_turn(const struct seek *seek, uint32_t turn, struct karst_error *error)
{
    if (turn <= seek->turns)
        return KARST_OK;
    return fail(error, KARST_REFUSED, "there is no turn %" PRIu32 ": the last is %" PRIu32, turn,
                seek->turns);
}

enum karst_status seek_trouble(const struct seek *seek, struct karst_error *error)
{
    if (status_is_sound(seek->status))
        return KARST_OK;
    error_say(error, "%s", seek->trouble.message);
    if (seek->playback.path)
        error_prefix(error, "%s", seek->playback.path);
    return seek->status;
}

bool seek_has_played(const struct seek *seek, uint32_t turn)
{
    return turn <= seek->turns && has_bit(seek->played, turn);
}

enum karst_status seek_notable(struct seek *seek, uint32_t turn, int direction, int64_t *found,
                               struct karst_error *error)
{
    enum karst_status status = seek_scan(seek, error);
    *found = -1;
    for (int64_t at = (int64_t)turn + direction;
         status == KARST_OK && *found < 0 && at >= 0 && at <= seek->turns; at += direction) {
        if (!has_bit(seek->played, (uint32_t)at))
            status = go(seek, (uint32_t)(direction > 0 ? at + SEARCH_TURNS - 1 : at), SEARCH_TURNS,
                        0, error);
        if (at <= seek->turns && has_bit(seek->notable, (uint32_t)at))
            *found = at;
    }
    return status;
}
