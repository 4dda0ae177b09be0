/* Running a struct karst_bot in a seat. */
#ifndef CORE_BOT_H
#define CORE_BOT_H

#include "core/run.h"

/* Plays any legal input, in any game. */
extern const struct karst_bot random_bot;

/* Copies somebody's table, which may be older and so shorter than ours, and checks it. */
enum karst_status bot_adopt(const struct karst_bot *table, struct karst_bot *bot,
                            struct karst_error *error);
/* Whether a bot wants to hear of anything but its own turns. */
static inline bool bot_follows(const struct karst_bot *bot)
{
    return bot->begin || bot->event || bot->result || bot->end;
}

/* Finds "NAME" or "NAME:ARGUMENT" in a list of one game's bots, which ends with NULL. */
enum karst_status bot_named(const struct karst_bot *const *bots, const char *spec,
                            const struct karst_bot **bot, struct karst_error *error);

/* A bot in its seat. A zeroed one is an empty seat: it ignores events, and may be closed. */
struct agent {
    const struct karst_bot *bot;
    void *memory;
    int seat;
};

enum karst_status agent_seat(struct agent *agent, const struct karst_bot *bot, const char *argument,
                             const struct karst_setup *setup, int seat, struct karst_error *error);
/* The same for a bot that bot_named() finds. */
enum karst_status agent_open(struct agent *agent, const struct karst_bot *const *bots,
                             const char *spec, const struct karst_setup *setup, int seat,
                             struct karst_error *error);
void agent_close(struct agent *agent);

/* Call these after run_start() and after each run_apply(). A bot with an event() needs a run with
 * events. agent_begin() gives it turn 0's too. */
void agent_begin(struct agent *agent, const struct run *run);
void agent_follow(struct agent *agent, const struct run *run);
void agent_end(struct agent *agent, const struct run *run);
/* Whichever of those fit, for some seats' agents. `step` is the one just taken, or NULL at turn 0.
 */
void agents_follow(struct agent *agents, unsigned seats, const struct run *run,
                   const struct step *step);
/* The bot's input for the next turn, which the rules have accepted. */
enum karst_status agent_choose(struct agent *agent, struct run *run, struct karst_input *input,
                               struct karst_error *error);
/* Checks an input, and blames the bot if the rules refuse it. */
enum karst_status agent_check(const struct agent *agent, const struct run *run,
                              const struct karst_input *input, struct karst_error *error);

#endif
