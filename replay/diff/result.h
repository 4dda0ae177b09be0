/* The result of comparing recordings. The referee is this build, replaying their inputs. */
#ifndef REPLAY_DIFF_RESULT_H
#define REPLAY_DIFF_RESULT_H

#include "recorder/state_sum.h"
#include "replay/diff/evidence.h"
#include "replay/diff/search.h"

enum {
    DIFF_MAX_FILES = 8,
    DIFF_MAX_MACHINES = DIFF_MAX_FILES + KARST_MAX_SEATS,
    DIFF_HISTORY = 2,
    DIFF_MAX_TEXT_CHANGES = KARST_MAX_SETTINGS + 3 * KARST_MAX_SEATS + 4,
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

enum agreement { AGREEMENT_UNKNOWN, AGREEMENT_YES, AGREEMENT_NO };

/* What is known of one machine at one step. */
struct diff_machine {
    const char *path; /* its own recording, or NULL if that was not given */
    int seat;         /* -1 unless it is a member of a party */
    bool has_step;
    struct step step; /* as its recording has it */
    bool played;      /* if it neither played nor refused, it was still waiting for an input */
    bool refused;     /* if so, the hash is of the state before the step */
    bool has_hash;
    uint64_t hash;
    bool has_sum; /* as a game with `hash_every` has for every step */
    uint32_t sum;
    const struct evidence *evidence; /* or NULL */
    enum agreement agreement;        /* with the referee */
};

/* The hashes of a turn before the difference. */
struct agreed_turn {
    uint32_t turn;
    unsigned files; /* bit N: file N has the hash */
    uint64_t hash, referee_hash;
};

/* A part of the set-up, or an input, that differs. It is empty on a side that lacks it. */
struct text_change {
    char name[KARST_MAX_PATH + 1], values[2][2 * KARST_MAX_NAME + 1];
    bool is_number;
};

struct field_change {
    uint32_t field;
    int64_t values[2];
    bool before; /* these are the values with which the turn began, not those that it left */
    bool root;   /* it follows from nothing else that is known to differ */
};

/* The first draw that differs between the two sides. */
struct draw_mismatch {
    bool counted; /* both sides' numbers of draws are known */
    uint32_t counts[2];
    uint32_t index;
    bool found; /* `site` is known too */
    struct evidence_draw site;
};

struct diff {
    enum cause cause;
    uint32_t turn; /* of the difference; with CAUSE_NONE, the last */

    /* The machines whose files were given come first, in order. Side a is the first of all; side b
     * is the first that differs from it, or the referee if there is only one. */
    struct diff_machine machines[DIFF_MAX_MACHINES], referee;
    int machine_count, file_count;
    const struct diff_machine *sides[2];
    unsigned blame; /* the seats that the referee disagrees with, if it agrees with anybody */
    bool isolated;  /* the referee agrees with nobody */
    uint32_t isolated_from;     /* the turn at which that began */
    unsigned illegal_seats;     /* the seats whose inputs our rules do not allow */
    struct karst_error refusal; /* why the referee would not play the step, if so */
    struct agreed_turn history[DIFF_HISTORY];
    int history_count;

    /* For CAUSE_INPUT, and for a CAUSE_SETUP or CAUSE_RULES that shows in the headers. */
    bool headers_differ;
    struct text_change text_changes[DIFF_MAX_TEXT_CHANGES];
    int text_change_count;

    /* For CAUSE_STATE and CAUSE_DRAWS. A side's state is known if it has evidence or agrees with
     * the referee. If both are known, `changes` lists the real differences, roots first. If only
     * one is, a search looks for the other's hash, and each change is a candidate. */
    const struct evidence *known[2];
    struct field_change *changes;
    size_t change_count;
    struct draw_mismatch mismatch;
    bool searched;
    struct search_result search;

    /* The referee's run, which has the set-up and the field list. */
    struct run run;

    /* Private. */
    struct party_evidence party;
    struct evidence replayed;
    struct buffer before, after, draws, change_storage;
    struct state_sum sum;
};

/* The path of a field, valid until the end of the enclosing block. */
#define DIFF_FIELD(diff, index) \
    field_path(fields_at(&(diff)->run.fields, index), (char[KARST_MAX_PATH + 1]){0})

#endif
