/* Going on with a game in real time from its recording. */
#ifndef CLI_WORLD_RESUME_H
#define CLI_WORLD_RESUME_H

#include "cli/play/resume.h"
#include "cli/world/plan.h"

/* The game of a recording, if that is played in real time; otherwise NULL. */
const struct karst_game *world_game_of(const char *path);
/* Copies a recording up to a turn, as `karst play --resume --at` asks, and gives the new path. */
enum karst_status world_branch(const struct resume_plan *resume, struct path *path,
                               struct karst_error *error);
/* Fills in the plan's request and players from its recording. This machine's player has the bot, if
 * there is one. With `keeps_bots`, every other bot that has a seat is played here too. */
enum karst_status world_recall(struct world_plan *plan, const char *bot, bool keeps_bots,
                               struct karst_error *error);

#endif
