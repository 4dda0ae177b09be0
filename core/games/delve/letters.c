/* A room drawn in letters. */
#include "core/games/delve/grid.h"

struct delve_square delve_look(const struct delve_view *view, int x, int y)
{
    delve_squares at = grid_square(x, y);
    if (at & view->players_at) {
        int seat = grid_who(view->players, at);
        return (struct delve_square){DELVE_SEE_PLAYER, seat, (char)('1' + seat)};
    }
    if (at & view->monsters_at) {
        int index = grid_who(view->monsters, at);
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

/* "1 ana 17/20 $5 )[": letter, name, health, coin, and the pack as the map would show it. */
static void say_actor(const struct delve_actor *actor, int letter, const char *name,
                      struct karst_text *text)
{
    karst_say(text, "   %c %s ", letter, name);
    if (!actor->at) {
        karst_say(text, actor->hp > 0 ? "(gone)" : "(dead)");
        return;
    }
    karst_say(text, "%d/%d", actor->hp, actor->max_hp);
    if (actor->coin > 0)
        karst_say(text, " $%d", actor->coin);
    for (int i = 0; i < actor->held; i++)
        karst_say(text, "%s%c", i == 0 ? " " : "", delve_kinds[actor->pack[i].kind].letter);
}

void delve_draw(const struct delve_view *view, const char *const *names, struct karst_text *text)
{
    unsigned unlisted = view->prowling;
    for (int y = 0; y < DELVE_HEIGHT; y++) {
        karst_say(text, y == 0 ? " " : "\n ");
        for (int x = 0; x < DELVE_WIDTH; x++)
            karst_say(text, " %c", delve_look(view, x, y).letter);
        if (y == 0) {
            karst_say(text, "   Room %d of %d, turn %d of %d", view->room, view->depth, view->turn,
                      DELVE_ROOM_TURNS);
        } else if (y <= view->seats) {
            say_actor(&view->players[y - 1], '0' + y, names[y - 1], text);
        } else if (unlisted) {
            const struct delve_actor *monster = &view->monsters[seats_first(unlisted)];
            const struct delve_species_facts *species = &delve_species[monster->species];
            say_actor(monster, species->letter, species->name, text);
            unlisted &= unlisted - 1;
        }
    }
}
