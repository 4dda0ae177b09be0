#include "replay/scores/standings.h"

int scores_compare(const struct karst_game *game, const int64_t *a, const int64_t *b)
{
    for (int i = 0; game->scores[i]; i++)
        if (a[i] != b[i])
            return (a[i] > b[i]) == (game->scores[i][0] == '-') ? 1 : -1;
    return 0;
}

const char *scores_column(const struct karst_game *game, int column)
{
    return game->scores[column] + (game->scores[column][0] == '-');
}

int standings_of(const struct run *run, struct standing rows[KARST_MAX_SEATS])
{
    int count = 0;
    FOR_EACH_SEAT (seat, run->game->score ? run->seated : 0) {
        struct standing row = {.seat = seat};
        run->game->score(run->state, seat, row.scores);
        int at = count++;
        for (; at > 0 && scores_compare(run->game, row.scores, rows[at - 1].scores) < 0; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
    for (int i = 0; i < count; i++) {
        bool level = i > 0 && scores_compare(run->game, rows[i].scores, rows[i - 1].scores) == 0;
        rows[i].place = level ? rows[i - 1].place : i + 1;
    }
    return count;
}
