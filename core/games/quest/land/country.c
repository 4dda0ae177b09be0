/* The shape of the open country: an island that climbs northward in terraces, with one road that
 * swings from side to side across each, and crosses every cliff and river squarely. */
#include "core/games/quest/land/draft.h"

enum {
    MIDDLE = LAND_WIDTH / 2,
    SOUTH_COAST = 262,
    NORTH_COAST = 4,
    SHALLOWS = 3,
    CORNER = 26,  /* the radius of the island's */
    APPROACH = 4, /* the straight road at each end of a bridge or a stair */
};

/* Each use of noise adds its own number to the seed. */
enum { FOR_COAST = 100, FOR_PATCHES = 110, FOR_RIVERS = 120, FOR_EDGES = 400 };

static const int16_t south_rows[REGIONS] = {
    [LAIR] = 42,       [LAVA_FIELDS] = 87, [DESERT] = 131,
    [GRAVEYARD] = 167, [FOREST] = 210,     [VILLAGE] = VILLAGE_TOP + 30,
};

/* The road, by the checkpoint at which each leg of it ends. */
static const struct leg {
    int16_t row;
    int8_t swing;   /* across from the one before */
    uint8_t climbs; /* the region whose cliff it goes up, or SHORE for none */
    uint8_t river;  /* what it bridges, or VOID */
} legs[AT_THRONE] = {
    [AT_SHORE] = {256, .swing = 0},
    [AT_SHORE + 1] = {247, .swing = -26},
    [AT_SQUARE] = {VILLAGE_TOP + 17, .swing = 0},
    [AT_NORTH_GATE] = {VILLAGE_TOP + 5, .swing = 0},
    [AT_FOREST] = {201, .swing = 9, .climbs = FOREST},
    [AT_FOREST + 1] = {186, .swing = 22, .river = WATER},
    [AT_FOREST + 2] = {177, .swing = 25},
    [AT_GRAVEYARD] = {159, .swing = -7, .climbs = GRAVEYARD},
    [AT_GRAVEYARD + 1] = {150, .swing = -25},
    [AT_GRAVEYARD + 2] = {141, .swing = -25},
    [AT_DESERT] = {122, .swing = 5, .climbs = DESERT},
    [AT_DESERT + 1] = {110, .swing = 25},
    [AT_DESERT + 2] = {98, .swing = 24},
    [AT_LAVA_FIELDS] = {79, .swing = -5, .climbs = LAVA_FIELDS},
    [AT_LAVA_FIELDS + 1] = {64, .swing = -22, .river = LAVA},
    [AT_LAVA_FIELDS + 2] = {49, .swing = -22, .river = LAVA},
    [AT_LAIR] = {LAIR_TOP + 29, .swing = 19},
};

static void plan_stops(struct quest_draft *draft)
{
    int across = quest_roll(draft, -4, 4), drift = 0;
    for (int i = 0; i < AT_THRONE; i++) {
        int before = drift;
        drift = legs[i].swing ? quest_clamp(drift + quest_roll(draft, -3, 3), -4, 4) : drift;
        across += legs[i].swing + drift - before;
        draft->stops[i] = SPOT(MIDDLE + draft->side * across, legs[i].row);
    }
}

/* A cliff is level at its stair, and wanders more the further it is from there. */
static void plan_edges(struct quest_draft *draft)
{
    int passes[REGIONS] = {[VILLAGE] = draft->stops[AT_SQUARE].x};
    for (int i = 1; i < AT_THRONE; i++)
        passes[legs[i].climbs] = draft->stops[i - 1].x;
    for (int region = VILLAGE; region < REGIONS; region++) {
        for (int x = 0; x < LAND_WIDTH && region != CAVES; x++) {
            int freedom = quest_clamp(quest_gap(x, passes[region]) - 5, 0, 12);
            int wander = quest_noise(draft->seed + FOR_EDGES + region, x, 0, 3) * freedom / 512;
            if (region == VILLAGE) /* which has no cliff, and frays into the sand */
                wander -= quest_noise(draft->seed + FOR_EDGES, x, 0, 2) / 80;
            draft->south_edges[region][x] = (int16_t)(south_rows[region] - wander);
        }
    }
}

