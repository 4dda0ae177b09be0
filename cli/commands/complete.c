/* Shell completion. Each shell's script only asks `karst complete -- WORD...`, so there is one
 * implementation, and it knows the games, presets, settings and bots of this very program. */
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "core/setup.h"

struct typing {
    const struct command *command;
    const struct karst_game *game; /* NULL until one is named */
    const char *word;              /* being typed */
};

static void offer(const struct typing *typing, const char *before, const char *name,
                  const char *after)
{
    char whole[128];
    snprintf(whole, sizeof whole, "%s%s%s", before, name, after);
    if (strncmp(whole, typing->word, strlen(typing->word)) == 0)
        puts(whole);
}

static void offer_for_game(const struct typing *typing, const struct karst_game *game,
                           const char *flag)
{
    if (strcmp(flag, "rules") == 0)
        for (const struct karst_preset *preset = setup_presets(game); preset->name; preset++)
            offer(typing, "", preset->name, "");
    if (strcmp(flag, "set") == 0 || strcmp(flag, "sweep") == 0)
        for (const struct karst_setting *setting = game->settings; setting && setting->key;
             setting++)
            offer(typing, "", setting->key, "=");
    const struct karst_ui *ui = strcmp(flag, "skin") == 0 ? catalog_ui(game) : NULL;
    for (const struct karst_skin *skin = ui ? ui->skins : NULL; skin && skin->name; skin++)
        offer(typing, "", skin->name, "");
    for (const struct karst_bot *const *bot = catalog_bots(game); *bot && strcmp(flag, "bot") == 0;
         bot++)
        offer(typing, "", (*bot)->name, "");
}

static void offer_in_command(const struct typing *typing, const char *previous)
{
    const struct flag *flag, *open = NULL;
    for (int i = 0; (flag = command_flag(typing->command, i)); i++) {
        bool is_short = flag->letter && previous[0] == '-' && previous[1] == flag->letter;
        bool is_long = strncmp(previous, "--", 2) == 0 && strcmp(previous + 2, flag->name) == 0;
        if ((is_short || is_long) && flag->value)
            open = flag;
        if (typing->word[0] == '-')
            offer(typing, "--", flag->name, "");
    }
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        if (open && (!typing->game || typing->game == *game))
            offer_for_game(typing, *game, open->name);
        else if (!open && !typing->game && strstr(typing->command->usage, "GAME"))
            offer(typing, "", (*game)->name, "");
    }
}

static enum karst_status complete(struct args *args, struct karst_error *error)
{
    (void)error;
    int last = args->operand_count - 1;
    struct typing typing = {.word = args->operands[last]};
    for (int i = 0; i < last; i++) {
        for (const struct command *const *each = all_commands; *each && !typing.command; each++)
            if (strcmp((*each)->name, args->operands[i]) == 0)
                typing.command = *each;
        for (const struct karst_game *const *game = catalog_games(); *game; game++)
            if (strcmp((*game)->name, args->operands[i]) == 0)
                typing.game = *game;
    }
    if (typing.command)
        offer_in_command(&typing, args->operands[last - 1]);
    else if (last == 0 || strcmp(args->operands[last - 1], "--load") != 0)
        for (const struct command *const *each = all_commands; *each; each++)
            offer(&typing, "", (*each)->name, "");
    return KARST_OK;
}

const struct command complete_command = {
    .name = "complete",
    .topic = TOPIC_MORE,
    .summary = "list what could come next on a command line, for a shell",
    .usage = "-- WORD...",
    .about =
        "Prints the ways to finish the last WORD, or nothing if it is a file's name or free text. "
        "The completion for bash, zsh and fish that comes with karst calls this.",
    .examples = "karst complete -- play wumpus --rules y",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = complete,
};
