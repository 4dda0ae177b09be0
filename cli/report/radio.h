/* The parts of `karst radio`.
 *
 * Its plan has "game", "rules_version", "settings", "seed", "first" (the number of its first run)
 * and "words": a command line that asks for the same scenario. So a failing run can be played
 * again, and shrunk, from the plan alone. */
#ifndef CLI_RADIO_RADIO_H
#define CLI_RADIO_RADIO_H

#include "cli/base/request.h"
#include "cli/commands/flags/setup.h"
#include "cli/report/report.h"
#include "sim/network/simulator.h"

/* Of the tally. */
enum radio_column {
    COLUMN_ENDING,
    COLUMN_VIOLATED,
    COLUMN_GAMES,
    COLUMN_TURNS,
    COLUMN_PLAYER_TURNS,
    COLUMN_FRAMES,
    COLUMN_AIRTIME_US,
    COLUMN_PLAYING_US,
    COLUMN_ELAPSED_US,
    COLUMN_LONGEST_TURN_US,
    COLUMN_BUSIEST_HOUR_US,
    COLUMN_DROPS,
    COLUMN_UNSIGNED,
    COLUMN_TAMPERED,
    RADIO_COLUMNS
};

/* A scenario, and the strings that it points to. */
struct radio_request {
    struct request request;
    struct scenario scenario;
    char bot[TEXT_MAX_LINE];
};

extern const struct command radio_command;

/* flags.c */
extern const struct flag scenario_flags[];
enum karst_status radio_read_setup_flags(struct radio_request *asked, const struct args *args,
                                         struct karst_error *error);
json_t *radio_plan(const struct radio_request *asked, const struct args *args, uint64_t first);
enum karst_status radio_request_recall(struct radio_request *asked, json_t *plan,
                                       struct karst_error *error);
/* The command that plays one run of a plan with just the faults of `shrunk`. */
void radio_say_command(struct karst_text *text, json_t *plan, const struct scenario *shrunk,
                       uint64_t run);

/* results.c */
extern const struct report radio_report;

/* timeline.c: who sent when, in one run. */
void radio_plot_timeline(struct plot *plot, const char *title, const struct radio_result *result,
                         const struct radio_keep *keep);

#endif
