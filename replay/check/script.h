/* A script is one game of a check, as the steps that were chosen for it. */
#ifndef REPLAY_CHECK_SCRIPT_H
#define REPLAY_CHECK_SCRIPT_H

#include "core/activity.h"
#include "core/bot.h"

/* What is to be checked. Game i of a set-up has the seed dice_game_seed(its seed, i). */
struct check {
    const struct karst_setup *setups; /* of one game, and not settled */
    int setup_count;
    const struct karst_bot *const *bots; /* the game's own */
    int bot_count;
    const struct karst_ui *ui; /* or NULL */
    uint64_t first, games;     /* of each set-up */
    uint32_t max_turns;
};

/* Whoever chose a script's inputs is one of these, or a bot by its index. */
enum { CHOOSER_RANDOM = -2, CHOOSER_ACTIONS = -1 };

/* karst's own bots and screens are slow and have tests of their own, so they get only one game in
 * so many. Loaded ones get every game. */
enum { BUILT_IN_EVERY = 25 };

struct script {
    uint64_t game;
    int setup, chooser;
    uint32_t turns;
    size_t offset, size; /* of its encoded steps */
    /* Turn 0 and each step give a moment, and moments are numbered across all the scripts. */
    size_t first_moment, moments;
};

struct scripts {
    const struct script *list;
    size_t count, moments;
    const uint8_t *steps;
};

static inline struct cursor script_steps(const struct scripts *scripts, const struct script *script)
{
    return cursor_over(scripts->steps + script->offset, script->size);
}

/* A script being played. Each function below keeps the activity up to date. */
struct script_run {
    const struct check *check;
    volatile struct activity *activity;
    const struct script *script;
    struct run run;
    unsigned due; /* as script_due() last gave it */
    struct agent agents[KARST_MAX_SEATS];
};

/* The caller sets the first two members, and zeroes the rest. If the run is still open from a
 * script of the same set-up, it is used again. `game` takes the place of the set-up's own table. A
 * fault of the game's is KARST_DIVERGED. */
enum karst_status script_open(struct script_run *playing, const struct script *script,
                              const struct karst_game *game, enum run_listen listen,
                              struct karst_error *error);
void script_start(struct script_run *playing);
/* Gives the seats that are due, as run_due() does. */
unsigned script_due(struct script_run *playing);
const void *script_observe(struct script_run *playing, int seat);
enum karst_status script_check(struct script_run *playing, int seat,
                               const struct karst_input *input, struct karst_error *error);
enum karst_status script_apply(struct script_run *playing, const struct step *step,
                               struct karst_error *error);

/* These do nothing unless a bot is the script's chooser. The first comes after script_start(), and
 * is false if the bot refuses the set-up. The second comes after each step. */
bool script_begin_bots(struct script_run *playing);
void script_tell_bots(struct script_run *playing);
void script_end_bots(struct script_run *playing);
enum karst_status script_ask_bot(struct script_run *playing, int seat, struct karst_input *input,
                                 struct karst_error *error);

#endif
