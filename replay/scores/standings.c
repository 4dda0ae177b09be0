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

bool scores_had_turn(const struct run *run, int seat)
{
    return !run->game->had_turn || run->game->had_turn(run->state, seat);
}

static int compare(const struct karst_game *game, const struct standing *a,
                   const struct standing *b)
{
    int order = a->was_waiting - b->was_waiting;
    return order != 0 ? order : scores_compare(game, a->scores, b->scores);
}

void standing_note(const struct run *run, const struct standing *row, struct karst_text *text)
{
    if (row->was_waiting)
        karst_say(text, "never had a turn");
    else if (run->game->haul)
        run->game->haul(run->state, row->seat, text);
}

int standings_of(const struct run *run, struct standing rows[KARST_MAX_SEATS])
{
    int count = 0;
    FOR_EACH_SEAT (seat, run->game->score ? run->seated : 0) {
        struct standing row = {.seat = seat};
        row.was_waiting = seats_have(run->present, seat) && !scores_had_turn(run, seat);
        run->game->score(run->state, seat, row.scores);
        int at = count++;
        for (; at > 0 && compare(run->game, &row, &rows[at - 1]) < 0; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
    for (int i = 0; i < count; i++) {
        bool level = i > 0 && compare(run->game, &rows[i], &rows[i - 1]) == 0;
        rows[i].place = level ? rows[i - 1].place : i + 1;
    }
    return count;
}
