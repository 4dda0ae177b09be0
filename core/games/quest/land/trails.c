/* The side paths, each from a site to the nearest part of the road. */
#include "core/games/quest/land/draft.h"

enum { LONGEST_TRAIL = 90 }; /* if it went by the shortest way */

static const int8_t ways[WAYS][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

static int steps_by(const struct quest_draft *draft, struct quest_spot at, int way)
{
    return draft->steps[at.y + ways[way][1]][at.x + ways[way][0]];
}

/* The way that leads nearer the road. Noise says whether it would rather go across or down. */
static int way_on(const struct quest_draft *draft, struct quest_spot at)
{
    int first = quest_noise(~draft->seed, at.x, at.y, 1) < 128 ? 0 : 2;
    for (int i = 0; i < WAYS; i++)
        if (steps_by(draft, at, (first + i) % WAYS) < draft->steps[at.y][at.x])
            return (first + i) % WAYS;
    return WAYS;
}

/* A trail that would run straight steps aside now and then. */
static int way_aside(const struct quest_draft *draft, struct quest_spot at, int way)
{
    int aside = (way < 2 ? 2 : 0) + (quest_noise(draft->seed, at.x, at.y, 2) < 128);
    bool is_free = steps_by(draft, at, aside) != UNREACHED && steps_by(draft, at, aside) > 4 &&
                   draft->claims[at.y + ways[aside][1]][at.x + ways[aside][0]] < BUILT_ON;
    return is_free ? aside : way;
}

static void tread_trail(struct quest_draft *draft, struct quest_trail trail)
{
    struct quest_spot at = trail.start;
    for (int step = 0, straight = 0, last = WAYS; step < 3 * LONGEST_TRAIL; step++) {
        struct quest_tile *tile = &draft->land->tiles[at.y][at.x];
        bool is_wild = tile->ground > ASH_ROAD && !tile->prop;
        int way = way_on(draft, at);
        quest_keep_clear(draft, at, trail.is_hidden ? 0 : 1);
        if (is_wild && !trail.is_hidden)
            quest_pave(draft, at.x, at.y);
        else if (is_wild && step % 2 == 0)
            tile->prop = TOADSTOOLS;
        else if (step > 2 && straight > 0 && quest_is_road(tile->ground))
            return;
        if (way == WAYS)
            return;
        straight = way == last ? straight + 1 : 0;
        last = straight >= 3 ? way_aside(draft, at, way) : way;
        at = SPOT(at.x + ways[last][0], at.y + ways[last][1]);
    }
}

void quest_tread_trails(struct quest_draft *draft)
{
    quest_measure(draft, draft->road, draft->road_length, LONGEST_TRAIL);
    for (int i = 0; i < draft->trail_count; i++)
        tread_trail(draft, draft->trails[i]);
}
