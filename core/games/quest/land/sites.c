/* Where each stamp goes, and who and what is in it. */
#include <string.h>

#include "core/games/quest/land/stamps.h"

enum {
    SQUARE_CHEST,
    HOME_CHEST,
    WRECK_CHEST,
    CLEARING_CHEST,
    HERMIT_CHEST,
    VAULT_CHEST,
    FIRST_CAVE_CHEST,
    OASIS_CHEST,
    RUINS_CHEST,
    SECOND_CAVE_CHEST,
    ISLE_CHEST,
    THRONE_CHEST,
    SHORE_SHRINE,
    FOREST_SHRINE,
    DEEP_FOREST_SHRINE,
    GRAVEYARD_SHRINE,
    CAVE_SHRINE,
    DESERT_SHRINE,
    DEEP_DESERT_SHRINE,
    LAVA_SHRINE,
};

static const uint8_t treasures[CHESTS] = {
    [SQUARE_CHEST] = WEAPON(2),
    [HOME_CHEST] = FLASK,
    [WRECK_CHEST] = MEAL,
    [CLEARING_CHEST] = ARMOUR(2),
    [HERMIT_CHEST] = FIRE_POTION,
    [VAULT_CHEST] = WEAPON(3),
    [FIRST_CAVE_CHEST] = ARMOUR(3),
    [OASIS_CHEST] = MEAL,
    [RUINS_CHEST] = WEAPON(4),
    [SECOND_CAVE_CHEST] = WEAPON(5),
    [ISLE_CHEST] = MEAL,
    [THRONE_CHEST] = FIRE_POTION,
    [SHORE_SHRINE] = ARMOUR(2),
    [FOREST_SHRINE] = WEAPON(3),
    [DEEP_FOREST_SHRINE] = FIRE_POTION,
    [GRAVEYARD_SHRINE] = ARMOUR(3),
    [CAVE_SHRINE] = ARMOUR(4),
    [DESERT_SHRINE] = ARMOUR(4),
    [DEEP_DESERT_SHRINE] = WEAPON(5),
    [LAVA_SHRINE] = ARMOUR(6),
};

enum { TRIES = 600, SHRINE_PEACE = 10, FAR_WEST = 44 };

/* A stamp that goes wherever there is room, as near as may be to `reach` tiles from a checkpoint.
 * Those that matter most come first, and shrines come after all that their guards must leave be. */
static const struct site {
    const struct quest_stamp *stamp;
    uint8_t region, stop, reach;
    struct quest_roles roles;
    bool is_optional;
} sites[] = {
#define SITE(name, ...)                                  \
    {                                                    \
        &quest_##name, __VA_ARGS__, .is_optional = false \
    }
#define EXTRA(name, region, stop, reach)                        \
    {                                                           \
        &quest_##name, region, stop, reach, .is_optional = true \
    }
    SITE(hermitage, FOREST, AT_FOREST + 1, 60, {{HERMIT_CHEST, HERMIT}}),
    SITE(clearing, FOREST, AT_FOREST + 1, 8, {{WOODCUTTER, CLEARING_CHEST}}),
    SITE(lych_gate, GRAVEYARD, AT_GRAVEYARD, 4, {{SEXTON}}),
    SITE(churchyard, GRAVEYARD, AT_GRAVEYARD + 1, 10, {{TO_CRYPT}}),
    SITE(oasis, DESERT, AT_DESERT + 1, 8, {{WELL_KEEPER, OASIS_CHEST}}),
    SITE(lime_works, LAVA_FIELDS, AT_LAVA_FIELDS, 5, {{LIME_BURNER}}),
    SITE(stone_circle, SHORE, AT_SHORE, 50, {{SHORE_PORTAL}}),
    SITE(stone_circle, FOREST, AT_FOREST + 1, 30, {{SHORE_PORTAL}}),
    SITE(stone_circle, GRAVEYARD, AT_GRAVEYARD + 1, 56, {{GRAVEYARD_PORTAL}}),
    SITE(stone_circle, LAVA_FIELDS, AT_LAVA_FIELDS + 2, 22, {{GRAVEYARD_PORTAL}}),
    SITE(shrine, LAVA_FIELDS, AT_LAVA_FIELDS + 1, 12, {{LAVA_SHRINE, HOUND, HOUND}}),
    SITE(shrine, SHORE, AT_SHORE, 16, {{SHORE_SHRINE, CRAB, CRAB}}),
    SITE(shrine, FOREST, AT_FOREST, 16, {{FOREST_SHRINE, MOTH, MOTH}}),
    SITE(shrine, FOREST, AT_FOREST + 2, 16, {{DEEP_FOREST_SHRINE, CAPLING, CAPLING}}),
    SITE(shrine, GRAVEYARD, AT_GRAVEYARD + 2, 16, {{GRAVEYARD_SHRINE, SKELETON, SKELETON}}),
    SITE(shrine, DESERT, AT_DESERT, 16, {{DESERT_SHRINE, GOLEM, GOLEM}}),
    SITE(shrine, DESERT, AT_DESERT + 2, 16, {{DEEP_DESERT_SHRINE, MUMMY, MUMMY}}),
    SITE(wreck, SHORE, AT_SHORE + 1, 16, {{WRECK_CHEST}}),
    SITE(ruins, DESERT, AT_DESERT + 1, 26, {{RUINS_CHEST}}),
    SITE(lava_isle, LAVA_FIELDS, AT_LAVA_FIELDS, 24, {{ISLE_CHEST}}),
    EXTRA(farm, VILLAGE, AT_SQUARE, 28),
    EXTRA(orchard, VILLAGE, AT_SQUARE, 32),
    EXTRA(farm, VILLAGE, AT_SQUARE, 48),
    EXTRA(camp, VILLAGE, AT_SQUARE, 60),
    EXTRA(fairy_ring, FOREST, AT_FOREST, 12),
    EXTRA(fairy_ring, FOREST, AT_FOREST + 1, 30),
    EXTRA(camp, FOREST, AT_FOREST, 40),
    EXTRA(grave_rows, GRAVEYARD, AT_GRAVEYARD, 10),
    EXTRA(grave_rows, GRAVEYARD, AT_GRAVEYARD + 1, 10),
    EXTRA(grave_rows, GRAVEYARD, AT_GRAVEYARD + 2, 8),
    EXTRA(grave_rows, GRAVEYARD, AT_GRAVEYARD + 2, 24),
    EXTRA(grave_rows, GRAVEYARD, AT_GRAVEYARD + 1, 36),
    EXTRA(colonnade, DESERT, AT_DESERT, 8),
    EXTRA(colonnade, DESERT, AT_DESERT + 2, 30),
    EXTRA(boneyard, DESERT, AT_DESERT + 2, 8),
    EXTRA(boneyard, DESERT, AT_DESERT, 28),
    EXTRA(boneyard, LAVA_FIELDS, AT_LAVA_FIELDS + 2, 10),
    EXTRA(colonnade, LAVA_FIELDS, AT_LAVA_FIELDS + 1, 30),
};

