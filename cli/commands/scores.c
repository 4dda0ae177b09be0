#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "replay/scores/high_scores.h"
#include "replay/scores/standings.h"

static const char *file_name(const struct ladders *ladders, size_t source)
{
    const char *path = ladders->listing.files[source].path, *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void print_ladder(const struct ladders *ladders, const struct ladder *ladder)
{
    const struct karst_game *game = ladder->game;
    int columns = names_count(game->scores);
    char align[8 + KARST_MAX_SCORES];
    snprintf(align, sizeof align, "lrl%.*sll", columns, "rrrr");
    printf("%s%s, %s rules%s\n", style(stdout, STYLE_BOLD), game->title,
           ladder->preset ? ladder->preset : "custom", style(stdout, STYLE_PLAIN));
    struct table table = {.align = align};
    table_row(&table, STYLE_DIM);
    for (int column = -3; column < columns; column++)
        table_cell(&table, "%s",
                   column >= 0    ? scores_column(game, column)
                   : column == -1 ? "name"
                                  : "");
    table_cell(&table, "outcome");
    table_cell(&table, "recording");
    for (int i = 0; i < ladder->count; i++) {
        const struct score *row = &ladder->rows[i];
        bool latest = ladders_is_latest(ladders, row);
        table_row(&table, latest ? STYLE_YELLOW : STYLE_PLAIN);
        table_cell(&table, latest ? ">" : " ");
        table_cell(&table, "%d.", i + 1);
        table_cell(&table, "%s", row->name);
        for (int column = 0; column < columns; column++)
            table_cell(&table, "%" PRId64, row->scores[column]);
        table_cell(&table, "%s", row->outcome);
        table_cell(&table, "%s", file_name(ladders, row->source));
    }
    table_print(&table, "");
    printf("\n");
}

static void print_honours(const struct ladders *ladders, const struct karst_game *game,
                          const struct honours *honours)
{
    printf("%sAchievements in %s%s\n", style(stdout, STYLE_BOLD), game->title,
           style(stdout, STYLE_PLAIN));
    struct table table = {.align = "lll"};
    for (int i = 0; i < KARST_MAX_FEATS && game->feats[i].name; i++) {
        bool earned = honours->feats[i].name[0];
        table_row(&table, earned ? STYLE_GREEN : STYLE_PLAIN);
        table_cell(&table, "[%c] %s", earned ? 'x' : ' ', game->feats[i].name);
        table_cell(&table, "%s", game->feats[i].help);
        if (!earned)
            continue;
        table_row(&table, STYLE_DIM);
        table_cell(&table, " ");
        table_cell(&table, "by %s, in %s", honours->feats[i].name,
                   file_name(ladders, honours->feats[i].source));
    }
    table_print(&table, "  ");
}

static void print_all(const struct ladders *ladders)
{
    for (size_t i = 0; i < ladders->count; i++)
        print_ladder(ladders, &ladders->ladders[i]);
    if (ladders->count == 0)
        printf("There are no scores yet. Finish a game of karst play.\n\n");
    const struct honours *honours = ladders->honours;
    for (const struct karst_game *const *game = catalog_games(); *game; game++, honours++) {
        if (honours > ladders->honours && (*game)->feats)
            printf("\n");
        if ((*game)->feats)
            print_honours(ladders, *game, honours);
    }
    if (ladders->latest_unranked)
        notify("Your latest game is unranked: %s.", ladders->latest_unranked);
}

static enum karst_status scores(struct args *args, struct karst_error *error)
{
    struct ladders ladders;
    enum karst_status status = ladders_open(&ladders, args->operands, args->operand_count, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout, ladders_json(&ladders), error);
    else if (status == KARST_OK)
        print_all(&ladders);
    if (status == KARST_OK && ladders.skipped > 0) {
        notify("Left out %zu recording%s that cannot be replayed, such as %s", ladders.skipped,
               text_plural((int64_t)ladders.skipped), ladders.trouble.message);
        status = args->operand_count > 0 ? KARST_DAMAGED : KARST_OK;
    }
    ladders_free(&ladders);
    return status;
}

const struct command scores_command = {
    .name = "scores",
    .topic = TOPIC_PLAY,
    .summary = "show your best games and your achievements",
    .usage = "[FILE | DIR]...",
    .about =
        "Replays your recordings, or those named, and shows the top 50 of each game and preset, "
        "with > beside the game that was finished last.\n\n"
        "A game does not count if its seed was chosen, if it was branched or imported, or if "
        "it had a wizard, a hint or a bot in it.",
    .examples = "karst scores\nkarst scores --json club/  # a folder of everybody's games",
    .flags = {json_flags},
    .max_operands = ANY_NUMBER,
    .run = scores,
};
