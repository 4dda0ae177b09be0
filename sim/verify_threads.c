#include "sim/verify_threads.h"

#include "replay/playback/self_check.h"
#include "sim/in_order.h"

struct verification {
    const struct playback *first;
    bool paranoid;
    struct verifier verifier;
};

struct game_checker {
    struct playback playback;
    struct self_check self_check;
};

/* A playback that cannot be opened fails at its first game. */
static enum karst_status open_checker(void *context, void *worker,
                                      volatile struct activity *activity, struct karst_error *error)
{
    (void)activity, (void)error;
    const struct verification *verification = context;
    struct game_checker *checker = worker;
    playback_open_again(&checker->playback, verification->first);
    checker->playback.skips_blocks = true;
    return KARST_OK;
}

static void close_checker(void *worker)
{
    struct game_checker *checker = worker;
    playback_close(&checker->playback, NULL);
    self_check_close(&checker->self_check);
}

/* A sound game leaves a note: varint turns, and its digest. */
static enum karst_status check_game(void *context, void *worker, uint64_t number, int64_t *row,
                                    struct buffer *notes, struct karst_error *error)
{
    (void)error;
    const struct verification *verification = context;
    struct game_checker *checker = worker;
    struct verdict game =
        verify_game(&checker->playback, number,
                    verification->paranoid ? self_check_watcher(&checker->self_check) : NULL);
    if (!game.has_digest)
        return checker->playback.status;
    checker->playback.status = KARST_OK; /* a game that was cut off does not end its batch */
    *row = 0;
    put_varint(notes, game.turns);
    put_bytes(notes, game.digest, DIGEST_SIZE);
    return KARST_OK;
}

static enum karst_status add_games(void *context, struct cursor notes, struct karst_error *error)
{
    (void)error;
    struct verification *verification = context;
    while (notes.left > 0) {
        uint64_t turns = get_varint(&notes, RUN_MAX_TURNS);
        verifier_add(&verification->verifier, turns, get_span(&notes, DIGEST_SIZE));
    }
    return KARST_OK;
}

static void add_sound_games(struct verification *verification, int threads)
{
    const struct trials trials = {.columns = 1,
                                  .context = verification,
                                  .worker_size = sizeof(struct game_checker),
                                  .open = open_checker,
                                  .close = close_checker,
                                  .play = check_game,
                                  .keep = add_games};
    trials_attempt(&trials, UINT64_MAX, threads);
}

struct verdict verify_on_threads(struct playback *p, bool paranoid, int threads)
{
    struct verification verification = {.first = p, .paranoid = paranoid};
    verifier_begin(&verification.verifier);
    if (threads > 1 && p->is_batch && p->status == KARST_OK)
        add_sound_games(&verification, threads);
    if (verification.verifier.verdict.games > 0) {
        p->skips_blocks = true;
        playback_game(p, verification.verifier.verdict.games - 1);
    }
    struct self_check self_check = {0};
    struct verdict verdict = verifier_finish(&verification.verifier, p,
                                             paranoid ? self_check_watcher(&self_check) : NULL);
    self_check_close(&self_check);
    return verdict;
}