static int half_width(const struct quest_stamp *stamp)
{
    return (int)strlen(stamp->rows[0]) / 2;
}

static bool has_room(const struct quest_draft *draft, const struct site *site,
                     struct quest_spot top)
{
    int aside = half_width(site->stamp) + 1, bottom = top.y + site->stamp->height;
    if (top.x < aside || top.x + aside >= LAND_WIDTH || top.y < 1 || bottom >= COUNTRY_HEIGHT ||
        quest_band_at(draft, top.x - aside, top.y) != site->region ||
        quest_band_at(draft, top.x + aside, top.y) != site->region ||
        quest_band_at(draft, top.x, top.y) != site->region ||
        quest_band_at(draft, top.x, bottom) != site->region)
        return false;
    if (site->stamp == &quest_hermitage && top.x > FAR_WEST)
        return false;
    for (int y = top.y - 1; y <= bottom; y++)
        for (int x = top.x - aside; x <= top.x + aside; x++)
            if (draft->claims[y][x] > KEPT_CLEAR ||
                !quest_is_footing(draft->land->tiles[y][x].ground))
                return false;
    return site->stamp != &quest_shrine ||
           !quest_is_near_haven(draft, SPOT(top.x, top.y + 3), SHRINE_PEACE);
}

static void build_site(struct quest_draft *draft, const struct site *site)
{
    struct quest_spot stop = draft->stops[site->stop];
    for (int try = 0; try < TRIES; try++) {
        int across = site->reach + try / 16, down = quest_clamp(across, 0, 13 + try / 64);
        int x = stop.x + quest_roll(draft, -across, across);
        int y = stop.y + quest_roll(draft, -down, down);
        struct quest_spot top = SPOT(x, y - site->stamp->height / 2);
        if (quest_tiles_apart(SPOT(x, y), stop) >= site->reach * 2 / 3 - try / 16 &&
            has_room(draft, site, top)) {
            quest_press_stamp(draft, site->stamp, top, &site->roles);
            return;
        }
    }
    draft->has_failed |= !site->is_optional;
}

