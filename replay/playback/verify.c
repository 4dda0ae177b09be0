#include "replay/playback/verify.h"

#include <inttypes.h>
#include <string.h>

#include "recorder/keyframe.h"

/* A wrong keyframe spoils none of the steps, so the game is played on past it, and it is reported
 * only if nothing else is wrong. */
static struct verdict play_out(struct playback *p, const struct watcher *watcher)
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
    struct verdict verdict = {.games = 1, .turns = p->run.turn};
    verdict.turns -= p->status == KARST_DIVERGED && p->fault_turn == p->run.turn && p->run.turn > 0;
    bool is_hash_checked = p->is_batch && p->status == KARST_OK;
    run_digest_hashed(&p->run, is_hash_checked ? p->hash : run_hash(&p->run), verdict.digest);
    if (wrong_offset && playback_is_sound(p)) {
        verdict.has_wrong_keyframe = true;
        p->fault_offset = wrong_offset;
        p->status = fail(&p->error, KARST_DAMAGED,
                         "byte %" PRIu64 ": the keyframe of turn %" PRIu32
                         " is not the state that the steps give",
                         wrong_offset, wrong_turn);
    }
    return verdict;
}

struct verdict verify_game(struct playback *p, uint64_t number, const struct watcher *watcher)
{
    struct verdict verdict = playback_game(p, number) ? play_out(p, watcher) : (struct verdict){0};
    if (p->status == KARST_OK && !p->ended)
        p->status = KARST_UNFINISHED;
    verdict.has_digest = playback_is_sound(p);
    return verdict;
}

void verifier_begin(struct verifier *verifier)
{
    static const char label[] = "karst batch";
    verifier->verdict = (struct verdict){0};
    crypto_generichash_init(&verifier->digest, NULL, 0, DIGEST_SIZE);
    crypto_generichash_update(&verifier->digest, (const uint8_t *)label, strlen(label));
}

void verifier_add(struct verifier *verifier, uint64_t turns, const uint8_t digest[DIGEST_SIZE])
{
    verifier->verdict.games++;
    verifier->verdict.turns += turns;
    crypto_generichash_update(&verifier->digest, digest, DIGEST_SIZE);
}

struct verdict verifier_finish(struct verifier *verifier, struct playback *p,
                               const struct watcher *watcher)
{
    struct verdict last = {0};
    while (playback_next_game(p)) {
        last = play_out(p, watcher);
        verifier_add(verifier, last.turns, last.digest);
    }
    struct verdict verdict = p->is_batch ? verifier->verdict : last;
    if (p->is_batch)
        crypto_generichash_final(&verifier->digest, verdict.digest, DIGEST_SIZE);
    verdict.has_digest = playback_is_sound(p) && p->run.game;
    return verdict;
}

struct verdict verify_file(struct playback *p, const struct watcher *watcher)
{
    struct verifier verifier;
    verifier_begin(&verifier);
    return verifier_finish(&verifier, p, watcher);
}
