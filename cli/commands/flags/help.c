#include "cli/commands/flags/help.h"

#include <string.h>

#include "cli/base/output.h"

enum { WIDEST = 100, FLAG_COLUMN = 26 };

static const char *const topic_titles[TOPIC_COUNT] = {"Play", "Replay", "Simulate", "Radio",
                                                      "More"};

void help_program(const struct command *const *commands, FILE *out)
{
    fprintf(out, "karst plays, records, replays and simulates games.\n\n"
                 "Usage: karst [--load GAME.so] COMMAND [FLAG]...\n");
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++) {
        fprintf(out, "\n%s%s%s\n", style(out, STYLE_BOLD), topic_titles[topic],
                style(out, STYLE_PLAIN));
        for (const struct command *const *each = commands; *each; each++)
            if ((*each)->topic == topic)
                fprintf(out, "  %-9s %s\n", (*each)->name, (*each)->summary);
    }
    fprintf(out, "\nExamples:\n"
                 "  karst play                     # hunt the wumpus\n"
                 "  karst replay                   # watch that hunt again\n"
                 "  karst sim wumpus --games 1M    # have a bot play a million more\n"
                 "  karst COMMAND --help           # flags and examples\n");
}

void help_spell_flag(const struct flag *flag, struct karst_text *text)
{
    if (flag->letter)
        karst_say(text, "-%c, ", flag->letter);
    karst_say(text, "--%s", flag->name);
    if (flag->value)
        karst_say(text, "%s%s", flag->value[0] == '[' ? "" : " ", flag->value);
}

void help_command(const struct command *command)
{
    int width = (int)min64(terminal_columns(stdout), WIDEST);
    const char *lead = "Usage:";
    for (const char *form = command->usage; form; lead = "") {
        const char *end = strchr(form, '\n');
        printf("%6s karst %s %.*s\n", lead, command->name, (int)strcspn(form, "\n"), form);
        form = end ? end + 1 : NULL;
    }
    for (const char *about = command->about; *about; about += strspn(about, "\n")) {
        char paragraph[TEXT_MAX_LINE];
        struct karst_text text = TEXT(paragraph);
        karst_say(&text, "%.*s", (int)strcspn(about, "\n"), about);
        about += text.length;
        printf("\n");
        print_wrapped(stdout, paragraph, 0, 0, width);
    }

    printf("\nFlags:\n");
    const struct flag *flag;
    for (int i = 0; (flag = command_flag(command, i)); i++) {
        char spelled[128];
        struct karst_text text = TEXT(spelled);
        help_spell_flag(flag, &text);
        int at = printf("  %s", spelled);
        if (at + 2 > FLAG_COLUMN)
            at = printf("\n") - 1;
        printf("%*s", FLAG_COLUMN - at, "");
        print_wrapped(stdout, flag->help, FLAG_COLUMN, FLAG_COLUMN, width);
    }
    printf("\nExamples:\n  ");
    print_wrapped(stdout, command->examples, 2, 2, ANY_NUMBER);
}
