/* The set-up form: what it offers, and the game that a filled-in one asks for. */
#ifndef CLI_WEB_SETUP_FORM_H
#define CLI_WEB_SETUP_FORM_H

#include <jansson.h>

#include "cli/base/request.h"

/* A form for a game like this one. */
json_t *json_of_setup_form(const struct request *like);
/* Turns `request` into the game that {"players", "rules", "seed"} asks for, or leaves it alone. Its
 * bots stay, after the people: a page cannot ask for one, since a bot may be any program. */
enum karst_status setup_form_accept(struct request *request, json_t *filled,
                                    struct karst_error *error);

#endif
