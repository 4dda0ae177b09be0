#include "replay/scores/stash.h"

#include <string.h>

#include "replay/session/rejoin.h"
#include "replay/text/json.h"

static bool is_new(struct stash *stash, const uint8_t digest[DIGEST_SIZE])
{
    for (size_t at = 0; at < stash->digests.size; at += DIGEST_SIZE)
        if (memcmp(stash->digests.data + at, digest, DIGEST_SIZE) == 0)
            return false;
    put_bytes(&stash->digests, digest, DIGEST_SIZE);
    stash->count++;
    return true;
}

const char *haul_of(const struct run *run, int seat, char room[TEXT_MAX_LINE])
{
    struct karst_text text = text_over(room, TEXT_MAX_LINE);
    run->game->haul(run->state, seat, &text);
    return text.length ? room : NULL;
}

json_t *json_of_hauls(const struct playback *p)
{
    const struct run *run = &p->run;
    uint8_t digest[DIGEST_SIZE];
    run_digest(run, digest);
    json_t *hauls = json_array();
    char room[TEXT_MAX_LINE];
    FOR_EACH_SEAT (seat, run->present)
        json_array_append_new(hauls, json_pack("{s:i, s:o, s:o}", "seat", seat, "name",
                                               json_of_text(run->setup.players[seat].name), "haul",
                                               json_of_text(haul_of(run, seat, room))));
    return json_pack("{s:o, s:s, s:o, s:s, s:I, s:b, s:o, s:o}", "file", json_of_text(p->path),
                     "game", run->game->name, "digest", json_of_hex(digest, DIGEST_SIZE), "outcome",
                     run_outcome(run), "turns", (json_int_t)run->turn, "seed_chosen",
                     p->note.flags & NOTE_SEED_CHOSEN, "seat",
                     p->note.seat >= 0 ? json_integer(p->note.seat) : json_null(), "hauls", hauls);
}

bool stash_add(struct stash *stash, const struct playback *p)
{
    const struct run *run = &p->run;
    uint8_t digest[DIGEST_SIZE];
    bool has_haul = false;
    if (!run->game->haul || !run_over(run))
        return false;
    FOR_EACH_SEAT (seat, run->present)
        has_haul |= haul_of(run, seat, (char[TEXT_MAX_LINE]){0}) != NULL;
    stash->unsigned_games += has_haul && rejoin_possible(p);
    run_digest(run, digest);
    return has_haul && !(run->present & ~p->signers) && is_new(stash, digest);
}

void stash_free(struct stash *stash)
{
    buffer_free(&stash->digests);
}
