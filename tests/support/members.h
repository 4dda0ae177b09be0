/* Real `karst party` processes. A member is named "PARTY/NICK", and leaves PARTY/NICK.karst, .out
 * and .err. Each party has a passphrase of its own, so that many can run at once. */
#ifndef TESTS_SUPPORT_MEMBERS_H
#define TESTS_SUPPORT_MEMBERS_H

#include "tests/support/shell.h"

/* Three greedy bots clear this room in six turns. */
#define SHORT_DELVE "--set depth=1 --seed 456"
#define UNATTENDED "--bot greedy --party-size 3 " SHORT_DELVE

struct member {
    const char *nick, *recording, *out, *err;
    const char *launch; /* its command, up to the flags */
    pid_t pid;
    int keys; /* its standard input */
};

struct member *member_start(const char *name, const char *format, ...) KARST_PRINTF(2, 3);
/* Starts it again with --resume and these flags. What it printed before is gone. */
void member_resume(struct member *member, const char *format, ...) KARST_PRINTF(2, 3);
void member_kill(struct member *member);
/* Adds the last newline. */
void member_type(const struct member *member, const char *lines);
/* Ends its input, and waits for it to exit with this status. */
void member_end(struct member *member, int status);
/* The flag that reaches a member who was started with LISTENING. */
const char *member_address(const struct member *member);
#define LISTENING "--listen 127.0.0.1:0"

/* Each exits with 0, and their recordings are whole, of one digest, and signed by them all. */
void assert_one_signed_game(struct member *const *members, int count);

#endif
