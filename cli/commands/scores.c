#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/summaries.h"
#include "cli/base/table.h"
#include "cli/commands/flags/threads.h"
#include "replay/scores/high_scores.h"
#include "replay/scores/standings.h"

static void print_leaderboard(const struct high_scores *scores,
                              const struct leaderboard *leaderboard)
{
    const struct karst_game *game = leaderboard->game;
    int columns = names_count(game->scores);
    char align[8 + KARST_MAX_SCORES];
    snprintf(align, sizeof align, "lrl%.*sll", columns, "rrrr");
    printf("%s%s, %s rules%s\n", style(stdout, STYLE_BOLD), game->title,
           leaderboard->preset ? leaderboard->preset : "custom", style(stdout, STYLE_PLAIN));
    struct table table = {.align = align};
    table_row(&table, STYLE_DIM);
    for (int column = -3; column < columns; column++)
        table_cell(&table, "%s",
                   column >= 0    ? scores_column(game, column)
                   : column == -1 ? "name"
                                  : "");
    table_cell(&table, "outcome");
    table_cell(&table, "recording");
    for (int i = 0; i < leaderboard->count; i++) {
        const struct score *row = &leaderboard->rows[i];
        bool latest = high_scores_is_latest(scores, row);
        table_row(&table, latest ? STYLE_YELLOW : STYLE_PLAIN);
        table_cell(&table, latest ? ">" : " ");
        table_cell(&table, "%d.", i + 1);
        table_cell(&table, "%s", row->name);
        for (int column = 0; column < columns; column++)
            table_cell(&table, "%" PRId64, row->scores[column]);
        table_cell(&table, "%s", row->outcome);
        table_cell(&table, "%s", path_file_name(high_scores_path(scores, row)));
    }
    table_print(&table, "");
    printf("\n");
}

static void print_achievements(const struct karst_game *game,
                               const struct achievements *achievements)
{
    printf("%sAchievements in %s%s\n", style(stdout, STYLE_BOLD), game->title,
           style(stdout, STYLE_PLAIN));
    struct table table = {.align = "lll"};
    for (int i = 0; i < KARST_MAX_FEATS && game->feats[i].name; i++) {
        bool earned = achievements->feats[i].name[0];
        table_row(&table, earned ? STYLE_GREEN : STYLE_PLAIN);
        table_cell(&table, "[%c] %s", earned ? 'x' : ' ', game->feats[i].name);
        table_cell(&table, "%s", game->feats[i].help);
        if (!earned)
            continue;
        table_row(&table, STYLE_DIM);
        table_cell(&table, " ");
        table_cell(&table, "by %s, in %s", achievements->feats[i].name,
                   path_file_name(achievements->feats[i].path));
    }
    table_print(&table, "  ");
}

static void print_all(const struct high_scores *scores)
{
    bool is_empty = true;
    for (size_t i = 0; i < scores->count; i++) {
        if (scores->leaderboards[i].count > 0)
            print_leaderboard(scores, &scores->leaderboards[i]);
        is_empty &= scores->leaderboards[i].count == 0;
    }
    if (is_empty)
        printf("There are no scores yet. Finish a game of %s play.\n\n", program_words());
    for (size_t i = 0; scores->games[i]; i++) {
        if (!scores->games[i]->feats)
            continue;
        printf("%s", i > 0 ? "\n" : "");
        print_achievements(scores->games[i], &scores->achievements[i]);
    }
    if (scores->latest_unranked[0])
        notify("Your latest game is unranked: %s.", scores->latest_unranked);
}

static void add_game(void *scores, const struct listed *file, const struct summary *summary)
{
    high_scores_add(scores, summary, file->path);
}

static enum karst_status show_scores(struct args *args, struct karst_error *error)
{
    int threads;
    if (read_replay_threads(args, &threads, error) != KARST_OK)
        return KARST_REFUSED;
    struct high_scores scores = {0};
    struct listing listing;
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    if (status == KARST_OK)
        status = high_scores_open(&scores, catalog_games(), error);
    listing_oldest_first(&listing);
    if (status == KARST_OK)
        status = summaries_each(&listing, threads, add_game, &scores, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout,
                            json_pack("{s:o, s:o}", "ladders", json_of_high_scores(&scores, true),
                                      "achievements", json_of_achievements(&scores)),
                            error);
    else if (status == KARST_OK)
        print_all(&scores);
    if (status == KARST_OK && scores.skipped > 0) {
        notify("Left out %zu recording%s that cannot be replayed, such as %s", scores.skipped,
               text_plural((int64_t)scores.skipped), scores.trouble.message);
        status = args->operand_count > 0 ? KARST_DAMAGED : KARST_OK;
    }
    high_scores_close(&scores);
    listing_free(&listing);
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
        "it had a wizard, a hint or a bot in it.\n\n"
        "What each replay gives is kept in ~/.cache/karst, which can be deleted at any time.",
    .examples = "karst scores\nkarst scores --json club/  # a folder of everybody's games",
    .flags = {thread_flags, json_flags},
    .max_operands = ANY_NUMBER,
    .run = show_scores,
};
