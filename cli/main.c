/* Finds the command, runs it, and turns its status into an exit code. */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/help.h"

#define COMMAND(name) extern const struct command name##_command;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &name##_command,
static const struct command *const all_commands[] = {
#include "commands.inc"
    NULL};
#undef COMMAND

static bool is(const char *word, const char *name)
{
    return strcmp(word, name) == 0;
}

static const struct command *find_command(const char *name, struct karst_error *error)
{
    struct guess guess = {.typed = name};
    for (const struct command *const *each = all_commands; *each; each++)
        if (guess_offer(&guess, (*each)->name))
            return *each;
    guess_refuse(&guess, "command", error);
    return NULL;
}

static enum karst_status run_command(const struct command *command, int count, char **words,
                                     struct karst_error *error)
{
    struct args args;
    enum karst_status status = args_parse(&args, command, count, words, error);
    if (status == KARST_OK && args_has(&args, "help")) {
        help_command(command);
        return KARST_OK;
    }
    args.commands = all_commands;
    int place = 0;
    for (const char *path; status == KARST_OK && (path = args_each(&args, "load", &place));)
        status = catalog_load(path, error);
    return status == KARST_OK ? config_conclude(&args, command->run(&args, error), error) : status;
}

static enum karst_status dispatch(int count, char **words, struct karst_error *error)
{
    /* The command's name moves ahead of any --load that was written before it. */
    int at = 0;
    while (at < count && strncmp(words[at], "--load", strlen("--load")) == 0)
        at += is(words[at], "--load") ? 2 : 1;
    if (at >= count) {
        help_program(all_commands, stderr);
        return KARST_REFUSED;
    }
    const char *name = words[at];
    memmove(words + 1, words, (size_t)at * sizeof *words);

    if (is(name, "--version") || is(name, "-V")) {
        printf("karst %s\n", KARST_VERSION);
        return KARST_OK;
    }
    bool asks_help = is(name, "help") || is(name, "--help") || is(name, "-h");
    if (asks_help && at + 1 == count) {
        help_program(all_commands, stdout);
        return KARST_OK;
    }
    const struct command *command = find_command(asks_help ? words[at + 1] : name, error);
    if (!command)
        return KARST_REFUSED;
    if (!asks_help)
        return run_command(command, count - 1, words + 1, error);
    help_command(command);
    return KARST_OK;
}

/* Opens /dev/null on any standard stream that is closed. Otherwise the next file opened would get
 * its descriptor, and our messages would be written into that file. */
static void fill_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv)
{
    fill_closed_streams();
    setlocale(LC_CTYPE, "");
    signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit then fails like any other */

    struct karst_error error = {{0}};
    enum karst_status status = sodium_init() < 0
                                   ? fail(&error, KARST_SYSTEM, "libsodium cannot start")
                                   : dispatch(argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(&error, KARST_SYSTEM, "cannot write the output: %s", strerror(errno));
    if (status == KARST_OK)
        return 0;
    if (error.message[0])
        notify("karst: %s", error.message);
    return status == KARST_DIVERGED ? 1 : 2;
}
