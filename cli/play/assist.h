/* The commands of a local game that leave it unranked: hints, and a wizard's /show and /set. */
#ifndef CLI_PLAY_ASSIST_H
#define CLI_PLAY_ASSIST_H

#include "cli/play/display.h"

/* The bot that gives a game's hints, or NULL. */
const struct karst_bot *assist_advisor(const struct karst_game *game);
/* Those of the commands that can be used, as lines for `help`. */
const char *assist_help(const struct karst_game *game, bool wizard);
/* Obeys a line from a seat, or refuses it. */
enum karst_status assist_obey(struct karst_session *session, const struct display *display,
                              int seat, const char *line, bool wizard, struct karst_error *error);

#endif
