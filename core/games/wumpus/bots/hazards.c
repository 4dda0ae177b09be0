/* The odds of one kind of hazard, pits or bats, in each room.
 *
 * Every deal that explains each warning and avoids each cleared room is equally likely, so the odds
 * are counts of deals. The two kinds are counted apart: that they never share a room is used only
 * where a roost has been seen. */
#include <string.h>

#include "core/games/wumpus/bots/beliefs.h"

/* Within these, a count takes little time and stays below 2^40. */
enum { EXACT_HAZARDS = 4, EXACT_BRANCHES = 1024 };

enum mark { OPEN, EMPTY, TAKEN };

struct census {
    const struct beliefs *beliefs;
    int open, unplaced; /* rooms that are OPEN, and hazards that are in no TAKEN one */
    int warning_count;
    uint16_t warnings[ROOM_SLOTS];
    uint8_t marks[ROOM_SLOTS];

    /* A room holds a hazard in `anywhere + extra[room]` of the deals. */
    int64_t anywhere, extra[ROOM_SLOTS];
};

static bool explained(const struct census *census, const struct place *place)
{
    for (int i = 0; i < place->exit_count; i++)
        if (census->marks[place->exits[i]] == TAKEN)
            return true;
    return false;
}

static int64_t combinations(int among, int picked)
{
    int64_t ways = picked >= 0;
    for (int i = 0; i < picked; i++)
        ways = ways * (among - i) / (i + 1);
    return ways;
}

/* Counts the deals that also explain the warnings from `next` on. They are split by the first exit
 * of that warning to hold a hazard, so that none is counted twice. */
static int64_t count_deals(struct census *census, int next)
{
    const struct place *map = census->beliefs->map;
    while (next < census->warning_count && explained(census, &map[census->warnings[next]]))
        next++;
    if (next == census->warning_count) {
        if (census->open > 0)
            census->anywhere += combinations(census->open - 1, census->unplaced - 1);
        return combinations(census->open, census->unplaced);
    }

    const struct place *place = &map[census->warnings[next]];
    uint16_t tried[WUMPUS_MAX_TUNNELS];
    int tries = 0;
    int64_t deals = 0;
    for (int i = 0; census->unplaced > 0 && i < place->exit_count; i++) {
        int room = place->exits[i];
        if (census->marks[room] != OPEN)
            continue;
        /* While a room is not OPEN, it has no part in what is added to `anywhere`. */
        census->extra[room] += census->anywhere;
        census->marks[room] = TAKEN;
        census->open--;
        census->unplaced--;
        int64_t with_room = count_deals(census, next + 1);
        census->unplaced++;
        census->marks[room] = EMPTY;
        census->extra[room] += with_room;
        deals += with_room;
        tried[tries++] = (uint16_t)room;
    }
    for (int i = 0; i < tries; i++) {
        census->marks[tried[i]] = OPEN;
        census->extra[tried[i]] -= census->anywhere;
    }
    census->open += tries;
    return deals;
}

static bool count_exactly(struct census *census, chance *odds)
{
    int rooms = census->beliefs->rules.rooms;
    census->anywhere = 0;
    memset(census->extra, 0, ((size_t)rooms + 1) * sizeof census->extra[0]);
    int64_t deals = count_deals(census, 0);
    if (deals == 0)
        return false;
    chance usual = chance_of(census->anywhere, deals);
    for (int room = 1; room <= rooms; room++)
        if (census->marks[room] == OPEN)
            odds[room] = census->extra[room]
                             ? chance_of(census->anywhere + census->extra[room], deals)
                             : usual;
    return true;
}

/* Lists the rooms that could explain a warning. */
static int suspects_of(const struct census *census, const struct place *place, uint16_t *suspects)
{
    int count = 0;
    for (int i = 0; i < place->exit_count; i++)
        if (census->marks[place->exits[i]] == OPEN)
            suspects[count++] = place->exits[i];
    return count;
}

/* Places the hazard of each warning that has one suspect, and drops the warnings now explained. */
static bool take_the_obvious(struct census *census)
{
    const struct place *map = census->beliefs->map;
    for (int i = 0; i < census->warning_count; i++) {
        const struct place *place = &map[census->warnings[i]];
        uint16_t suspects[WUMPUS_MAX_TUNNELS];
        if (explained(census, place))
            continue;
        int count = suspects_of(census, place, suspects);
        if (count == 0)
            return false;
        if (count == 1) {
            census->marks[suspects[0]] = TAKEN;
            census->open--;
            census->unplaced--;
        }
    }
    int kept = 0;
    for (int i = 0; i < census->warning_count; i++)
        if (!explained(census, &map[census->warnings[i]]))
            census->warnings[kept++] = census->warnings[i];
    census->warning_count = kept;
    return census->unplaced >= 0 && census->unplaced <= census->open;
}

/* Treats rooms as independent, and gives each the odds of the warning that tells most against it.
 */
static void estimate(const struct census *census, chance *odds)
{
    const struct beliefs *beliefs = census->beliefs;
    chance usual = chance_of(census->unplaced, census->open);
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        if (census->marks[room] == OPEN)
            odds[room] = usual;
    for (int i = 0; i < census->warning_count; i++) {
        uint16_t suspects[WUMPUS_MAX_TUNNELS];
        int count = suspects_of(census, &beliefs->map[census->warnings[i]], suspects);
        chance none = CERTAIN;
        for (int j = 0; j < count; j++)
            none = chance_both(none, chance_not(usual));
        chance each = chance_of(usual, chance_not(none));
        for (int j = 0; j < count; j++)
            odds[suspects[j]] = (chance)most(odds[suspects[j]], each);
    }
}

static bool is_countable(const struct census *census)
{
    int64_t branches = 1;
    if (census->unplaced > EXACT_HAZARDS)
        return false;
    for (int i = 0; i < least(census->unplaced, census->warning_count); i++)
        branches *= census->beliefs->rules.tunnels;
    return branches <= EXACT_BRANCHES;
}

bool hazard_odds(const struct beliefs *beliefs, int kind, chance *odds)
{
    struct census census;
    census.beliefs = beliefs;
    census.open = census.warning_count = 0;
    census.unplaced = kind == SENSE_PIT ? beliefs->rules.pits : beliefs->rules.bats;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        const struct note *note = &beliefs->notes[room];
        bool seen = kind == SENSE_BATS && note->roost, cleared = note->cleared & kind;
        if (seen && cleared)
            return false;
        census.marks[room] = seen ? TAKEN : cleared ? EMPTY : OPEN;
        census.open += !seen && !cleared;
        census.unplaced -= seen;
        census.warnings[census.warning_count] = (uint16_t)room;
        census.warning_count += (note->warned & kind) != 0;
    }
    if (!take_the_obvious(&census))
        return false;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        odds[room] = census.marks[room] == TAKEN ? CERTAIN : 0;
    if (is_countable(&census))
        return count_exactly(&census, odds);
    estimate(&census, odds);
    return true;
}
