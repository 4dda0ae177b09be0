/* A command of the program. Each file NAME.c in cli/commands defines `NAME_command`, and parsing,
 * --help, the manual page and shell completion all come from these tables. */
#ifndef CLI_COMMANDS_FLAGS_COMMAND_H
#define CLI_COMMANDS_FLAGS_COMMAND_H

#include "core/text.h"

/* A list of flags ends with a zeroed entry. */
struct flag {
    const char *name; /* without its dashes */
    const char
        *value; /* what it takes, as "FILE"; "[=FILE]" if it may go without; NULL if nothing */
    const char *help; /* a phrase, in lower case and with no full stop */
    char letter;      /* its short form, or 0 */
};

/* Where --help lists a command. */
enum topic { TOPIC_PLAY, TOPIC_REPLAY, TOPIC_SIMULATE, TOPIC_RADIO, TOPIC_MORE, TOPIC_COUNT };

enum { COMMAND_MAX_FLAG_LISTS = 8, ANY_NUMBER = 1 << 30 };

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

    /* KARST_OK exits with 0, KARST_DIVERGED with 1 ("the answer is no") and the rest with 2.
     * Unless it is KARST_OK, whatever message is in `error` is printed; it starts out empty. */
    enum karst_status (*run)(struct args *args, struct karst_error *error);
};

/* Flags that mean the same wherever they are. */
extern const struct flag json_flags[];   /* --json */
extern const struct flag output_flags[]; /* -o FILE, --force */
extern const struct flag game_flags[];   /* --game N */
extern const struct flag global_flags[]; /* --load FILE, --help: every command has these */

/* A command's flags one after another, from 0 until NULL. */
const struct flag *command_flag(const struct command *command, int index);

/* Every command, ending with NULL. */
extern const struct command *const all_commands[];

#endif
