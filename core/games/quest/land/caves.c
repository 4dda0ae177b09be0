/* A cave is six chambers, with a ring of tunnels through them and one across. */
#include "core/games/quest/land/draft.h"

enum { CAVE_WIDTH = 58, CAVE_HEIGHT = 36, WALL_HEIGHT = 2 };

static void dig_tunnel(struct quest_draft *draft, struct quest_spot from, struct quest_spot to)
{
    int length = quest_tiles_apart(from, to), bend = quest_roll(draft, -10, 10);
    bool is_level = quest_gap(from.x, to.x) == length;
    for (int i = 0; i <= length; i++) {
        int aside = bend * i * (length - i) / (length * length);
        int x = from.x + (to.x - from.x) * i / length + (is_level ? 0 : aside);
        int y = from.y + (to.y - from.y) * i / length + (is_level ? aside : 0);
        for (int tile = 0; tile < 9; tile++)
            draft->land->tiles[y + tile / 3 - 1][x + tile % 3 - 1].ground = CAVE_FLOOR;
        quest_keep_clear(draft, SPOT(x, y), 1);
    }
}

/* Gives the rock a face wherever there is floor to the south of it, and the floor its moss. */
static void dress_cave(struct quest_draft *draft, const struct quest_zone *zone)
{
    struct quest_tile(*tiles)[LAND_WIDTH] = draft->land->tiles;
    for (int y = zone->y + WALL_HEIGHT; y < zone->y + zone->height; y++) {
        for (int x = zone->x; x < zone->x + zone->width; x++) {
            if (tiles[y][x].ground != CAVE_FLOOR)
                continue;
            for (int up = 1; up <= WALL_HEIGHT && tiles[y - up][x].ground == VOID; up++)
                tiles[y - up][x].ground = DARK_CLIFF;
            if (quest_noise(draft->seed, 2 * x + y, 3 * y, 3) < quest_soils[CAVES].patchiness)
                tiles[y][x].ground = CAVE_MOSS;
        }
    }
}

void quest_dig_caves(struct quest_draft *draft)
{
    static const uint8_t tunnels[][2] = {{0, 1}, {1, 2}, {2, 5}, {5, 4}, {4, 3}, {3, 0}, {1, 4}};
    for (int cave = 0; cave < CAVE_COUNT; cave++) {
        struct quest_zone *zone = &draft->land->zones[draft->land->zone_count++];
        struct quest_spot *chambers = draft->chambers[cave];
        *zone = (struct quest_zone){(int16_t)(1 + cave * (CAVE_WIDTH + 1)), COUNTRY_HEIGHT + 1,
                                    CAVE_WIDTH, CAVE_HEIGHT, CAVES};
        for (int i = 0; i < CHAMBERS; i++) {
            int x = zone->x + 10 + i % 3 * 19 + quest_roll(draft, -1, 0);
            int y = zone->y + (i < 3 ? 25 : 10) + quest_roll(draft, -1, 2);
            chambers[i] = SPOT(x, y);
            quest_lay_blob(draft, chambers[i], 9, 7, CAVE_FLOOR);
        }
        for (int i = 0; i < COUNT_OF(tunnels); i++)
            dig_tunnel(draft, chambers[tunnels[i][0]], chambers[tunnels[i][1]]);
        dress_cave(draft, zone);
    }
}
