/* Shell completion. Each shell's script only asks `karst complete -- WORD...`, so there is one
 * implementation, and it knows the games, presets, settings and bots of this very program. */
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "core/setup.h"

struct completion {
    const struct command *command;
    const struct karst_game *game; /* NULL until one is named */
    const char *word;              /* being typed */
};

static void suggest(const struct completion *completion, const char *before, const char *name,
                    const char *after)
{
    char whole[128];
    snprintf(whole, sizeof whole, "%s%s%s", before, name, after);
    if (strncmp(whole, completion->word, strlen(completion->word)) == 0)
        puts(whole);
}

static void suggest_for_game(const struct completion *completion, const struct karst_game *game,
                             const char *flag)
{
    if (strcmp(flag, "rules") == 0)
        for (const struct karst_preset *preset = setup_presets(game); preset->name; preset++)
            suggest(completion, "", preset->name, "");
    if (strcmp(flag, "set") == 0 || strcmp(flag, "sweep") == 0)
        for (const struct karst_setting *setting = game->settings; setting && setting->key;
             setting++)
            suggest(completion, "", setting->key, "=");
    const struct karst_ui *ui = strcmp(flag, "skin") == 0 ? catalog_ui(game) : NULL;
    for (const struct karst_skin *skin = ui ? ui->skins : NULL; skin && skin->name; skin++)
        suggest(completion, "", skin->name, "");
    if (strcmp(flag, "skin") == 0)
        suggest(completion, "", "plain", "");
    for (const struct karst_bot *const *bot = catalog_bots(game); *bot && strcmp(flag, "bot") == 0;
         bot++)
        suggest(completion, "", (*bot)->name, "");
}

static void suggest_in_command(const struct completion *completion, const char *previous)
{
    const struct flag *flag, *needs_value = NULL;
    for (int i = 0; (flag = command_flag(completion->command, i)); i++) {
        bool is_short = flag->letter && previous[0] == '-' && previous[1] == flag->letter;
        bool is_long = strncmp(previous, "--", 2) == 0 && strcmp(previous + 2, flag->name) == 0;
        if ((is_short || is_long) && flag->value)
            needs_value = flag;
        if (completion->word[0] == '-')
            suggest(completion, "--", flag->name, "");
    }
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        if (needs_value && (!completion->game || completion->game == *game))
            suggest_for_game(completion, *game, needs_value->name);
        else if (!needs_value && !completion->game && strstr(completion->command->usage, "GAME"))
            suggest(completion, "", (*game)->name, "");
    }
}

static enum karst_status complete(struct args *args, struct karst_error *error)
{
    (void)error;
    int last = args->operand_count - 1;
    struct completion completion = {.word = args->operands[last]};
    for (int i = 0; i < last; i++) {
        for (const struct command *const *each = args->commands; *each && !completion.command;
             each++)
            if (strcmp((*each)->name, args->operands[i]) == 0)
                completion.command = *each;
        for (const struct karst_game *const *game = catalog_games(); *game; game++)
            if (strcmp((*game)->name, args->operands[i]) == 0)
                completion.game = *game;
    }
    if (completion.command)
        suggest_in_command(&completion, args->operands[last - 1]);
    else if (last == 0 || strcmp(args->operands[last - 1], "--load") != 0)
        for (const struct command *const *each = args->commands; *each; each++)
            suggest(&completion, "", (*each)->name, "");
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
