#include "core/net/log.h"

#include "core/setup.h"

static enum karst_status fail_store(struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot keep the world's log in a temporary file");
}

enum karst_status net_log_read(const struct net_log *log, uint64_t offset, void *bytes, size_t size,
                               struct karst_error *error)
{
    return size == 0 || log->store.read(log->store.context, offset, bytes, size)
               ? KARST_OK
               : fail_store(error);
}

static enum karst_status store(struct net_log *log, const uint8_t *payload, size_t size,
                               struct karst_error *error)
{
    uint8_t head[VARINT_MAX_BYTES];
    size_t head_size = (size_t)(store_varint(head, size) - head);
    if (!log->store.append(log->store.context, head, head_size) ||
        (size > 0 && !log->store.append(log->store.context, payload, size)))
        return fail_store(error);
    log->end += head_size + size;
    return KARST_OK;
}

/* The check after an entry. A large state is hashed only when its recording or a hash entry needs
 * that. `step` is the one that the run has just taken, or NULL for a note. */
static uint64_t next_check(uint64_t check, const uint8_t *payload, size_t size,
                           const struct run *run, const struct step *step)
{
    const struct karst_game *game = run->game;
    if (step && (step->kind != STEP_TURN || game->hash_every <= 1 || run_over(run) ||
                 run->turn % game->hash_every == 0 || run->turn % (uint32_t)game->tick_hz == 0))
        check ^= run_hash(run);
    return short_hash(check, payload, size);
}

enum karst_status net_log_open(struct net_log *log, const struct karst_game *game,
                               const uint8_t *payload, size_t size, struct karst_error *error)
{
    const struct karst_game *games[] = {game, NULL};
    struct cursor in = cursor_over(payload, size);
    struct karst_setup setup;
    enum karst_status status = setup_decode(&in, games, &setup, error);
    if (status == KARST_OK && !cursor_done(&in))
        status = fail(error, KARST_DAMAGED, "the world's set-up cannot be read");
    if (status == KARST_OK)
        status = session_open(&log->session, &setup, error);
    return status ? status
                  : run_open_like(&log->agreed, &setup, RUN_QUIET, log->session.run, error);
}

enum karst_status net_log_start(struct net_log *log, const uint8_t *payload, size_t size,
                                struct karst_error *error)
{
    enum karst_status status = session_start(&log->session, error);
    if (status != KARST_OK || (status = store(log, payload, size, error)) != KARST_OK)
        return status;
    log->check = short_hash(run_hash(log->session.run), payload, size);
    net_log_agree(log);
    return KARST_OK;
}

void net_log_clear(struct net_log *log)
{
    session_close(&log->session);
    run_close(&log->agreed);
    if (log->store.clear)
        log->store.clear(log->store.context);
    *log = (struct net_log){log->store, log->epoch + 1, .end = 0};
}

void net_log_agree(struct net_log *log)
{
    run_copy(&log->agreed, log->session.run);
    log->agreed_at = log->end;
    log->agreed_check = log->check;
}

int net_log_seat_of(const struct net_log *log, uint64_t token)
{
    FOR_EACH_SEAT (seat, log->claimed)
        if (log->seats[seat].token == token)
            return seat;
    return -1;
}

static bool note_fits(const struct net_log *log, const struct log_entry *note)
{
    const struct run *run = log->session.run;
    switch (note->kind) {
    case ENTRY_CLAIM:
        return seats_have(run->present, note->seat);
    case ENTRY_HASH:
        return note->number == log->check;
    case ENTRY_END:
        return run_over(run);
    default:
        return seats_have(log->claimed, note->seat);
    }
}

/* The entry has been stored. */
static void take_note(struct net_log *log, const struct log_entry *note, uint64_t offset)
{
    if (note->kind == ENTRY_CLAIM) {
        log->seats[note->seat] = (struct net_seat){note->number, log->end, 0};
        log->claimed |= seat_bit(note->seat);
    } else if (note->kind == ENTRY_RELEASE) {
        log->claimed &= ~seat_bit(note->seat);
    } else if (note->kind == ENTRY_HASH) {
        log->hash_at = offset;
        net_log_agree(log);
    } else if (note->kind == ENTRY_END) {
        log->has_ended = true;
    } else {
        log->seats[note->seat].taken++;
    }
}

enum karst_status net_log_append(struct net_log *log, const struct log_entry *entry,
                                 const uint8_t *payload, size_t size, struct karst_error *error)
{
    const struct step *step = entry->kind == ENTRY_STEP ? &entry->step : NULL;
    uint64_t offset = log->end;
    if (log->has_ended || (!step && !note_fits(log, entry)))
        return fail(error, KARST_REFUSED, "the log does not fit the game");
    enum karst_status status = step ? session_step(&log->session, step, error) : KARST_OK;
    if (status != KARST_OK || (status = store(log, payload, size, error)) != KARST_OK)
        return status;
    log->check = next_check(log->check, payload, size, log->session.run, step);
    if (!step)
        take_note(log, entry, offset);
    FOR_EACH_SEAT (seat, step && step->kind == STEP_TURN ? log->claimed : 0)
        log->seats[seat].taken += step->inputs[seat].size > 0;
    return KARST_OK;
}

static bool replays_alike(const struct net_log *log, struct cursor in, struct run *scratch)
{
    uint64_t check = log->agreed_check;
    run_copy(scratch, &log->agreed);
    while (in.left > 0) {
        struct log_entry entry;
        size_t size = get_varint(&in, ENTRY_MAX);
        const uint8_t *payload = get_span(&in, size);
        if (in.failed || !entry_decode(&entry, payload, size))
            return false;
        const struct step *step = entry.kind == ENTRY_STEP ? &entry.step : NULL;
        if (step && run_apply(scratch, step, NULL) != KARST_OK)
            return false;
        check = next_check(check, payload, size, scratch, step);
    }
    return check == log->check && run_hash(scratch) == run_hash(log->session.run);
}

enum karst_status net_log_check_itself(const struct net_log *log, struct run *scratch,
                                       struct karst_error *error)
{
    struct buffer bytes = {0};
    size_t size = (size_t)(log->end - log->agreed_at);
    enum karst_status status = buffer_reserve(&bytes, size + 1)
                                   ? net_log_read(log, log->agreed_at, bytes.data, size, error)
                                   : fail_memory(error);
    if (status == KARST_OK && !replays_alike(log, cursor_over(bytes.data, size), scratch))
        status = KARST_DIVERGED;
    buffer_free(&bytes);
    return status;
}
