/* The game that a command line or a set-up form asks for. */
#ifndef CLI_BASE_REQUEST_H
#define CLI_BASE_REQUEST_H

#include "core/setup.h"
#include "core/text.h"

struct request {
    struct karst_setup setup; /* not settled yet, so that a caller can still change it */
    bool seed_chosen;         /* otherwise it is random for live play, and 0 for a simulation */
    bool wizard;              /* the set-up form asked for that, for this game alone */
    /* Each seat's bot as it was asked for, such as "exec:./agent"; empty for a person. */
    char bots[KARST_MAX_SEATS][1024];
};

/* Reseats the game from "3" or "ana,bo,bot:pathfinder". */
enum karst_status request_players(struct request *request, const char *list,
                                  struct karst_error *error);
/* Refuses two players of one name. */
enum karst_status request_check_names(const struct request *request, struct karst_error *error);
/* Hands a seat to a bot. It takes the bot's name, unless somebody named it. */
enum karst_status request_bot(struct request *request, int seat, const char *spec,
                              struct karst_error *error);

#endif