/* Roughly how many tiles a spot is from the sea, or less than 0 if it is at sea. */
static int inland(int from_side, int from_end)
{
    int across = CORNER - from_side, down = CORNER - from_end;
    int most = across > down ? across : down, least = across + down - most;
    if (least <= 0)
        return CORNER - most;
    int slant = (most * 7 + least * 4) / 8;
    return CORNER - (slant > most ? slant : most);
}

static int coast_noise(const struct quest_draft *draft, int coast, int along)
{
    uint32_t seed = draft->seed + FOR_COAST + coast;
    return quest_noise(seed, along, 0, 4) * 3 + quest_noise(seed, along, 64, 2);
}

static enum quest_ground ground_at(const struct quest_draft *draft, int x, int y, int depth)
{
    if (depth < 0)
        return depth < -SHALLOWS ? DEEP_SEA : WATER;
    enum quest_region region = quest_band_at(draft, x, y);
    enum quest_region above = quest_band_at(draft, x, y - CLIFF_HEIGHT);
    if (above != region && quest_soils[above].cliff)
        return quest_soils[above].cliff;
    if (region <= VILLAGE && depth < 3)
        return SAND;
    const struct quest_soil *soil = &quest_soils[region];
    uint32_t seed = draft->seed + FOR_PATCHES;
    int noise = quest_noise(seed, 2 * x + y, 3 * y, 4);
    return depth > 1 && noise < soil->patchiness ? soil->patch : soil->plain;
}

static void raise_island(struct quest_draft *draft)
{
    int norths[LAND_WIDTH], souths[LAND_WIDTH];
    for (int x = 0; x < LAND_WIDTH; x++) {
        norths[x] = NORTH_COAST + coast_noise(draft, NORTH, x) / 400;
        souths[x] = SOUTH_COAST + coast_noise(draft, SOUTH, x) / 200 - 2;
    }
    for (int y = 0; y < COUNTRY_HEIGHT; y++) {
        int taper = quest_clamp(56 - y, 0, 36) / 2;
        int west = 12 + taper + coast_noise(draft, WEST, y) / 60;
        int east = LAND_WIDTH - 13 - taper - coast_noise(draft, EAST, y) / 60;
        for (int x = 0; x < LAND_WIDTH; x++) {
            int depth = inland(x < MIDDLE ? x - west : east - x,
                               y < COUNTRY_HEIGHT / 2 ? y - norths[x] : souths[x] - y);
            draft->land->tiles[y][x].ground = (uint8_t)ground_at(draft, x, y, depth);
        }
    }
}

/* ---- The road -------------------------------------------------------------------------------- */

void quest_pave(struct quest_draft *draft, int x, int y)
{
    struct quest_tile *tile = &draft->land->tiles[y][x];
    if (quest_is_cliff(tile->ground))
        tile->prop = STAIRS;
    else if (!quest_is_footing(tile->ground))
        tile->prop = tile->ground == LAVA ? STONE_BRIDGE : PLANKS;
    else
        tile->ground = quest_soils[quest_band_at(draft, x, y)].road;
    draft->claims[y][x] = BUILT_ON;
}

static void lay_crossing(struct quest_draft *draft, struct quest_spot middle)
{
    for (int y = middle.y - APPROACH; y <= middle.y + APPROACH; y++) {
        quest_keep_clear(draft, SPOT(middle.x, y), 2);
        for (int x = middle.x - 1; x <= middle.x + 1; x++)
            quest_pave(draft, x, y);
    }
}

