/* A game played on this machine: people at one screen, and bots. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/base/request.h"
#include "cli/desk.h"
#include "core/bot.h"
#include "recorder/writer.h"

struct session {
    struct run run;
    struct note note;
    struct writer writer; /* the caller opens it, any time before session_begin() */
    bool wizard;
    struct desk desk;
    /* A bot's seat has that bot. A person's has one that can give hints, if the game has any. */
    struct agent agents[KARST_MAX_SEATS];
};

/* Close the session whatever happens. */
enum karst_status local_open(struct session *session, struct request *request, struct note note,
                             struct karst_error *error);
void local_close(struct session *session);

/* Goes to turn 0 on a screen, and then through `past` if that is not NULL: a playback at turn 0 of
 * the same game, with its stop_turn set. Unless the writer holds them already, all is recorded. */
enum karst_status session_begin(struct session *session, struct screen *screen,
                                struct playback *past, struct karst_error *error);
/* Plays until the game is over or the screen quits. */
enum karst_status session_play(struct session *session, struct karst_error *error);

#endif
