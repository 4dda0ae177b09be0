/* What `karst play` and `karst party` do with a game in real time. */
#ifndef CLI_COMMANDS_FLAGS_WORLD_H
#define CLI_COMMANDS_FLAGS_WORLD_H

#include "cli/commands/flags/args.h"
#include "cli/play/play.h"

/* --lan, --world, --watch, --headless */
extern const struct flag world_flags[];

/* Plays a plan: in real time if its game is, and otherwise by turns. */
enum karst_status play_at_game_pace(struct play_plan *plan, const struct args *args,
                                    struct karst_error *error);

/* The game that a party's command line names or resumes, if that is in real time; or NULL. */
const struct karst_game *party_world_game(const struct args *args);
enum karst_status party_in_real_time(const struct karst_game *game, struct args *args,
                                     struct karst_error *error);

#endif
