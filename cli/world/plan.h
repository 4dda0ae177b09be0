/* What the command line asks of a game in real time. */
#ifndef CLI_WORLD_PLAN_H
#define CLI_WORLD_PLAN_H

#include "cli/base/request.h"
#include "cli/base/store.h"
#include "cli/play/open_screen.h"

struct world_plan {
    struct request request; /* of a world that it begins; settled */
    struct destination destination;
    const char *resumed; /* a recording, or NULL */
    struct screen_choice screen;
    const char *board; /* where a finished game is posted, or NULL */

    /* The screen's player is the first, if there is any. */
    struct planned_player {
        struct karst_player who;
        const char *bot; /* as --bot takes it, or NULL for a person */
        int seat;        /* in the recording that is resumed, where that does not say; or -1 */
    } players[KARST_MAX_SEATS];
    int player_count;
    bool lacks_name;  /* the only player is a person, and no flag has said who */
    bool takes_lines; /* the screen is asked for answers */

    /* A party's. With none of the first three it plays alone. */
    const char *listen, *connect[KARST_MAX_CONTACTS];
    int connect_count;
    bool is_on_lan, only_watches;
    uint32_t world;
    const char *passphrase_file;
};

#endif
