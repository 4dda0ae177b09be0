#include "cli/party/passphrase.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "replay/text/lines.h"

#define VARIABLE "KARST_PASSPHRASE"

static enum karst_status read_file(struct lines *lines, const char *path, struct karst_error *error)
{
    if (lines_open(lines, path, error) != KARST_OK)
        return KARST_SYSTEM;
    enum line_state state;
    while ((state = lines_next(lines)) == LINE_READY && lines->length == 0)
        continue;
    lines_close(lines);
    if (state == LINE_READY)
        return KARST_OK;
    return fail(error, KARST_REFUSED, "%s: %s; it should hold the passphrase, on one line", path,
                lines->fault ? lines->fault : "the file is empty");
}

static void watch_keys(void *context, struct loop *loop)
{
    (void)context;
    loop_watch(loop, STDIN_FILENO, POLLIN);
}

static enum line_state await_line(struct lines *lines, struct loop *loop)
{
    struct loop_source keys = {.prepare = watch_keys};
    enum line_state state;
    loop_add(loop, &keys);
    while ((state = lines_take(lines)) == LINE_NEEDED && !interrupted()) {
        loop_once(loop);
        if (loop_ready(loop, STDIN_FILENO))
            lines_fill(lines);
    }
    loop_remove(loop, &keys);
    return state;
}

static enum karst_status ask(struct lines *lines, struct loop *loop, struct karst_error *error)
{
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return fail(error, KARST_REFUSED,
                    "a party needs a passphrase, and there is no terminal to ask at; set " VARIABLE
                    ", or give --passphrase-file FILE");
    struct termios no_echo = usual;
    no_echo.c_lflag &= ~(tcflag_t)ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &no_echo);
    lines_from_fd(lines, STDIN_FILENO);
    enum line_state state;
    do {
        fputs("Passphrase (make one up; everybody in the party types the same): ", stderr);
        state = await_line(lines, loop);
        fputc('\n', stderr);
    } while (state == LINE_UNFIT || (state == LINE_READY && lines->length == 0));
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    return state == LINE_READY ? KARST_OK : fail(error, KARST_REFUSED, "no passphrase was given");
}

enum karst_status passphrase_key(const char *path, struct loop *loop, uint8_t key[PARTY_KEY_SIZE],
                                 struct karst_error *error)
{
    const char *inherited = getenv(VARIABLE);
    bool inherits = !path && inherited && *inherited;
    struct lines lines;
    enum karst_status status = KARST_OK;
    if (!inherits)
        status = path ? read_file(&lines, path, error) : ask(&lines, loop, error);
    if (status == KARST_OK)
        status = party_derive_key(inherits ? inherited : lines.line, key, error);
    sodium_memzero(&lines, sizeof lines);
    unsetenv(VARIABLE);
    return status;
}
