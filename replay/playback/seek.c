#include "replay/playback/seek.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* All that a playback needs to go on from just after the inputs of a turn. */
struct checkpoint {
    uint64_t offset, chain;
    struct cursor log;
    unsigned kinds;
    struct karst_player players[KARST_MAX_SEATS];
    uint8_t digest[sizeof(crypto_generichash_state)];
    size_t size;
    uint8_t snapshot[];
};

/* Checkpoint N is at turn N x interval. */
static void thin_out(struct seek *seek)
{
    for (uint32_t i = 0; i < seek->checkpoint_count; i++) {
        struct checkpoint *checkpoint = seek->checkpoints[i];
        if (i % 2 == 0) {
            seek->checkpoints[i / 2] = checkpoint;
        } else {
            seek->snapshot_bytes -= sizeof *checkpoint + checkpoint->size;
            free(checkpoint);
        }
    }
    seek->checkpoint_count = (seek->checkpoint_count + 1) / 2;
    seek->interval *= 2;
}

static bool keep_checkpoint(struct seek *seek, struct buffer *snapshot)
{
    const struct playback *p = &seek->playback;
    snapshot->size = 0;
    run_snapshot(&p->run, snapshot);
    size_t bytes = sizeof(struct checkpoint) + snapshot->size;
    struct checkpoint *checkpoint = snapshot->failed ? NULL : malloc(bytes);
    if (!checkpoint)
        return false;
    checkpoint->offset = p->reader.offset;
    checkpoint->chain = p->reader.chain;
    checkpoint->log = p->log;
    checkpoint->kinds = p->kinds;
    checkpoint->size = snapshot->size;
    memcpy(checkpoint->players, p->run.setup.players, sizeof checkpoint->players);
    memcpy(checkpoint->digest, p->run.digest, sizeof checkpoint->digest);
    memcpy(checkpoint->snapshot, snapshot->data, snapshot->size);

    seek->checkpoints[seek->checkpoint_count++] = checkpoint;
    seek->snapshot_bytes += bytes;
    if (seek->checkpoint_count == SEEK_MAX_SNAPSHOTS ||
        seek->snapshot_bytes + bytes > SEEK_MAX_BYTES)
        thin_out(seek);
    return true;
}

static enum karst_status go_back_to(struct playback *p, const struct checkpoint *checkpoint,
                                    struct karst_error *error)
{
    p->log = checkpoint->log;
    p->kinds = checkpoint->kinds;
    p->signers = 0;
    p->ended = p->held = p->drained = false;
    memcpy(p->run.setup.players, checkpoint->players, sizeof checkpoint->players);
    memcpy(p->run.digest, checkpoint->digest, sizeof checkpoint->digest);
    p->status = reader_jump(&p->reader, checkpoint->offset, checkpoint->chain, error);
    if (p->status == KARST_OK)
        p->status = run_restore(&p->run, checkpoint->snapshot, checkpoint->size, error);
    return p->status;
}

static void note_events(struct seek *seek)
{
    const struct run *run = &seek->playback.run;
    while (!seek->notable.failed && seek->notable.size <= run->turn / 8)
        put_u8(&seek->notable, 0);
    for (int i = 0; i < run->events->count && !seek->notable.failed; i++)
        if (run->game->events[run->events->list[i].kind].notable)
            seek->notable.data[run->turn / 8] |= (uint8_t)(1U << run->turn % 8);
}

static enum karst_status survey(struct seek *seek, struct karst_error *error)
{
    struct playback *p = &seek->playback;
    struct buffer snapshot = {0};
    bool fits = true;
    do {
        note_events(seek);
        if (p->run.turn == seek->checkpoint_count * seek->interval)
            fits = keep_checkpoint(seek, &snapshot);
        seek->turns = p->run.turn;
    } while (fits && playback_next(p));
    buffer_free(&snapshot);
    seek->status = p->status == KARST_OK && !p->ended ? KARST_UNFINISHED : p->status;
    seek->trouble = p->error;
    return fits && !seek->notable.failed ? KARST_OK : fail_memory(error);
}

enum karst_status seek_open(struct seek *seek, const char *path,
                            const struct karst_game *const *games, uint64_t number,
                            struct karst_error *error)
{
    *seek = (struct seek){.interval = 1};
    struct playback *p = &seek->playback;
    playback_open(p, path, games, RUN_WITH_EVENTS);
    if (!playback_game(p, number)) {
        enum karst_status status = playback_close(p, error);
        *seek = (struct seek){0};
        return status;
    }
    seek->header = (struct record){.type = p->record.type, .offset = p->record.offset};
    seek->before = malloc(p->run.game->state_size);
    seek->checkpoints = calloc(SEEK_MAX_SNAPSHOTS, sizeof *seek->checkpoints);
    enum karst_status status =
        seek->before && seek->checkpoints ? survey(seek, error) : fail_memory(error);
    p->lenient = true; /* every hash has been checked */
    if (status == KARST_OK)
        status = seek_to(seek, 0, NULL, NULL, error);
    if (status != KARST_OK)
        seek_close(seek);
    return status;
}

void seek_close(struct seek *seek)
{
    for (uint32_t i = 0; i < seek->checkpoint_count; i++)
        free(seek->checkpoints[i]);
    free(seek->checkpoints);
    free(seek->before);
    buffer_free(&seek->notable);
    playback_close(&seek->playback, NULL);
    *seek = (struct seek){0};
}

/* Goes to the end of a turn, from where the playback is if that is on the way. */
static enum karst_status approach(struct seek *seek, uint32_t turn, struct karst_error *error)
{
    struct playback *p = &seek->playback;
    uint32_t nearest = turn / seek->interval;
    if ((p->run.turn > turn || p->run.turn < nearest * seek->interval) &&
        go_back_to(p, seek->checkpoints[nearest], error) != KARST_OK)
        return p->status;
    p->stop_turn = turn;
    playback_drain(p);
    return KARST_OK;
}

enum karst_status seek_to(struct seek *seek, uint32_t turn, const struct watcher *watcher,
                          const struct tracer *tracer, struct karst_error *error)
{
    struct playback *p = &seek->playback;
    if (turn > seek->turns)
        return fail(error, KARST_REFUSED, "there is no turn %" PRIu32 ": the last is %" PRIu32,
                    turn, seek->turns);
    enum karst_status status =
        turn == 0 ? go_back_to(p, seek->checkpoints[0], error) : approach(seek, turn - 1, error);
    if (status != KARST_OK)
        return status;

    memcpy(seek->before, p->run.state, p->run.game->state_size);
    p->stop_turn = turn;
    p->tracer = p->run.tracer = tracer;
    if (turn == 0) {
        p->record = seek->header;
        run_start(&p->run);
    }
    for (bool more = turn == 0 || playback_next(p); more; more = playback_next(p))
        if (watcher && status == KARST_OK)
            status = watcher->look(watcher->context, p, error);
    p->tracer = p->run.tracer = NULL;
    if (p->run.turn != turn)
        return fail(error, KARST_DAMAGED, "%s has changed since it was opened", p->path);
    return status;
}

int64_t seek_notable(const struct seek *seek, uint32_t turn, int direction)
{
    for (int64_t at = (int64_t)turn + direction; at >= 0 && at <= seek->turns; at += direction)
        if (seek->notable.data[at / 8] >> at % 8 & 1)
            return at;
    return -1;
}
