/* Quest's land keeps its promises. QUEST_SEEDS says how many seeds to go through. */
#include "core/dice.h"
#include "core/games/quest/sight.h"
#include "core/games/quest/ui/scenery.h"
#include "core/games/quest/ui/scenery_looks.h"
#include "tests/support/test.h"

#define PROMISE(condition)     \
    do {                       \
        if (!(condition))      \
            return #condition; \
    } while (0)

enum { FAR = 1 << 20 };

static struct quest_land land;
static int steps[LAND_TILES];

static void make_land(int seed)
{
    struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RULES), 0);
    memset(&land, 0, sizeof land);
    quest_make_land(&land, &dice);
}

static struct quest_spot beside(struct quest_spot spot, int across, int down)
{
    return (struct quest_spot){(int16_t)(spot.x + across), (int16_t)(spot.y + down)};
}

static int apart(struct quest_spot a, struct quest_spot b)
{
    return abs(a.x - b.x) > abs(a.y - b.y) ? abs(a.x - b.x) : abs(a.y - b.y);
}

static struct quest_tile tile_at(struct quest_spot spot)
{
    return land.tiles[spot.y][spot.x];
}

static int steps_to(struct quest_spot spot)
{
    return steps[quest_tile_number(spot)];
}

/* Counts steps from the foot of a checkpoint, up to a limit. */
static void flood(int checkpoint, int limit, bool uses_doors)
{
    static struct quest_spot queue[LAND_TILES];
    int count = 0;
    for (int i = 0; i < LAND_TILES; i++)
        steps[i] = FAR;
    queue[count++] = beside(land.checkpoints[checkpoint], 0, 1);
    steps[quest_tile_number(queue[0])] = 0;
    for (int i = 0; i < count && steps_to(queue[i]) < limit; i++) {
        for (int way = 0; way < WAYS; way++) {
            struct quest_spot next =
                beside(queue[i], (way == EAST) - (way == WEST), (way == SOUTH) - (way == NORTH));
            for (int d = 0; uses_doors && quest_is_blocked(&land, next) && d < land.door_count;
                 d++) {
                if (apart(land.doors[d].from, next) == 0) {
                    steps[quest_tile_number(next)] = steps_to(queue[i]) + 1;
                    next = land.doors[d].to;
                }
            }
            if (!quest_is_blocked(&land, next) && steps_to(next) == FAR) {
                steps[quest_tile_number(next)] = steps_to(queue[i]) + 1;
                queue[count++] = next;
            }
        }
    }
}

static bool can_be_faced(struct quest_spot spot)
{
    return quest_is_blocked(&land, spot) && steps_to(beside(spot, 0, 1)) < FAR;
}

static const char *fault_in_reach(void)
{
    bool is_seen[REGIONS] = {false};
    flood(AT_SQUARE, FAR, true);
    for (struct quest_spot at = {0, 0}; at.y < LAND_HEIGHT; at.y++) {
        for (at.x = 0; at.x < LAND_WIDTH; at.x++) {
            if (quest_is_blocked(&land, at))
                continue;
            const struct quest_zone *zone = quest_zone_at(&land, at);
            PROMISE(steps_to(at) < FAR && quest_is_walkable(tile_at(at)));
            PROMISE(quest_zone_has(zone, beside(at, -1, -1)) &&
                    quest_zone_has(zone, beside(at, 1, 1)));
            is_seen[quest_region_at(&land, at)] = true;
        }
    }
    for (int i = 0; i < REGIONS; i++)
        PROMISE(is_seen[i]);
    for (int i = 0; i < PEOPLE; i++)
        PROMISE(can_be_faced(land.people[i]));
    for (int i = 0; i < CHECKPOINTS; i++)
        PROMISE(can_be_faced(land.checkpoints[i]));
    for (int i = 0; i < CHESTS; i++)
        PROMISE(can_be_faced(land.chests[i].spot) && land.chests[i].item != NO_ITEM);
    for (int i = 0; i < MONSTERS; i++)
        PROMISE(steps_to(land.posts[i].home) < FAR);
    for (int i = 0; i < land.door_count; i++)
        PROMISE(steps_to(land.doors[i].from) < FAR);
    return NULL;
}

