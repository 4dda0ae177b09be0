#include "core/games/quest/view.h"

#include <string.h>

#include "core/games/quest/rules.h"

static bool sees(const struct quest_view *view, struct quest_spot from, struct quest_spot spot)
{
    return quest_is_in_sight(from, spot) && quest_zone_has(&view->sight.zone, spot);
}

/* A simulation spends more time here than anywhere, so most are ruled out by a loop that does not
 * branch. */
static int list_monsters_in_rows(const struct quest *game, int top, uint8_t listed[MONSTERS + 1])
{
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < MONSTERS; i++) {
        listed[count] = (uint8_t)i;
        count += (unsigned)(game->monsters[i].body.spot.y - top) < SIGHT_HEIGHT;
    }
    return (int)count;
}

static void see_monsters(const struct quest *game, struct quest_spot from, struct quest_view *view)
{
    uint8_t listed[MONSTERS + 1];
    int count = 0, listed_count = list_monsters_in_rows(game, from.y - SIGHT_DOWN, listed);
    for (int each = 0; each < listed_count; each++) {
        int i = listed[each];
        const struct quest_monster *monster = &game->monsters[i];
        if (sees(view, from, monster->body.spot) && count < MAX_SEEN_MONSTERS &&
            (monster->body.health > 0 || monster->nap_turns > RETURN_TURNS - SEEN_DYING_TURNS))
            view->monsters[count++] =
                (struct quest_seen_monster){*monster, (uint8_t)i, game->land.posts[i].species};
    }
    view->monster_count = (uint8_t)count;
    memset(view->monsters + count, 0, (size_t)(MAX_SEEN_MONSTERS - count) * sizeof *view->monsters);
}

static void see_thing(struct quest_view *view, struct quest_thing thing)
{
    if (view->thing_count < MAX_SEEN_THINGS)
        view->things[view->thing_count++] = thing;
}

static void see_things(const struct quest *game, struct quest_spot from, struct quest_view *view)
{
    const struct quest_land *land = &game->land;
    view->thing_count = 0;
    memset(view->things, 0, sizeof view->things);
    for (int i = 0; i < PEOPLE; i++)
        if (sees(view, from, land->people[i]))
            see_thing(view,
                      (struct quest_thing){land->people[i], (uint16_t)(FIRST_PERSON_ID + i), 0, 0});
    for (int i = 0; i < CHESTS; i++)
        if (sees(view, from, land->chests[i].spot) && quest_chest_is_there(game, i))
            see_thing(view,
                      (struct quest_thing){land->chests[i].spot, (uint16_t)(FIRST_CHEST_ID + i), 0,
                                           game->heroes[view->seat].opened >> i & 1});
    for (int i = 0; i < MAX_ITEMS; i++) {
        const struct quest_dropped *item = &game->items[i];
        if (item->turns_left > 0 && sees(view, from, item->spot))
            see_thing(view, (struct quest_thing){item->spot, (uint16_t)(FIRST_ITEM_ID + i),
                                                 item->turns_left, item->item});
    }
}

void quest_observe(const void *state, int seat, void *seen)
{
    const struct quest *game = state;
    struct quest_view *view = seen;
    for (int other = 0; other < HEROES && !game->heroes[seat].is_here; other++)
        seat = game->heroes[other].is_here ? other : seat;
    struct quest_spot from = game->heroes[seat].body.spot;
    view->turn = game->turn;
    view->seat = (uint8_t)seat;
    memcpy(view->heroes, game->heroes, sizeof view->heroes);
    memcpy(view->checkpoints, game->land.checkpoints, sizeof view->checkpoints);
    memcpy(view->seen, game->seen[seat], sizeof view->seen);
    memcpy(view->chart, game->land.chart, sizeof view->chart);
    quest_look_from(&game->land, from, &view->sight);
    see_monsters(game, from, view);
    see_things(game, from, view);
}

int quest_outdoor_checkpoint(const struct quest_hero *hero)
{
    static const int by_mouth[CHECKPOINTS - AT_CAVES] = {AT_GRAVEYARD + 2, AT_DESERT + 2};
    return hero->checkpoint < AT_CAVES ? hero->checkpoint : by_mouth[hero->checkpoint - AT_CAVES];
}

int quest_nearest_checkpoint(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view);
    if (hero->body.spot.y >= COUNTRY_HEIGHT)
        return quest_outdoor_checkpoint(hero);
    int nearest = 0;
    for (int i = 1; i < AT_CAVES; i++)
        if (quest_distance(hero->body.spot, view->checkpoints[i]) <
            quest_distance(hero->body.spot, view->checkpoints[nearest]))
            nearest = i;
    return nearest;
}
