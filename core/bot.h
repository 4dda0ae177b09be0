/* A bot plays one seat, from what that seat observes and hears and from dice of its own.
 *
 * Its choice must follow from those alone, never from an earlier game or an earlier choice: a
 * resumed game retells the events, and has to go on exactly as an unbroken one would have. */
#ifndef CORE_BOT_H
#define CORE_BOT_H

#include "core/run.h"

struct match;

/* Only `name`, `help` and `choose` are needed. */
struct bot {
    const char *name;
    const struct karst_game *game; /* NULL if it plays any */
    const char *help;

    /* Zeroed memory for one seat, kept from open() to close() over any number of games. The set-up
     * has its seed hidden. `argument` is what followed "NAME:" when the bot was asked for, or "".
     */
    size_t memory_size;
    enum karst_status (*open)(void *memory, const struct karst_setup *setup, int seat,
                              const char *argument, struct karst_error *error);
    void (*close)(void *memory);

    /* A game begins; then each event that the seat may see, turn 0's included; then its end, with
     * the outcome or KARST_PLAYING if it was cut short. */
    void (*begin)(void *memory, struct karst_dice *dice);
    void (*hear)(void *memory, const struct karst_event *event);
    void (*end)(void *memory, int outcome);

    enum karst_status (*choose)(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error);
    /* What it thinks of the position, for a person who asks for a hint. */
    void (*advise)(void *memory, const void *view, struct karst_text *text);

    /* match_loop() compiled for this bot in every seat: see core/match.h. */
    enum karst_status (*rush)(struct match *match, struct karst_error *error);
};

/* Finds "NAME" or "NAME:ARGUMENT" for a game, in a list of bots that ends with NULL. */
enum karst_status bot_named(const struct bot *const *bots, const struct karst_game *game,
                            const char *spec, const struct bot **bot, struct karst_error *error);

/* A bot in its seat. A zeroed one is an empty seat: it hears nothing, and may be closed. */
struct agent {
    const struct bot *bot;
    void *memory;
    int seat;
};

enum karst_status agent_open(struct agent *agent, const struct bot *const *bots, const char *spec,
                             const struct karst_setup *setup, int seat, struct karst_error *error);
void agent_close(struct agent *agent);

/* Call these after run_start() and after each run_apply(). A bot that hears needs a run with
 * events. agent_begin() tells it turn 0 too. */
void agent_begin(struct agent *agent, const struct run *run);
void agent_follow(struct agent *agent, const struct run *run);
void agent_end(struct agent *agent, const struct run *run);
/* The bot's input for the next turn, which the rules have accepted. */
enum karst_status agent_choose(struct agent *agent, struct run *run, struct karst_input *input,
                               struct karst_error *error);
/* Checks an input, and blames the bot if the rules refuse it. */
enum karst_status agent_vet(const struct agent *agent, const struct run *run,
                            const struct karst_input *input, struct karst_error *error);

#endif