/* It bends once each way, by a cubic that is 0 at both ends and in the middle. */
static void lay_road(struct quest_draft *draft, struct quest_spot from, struct quest_spot to)
{
    int length = 2 * quest_tiles_apart(from, to) + 1;
    int bend = quest_roll(draft, length / 3, length * 2 / 3);
    bend *= quest_roll(draft, 0, 1) ? 1 : -1;
    for (int i = 0; i <= length; i++) {
        int aside = bend * i * (length - i) * (length - 2 * i) / (length * length * length);
        int x = from.x + (to.x - from.x) * i / length;
        int y = from.y + (to.y - from.y) * i / length + aside;
        quest_keep_clear(draft, SPOT(x, y), 2);
        if (draft->road_length < MAX_ROAD)
            draft->road[draft->road_length++] = SPOT(x, y);
        for (int corner = 0; corner < 4; corner++)
            if (quest_is_footing(draft->land->tiles[y + corner / 2][x + corner % 2].ground))
                quest_pave(draft, x + corner % 2, y + corner / 2);
    }
}

/* The river leans away from the road, which comes from the side that `heading` points away from. */
static int river_row(const struct quest_draft *draft, struct quest_spot bridge, int heading, int x)
{
    int freedom = quest_clamp(quest_gap(x, bridge.x) - 2, 0, 16);
    int wander = quest_noise(draft->seed + FOR_RIVERS + bridge.y, x, 0, 3) - 128;
    int lean = (x - bridge.x) * heading > 0 ? 64 : -128;
    return bridge.y + (wander + lean) * freedom / 560;
}

static void run_river(struct quest_draft *draft, struct quest_spot bridge, int heading,
                      enum quest_ground liquid)
{
    enum { LAVA_BANK = 6 }; /* lava stops so far from the sea */
    for (int x = LAVA_BANK; x < LAND_WIDTH - LAVA_BANK; x++) {
        int row = river_row(draft, bridge, heading, x);
        int swell = quest_gap(x, bridge.x) > 4 && quest_noise(draft->seed, x, bridge.y, 3) > 140;
        for (int y = row - 1; y <= row + 1 + swell; y++) {
            struct quest_tile *tile = &draft->land->tiles[y][x];
            bool is_coast = tile[-LAVA_BANK].ground <= WATER || tile[LAVA_BANK].ground <= WATER;
            if (quest_is_footing(tile->ground) && !(liquid == LAVA && is_coast))
                tile->ground = (uint8_t)liquid;
        }
    }
    for (int x = bridge.x - 24; x <= bridge.x + 24; x += 48) {
        int row = river_row(draft, bridge, heading, x);
        for (int y = row - 3; y <= row + 4; y++) {
            quest_keep_clear(draft, SPOT(x, y), 1);
            quest_pave(draft, x, y);
            quest_pave(draft, x + 1, y);
        }
    }
}

static void lay_leg(struct quest_draft *draft, int stop)
{
    const struct leg *leg = &legs[stop];
    struct quest_spot from = draft->stops[stop - 1], to = draft->stops[stop];
    struct quest_spot crossing = SPOT((from.x + to.x) / 2, (from.y + to.y) / 2);
    if (leg->river)
        run_river(draft, crossing, to.x > from.x ? 1 : -1, leg->river);
    if (leg->climbs)
        crossing = SPOT(from.x, south_rows[leg->climbs] + 1);
    if (leg->river || leg->climbs) {
        lay_road(draft, from, SPOT(crossing.x, crossing.y + APPROACH));
        lay_crossing(draft, crossing);
        from = SPOT(crossing.x, crossing.y - APPROACH - 1);
    }
    lay_road(draft, from, to);
}

void quest_shape_country(struct quest_draft *draft)
{
    draft->land->zones[draft->land->zone_count++] =
        (struct quest_zone){0, 0, LAND_WIDTH, COUNTRY_HEIGHT, VILLAGE};
    draft->side = quest_roll(draft, 0, 1) ? 1 : -1;
    plan_stops(draft);
    plan_edges(draft);
    raise_island(draft);
    for (int stop = 1; stop < AT_THRONE; stop++)
        lay_leg(draft, stop);
}
