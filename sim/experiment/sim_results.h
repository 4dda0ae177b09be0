/* What `karst sim` found: its lines of JSON, and the tables and plots that are made from them.
 *
 * Its plan has "game", "rules_version", "settings", "players", "seed", "max_turns", "precision",
 * "where", the names of the "outcomes" and "metrics", and "sides": a {"bot", "seats"} for each. The
 * tally is a contest's, with one column more if there is a "where": 1 for a game that matched. */
#ifndef CLI_LAB_RESULTS_H
#define CLI_LAB_RESULTS_H

#include "cli/commands/flags/args.h"
#include "cli/report/report.h"

extern const struct report sim_report;

/* --histogram, --show */
extern const struct flag view_flags[];

/* The widest margin among the rates, and the differences in them, that a tally gives. */
double results_margin(const struct tally *tally, int outcome_count, int width, int side_count);

/* The names, among the keys of a line's "outcomes" or "metrics", that a repeated flag asks for. */
json_t *results_asked(json_t *line, const char *group, const struct args *args, const char *flag);
/* The outcomes that some game had. */
json_t *results_outcomes_seen(json_t *lines);
/* The value at a path, if every line has the same there; otherwise NULL. */
json_t *results_shared(json_t *lines, const char *path);
/* "100,000 games of wumpus, bot nose, seed 0", as far as the lines have that in common. */
void results_say_title(struct karst_text *text, json_t *lines);

/* Whether --per-game has taken stdout, which leaves no place for a table. */
bool results_give_way(const struct args *args);
void results_print(json_t *lines, const struct args *args);
enum karst_status results_plot(json_t *lines, const struct args *args, struct plot *plot,
                               struct karst_error *error);

#endif
