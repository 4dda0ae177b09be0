#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "cli/commands/flags/help.h"

/* `newline` stands for each line break of the text. */
static void put_roff(const char *before, const char *text, const char *newline)
{
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '\n')
            printf("\n%s\\&", newline);
        else if (*text == '-' || *text == '\\' || *text == '\'')
            printf(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq");
        else
            putchar(*text);
        text += text[0] == '\n' && text[1] == '\n';
    }
    putchar('\n');
}

static void put_flag(const struct flag *flag)
{
    char spelled[128];
    struct karst_text text = TEXT(spelled);
    help_spell_flag(flag, &text);
    put_roff(".TP\n.B ", spelled, "");
    put_roff("", flag->help, "");
}

static void put_command(const struct command *command)
{
    char lead[64];
    snprintf(lead, sizeof lead, "\\fBkarst %s\\fR ", command->name);
    printf(".SS %s\n.nf\n", command->name);
    put_roff(lead, command->usage, lead);
    put_roff(".fi\n.PP\n", command->about, ".PP\n");
    for (int i = 0; command_flag(command, i) != global_flags; i++)
        put_flag(command_flag(command, i));
    put_roff(".PP\n.EX\n", command->examples, "");
    printf(".EE\n");
}

static enum karst_status manual(struct args *args, struct karst_error *error)
{
    static const char *const closing[][2] = {
        {".SH EXIT STATUS\n.TP\n.B 0\n", "Success. Losing a game is a success."},
        {".TP\n.B 1\n", "The answer is no: a recording diverged, two differ, or a check failed."},
        {".TP\n.B 2\n", "Trouble: a mistake in the command, or a damaged or unreadable file."},
        {".TP\n.B 130\n", "Ctrl-C stopped sim, radio or net, which printed its results so far."},
        {".SH ENVIRONMENT\n.TP\n.B NO_COLOR\n", "Turns colour off."},
        {".TP\n.B KARST_PASSPHRASE\n", "A party's passphrase."},
        {".TP\n.B KARST_BOT_TIMEOUT\n",
         "Seconds that an exec: bot may think; 10 by default, 0 for ever."},
        {".SH FILES\n.TP\n.I $XDG_DATA_HOME/karst/\n",
         "Recordings; by default ~/.local/share/karst/."},
        {".TP\n.I $XDG_CONFIG_HOME/karst/config\n",
         "Your nick, skin, board, radio and settings for live play; by default ~/.config/karst/config."},
        {".TP\n.I $XDG_STATE_HOME/karst/\n",
         "A board's games, those waiting to be posted, and airtime used; by default ~/.local/state/karst/."},
        {".TP\n.I $XDG_CACHE_HOME/karst/\n",
         "What replaying each recording gave; it can be deleted. By default ~/.cache/karst/."},
        {".SH SEE ALSO\n",
         "The pages in share/doc/karst/ under the prefix where karst is installed."},
    };
    (void)error;
    printf(
        ".TH KARST 1 \"\" \"karst %s\"\n.SH NAME\nkarst \\- play, record, replay and simulate games\n"
        ".SH SYNOPSIS\n.B karst\n.IR COMMAND \" [\" FLAG ]...\n.SH DESCRIPTION\n"
        "Every game is a seed and a log of inputs that replays byte for byte.\n"
        "Every command takes these flags:\n",
        KARST_VERSION);
    for (const struct flag *flag = global_flags; flag->name; flag++)
        put_flag(flag);
    printf(".SH COMMANDS\n");
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        for (const struct command *const *each = args->commands; *each; each++)
            if ((*each)->topic == topic)
                put_command(*each);
    for (size_t i = 0; i < COUNT(closing); i++)
        put_roff(closing[i][0], closing[i][1], "");
    return KARST_OK;
}

const struct command manual_command = {
    .name = "manual",
    .topic = TOPIC_MORE,
    .summary = "print the manual page",
    .usage = "",
    .about = "Prints karst(1) in roff. An installed karst has it already: see man karst.",
    .examples = "karst manual | man -l -",
    .run = manual,
};
