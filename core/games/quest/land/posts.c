/* Where the monsters live: round the checkpoints, apart from each other, and clear of havens. */
#include "core/games/quest/land/draft.h"
#include "core/games/quest/sight.h"

enum {
    TRIES = 1500,
    PEACE = 3, /* tiles between a haven and the furthest that a monster could notice anyone */
    MOST_ROAMING = 5,
    LONGEST_WALK = 50, /* from a checkpoint */
};

/* With the guards and the lair's own, which stamps have placed, these make MONSTERS. */
static const struct pack {
    uint8_t region, checkpoint, species, count;
} packs[] = {
    {SHORE, AT_SHORE, CRAB, 13},
    {SHORE, AT_SHORE + 1, CRAB, 11},
    {VILLAGE, AT_SQUARE, VOLE, 14},
    {FOREST, AT_FOREST, MOTH, 16},
    {FOREST, AT_FOREST + 2, CAPLING, 11},
    {FOREST, AT_FOREST + 1, MOTH, 6},
    {FOREST, AT_FOREST + 1, CAPLING, 11},
    {GRAVEYARD, AT_GRAVEYARD, SKELETON, 8},
    {GRAVEYARD, AT_GRAVEYARD + 1, SKELETON, 10},
    {GRAVEYARD, AT_GRAVEYARD + 2, SKELETON, 8},
    {CAVES, AT_CAVES, MOTH, 6},
    {CAVES, AT_CAVES, OLM, 3},
    {CAVES, AT_CAVES + 1, OLM, 5},
    {CAVES, AT_CAVES + 1, MUMMY, 6},
    {DESERT, AT_DESERT, SCORPION, 15},
    {DESERT, AT_DESERT + 2, MUMMY, 14},
    {DESERT, AT_DESERT + 1, GOLEM, 14},
    {DESERT, AT_DESERT + 1, SCORPION, 5},
    {LAVA_FIELDS, AT_LAVA_FIELDS, CINDER, 12},
    {LAVA_FIELDS, AT_LAVA_FIELDS + 2, HOUND, 11},
    {LAVA_FIELDS, AT_LAVA_FIELDS + 1, CINDER, 8},
    {LAVA_FIELDS, AT_LAVA_FIELDS + 1, HOUND, 5},
};

/* With room to be fought, off the square and the bridges, and with no tree to hide it. */
static bool is_in_the_open(const struct quest_land *land, struct quest_spot spot)
{
    for (int i = 0; i < 9; i++)
        if (quest_is_blocked(land, SPOT(spot.x + i % 3 - 1, spot.y + i / 3 - 1)))
            return false;
    struct quest_tile tile = land->tiles[spot.y][spot.x];
    return tile.ground != COBBLES && tile.prop < PLANKS &&
           land->tiles[spot.y + 2][spot.x].prop < BULK;
}

static bool is_near_post(const struct quest_draft *draft, struct quest_spot spot, int tiles)
{
    for (int i = draft->post_count - 1; i >= 0; i--)
        if (quest_tiles_apart(draft->land->posts[i].home, spot) < tiles)
            return true;
    return false;
}

/* The longer it looks, the further afield it goes and the less elbow room it asks for. */
static void post_monster(struct quest_draft *draft, const struct pack *pack, int roams)
{
    struct quest_land *land = draft->land;
    struct quest_spot middle = land->checkpoints[pack->checkpoint];
    const struct quest_zone *zone = quest_zone_at(land, middle);
    int notice = quest_monster_kinds[pack->species].notice;
    for (int try = 0; try < TRIES; try++) {
        int slack = try / 60, across = 18 + 2 * slack, down = 13 + slack;
        int x = middle.x + quest_roll(draft, -across, across);
        int y = middle.y + quest_roll(draft, -down, down);
        struct quest_spot spot = SPOT(x, y);
        roams = try < 60 ? roams : 0;
        if (!quest_zone_has(zone, spot) || draft->steps[y][x] > 30 + 3 * slack ||
            quest_region_at(land, spot) != pack->region || !is_in_the_open(land, spot) ||
            (zone == land->zones && quest_band_at(draft, x, y) != pack->region) ||
            quest_is_near_haven(draft, spot, notice ? notice + roams + PEACE : PEACE) ||
            is_near_post(draft, spot, slack < 8 ? 5 : 3))
            continue;
        land->posts[draft->post_count++] =
            (struct quest_post){spot, pack->species, (uint8_t)roams, NO_CHEST};
        return;
    }
    draft->has_failed = true;
}

void quest_post_monsters(struct quest_draft *draft)
{
    quest_measure(draft, draft->land->checkpoints, CHECKPOINTS, LONGEST_WALK);
    for (int i = 0; i < COUNT_OF(packs) && !draft->has_failed; i++) {
        for (int member = 0; member < packs[i].count; member++) {
            int roams = quest_roll(draft, 2, MOST_ROAMING);
            post_monster(draft, &packs[i], member % 2 && packs[i].species != VOLE ? 0 : roams);
        }
    }
}
