/* A room drawn in letters. */
#include "core/games/delve/grid.h"

struct delve_square delve_look(const struct delve_view *view, int x, int y)
{
    delve_squares at = grid_square(x, y);
    if (at & view->players_at) {
        int seat = grid_who(view->players, view->standing, at);
        return (struct delve_square){DELVE_SEE_PLAYER, seat, (char)('1' + seat)};
    }
    if (at & view->monsters_at) {
        int index = grid_who(view->monsters, view->prowling, at);
        char letter = delve_species[view->monsters[index].species].letter;
        return (struct delve_square){DELVE_SEE_MONSTER, index, letter};
    }
    for (int i = 0; at && i < view->floor_count; i++) {
        const struct delve_lying *lying = &view->floor[i];
        if (grid_at(lying->place) == at)
            return (struct delve_square){DELVE_SEE_ITEM, i, delve_kinds[lying->item.kind].letter};
    }
    if (at & view->coin_at)
        return (struct delve_square){DELVE_SEE_COIN, 0, '$'};
    if (at & view->shrine_at)
        return (struct delve_square){DELVE_SEE_SHRINE, 0, '_'};
    if (at & view->open)
        return (struct delve_square){DELVE_SEE_FLOOR, 0, '.'};
    return at ? (struct delve_square){DELVE_SEE_RUBBLE, 0, '%'}
              : (struct delve_square){DELVE_SEE_WALL, 0, '#'};
}

void delve_letters(const struct delve_view *view, char rows[DELVE_HEIGHT][DELVE_WIDTH + 1])
{
    for (int y = 0; y < DELVE_HEIGHT; y++) {
        for (int x = 0; x < DELVE_WIDTH; x++)
            rows[y][x] = delve_look(view, x, y).letter;
        rows[y][DELVE_WIDTH] = '\0';
    }
}
