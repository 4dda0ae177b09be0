/* The field lists of the state and of a view. */
#include "core/games/quest/rules.h"
#include "core/games/quest/townsfolk.h"
#include "core/games/quest/view.h"

enum { MAX_HEALTH = 700, MAX_MS = 3000, MAX_TURN = 100000000 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `spot` and `body` are paths of members. */
#define LIST_SPOTS(list, array, count, spot, path)                      \
    KARST_MEMBERS(list, array, count, spot.x, 0, LAND_WIDTH - 1, path); \
    KARST_MEMBERS(list, array, count, spot.y, 0, LAND_HEIGHT - 1, path)

/* What can be seen of a body. */
#define LIST_BODIES(list, array, count, body, path)                      \
    LIST_SPOTS(list, array, count, body.spot, path);                     \
    KARST_MEMBERS(list, array, count, body.health, 0, MAX_HEALTH, path); \
    KARST_MEMBERS(list, array, count, body.facing, 0, WAYS - 1, path);   \
    KARST_MEMBERS(list, array, count, body.stride_ms, 0, MAX_MS, path);  \
    KARST_MEMBERS(list, array, count, body.reload_ms, 0, MAX_MS, path)

#define LIST_PLANS(list, array, count, path)                           \
    LIST_SPOTS(list, array, count, body.goal, path);                   \
    KARST_MEMBERS(list, array, count, body.route, 0, INT32_MAX, path); \
    KARST_MEMBERS(list, array, count, body.step_ms, 0, MAX_MS, path)
/* NOLINTEND(bugprone-macro-parentheses) */

static void list_heroes(struct karst_fields *list, const struct quest_hero *heroes)
{
    LIST_BODIES(list, heroes, HEROES, body, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, is_here, 0, 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, order, 0, TARGETING, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, way, 0, WAYS - 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, target, 0, END_OF_IDS - 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, weapon, 1, BEST_WEAPON, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, armour, 1, BEST_ARMOUR, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, checkpoint, 0, CHECKPOINTS - 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, region, 0, REGIONS - 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, blaze_turns, 0, BLAZE_TURNS, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, feats, 0, (1 << FEATS) - 1, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, points, 0, MAX_TALLY, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, kills, 0, MAX_TALLY, "heroes");
    KARST_MEMBERS(list, heroes, HEROES, deaths, 0, MAX_TALLY, "heroes");
}

void quest_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct quest *game = state;
    (void)setup;
    KARST_FIELD(list, game->turn, 0, MAX_TURN, "turn");
    KARST_FIELD(list, game->king_has_fallen, 0, 1, "king_has_fallen");
    KARST_FIELD(list, game->land.checksum, 0, UINT32_MAX, "land_checksum");
    list_heroes(list, game->heroes);
    LIST_PLANS(list, game->heroes, HEROES, "heroes");
    KARST_MEMBERS(list, game->heroes, HEROES, is_new, 0, 1, "heroes");
    KARST_MEMBERS(list, game->heroes, HEROES, calm_turns, 0, 2 * TURNS_A_SECOND, "heroes");
    KARST_MEMBERS(list, game->heroes, HEROES, opened, 0, (1 << CHESTS) - 1, "heroes");
    KARST_MEMBERS(list, game->heroes, HEROES, voles, 0, MAX_TALLY, "heroes");
    for (int seat = 0; seat < HEROES; seat++) {
        KARST_ARRAY(list, game->heroes[seat].lines, PEOPLE, 0, LINES_EACH - 1, "heroes[%d].lines",
                    seat);
        KARST_ARRAY(list, game->seen[seat], CHART_HEIGHT, 0, (INT64_C(1) << CHART_WIDTH) - 1,
                    "heroes[%d].seen", seat);
    }
    LIST_BODIES(list, game->monsters, MONSTERS, body, "monsters");
    LIST_PLANS(list, game->monsters, MONSTERS, "monsters");
    KARST_MEMBERS(list, game->monsters, MONSTERS, nap_turns, 0, RETURN_TURNS, "monsters");
    KARST_MEMBERS(list, game->monsters, MONSTERS, mood, 0, GOING_HOME, "monsters");
    KARST_MEMBERS(list, game->monsters, MONSTERS, foe, 0, NOBODY, "monsters");
    for (int i = 0; i < MONSTERS; i++)
        KARST_ARRAY(list, game->grudges[i], HEROES, 0, UINT16_MAX, "monsters[%d].grudges", i);
    LIST_SPOTS(list, game->items, MAX_ITEMS, spot, "items");
    KARST_MEMBERS(list, game->items, MAX_ITEMS, item, 0, ITEM_KINDS - 1, "items");
    KARST_MEMBERS(list, game->items, MAX_ITEMS, turns_left, 0, DROP_TURNS, "items");
    KARST_ARRAY(list, game->chest_turns, CHESTS - PLAIN_CHESTS, 0, CHEST_TURNS, "chest_turns");
}