#define PRESS(draft, name, x, y, ...) \
    quest_press_stamp(draft, &quest_##name, SPOT(x, y), &(struct quest_roles){{__VA_ARGS__}})

/* In a level stretch of the cliff at the foot of a region, and not far from a checkpoint. */
static void open_cave(struct quest_draft *draft, enum quest_region under, int stop, uint8_t link)
{
    const int16_t *edge = draft->south_edges[under];
    for (int try = 0; try < TRIES; try++) {
        int x = draft->stops[stop].x + quest_roll(draft, -22, 22), foot = edge[x] + CLIFF_HEIGHT;
        bool fits = edge[x - 1] == edge[x] && edge[x + 1] == edge[x];
        for (int aside = -3; aside <= 3; aside++)
            fits &= draft->claims[foot][x + aside] == UNCLAIMED &&
                    draft->claims[foot + 1][x + aside] == UNCLAIMED &&
                    quest_is_footing(draft->land->tiles[foot][x + aside].ground);
        if (fits) {
            PRESS(draft, cave_mouth, x, foot - 1, link);
            return;
        }
    }
    draft->has_failed = true;
}

static void build_jetty(struct quest_draft *draft)
{
    int x = draft->stops[AT_SHORE].x + 8 * draft->side, y = draft->stops[AT_SHORE].y;
    while (quest_is_footing(draft->land->tiles[y][x].ground))
        y++;
    PRESS(draft, jetty, x, y - 4, FISHER);
}

static void furnish_caves(struct quest_draft *draft)
{
    const struct quest_spot *first = draft->chambers[0], *second = draft->chambers[1];
    PRESS(draft, first_porch, first[1].x, first[1].y, AT_CAVES, CAVER, TO_FIRST_CAVE);
    PRESS(draft, cave_pool, first[4].x, first[4].y - 2, 0);
    PRESS(draft, cave_hoard, first[3].x, first[3].y - 3, FIRST_CAVE_CHEST);
    PRESS(draft, shrine, first[5].x, first[5].y - 3, CAVE_SHRINE, OLM, OLM);
    PRESS(draft, second_porch, second[1].x, second[1].y, AT_CAVES + 1, TO_SECOND_CAVE);
    PRESS(draft, cave_pool, second[3].x, second[3].y - 2, 0);
    PRESS(draft, cave_pool, second[2].x, second[2].y - 2, 0);
    PRESS(draft, cave_hoard, second[5].x, second[5].y - 3, SECOND_CAVE_CHEST);
}

/* They lie to the east of the caves, two abreast. */
static void build_rooms(struct quest_draft *draft)
{
    static const struct {
        const struct quest_stamp *stamp;
        uint8_t region;
        struct quest_roles roles;
    } rooms[] = {
        {&quest_bakery, VILLAGE, {{BAKER, TO_BAKERY}}},
        {&quest_map_room, VILLAGE, {{MAPMAKER, TO_MAP_ROOM}}},
        {&quest_smithy, VILLAGE, {{TO_SMITHY}}},
        {&quest_inn, VILLAGE, {{TO_INN}}},
        {&quest_home, VILLAGE, {{HOME_CHEST, TO_HOME}}},
        {&quest_vault, GRAVEYARD, {{VAULT_CHEST, TO_CRYPT}}},
    };
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        struct quest_spot top = SPOT(138 + i % 2 * 20, COUNTRY_HEIGHT + 2 + i / 2 * 12);
        int aside = half_width(rooms[i].stamp);
        draft->land->zones[draft->land->zone_count++] =
            (struct quest_zone){(int16_t)(top.x - aside), top.y, (int16_t)(2 * aside + 1),
                                (int16_t)rooms[i].stamp->height, rooms[i].region};
        quest_press_stamp(draft, rooms[i].stamp, top, &rooms[i].roles);
    }
}

void quest_build_sites(struct quest_draft *draft)
{
    const struct quest_spot *stops = draft->stops;
    PRESS(draft, village, stops[AT_SQUARE].x, VILLAGE_TOP, GATEKEEPER, AT_NORTH_GATE, TO_MAP_ROOM,
          TO_INN, TO_BAKERY, TO_SMITHY, TO_HOME, SMITH, REEVE, AT_SQUARE, SQUARE_CHEST, CHILD, VOLE,
          VOLE);
    PRESS(draft, fortress, stops[AT_LAIR].x, LAIR_TOP, WARDEN, KILN_KING, WARDEN, WARDEN, WARDEN,
          WARDEN, THRONE_CHEST, WARDEN, AT_THRONE, WARDEN, WARDEN, WARDEN, OLD_KNIGHT, AT_LAIR);
    for (int stop = 0; stop < AT_LAIR; stop++)
        if (stop != AT_SQUARE && stop != AT_NORTH_GATE)
            PRESS(draft, waystation, stops[stop].x, stops[stop].y - 2, (uint8_t)stop);
    build_jetty(draft);
    open_cave(draft, DESERT, AT_GRAVEYARD + 2, TO_FIRST_CAVE);
    open_cave(draft, LAVA_FIELDS, AT_DESERT + 2, TO_SECOND_CAVE);
    furnish_caves(draft);
    build_rooms(draft);
    for (int i = 0; i < COUNT_OF(sites); i++)
        build_site(draft, &sites[i]);
    draft->land->door_count = 2 * LINKS;
    for (int chest = 0; chest < CHESTS; chest++)
        draft->land->chests[chest].item = treasures[chest];
    draft->has_failed |=
        quest_gap(draft->land->chests[LAVA_SHRINE].spot.y, stops[AT_LAVA_FIELDS + 1].y) > 16 ||
        quest_gap(draft->land->chests[LAVA_SHRINE].spot.x, stops[AT_LAVA_FIELDS + 1].x) > 22;
}
