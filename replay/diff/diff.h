/* Why recordings of one game differ.
 *
 * The recordings are read side by side while this build plays their inputs as the referee. After
 * each step, everything known of each machine is gathered into an account: the hash in its own
 * file, the hash that others heard from it, and its evidence. The first step at which the accounts
 * disagree is then explained, from evidence where there is some and by search where there is not.
 */
#ifndef REPLAY_DIFF_DIFF_H
#define REPLAY_DIFF_DIFF_H

#include "replay/diff/evidence.h"
#include "replay/diff/search.h"

enum {
    DIFF_MAX_FILES = 8,
    DIFF_MAX_ACCOUNTS = DIFF_MAX_FILES + KARST_MAX_SEATS,
    DIFF_HISTORY = 2,
    DIFF_MAX_TERMS = KARST_MAX_SETTINGS + 3 * KARST_MAX_SEATS + 4,
};

enum cause {
    CAUSE_NONE,
    CAUSE_SETUP,
    CAUSE_RULES,
    CAUSE_INPUT,
    CAUSE_LENGTH,
    CAUSE_STATE,
    CAUSE_DRAWS,
};

enum stance { STANCE_SILENT, STANCE_AGREES, STANCE_DISSENTS };

/* What one machine made of one step. */
struct account {
    const char *path; /* its own recording, or NULL if that is not to hand */
    int seat;         /* -1 unless it is a member of a party */
    bool has_step;
    struct step step; /* as its recording has it */
    bool played;      /* if it neither played nor refused, it was still waiting for an input */
    bool refused;     /* its hash is then of the state as that stood */
    bool has_hash;
    uint64_t hash;
    const struct evidence *evidence; /* or NULL */
    enum stance stance;              /* towards the referee */
};

/* An earlier turn. */
struct agreed {
    uint32_t turn;
    unsigned files; /* bit N: file N has the hash */
    uint64_t hash, referee_hash;
};

/* A part of the set-up that differs, as text. It is empty on a side that has no such part. */
struct term {
    char name[KARST_MAX_PATH + 1], values[2][2 * KARST_MAX_NAME + 1];
    bool is_number;
};

struct change {
    uint32_t field;
    int64_t values[2];
    bool before; /* these are the values with which the turn began, not those that it left */
    bool root;   /* it follows from nothing else that is known to differ */
};

/* The first draw at which two lists part. */
struct parting {
    bool counted; /* both sides' numbers of draws are known */
    uint32_t counts[2];
    uint32_t index;
    bool found; /* so is the call */
    struct evidence_draw site;
};

struct diff {
    enum cause cause;
    uint32_t turn; /* of the difference; with CAUSE_NONE, the last */

    /* First those of the files, in their order. Side a is the first of all; side b is the first
     * that differs from it, or the referee if there is only one. */
    struct account accounts[DIFF_MAX_ACCOUNTS], referee;
    int account_count, file_count;
    const struct account *sides[2];
    unsigned blame;     /* the seats that the referee disagrees with, if it agrees with anybody */
    bool isolated;      /* it agrees with nobody */
    uint32_t parted;    /* since this turn */
    unsigned offenders; /* the seats whose inputs our rules do not allow */
    struct karst_error refusal; /* why the referee would not play the step, if so */
    struct agreed history[DIFF_HISTORY];
    int history_count;

    struct term terms[DIFF_MAX_TERMS]; /* CAUSE_SETUP, CAUSE_RULES */
    int term_count;

    /* CAUSE_STATE, CAUSE_DRAWS. A side is known by its evidence, or by agreeing with the referee.
     * If both are, the changes are facts, roots first. If one is, the other's hash is searched for,
     * and each change is a candidate. */
    const struct evidence *known[2];
    struct change *changes;
    size_t change_count;
    struct parting parting;
    bool searched;
    struct search_result search;

    /* The referee's game: for its set-up and field list. */
    struct run run;

    /* Private. */
    struct testimony testimony;
    struct evidence replayed;
    struct buffer before, after, draws, change_storage;
};

struct diff_request {
    const char *const *paths; /* which must outlive the diff */
    int count;
    const struct karst_game *const *games;
    uint64_t game;  /* its number in each file */
    int64_t budget; /* of a search; 0 for SEARCH_BUDGET */
};

/* A difference is no failure. Free the diff whatever this returns. */
enum karst_status diff_recordings(const struct diff_request *request, struct diff **diff,
                                  struct karst_error *error);
void diff_free(struct diff *diff);

/* "setup", "rules", "input", "length", "state" or "draws"; NULL for CAUSE_NONE. */
const char *cause_name(enum cause cause);

#endif
