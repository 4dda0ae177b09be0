/* A game played on this machine: people at one screen, and bots. */
#ifndef CLI_PLAY_LOCAL_GAME_H
#define CLI_PLAY_LOCAL_GAME_H

#include "cli/base/request.h"
#include "cli/play/bot_thread.h"
#include "replay/screen/input_router.h"
#include "replay/session/recording.h"

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct local_game {
    /* A bot's seat has that bot. A person's has one that can give hints, if the game has any. */
    struct karst_session session;
    struct recording recording; /* the caller opens its writer, before local_game_begin() */
    bool wizard;

    struct display *display;
    struct input_router router;
    char commands[TEXT_MAX_LINE]; /* the router's */
    struct bot_thread bot_thread;
};

/* Close the game whatever happens. */
enum karst_status local_game_open(struct local_game *game, struct request *request,
                                  struct note note, struct karst_error *error);
void local_game_close(struct local_game *game);

/* Connects the game to its recording and to a display, but does not start it. */
enum karst_status local_game_attach(struct local_game *game, struct display *display,
                                    struct karst_error *error);
/* Does that, and goes to turn 0. */
enum karst_status local_game_begin(struct local_game *game, struct display *display,
                                   struct karst_error *error);
/* Turns the screen's loop until the game is over or the player quits. */
enum karst_status local_game_play(struct local_game *game, struct karst_error *error);

#endif
