/* Carrying out what is typed: slash commands, chat and moves.
 *
 * A person's line is carried out or refused at once. A script cannot see when to speak, so each of
 * its lines is held until it is due, and those after it wait unread. */
#ifndef CLI_PARTY_SLASH_COMMANDS_H
#define CLI_PARTY_SLASH_COMMANDS_H

#include "cli/party/live.h"

void slash_commands_help(struct karst_text *text);

/* Carries out the held answer, if there is one and it is due. */
void slash_commands_serve(struct live_party *live);

#endif
