#include "sim/bots/sage/aim.h"

#include <string.h>

/* The most paths that one search tries. A longer flight is put together from several legs. */
enum { PATHS_A_LEG = 600 };

struct search {
    const struct lore *lore;
    int from, leg_end;
    chance lunge; /* that a woken wumpus takes one given tunnel */
    struct shot shot, best;
    bool flown[ROOM_SLOTS];
};

/* Being eaten loses the hunt, where a plain miss loses only a little of it. */
static int64_t merit(const struct shot *shot)
{
    return (int64_t)shot->kill - 4 * (int64_t)shot->eaten;
}

static void fly_on(struct search *search, int at)
{
    const struct lore *lore = search->lore;
    const struct place *place = &lore->map[at];
    struct shot *shot = &search->shot;
    chance kill = shot->kill, eaten = shot->eaten;
    int length = shot->length;
    for (int i = 0; i < place->exit_count; i++) {
        int room = place->exits[i];
        if (search->flown[room])
            continue;
        chance odds = lore->wumpus[room];
        shot->rooms[length] = (uint16_t)room;
        shot->length = length + 1;
        shot->kill = kill + odds;
        shot->eaten = eaten;
        if (eaten && place_leads_to(&lore->map[search->from], room))
            shot->eaten -= chance_both(odds, search->lunge);
        if (search->best.length == 0 || merit(shot) > merit(&search->best))
            search->best = *shot;
        if (length + 1 < search->leg_end) {
            search->flown[room] = true;
            fly_on(search, room);
            search->flown[room] = false;
        }
    }
}

static int leg_length(const struct wumpus_rules *rules)
{
    int length = 1, onward = rules->tunnels - 1;
    for (int paths = rules->tunnels; length < rules->range && paths * onward <= PATHS_A_LEG;
         paths *= onward)
        length++;
    return length;
}

struct shot aim(const struct lore *lore, int from)
{
    const struct place *place = &lore->map[from];
    struct search search;
    search.lore = lore;
    search.from = from;
    search.lunge = lore_restless(lore) / lore->rules.tunnels;
    search.best = (struct shot){0};
    for (int i = 0; i < place->exit_count; i++)
        search.best.eaten += chance_both(lore->wumpus[place->exits[i]], search.lunge);
    memset(search.flown, 0, (size_t)lore->rules.rooms + 1);
    search.flown[from] = true;

    int leg = leg_length(&lore->rules), flown;
    do {
        flown = search.best.length;
        for (int i = 0; i < flown; i++)
            search.flown[search.best.rooms[i]] = true;
        search.shot = search.best;
        search.leg_end = (int)least(flown + leg, lore->rules.range);
        fly_on(&search, flown ? search.best.rooms[flown - 1] : from);
    } while (search.best.length > flown && search.leg_end < lore->rules.range);
    return search.best;
}

bool shot_crosses(const struct shot *shot, int room)
{
    for (int i = 0; i < shot->length; i++)
        if (shot->rooms[i] == room)
            return true;
    return false;
}

void shot_overshoot(const struct lore *lore, struct shot *shot)
{
    int last = shot->rooms[shot->length - 1], guess = 0;
    if (shot->length == lore->rules.range || lore->map[last].mapped ||
        place_leads_to(&lore->map[lore->room], last))
        return;
    /* If no tunnel leads to the room named, the arrow takes any, and none leads to the hunter. */
    for (int room = 1; room <= lore->rules.rooms; room++)
        if (!lore->map[room].mapped && !shot_crosses(shot, room) &&
            lore->wumpus[room] > lore->wumpus[guess])
            guess = room;
    if (guess)
        shot->rooms[shot->length++] = (uint16_t)guess;
}

/* By arrows in hand, and tuned on the classic settings. Arrows beyond these add nothing. */
static const struct {
    chance wins;    /* the present cave */
    chance forgoes; /* the share of later kills that a fuller quiver would have made */
} quivers[] = {
    {0, CERTAIN},
    {PER_MILLE(950), PER_MILLE(500)},
    {PER_MILLE(975), PER_MILLE(300)},
    {PER_MILLE(985), PER_MILLE(170)},
    {PER_MILLE(990), PER_MILLE(70)},
    {PER_MILLE(992), 0},
};

chance kill_worth(const struct lore *lore, int arrows)
{
    chance forgone = quivers[least(arrows, COUNT(quivers) - 1)].forgoes;
    return CERTAIN - forgone / CAVES_FORESEEN * lore->caves_ahead;
}

chance quiver_worth(const struct lore *lore, int arrows)
{
    return chance_both(quivers[least(arrows, COUNT(quivers) - 1)].wins, kill_worth(lore, arrows));
}
