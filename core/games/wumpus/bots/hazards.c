/* The odds of one kind of hazard, pits or bats, in each room.
 *
 * Every deal that explains each warning and avoids each cleared room is equally likely, so the odds
 * are counts of deals. The two kinds are counted apart: that they never share a room is used only
 * where a roost has been seen. */
#include "core/games/wumpus/bots/hazards.h"

#include <string.h>

/* Within these, a count takes little time and stays below 2^40. */
enum { EXACT_HAZARDS = 4, EXACT_BRANCHES = 1024 };

enum mark { OPEN, EMPTY, TAKEN };

struct deal_counter {
    const struct beliefs *beliefs;
    int open, unplaced; /* rooms that are OPEN, and hazards that are in no TAKEN one */
    int warning_count;
    uint16_t warnings[ROOM_SLOTS];
    uint8_t marks[ROOM_SLOTS];

    /* A room holds a hazard in `anywhere + extra[room]` of the deals. */
    int64_t anywhere, extra[ROOM_SLOTS];
};

static bool explained(const struct deal_counter *counter, const struct room_tunnels *place)
{
    for (int i = 0; i < place->exit_count; i++)
        if (counter->marks[place->exits[i]] == TAKEN)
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
static int64_t count_deals(struct deal_counter *counter, int next)
{
    const struct room_tunnels *map = counter->beliefs->map;
    while (next < counter->warning_count && explained(counter, &map[counter->warnings[next]]))
        next++;
    if (next == counter->warning_count) {
        if (counter->open > 0)
            counter->anywhere += combinations(counter->open - 1, counter->unplaced - 1);
        return combinations(counter->open, counter->unplaced);
    }

    const struct room_tunnels *place = &map[counter->warnings[next]];
    uint16_t tried[WUMPUS_MAX_TUNNELS];
    int tries = 0;
    int64_t deals = 0;
    for (int i = 0; counter->unplaced > 0 && i < place->exit_count; i++) {
        int room = place->exits[i];
        if (counter->marks[room] != OPEN)
            continue;
        /* While a room is not OPEN, it has no part in what is added to `anywhere`. */
        counter->extra[room] += counter->anywhere;
        counter->marks[room] = TAKEN;
        counter->open--;
        counter->unplaced--;
        int64_t with_room = count_deals(counter, next + 1);
        counter->unplaced++;
        counter->marks[room] = EMPTY;
        counter->extra[room] += with_room;
        deals += with_room;
        tried[tries++] = (uint16_t)room;
    }
    for (int i = 0; i < tries; i++) {
        counter->marks[tried[i]] = OPEN;
        counter->extra[tried[i]] -= counter->anywhere;
    }
    counter->open += tries;
    return deals;
}

static bool count_exactly(struct deal_counter *counter, chance *odds)
{
    int rooms = counter->beliefs->rules.rooms;
    counter->anywhere = 0;
    memset(counter->extra, 0, ((size_t)rooms + 1) * sizeof counter->extra[0]);
    int64_t deals = count_deals(counter, 0);
    if (deals == 0)
        return false;
    chance usual = chance_of(counter->anywhere, deals);
    for (int room = 1; room <= rooms; room++)
        if (counter->marks[room] == OPEN)
            odds[room] = counter->extra[room]
                             ? chance_of(counter->anywhere + counter->extra[room], deals)
                             : usual;
    return true;
}

/* Lists the rooms that could explain a warning. */
static int suspects_of(const struct deal_counter *counter, const struct room_tunnels *place,
                       uint16_t *suspects)
{
    int count = 0;
    for (int i = 0; i < place->exit_count; i++)
        if (counter->marks[place->exits[i]] == OPEN)
            suspects[count++] = place->exits[i];
    return count;
}

/* Places the hazard of each warning that has one suspect, and drops the warnings now explained. */
static bool place_forced_hazards(struct deal_counter *counter)
{
    const struct room_tunnels *map = counter->beliefs->map;
    for (int i = 0; i < counter->warning_count; i++) {
        const struct room_tunnels *place = &map[counter->warnings[i]];
        uint16_t suspects[WUMPUS_MAX_TUNNELS];
        if (explained(counter, place))
            continue;
        int count = suspects_of(counter, place, suspects);
        if (count == 0)
            return false;
        if (count == 1) {
            counter->marks[suspects[0]] = TAKEN;
            counter->open--;
            counter->unplaced--;
        }
    }
    int slots = 0;
    for (int i = 0; i < counter->warning_count; i++)
        if (!explained(counter, &map[counter->warnings[i]]))
            counter->warnings[slots++] = counter->warnings[i];
    counter->warning_count = slots;
    return counter->unplaced >= 0 && counter->unplaced <= counter->open;
}

/* Treats rooms as independent, and gives each the highest odds that any one warning implies. */
static void estimate(const struct deal_counter *counter, chance *odds)
{
    const struct beliefs *beliefs = counter->beliefs;
    chance usual = chance_of(counter->unplaced, counter->open);
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        if (counter->marks[room] == OPEN)
            odds[room] = usual;
    for (int i = 0; i < counter->warning_count; i++) {
        uint16_t suspects[WUMPUS_MAX_TUNNELS];
        int count = suspects_of(counter, &beliefs->map[counter->warnings[i]], suspects);
        chance none = CERTAIN;
        for (int j = 0; j < count; j++)
            none = chance_both(none, chance_not(usual));
        chance each = chance_of(usual, chance_not(none));
        for (int j = 0; j < count; j++)
            odds[suspects[j]] = (chance)max64(odds[suspects[j]], each);
    }
}

static bool is_countable(const struct deal_counter *counter)
{
    int64_t branches = 1;
    if (counter->unplaced > EXACT_HAZARDS)
        return false;
    for (int i = 0; i < min64(counter->unplaced, counter->warning_count); i++)
        branches *= counter->beliefs->rules.tunnels;
    return branches <= EXACT_BRANCHES;
}

bool hazard_odds(const struct beliefs *beliefs, int kind, chance *odds)
{
    struct deal_counter counter;
    counter.beliefs = beliefs;
    counter.open = counter.warning_count = 0;
    counter.unplaced = kind == SENSE_PIT ? beliefs->rules.pits : beliefs->rules.bats;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        const struct room_notes *note = &beliefs->notes[room];
        bool seen = kind == SENSE_BATS && note->roost, cleared = note->cleared & kind;
        if (seen && cleared)
            return false;
        counter.marks[room] = seen ? TAKEN : cleared ? EMPTY : OPEN;
        counter.open += !seen && !cleared;
        counter.unplaced -= seen;
        counter.warnings[counter.warning_count] = (uint16_t)room;
        counter.warning_count += (note->warned & kind) != 0;
    }
    if (!place_forced_hazards(&counter))
        return false;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        odds[room] = counter.marks[room] == TAKEN ? CERTAIN : 0;
    if (is_countable(&counter))
        return count_exactly(&counter, odds);
    estimate(&counter, odds);
    return true;
}
