#include "replay/scores/leaderboard.h"

#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"
#include "replay/scores/standings.h"
#include "replay/text/json.h"

struct leaderboard *leaderboards_create(const struct karst_game *const *games, bool with_custom,
                                        size_t *count)
{
    struct buffer all = {0};
    buffer_reserve(&all, sizeof(struct leaderboard)); /* so that an empty list is not NULL */
    for (; *games; games++) {
        if (!(*games)->score)
            continue;
        struct leaderboard empty = {.game = *games};
        for (const struct karst_preset *preset = setup_presets(*games); preset->name; preset++) {
            empty.preset = preset->name;
            put_bytes(&all, &empty, sizeof empty);
        }
        empty.preset = NULL;
        if (with_custom)
            put_bytes(&all, &empty, sizeof empty);
    }
    if (all.failed)
        buffer_free(&all);
    *count = all.size / sizeof(struct leaderboard);
    return (void *)all.data;
}

static bool takes(const struct leaderboard *leaderboard, const struct karst_setup *setup)
{
    if (!game_is_same(leaderboard->game, setup->game))
        return false;
    const char *preset = setup_preset_name(setup);
    return preset && leaderboard->preset ? strcmp(preset, leaderboard->preset) == 0
                                         : preset == leaderboard->preset;
}

static bool outranks(const struct leaderboard *leaderboard, const struct score *a,
                     const struct score *b)
{
    int order = scores_compare(leaderboard->game, a->scores, b->scores);
    return order != 0 ? order < 0 : a->source < b->source;
}

static void add_players(struct leaderboard *leaderboard, const struct summary *game,
                        uint64_t source)
{
    struct score row = {.seats = seats_count(game->seated),
                        .turns = game->turns,
                        .outcome = summary_outcome(game),
                        .source = source};
    memcpy(row.digest, game->digest, DIGEST_SIZE);
    for (int i = 0; i < leaderboard->count; i++)
        if (memcmp(leaderboard->rows[i].digest, row.digest, DIGEST_SIZE) == 0)
            return;

    FOR_EACH_SEAT (seat, game->had_turn) {
        row.seat = seat;
        memcpy(row.name, game->setup.players[seat].name, sizeof row.name);
        memcpy(row.scores, game->scores[seat], sizeof row.scores);
        int at = leaderboard->count;
        while (at > 0 && outranks(leaderboard, &row, &leaderboard->rows[at - 1]))
            at--;
        if (at == LEADERBOARD_ROWS)
            continue;
        leaderboard->count += leaderboard->count < LEADERBOARD_ROWS;
        memmove(leaderboard->rows + at + 1, leaderboard->rows + at,
                (size_t)(leaderboard->count - 1 - at) * sizeof row);
        leaderboard->rows[at] = row;
    }
}

void leaderboards_add(struct leaderboard *leaderboards, size_t count, const struct summary *game,
                      uint64_t source)
{
    for (size_t i = 0; i < count; i++)
        if (takes(&leaderboards[i], &game->setup))
            add_players(&leaderboards[i], game, source);
}

json_t *json_of_scores(const struct karst_game *game, const int64_t *scores)
{
    json_t *object = json_object();
    for (int column = 0; column < names_count(game->scores); column++)
        json_object_set_new(object, scores_column(game, column), json_integer(scores[column]));
    return object;
}

json_t *json_of_leaderboard(const struct leaderboard *leaderboard)
{
    const struct karst_game *game = leaderboard->game;
    json_t *columns = json_array(), *rows = json_array();
    for (int column = 0; column < names_count(game->scores); column++)
        json_array_append_new(columns, json_string(scores_column(game, column)));
    for (int i = 0; i < leaderboard->count; i++) {
        const struct score *row = &leaderboard->rows[i];
        json_t *scores = json_of_scores(game, row->scores);
        json_array_append_new(rows, json_pack("{s:i, s:s, s:i, s:i, s:o, s:I, s:s, s:o}", "place",
                                              i + 1, "name", row->name, "seat", row->seat,
                                              "players", row->seats, "scores", scores, "turns",
                                              (json_int_t)row->turns, "outcome", row->outcome,
                                              "digest", json_of_hex(row->digest, DIGEST_SIZE)));
    }
    return json_pack("{s:s, s:I, s:s?, s:o, s:o}", "game", game->name, "rules_version",
                     (json_int_t)game->rules_version, "preset", leaderboard->preset, "columns",
                     columns, "rows", rows);
}