static const char *fault_in_zones(void)
{
    int portals = 0;
    for (const struct quest_zone *a = land.zones; a < land.zones + land.zone_count; a++)
        for (const struct quest_zone *b = land.zones; b < a; b++)
            PROMISE(a->x > b->x + b->width || b->x > a->x + a->width || a->y > b->y + b->height ||
                    b->y > a->y + a->height);
    flood(AT_SQUARE, FAR, false);
    for (const struct quest_door *door = land.doors; door < land.doors + land.door_count; door++) {
        PROMISE(quest_is_blocked(&land, door->from) && quest_is_door(tile_at(door->from).prop));
        PROMISE(!quest_is_blocked(&land, door->to));
        PROMISE(door->to.y >= COUNTRY_HEIGHT || steps_to(door->to) < FAR);
        PROMISE(!door->is_portal || apart(door->from, door->to) > 40);
        portals += door->is_portal;
    }
    PROMISE(portals >= 4);
    PROMISE(quest_region_at(&land, land.people[HERMIT]) == FOREST);
    PROMISE(land.people[HERMIT].x < LAND_WIDTH / 2);
    return NULL;
}

static bool disturbs_peace(const struct quest_post *post)
{
    int notice = quest_monster_kinds[post->species].notice, reach = notice + post->roams + 3;
    bool does = false;
    for (int i = 0; i < CHECKPOINTS; i++)
        does |= apart(post->home, land.checkpoints[i]) <= reach;
    for (int i = 0; i < PEOPLE; i++)
        does |= apart(post->home, land.people[i]) <= reach;
    for (int i = 0; i < land.door_count; i++)
        does |= apart(post->home, land.doors[i].to) <= reach;
    return notice && does;
}

static const char *fault_in_posts(void)
{
    static const unsigned natives[REGIONS] = {
        [SHORE] = 1 << CRAB,
        [VILLAGE] = 1 << VOLE,
        [FOREST] = 1 << MOTH | 1 << CAPLING,
        [GRAVEYARD] = 1 << SKELETON,
        [CAVES] = 1 << MOTH | 1 << OLM | 1 << MUMMY,
        [DESERT] = 1 << SCORPION | 1 << GOLEM | 1 << MUMMY,
        [LAVA_FIELDS] = 1 << CINDER | 1 << HOUND,
        [LAIR] = 1 << WARDEN | 1 << KILN_KING,
    };
    static const int wanted[REGIONS] = {26, 16, 48, 28, 22, 52, 38, 10};
    int counts[REGIONS] = {0}, roamers = 0, crowded = 0;
    for (int i = 0; i < MONSTERS; i++) {
        const struct quest_post *post = &land.posts[i];
        enum quest_region region = quest_region_at(&land, post->home);
        bool is_crowded = false;
        PROMISE(natives[region] >> post->species & 1);
        PROMISE((post->species == KILN_KING) == (i == MONSTERS - 1));
        PROMISE(post->roams != 1 && post->roams <= 5);
        PROMISE(!disturbs_peace(post));
        for (int other = 0; other < i; other++)
            is_crowded |= apart(post->home, land.posts[other].home) < 5;
        counts[region]++;
        roamers += post->roams > 0;
        crowded += is_crowded;
    }
    PROMISE(memcmp(counts, wanted, sizeof counts) == 0);
    PROMISE(roamers > MONSTERS / 8 && crowded < MONSTERS / 5);
    int to_king = apart(land.posts[MONSTERS - 1].home, land.checkpoints[AT_THRONE]);
    PROMISE(to_king >= 10 && to_king <= 14);
    return NULL;
}

static bool is_in_sight(struct quest_spot spot, int checkpoint)
{
    return abs(spot.x - land.checkpoints[checkpoint].x) <= SIGHT_ACROSS &&
           abs(spot.y - land.checkpoints[checkpoint].y) <= SIGHT_DOWN;
}

