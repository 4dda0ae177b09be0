#include "recorder/keyframe.h"

#include <string.h>

#include "core/setup.h"
#include "recorder/pack.h"

uint64_t keyframe_interval(const struct run *run)
{
    uint64_t hash_every = max64(run->game->hash_every, 1);
    uint64_t turns = max64(hash_every > 1 ? KEYFRAME_MIN_LARGE_INTERVAL : KEYFRAME_MIN_INTERVAL,
                           run->fields.count / KEYFRAME_FIELDS_A_TURN);
    return (turns + hash_every - 1) / hash_every * hash_every;
}

bool keyframe_is_due(const struct run *run, const struct step *step)
{
    return step->kind == STEP_TURN && run->turn >= KEYFRAME_MIN_LARGE_INTERVAL &&
           run->turn % keyframe_interval(run) == 0 && !run_over(run);
}

static void encode_roster(const struct run *run, struct buffer *out)
{
    put_u8(out, run->seated);
    FOR_EACH_SEAT (seat, run->seated)
        player_encode(&run->setup.players[seat], out);
}

void keyframe_encode(const struct run *run, struct buffer *out)
{
    struct buffer snapshot = {0};
    run_snapshot(run, &snapshot);
    encode_roster(run, out);
    out->failed |= snapshot.failed;
    pack(snapshot.data, snapshot.size, out);
    buffer_free(&snapshot);
}

/* Steps over the roster, and unpacks the snapshot that follows it. */
static bool unpack_snapshot(struct cursor *payload, struct buffer *snapshot)
{
    struct karst_player player;
    FOR_EACH_SEAT (seat, get_u8(payload))
        player_decode(payload, &player);
    return !payload->failed && unpack(payload->at, payload->left, snapshot);
}

static bool holds(const struct buffer *buffer, const uint8_t *bytes, size_t size)
{
    return !buffer->failed && buffer->size == size && memcmp(buffer->data, bytes, size) == 0;
}

/* The snapshots are compared unpacked, since two versions of zstd may pack one differently. */
bool keyframe_matches(const struct run *run, struct cursor payload)
{
    const uint8_t *start = payload.at;
    struct buffer stored = {0}, roster = {0}, snapshot = {0};
    encode_roster(run, &roster);
    run_snapshot(run, &snapshot);
    bool matches = unpack_snapshot(&payload, &stored) &&
                   holds(&roster, start, (size_t)(payload.at - start)) &&
                   holds(&snapshot, stored.data, stored.size);
    buffer_free(&stored);
    buffer_free(&roster);
    buffer_free(&snapshot);
    return matches;
}

/* The scan has found the roster in the steps, so the keyframe's own is not needed. */
bool keyframe_restore(struct run *run, struct cursor payload, uint64_t hash)
{
    uint32_t turn = run->turn;
    unsigned present = run->present, seated = run->seated;
    struct buffer snapshot = {0};
    bool fits = unpack_snapshot(&payload, &snapshot) &&
                run_restore(run, snapshot.data, snapshot.size, NULL) == KARST_OK &&
                run->turn == turn && run->present == present && run->seated == seated &&
                run_hash(run) == hash;
    buffer_free(&snapshot);
    run->turn = turn;
    run->present = present;
    run->seated = seated;
    return fits;
}
