#include "replay/playback/verify.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "recorder/keyframe.h"

/* A wrong keyframe spoils none of the steps, so the game is played on past it, and it is reported
 * only if nothing else is wrong. */
static void play_out(struct playback *p, const struct watcher *watcher, struct verdict *verdict)
{
    uint64_t wrong_offset = 0;
    uint32_t wrong_turn = 0;
    do {
        if (p->record.type == RECORD_KEYFRAME && !wrong_offset &&
            !keyframe_matches(&p->run, cursor_over(p->record.payload, p->record.size))) {
            wrong_offset = p->record.offset;
            wrong_turn = p->run.turn;
        }
        if (watcher && (p->status = watcher->look(watcher->context, p, &p->error)) != KARST_OK)
            p->fault_turn = p->run.turn;
    } while (playback_next(p));
    verdict->games++;
    verdict->turns += p->run.turn - (p->status == KARST_DIVERGED && p->fault_turn == p->run.turn &&
                                     p->run.turn > 0);
    run_digest(&p->run, verdict->digest);
    if (wrong_offset && playback_is_sound(p)) {
        verdict->has_wrong_keyframe = true;
        p->fault_offset = wrong_offset;
        p->status = fail(&p->error, KARST_DAMAGED,
                         "byte %" PRIu64 ": the keyframe of turn %" PRIu32
                         " is not the state that the steps give",
                         wrong_offset, wrong_turn);
    }
}

struct verdict verify_game(struct playback *p, uint64_t number, const struct watcher *watcher)
{
    struct verdict verdict = {0};
    if (playback_game(p, number))
        play_out(p, watcher, &verdict);
    if (p->status == KARST_OK && !p->ended)
        p->status = KARST_UNFINISHED;
    verdict.has_digest = playback_is_sound(p);
    return verdict;
}

struct verdict verify_file(struct playback *p, const struct watcher *watcher)
{
    static const char label[] = "karst batch";
    crypto_generichash_state batch;
    crypto_generichash_init(&batch, NULL, 0, DIGEST_SIZE);
    crypto_generichash_update(&batch, (const uint8_t *)label, strlen(label));
    struct verdict verdict = {0};
    while (playback_next_game(p)) {
        play_out(p, watcher, &verdict);
        crypto_generichash_update(&batch, verdict.digest, DIGEST_SIZE);
    }
    if (p->is_batch)
        crypto_generichash_final(&batch, verdict.digest, DIGEST_SIZE);
    verdict.has_digest = playback_is_sound(p) && p->run.game;
    return verdict;
}
