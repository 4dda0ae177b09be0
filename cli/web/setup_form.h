/* The page's set-up form: what it offers, and the game that it asks for once it is filled in. */
#ifndef CLI_WEB_SETUP_FORM_H
#define CLI_WEB_SETUP_FORM_H

#include <jansson.h>

#include "cli/base/request.h"

/* Zeroed, it offers nothing. */
struct setup_form {
    struct request *request;   /* NULL unless the form is up */
    struct karst_setup custom; /* settings that are no preset's, once any have been offered */
};

/* Offers a game like `request`, which must last until the next call; or with NULL, none. */
void setup_form_offer(struct setup_form *form, struct request *request);
/* It is null if nothing is offered. */
json_t *json_of_setup_form(const struct setup_form *form);

/* Each changes the request, unless it refuses. The first takes a list as --players does. */
enum karst_status setup_form_seat(struct setup_form *form, const char *list,
                                  struct karst_error *error);
enum karst_status setup_form_accept(struct setup_form *form, json_t *filled,
                                    struct karst_error *error);

#endif
