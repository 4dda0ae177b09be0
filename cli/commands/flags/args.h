/* A parsed command line. Flags are looked up by name, and the last one given wins. */
#ifndef CLI_COMMANDS_FLAGS_ARGS_H
#define CLI_COMMANDS_FLAGS_ARGS_H

#include "cli/commands/flags/command.h"

enum { ARGS_MAX_FLAGS = 256 };

struct args {
    const struct command *command;
    const struct command *const *commands; /* all of the program's, ending with NULL */
    char **operands;
    int operand_count;
    int count;
    struct {
        const struct flag *flag;
        const char *value; /* "" if it came without one */
    } given[ARGS_MAX_FLAGS];
};

/* Parses what follows the command's name. `words` is reordered to hold the operands. */
enum karst_status args_parse(struct args *args, const struct command *command, int count,
                             char **words, struct karst_error *error);
/* Gives a flag a value, unless it has one or the command has no such flag. */
void args_suggest(struct args *args, const char *name, const char *value);

bool args_has(const struct args *args, const char *name);
/* Returns the flag's value, or NULL if it was not given. */
const char *args_text(const struct args *args, const char *name);
/* Returns each value of a repeated flag in turn, and then NULL. Start `*place` at 0. */
const char *args_each(const struct args *args, const char *name, int *place);
/* Returns NULL if there are not that many operands. */
const char *args_operand(const struct args *args, int index);

/* These three leave the result alone if the flag was not given. */
enum karst_status args_whole(const struct args *args, const char *name, int64_t min, int64_t max,
                             int64_t *value, struct karst_error *error);
/* The limits and the result are in units of 10 to the power of -`places`. */
enum karst_status args_decimal(const struct args *args, const char *name, int places, int64_t min,
                               int64_t max, int64_t *value, struct karst_error *error);
enum karst_status args_choice(const struct args *args, const char *name, const char *const *choices,
                              int *index, struct karst_error *error);

/* Puts a flag's name before the message, and gives KARST_REFUSED. */
enum karst_status refuse_flag(const char *flag, struct karst_error *error);

#endif
