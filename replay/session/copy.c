/* karst.h: clones, copies, snapshots and restarts.
 *
 * A snapshot, in the types of core/bytes.h, is:
 *
 *     u8 1                its version
 *     set-up              as in core/setup.h, with the players who now hold its seats
 *     u8 seats, players   those who joined later: a set of seats, then a player for each
 *     the state           run_snapshot()
 *     u64                 short_hash(0, ...) of all before it
 */
#include <stdlib.h>
#include <string.h>

#include "core/builtin_list.h"
#include "core/session.h"
#include "core/setup.h"

enum { SNAPSHOT_VERSION = 1, CHECKSUM_SIZE = 8 };

static enum karst_status clone_bots(struct karst_session *clone,
                                    const struct karst_session *session, struct karst_error *error)
{
    FOR_EACH_SEAT (seat, session->agent_seats) {
        const struct karst_bot *bot = session->agents[seat].bot;
        if (bot->close)
            continue;
        void *memory = malloc(bot->memory_size + 1); /* session_copy() fills it */
        if (!memory)
            return fail_memory(error);
        session_seat(clone, (struct agent){bot, memory, seat});
    }
    return KARST_OK;
}

enum karst_status karst_clone(const struct karst_session *session, struct karst_session **clone,
                              struct karst_error *error)
{
    struct karst_session *made = *clone = malloc(sizeof *made);
    if (!made)
        return fail_memory(error);
    enum karst_status status = session_open_like(made, &session->run->setup, session->run, error);
    if (status == KARST_OK)
        status = clone_bots(made, session, error);
    if (status == KARST_OK) {
        session_copy(made, session);
        made->game_table = *session->run->game; /* the original may be closed first */
        if (!builtin_is_table(session->run->game))
            made->run->game = made->run->setup.game = &made->game_table;
        return KARST_OK;
    }
    session_close(made);
    free(made);
    *clone = NULL;
    return status;
}

static enum karst_status check_unrecorded(const struct karst_session *session,
                                          struct karst_error *error)
{
    if (session->recorder.record || session_is_replay(session))
        return fail(error, KARST_REFUSED,
                    "a session with a file cannot change its past; work on a karst_clone() of it");
    return KARST_OK;
}

static enum karst_status refuse_other_rules(const char *what, struct karst_error *error)
{
    return fail(error, KARST_REFUSED, "the %s has other rules, settings or seats than this session",
                what);
}

enum karst_status karst_copy(struct karst_session *to, const struct karst_session *from,
                             struct karst_error *error)
{
    if (check_unrecorded(to, error) != KARST_OK)
        return KARST_REFUSED;
    if (to->rules_hash != from->rules_hash)
        return refuse_other_rules("original", error);
    if (to == from)
        return KARST_OK;
    FOR_EACH_SEAT (seat, to->agent_seats)
        if (to->agents[seat].bot->event && !session_copies_bot(to, from, seat))
            return fail(error, KARST_REFUSED,
                        "the bot %s in seat %d learns from events, and its memory cannot be copied "
                        "from the original; remove it with karst_seat_bot()",
                        to->agents[seat].bot->name, seat);
    session_copy(to, from);
    return KARST_OK;
}

static enum karst_status restart(struct karst_session *session, uint64_t seed,
                                 struct karst_error *error)
{
    struct karst_setup *setup = &session->run->setup;
    setup->seed = seed;
    FOR_EACH_SEAT (seat, KARST_EVERYONE & ~seats_below(setup->seats)) {
        setup->players[seat] = (struct karst_player){0};
        session_seat(session, (struct agent){.seat = seat});
    }
    return session_start(session, error);
}

enum karst_status karst_restart(struct karst_session *session, uint64_t seed,
                                struct karst_error *error)
{
    return check_unrecorded(session, error) ? KARST_REFUSED : restart(session, seed, error);
}

enum karst_status karst_snapshot(struct karst_session *session, const void **snapshot, size_t *size,
                                 struct karst_error *error)
{
    const struct run *run = session->run;
    struct buffer *out = &session->snapshot;
    unsigned joined = run->seated & ~seats_below(run->setup.seats);
    out->size = 0;
    put_u8(out, SNAPSHOT_VERSION);
    setup_encode(&run->setup, out);
    put_u8(out, joined);
    FOR_EACH_SEAT (seat, joined)
        player_encode(&run->setup.players[seat], out);
    run_snapshot(run, out);
    put_u64(out, out->failed ? 0 : short_hash(0, out->data, out->size));
    if (out->failed) {
        buffer_free(out);
        return fail_memory(error);
    }
    *snapshot = out->data;
    *size = out->size;
    return KARST_OK;
}

/* Reads all that comes before the state. */
static enum karst_status read_setup(struct cursor *in, const struct run *run,
                                    struct karst_setup *setup, struct karst_error *error)
{
    if (get_u8(in) != SNAPSHOT_VERSION)
        return fail(error, KARST_UNSUPPORTED, "the snapshot is from a karst newer than %s",
                    KARST_VERSION);
    enum karst_status status =
        setup_decode(in, (const struct karst_game *[]){run->game, NULL}, setup, error);
    if (status == KARST_UNSUPPORTED ||
        (status == KARST_OK && setup_rules_hash(setup) != setup_rules_hash(&run->setup)))
        return refuse_other_rules("snapshot", error);
    FOR_EACH_SEAT (seat, status == KARST_OK ? get_u8(in) : 0)
        player_decode(in, &setup->players[seat]);
    return status == KARST_OK && in->failed
               ? fail(error, KARST_DAMAGED, "the snapshot's players cannot be read")
               : status;
}

/* The state is rebuilt apart, so that a bad one changes nothing. start() sets its fixed parts. */
enum karst_status karst_restore(struct karst_session *session, const void *snapshot, size_t size,
                                struct karst_error *error)
{
    if (check_unrecorded(session, error) != KARST_OK)
        return KARST_REFUSED;
    const uint8_t *bytes = snapshot;
    if (size < CHECKSUM_SIZE || load_fixed(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) !=
                                    short_hash(0, bytes, size - CHECKSUM_SIZE))
        return fail(error, KARST_DAMAGED, "these bytes are not a whole snapshot");
    struct cursor in = cursor_over(bytes, size - CHECKSUM_SIZE);
    struct karst_setup setup;
    struct run rebuilt = {0};
    enum karst_status status = read_setup(&in, session->run, &setup, error);
    if (status == KARST_OK &&
        (status = run_open_like(&rebuilt, &setup, RUN_QUIET, session->run, error)) == KARST_OK) {
        run_start(&rebuilt);
        status = run_restore(&rebuilt, in.at, in.left, error);
    }
    if (status == KARST_OK && (status = restart(session, setup.seed, error)) == KARST_OK) {
        run_digest_more(&rebuilt, in.at, in.left);
        run_copy(session->run, &rebuilt);
        session->has_stepped = true;
    }
    run_close(&rebuilt);
    return status;
}
