/* The turn driver: one game in progress.
 *
 * The state hash is short_hash(0, ...) over the encoded fields and then, as a varint, the number of
 * draws that the last turn, join or leave made.
 *
 * The digest is BLAKE2b-256 over "karst game", the encoded set-up, every encoded step, a zero byte
 * and the latest hash as a u64. It names a game whatever file holds it, and is what a party signs.
 *
 * Nothing here allocates after run_open(). */
#ifndef CORE_RUN_H
#define CORE_RUN_H

#include "core/dice.h"
#include "core/events.h"
#include "core/fields.h"
#include "core/step.h"

enum { RUN_MAX_TURNS = 100000000, DIGEST_SIZE = 32 };

#define WIZARDS_ONLY "Only a wizard may do that: play with --wizard."

enum run_listen { RUN_QUIET, RUN_WITH_EVENTS };

struct run {
    const struct karst_game *game;
    struct karst_setup setup; /* its players include those who joined later */
    struct karst_fields fields;
    void *state;
    struct karst_events *events; /* of the latest step; NULL if the run is quiet */
    uint32_t turn, draws;
    unsigned present; /* the seats that are in the game */
    unsigned seated;  /* those that ever were */

    /* Callers may set these at any time. */
    const struct karst_tracer *tracer;
    uint32_t stray_draws; /* to be made at the start of the next turn, to plant a divergence */
    bool skips_digest;    /* for speed; the digest then means nothing */

    uint64_t players_hash; /* lets run_copy() skip them, in a game that nobody can join */
    char *file;            /* the run's own copy of the set-up's */
    void *view;
    uint8_t *scratch;
    struct crypto_generichash_blake2b_state *digest;
};

/* Makes room for games of a settled set-up. A run that is zeroed, or failed, may be closed. */
enum karst_status run_open(struct run *run, const struct karst_setup *setup, enum run_listen listen,
                           struct karst_error *error);
/* The same. Listing fields is slow, so it shares the list of `like` if that run has the same rules,
 * settings and seats. `like` may be NULL. */
enum karst_status run_open_like(struct run *run, const struct karst_setup *setup,
                                enum run_listen listen, const struct run *like,
                                struct karst_error *error);
void run_close(struct run *run);

/* Goes to turn 0 of run->setup.seed. A run may be started again and again. */
void run_start(struct run *run);
/* The same, for a caller that has the set-up's setup_encode_head() at hand. */
void run_start_encoded(struct run *run, const struct buffer *head);
/* A step that is refused changes nothing. */
enum karst_status run_apply(struct run *run, const struct step *step, struct karst_error *error);
/* The same, for a caller that has the step's encoding at hand and gives it to run_digest_more(). */
enum karst_status run_apply_rules(struct run *run, const struct step *step,
                                  struct karst_error *error);

/* Whether a seat may play this input now. */
enum karst_status run_check(const struct run *run, int seat, const struct karst_input *input,
                            struct karst_error *error);
/* The same for a bot or a member of a party, who is never a wizard. */
enum karst_status run_check_ordinary(const struct run *run, int seat,
                                     const struct karst_input *input, struct karst_error *error);
/* The seats that owe an input; none once the game is over. */
unsigned run_due(const struct run *run);
bool run_over(const struct run *run);
/* The outcome's name, or NULL while the game goes on. */
const char *run_outcome(const struct run *run);
/* What a seat can see, until the next call. */
const void *run_observe(const struct run *run, int seat);

/* Puts `to` where `from` is, digest included, but with no events. They must have one
 * setup_rules_hash(). */
void run_copy(struct run *to, const struct run *from);

uint64_t run_hash(const struct run *run);
void run_digest(const struct run *run, uint8_t digest[DIGEST_SIZE]);
/* The same, for a caller that has run_hash() at hand. */
void run_digest_hashed(const struct run *run, uint64_t hash, uint8_t digest[DIGEST_SIZE]);
/* Adds bytes to the digest as a step does, with no change to the state. */
void run_digest_more(struct run *run, const void *bytes, size_t size);

/* These change the state without updating the digest, so they are for analysis and not for play. */

/* Sets a field, unless that would make the state invalid. */
enum karst_status run_set(struct run *run, uint32_t field, int64_t value,
                          struct karst_error *error);
/* A snapshot is: varint turn, varint draws, u8 present, u8 seated, the encoded fields. */
void run_snapshot(const struct run *run, struct buffer *out);
/* Takes any bytes; if they are not a valid state nothing changes. The run must have been started
 * with the same set-up, which gives the state its fixed parts. */
enum karst_status run_restore(struct run *run, const uint8_t *snapshot, size_t size,
                              struct karst_error *error);

#endif
