/* The commands of a local game that leave it unranked: hints, and a wizard's /show and /set. */
#ifndef REPLAY_SCREEN_ASSIST_H
#define REPLAY_SCREEN_ASSIST_H

#include "replay/screen/display.h"

/* The one of a game's bots that gives hints, or NULL. */
const struct karst_bot *assist_advisor(const struct karst_bot *const *bots);
/* Those of the commands that can be used, as lines for `help`. */
void assist_help(struct karst_text *text, const struct karst_game *game,
                 const struct karst_bot *const *bots, bool wizard);
/* Obeys a line from a seat, or refuses it. */
enum karst_status assist_obey(struct karst_session *session, const struct display *display,
                              int seat, const char *line, bool wizard, struct karst_error *error);

#endif