/* Nobody may stand in a wall, from where a step could lead off the map. */
bool quest_restore(void *state)
{
    const struct quest *game = state;
    for (const struct quest_hero *hero = game->heroes; hero < game->heroes + HEROES; hero++)
        if (quest_is_blocked(&game->land, hero->body.spot) ||
            hero->body.health > quest_full_health(hero))
            return false;
    for (int i = 0; i < MONSTERS; i++)
        if (quest_is_blocked(&game->land, game->monsters[i].body.spot))
            return false;
    return true;
}

/* Of the tiles it lists those that a screen usually shows, and it leaves out the chart. */
void quest_view_fields(const void *seen, const struct karst_setup *setup, struct karst_fields *list)
{
    enum { ACROSS = 15, DOWN = 7 };
    const struct quest_view *view = seen;
    (void)setup;
    KARST_FIELD(list, view->turn, 0, MAX_TURN, "turn");
    KARST_FIELD(list, view->seat, 0, HEROES - 1, "seat");
    list_heroes(list, view->heroes);
    KARST_FIELD(list, view->monster_count, 0, MAX_SEEN_MONSTERS, "monster_count");
    KARST_MEMBERS(list, view->monsters, MAX_SEEN_MONSTERS, id, 0, MONSTERS - 1, "monsters");
    KARST_MEMBERS(list, view->monsters, MAX_SEEN_MONSTERS, species, 0, SPECIES - 1, "monsters");
    KARST_MEMBERS(list, view->monsters, MAX_SEEN_MONSTERS, monster.foe, 0, NOBODY, "monsters");
    LIST_BODIES(list, view->monsters, MAX_SEEN_MONSTERS, monster.body, "monsters");
    KARST_FIELD(list, view->thing_count, 0, MAX_SEEN_THINGS, "thing_count");
    KARST_MEMBERS(list, view->things, MAX_SEEN_THINGS, id, 0, END_OF_IDS - 1, "things");
    KARST_MEMBERS(list, view->things, MAX_SEEN_THINGS, kind, 0, ITEM_KINDS - 1, "things");
    LIST_SPOTS(list, view->things, MAX_SEEN_THINGS, spot, "things");
    KARST_MEMBERS(list, view->checkpoints, CHECKPOINTS, x, 0, LAND_WIDTH - 1, "checkpoints");
    KARST_MEMBERS(list, view->checkpoints, CHECKPOINTS, y, 0, LAND_HEIGHT - 1, "checkpoints");
    for (int row = 0; row <= 2 * DOWN; row++) {
        const struct quest_tile *tiles =
            &view->sight.tiles[SIGHT_DOWN - DOWN + row][SIGHT_ACROSS - ACROSS];
        KARST_MEMBERS(list, tiles, 2 * ACROSS + 1, ground, 0, GROUNDS - 1, "tiles[%d]", row);
        KARST_MEMBERS(list, tiles, 2 * ACROSS + 1, prop, 0, PROPS - 1, "tiles[%d]", row);
    }
}
