/* A setting that is a file.
 *
 * A set-up only points to the text, so that copying one costs no more for it. Whoever gives the
 * text keeps it for as long as the set-up is used, and a run makes a copy of its own. The setting's
 * value is a hash of the text, so set-ups are compared as they are without one. */
#ifndef CORE_SETUP_FILE_H
#define CORE_SETUP_FILE_H

#include "core/base.h"

/* Gives the game's file setting a text in canonical form: UTF-8, with \n after each line, no \r and
 * no empty line at the end. The game checks it, and `name` begins a refusal. */
enum karst_status setup_give_file(struct karst_setup *setup, const char *text, const char *name,
                                  struct karst_error *error);

#endif
