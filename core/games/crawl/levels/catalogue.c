#include "core/games/crawl/levels/catalogue.h"

#include "crawl_data.inc"

#define FILE_NAMED(name) #name, crawl_##name##_level, sizeof crawl_##name##_level - 1
#define DEPTH(depth) ((depth)-1)
#define CAVERN(number) (MAIN_LEVELS + (number)-1)

/* Each row in turn takes a level that is still free. A new row goes at the end, with `.since`. */
const struct crawl_level_file crawl_special_levels[] = {
    {FILE_NAMED(cave_mouth), DEPTH(CAVE_MOUTH_DEPTH), DEPTH(CAVE_MOUTH_DEPTH), .chance = 100},
    {FILE_NAMED(sluice_hall), DEPTH(MAIN_LEVELS), DEPTH(MAIN_LEVELS), .chance = 100},
    {FILE_NAMED(upper_cavern), CAVERN(1), CAVERN(1), .chance = 100},
    {FILE_NAMED(lower_cavern), CAVERN(2), CAVERN(2), .chance = 100},
    {FILE_NAMED(petrifying_well), CAVERN(3), CAVERN(3), .chance = 100},
    {FILE_NAMED(town), DEPTH(4), DEPTH(8), .chance = 100},
    {FILE_NAMED(fortress), DEPTH(12), DEPTH(14), .chance = 100},
    {FILE_NAMED(quarry), DEPTH(3), DEPTH(9), .chance = 100},
    {FILE_NAMED(maze), DEPTH(9), DEPTH(15), .chance = 100},
    {FILE_NAMED(lead_mine), DEPTH(3), DEPTH(5), .chance = 60},
    {FILE_NAMED(mere), DEPTH(7), DEPTH(10), .chance = 60},
    {FILE_NAMED(chapel), DEPTH(8), DEPTH(11), .chance = 60},
    {FILE_NAMED(rift), DEPTH(10), DEPTH(15), .chance = 60},
    {0},
};

static const struct crawl_level_file ordinary = {FILE_NAMED(ordinary), .chance = 100};

/* A new row goes at the end, with `.since`. */
const struct crawl_level_file crawl_themed_rooms[] = {
    {FILE_NAMED(room_pool), 1, 16, .chance = 4},
    {FILE_NAMED(room_colonnade), 1, 16, .chance = 4},
    {FILE_NAMED(room_garden), 1, 12, .chance = 3},
    {FILE_NAMED(room_rockfall), 1, 16, .chance = 3},
    {FILE_NAMED(room_camp), 1, 9, .chance = 3},
    {FILE_NAMED(room_shrine), 1, 16, .chance = 2},
    {FILE_NAMED(room_larder), 2, 10, .chance = 2},
    {FILE_NAMED(room_pothole), 2, 16, .chance = 3},
    {FILE_NAMED(room_roost), 2, 13, .chance = 2},
    {FILE_NAMED(room_strongroom), 3, 16, .chance = 2},
    {FILE_NAMED(room_cell), 3, 16, .chance = 2},
    {FILE_NAMED(room_stalagmites), 5, 16, .chance = 3},
    {FILE_NAMED(room_tomb), 5, 16, .chance = 2},
    {FILE_NAMED(room_stall), 7, 15, .chance = 2},
    {0},
};
_Static_assert(LENGTH(crawl_themed_rooms) <= 64, "a set of themed rooms is one word");

const struct crawl_level_file *crawl_file_of_level(int number, int rules, struct karst_dice *dice)
{
    bool is_taken[LEVELS] = {0};
    for (const struct crawl_level_file *file = crawl_special_levels; file->name; file++) {
        if (file->since > rules || (int)karst_below(dice, 100) >= file->chance)
            continue;
        int vacant[LEVELS], count = 0;
        for (int level = file->first; level <= file->last; level++)
            if (!is_taken[level])
                vacant[count++] = level;
        if (count == 0)
            continue;
        int chosen = vacant[karst_below(dice, count)];
        if (chosen == number)
            return file;
        is_taken[chosen] = true;
    }
    return &ordinary;
}

static int weight_of(int theme, struct crawl_chance chance, uint64_t used)
{
    const struct crawl_level_file *file = &crawl_themed_rooms[theme];
    bool suits = file->since <= chance.rules && file->first <= chance.depth &&
                 chance.depth <= file->last && !(used >> theme & 1);
    return suits ? file->chance : 0;
}

const struct crawl_level_file *crawl_pick_theme(struct crawl_chance chance, uint64_t *used)
{
    int total = 0, theme = 0;
    for (int i = 0; crawl_themed_rooms[i].name; i++)
        total += weight_of(i, chance, *used);
    if (total == 0)
        return NULL;
    int left = (int)karst_below(chance.dice, total);
    while ((left -= weight_of(theme, chance, *used)) >= 0)
        theme++;
    *used |= UINT64_C(1) << theme;
    return &crawl_themed_rooms[theme];
}