static const char *fault_in_road(void)
{
    bool is_handy[MONSTERS] = {false};
    int handy = 0;
    for (int stop = 0; stop < AT_THRONE; stop++) {
        flood(stop, 50, false);
        PROMISE(steps_to(beside(land.checkpoints[stop + 1], 0, 1)) < FAR);
        for (int i = 0; i < MONSTERS; i++)
            is_handy[i] |=
                is_in_sight(land.posts[i].home, stop) && steps_to(land.posts[i].home) < 40;
    }
    for (int i = 0; i < MONSTERS; i++)
        handy += is_handy[i];
    PROMISE(handy > MONSTERS * 2 / 3);
    return NULL;
}

static const char *fault_in_chests(void)
{
    int from_square = apart(land.chests[0].spot, land.checkpoints[AT_SQUARE]);
    bool has_potion = false, has_armour = false;
    PROMISE(land.chests[0].item == WEAPON(2) && from_square >= 4 && from_square <= 10);
    for (int i = 0; i < PLAIN_CHESTS; i++)
        has_potion |= land.chests[i].item == FIRE_POTION &&
                      apart(land.chests[i].spot, land.checkpoints[AT_THRONE]) <= 8;
    for (int i = PLAIN_CHESTS; i < CHESTS; i++) {
        struct quest_spot spot = land.chests[i].spot;
        int guards = 0;
        for (const struct quest_post *post = land.posts; post < land.posts + MONSTERS; post++) {
            PROMISE(post->guards >= PLAIN_CHESTS && post->guards <= NO_CHEST);
            PROMISE(post->guards != i || apart(post->home, spot) <= 5);
            guards += post->guards == i;
        }
        PROMISE(guards >= 2 && guards <= 3 && tile_at(spot).prop == PLINTH);
        for (int stop = AT_LAVA_FIELDS; stop < AT_LAIR; stop++)
            has_armour |= land.chests[i].item == ARMOUR(6) && is_in_sight(spot, stop);
    }
    PROMISE(has_potion && has_armour);
    return NULL;
}

/* The first promise that the land breaks, or "". */
static const char *fault(void)
{
    const char *(*const checks[])(void) = {fault_in_reach, fault_in_zones, fault_in_posts,
                                           fault_in_road, fault_in_chests};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        const char *broken = checks[i]();
        if (broken)
            return broken;
    }
    return "";
}

TEST(every_land_keeps_its_promises)
{
    const char *given = getenv("QUEST_SEEDS");
    int seeds = given ? (int)strtol(given, NULL, 10) : TEST_SANITIZED ? 50 : 1000;
    for (int seed = 1; seed <= seeds; seed++) {
        make_land(seed);
        const char *broken = fault();
        if (*broken)
            fail_msg("seed %d: not so: %s", seed, broken);
    }
}

TEST(a_seed_gives_one_land_and_another_seed_another)
{
    make_land(1);
    uint32_t first = land.checksum;
    make_land(2);
    assert_int_not_equal(land.checksum, first);
    make_land(1);
    assert_int_equal(land.checksum, first);
}

TEST(a_spoilt_land_is_noticed)
{
    make_land(1);
    memset(&land.blocked[100 * LAND_WIDTH / 8], 0xff, LAND_WIDTH * 60 / 8);
    assert_contains(fault(), "steps_to(at)");
    make_land(1);
    land.doors[0].to = land.doors[1].to;
    assert_contains(fault(), "steps_to(at)");
    make_land(1);
    land.posts[MONSTERS - 1].home = beside(land.checkpoints[AT_THRONE], 0, 1);
    assert_contains(fault(), "disturbs_peace");
    make_land(1);
    land.chests[0].item = FLASK;
    assert_contains(fault(), "WEAPON(2)");
}

TEST(every_tile_has_pixels_and_letters)
{
    static struct quest_sight sight;
    for (int ground = 0; ground < GROUNDS; ground++) {
        for (int prop = 0; prop < PROPS; prop++) {
            sight.tiles[0][0] = (struct quest_tile){(uint8_t)ground, (uint8_t)prop};
            require(quest_tile_letters(&sight, 0, 0, true).glyphs);
            require(quest_ground_looks[ground].texture);
            require(quest_prop_looks[prop].sprite || prop == NO_PROP || prop == BULK);
        }
    }
}
