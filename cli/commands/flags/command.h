/* A command of the program. Each file NAME.c in cli/commands defines `NAME_command`, and parsing,
 * --help, the manual page and shell completion all come from these tables. */
#ifndef CLI_COMMANDS_FLAGS_COMMAND_H
#define CLI_COMMANDS_FLAGS_COMMAND_H

#include "core/text.h"

/* A list of flags ends with a zeroed entry. */
struct flag {
    const char *name; /* without its dashes */
    /* What it takes, as in "FILE", or "[=FILE]" if that is optional. NULL if it takes nothing. */
    const char *value;
    const char *help; /* a phrase, in lower case and with no full stop */
    char letter;      /* its short form, or 0 */
};

/* The heading under which --help lists a command. */
enum topic { TOPIC_PLAY, TOPIC_REPLAY, TOPIC_SIMULATE, TOPIC_RADIO, TOPIC_MORE, TOPIC_COUNT };

enum { COMMAND_MAX_FLAG_LISTS = 9, ANY_NUMBER = 1 << 30 };

struct args;

struct command {
    const char *name;
    enum topic topic;
    const char *summary;  /* a phrase, like a flag's help */
    const char *usage;    /* what follows "karst NAME"; \n between forms */
    const char *about;    /* sentences, which --help wraps; \n between paragraphs */
    const char *examples; /* whole command lines, \n between; each may end "  # a remark" */
    const struct flag *flags[COMMAND_MAX_FLAG_LISTS];
    int min_operands, max_operands;

    /* The program exits with 0 for KARST_OK, 1 for KARST_DIVERGED ("the answer is no") and 2
     * otherwise. `error` starts out empty, and its message is printed unless the status is
     * KARST_OK. */
    enum karst_status (*run)(struct args *args, struct karst_error *error);
};

/* These flags mean the same in every command that has them. */
extern const struct flag json_flags[];   /* --json */
extern const struct flag output_flags[]; /* -o FILE, --force */
extern const struct flag game_flags[];   /* --game N */
extern const struct flag global_flags[]; /* --load FILE, --help: every command has these */

/* Returns a command's flag number `index`, counted from 0, or NULL after the last. */
const struct flag *command_flag(const struct command *command, int index);

#endif
