/* Posting games to a board. Built with WEB=0, --board is still a flag, and these say why not.
 *
 * A game goes into that board's outbox on the disk before it is sent, and leaves only once the
 * board has taken or refused it. A board takes the same game twice without harm. */
#ifndef CLI_BOARD_UPLOAD_H
#define CLI_BOARD_UPLOAD_H

#include "cli/commands/flags/args.h"
#include "cli/desk.h"

/* --board URL */
extern const struct flag board_flags[];

#if WITH_WEB

/* Refuses a --board that is not an http or https URL. It sends nothing. */
enum karst_status post_check(const struct args *args, struct karst_error *error);
/* If there is a board: posts a finished game's recording, after any that are waiting, and says on
 * the desk how it went. The screen stays alive for the few seconds that this can take. */
void post_game(const struct args *args, const char *path, const struct desk *desk);
/* The same for a command's operands, on stdout. KARST_DIVERGED if a game was refused. */
enum karst_status post_operands(const struct args *args, struct karst_error *error);

#else

#define POST_LEFT_OUT "this karst was built with WEB=0, so it cannot post to a board"
#define post_check(args, error) KARST_OK
#define post_game(args, path, desk) \
    (args_has(args, "board") ? desk_say(desk, SAID_NOTICE, "(" POST_LEFT_OUT ")") : (void)0)
#define post_operands(args, error) ((void)(args), fail(error, KARST_REFUSED, POST_LEFT_OUT))

#endif

#endif
