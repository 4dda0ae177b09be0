/* A simulation is the experiment whose trials are games: a comparison of bots, a filter that picks
 * some of the games, and a writer that keeps those. */
#ifndef SIM_EXPERIMENT_SIMULATION_H
#define SIM_EXPERIMENT_SIMULATION_H

#include "sim/experiment/experiment.h"
#include "sim/experiment/game_writer.h"
#include "sim/filter.h"

struct simulation {
    /* The caller sets these for each point. */
    struct comparison comparison;
    struct filter filter;
    char condition[TEXT_MAX_LINE]; /* the filter in words; empty if there is none */
    double precision;              /* the margin at which a point may stop; 0 if there is none */
    struct game_writer writer;
    bool isolated;    /* the games are played in subprocesses, */
    int64_t limit_ms; /* with this time limit */

    /* The game in which a bot failed or a subprocess crashed, if any. The caller frees the log. */
    struct failed_game {
        enum { FAILED_NOT, FAILED_BOT, FAILED_CRASH } how;
        bool needs_others; /* it does not crash when it is played alone */
        uint64_t index;
        struct karst_setup setup;
        struct buffer log;
    } failed;
};

/* Gives the work at the point that the simulation has been set to. */
struct point simulation_point(struct simulation *sim);

/* Records the turns before a failure as a game of its own, which can be replayed and resumed. */
enum karst_status failed_game_record(const struct failed_game *game, struct writer *writer,
                                     struct karst_error *error);

#endif
