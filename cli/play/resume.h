/* Going on from a recording: in the same file, or from some turn of it in a new one. */
#ifndef CLI_PLAY_RESUME_H
#define CLI_PLAY_RESUME_H

#include "cli/base/store.h"
#include "cli/play/local_game.h"
#include "replay/playback/seek.h"

struct resume_plan {
    struct path path;
    uint64_t number; /* of the game, in a batch */
    int64_t at;      /* the turn, or -1 for the last */
    bool branches;   /* into a new recording, which a game from a batch always does */
    struct destination destination;
    const char *players, *bot; /* as the flags give them, or NULL */
};

/* The latest recording in the data folder that could be gone on with. `game` may be NULL. */
enum karst_status resume_find_latest(const struct karst_game *game, bool may_be_over,
                                     struct path *path, struct karst_error *error);

/* Opens the game and its writer, and leaves `past` ready for resume_begin(). The plan must outlive
 * `past`. Close both the game and `past` whatever happens. */
enum karst_status resume_open(const struct resume_plan *plan, struct seek *past,
                              struct local_game *game, struct karst_error *error);
/* In place of local_game_begin(): goes to the plan's turn, and tells the last turns before it. */
enum karst_status resume_begin(struct seek *past, struct local_game *game, struct display *display,
                               struct karst_error *error);

#endif
