#include "replay/playback/verify.h"

#include <sodium.h>
#include <string.h>

static void play_out(struct playback *p, const struct watcher *watcher, struct verdict *verdict)
{
    do {
        if (watcher && (p->status = watcher->look(watcher->context, p, &p->error)) != KARST_OK)
            p->fault_turn = p->run.turn;
    } while (playback_next(p));
    verdict->games++;
    verdict->turns += p->run.turn - (p->status == KARST_DIVERGED && p->fault_turn == p->run.turn &&
                                     p->run.turn > 0);
    run_digest(&p->run, verdict->digest);
}

static bool is_sound(const struct playback *p)
{
    return p->status == KARST_OK || p->status == KARST_UNFINISHED;
}

struct verdict verify_game(struct playback *p, uint64_t number, const struct watcher *watcher)
{
    struct verdict verdict = {0};
    if (playback_game(p, number))
        play_out(p, watcher, &verdict);
    if (p->status == KARST_OK && !p->ended)
        p->status = KARST_UNFINISHED;
    verdict.has_digest = is_sound(p);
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
    verdict.has_digest = is_sound(p) && p->run.game;
    return verdict;
}
