#include "core/games/wumpus/bots/aim.h"

#include <string.h>

/* The most paths that one search tries. A longer flight is put together from several legs. */
enum { PATHS_A_LEG = 600 };

struct path_search {
    const struct beliefs *beliefs;
    int from, leg_end;
    chance tunnel_chance; /* that a woken wumpus takes one given tunnel */
    struct shot shot, best;
    bool flown[ROOM_SLOTS];
};

/* Being eaten loses the hunt and a plain miss only costs an arrow, so the first has a penalty. */
static int64_t shot_score(const struct shot *shot)
{
    return (int64_t)shot->kill - 4 * (int64_t)shot->eaten;
}

static void extend_path(struct path_search *search, int at)
{
    const struct beliefs *beliefs = search->beliefs;
    const struct room_tunnels *place = &beliefs->map[at];
    struct shot *shot = &search->shot;
    chance kill = shot->kill, eaten = shot->eaten;
    int length = shot->length;
    for (int i = 0; i < place->exit_count; i++) {
        int room = place->exits[i];
        if (search->flown[room])
            continue;
        chance odds = beliefs->wumpus[room];
        shot->rooms[length] = (uint16_t)room;
        shot->length = length + 1;
        shot->kill = kill + odds;
        shot->eaten = eaten;
        if (eaten && has_known_tunnel(&beliefs->map[search->from], room))
            shot->eaten -= chance_both(odds, search->tunnel_chance);
        if (search->best.length == 0 || shot_score(shot) > shot_score(&search->best))
            search->best = *shot;
        if (length + 1 < search->leg_end) {
            search->flown[room] = true;
            extend_path(search, room);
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

struct shot aim(const struct beliefs *beliefs, int from)
{
    const struct room_tunnels *place = &beliefs->map[from];
    struct path_search search;
    search.beliefs = beliefs;
    search.from = from;
    search.tunnel_chance = wumpus_move_chance(beliefs) / beliefs->rules.tunnels;
    search.best = (struct shot){0};
    for (int i = 0; i < place->exit_count; i++)
        search.best.eaten += chance_both(beliefs->wumpus[place->exits[i]], search.tunnel_chance);
    memset(search.flown, 0, (size_t)beliefs->rules.rooms + 1);
    search.flown[from] = true;

    int leg = leg_length(&beliefs->rules), flown;
    do {
        flown = search.best.length;
        for (int i = 0; i < flown; i++)
            search.flown[search.best.rooms[i]] = true;
        search.shot = search.best;
        search.leg_end = (int)min64(flown + leg, beliefs->rules.range);
        extend_path(&search, flown ? search.best.rooms[flown - 1] : from);
    } while (search.best.length > flown && search.leg_end < beliefs->rules.range);
    return search.best;
}

bool shot_crosses(const struct shot *shot, int room)
{
    for (int i = 0; i < shot->length; i++)
        if (shot->rooms[i] == room)
            return true;
    return false;
}

void shot_overshoot(const struct beliefs *beliefs, struct shot *shot)
{
    int last = shot->rooms[shot->length - 1], guess = 0;
    if (shot->length == beliefs->rules.range || beliefs->map[last].mapped ||
        has_known_tunnel(&beliefs->map[beliefs->room], last))
        return;
    /* If no tunnel leads to the room named, the arrow takes any, and none leads to the hunter. */
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        if (!beliefs->map[room].mapped && !shot_crosses(shot, room) &&
            beliefs->wumpus[room] > beliefs->wumpus[guess])
            guess = room;
    if (guess)
        shot->rooms[shot->length++] = (uint16_t)guess;
}

/* This is indexed by arrows in hand, and was tuned on the classic settings. More arrows add
 * nothing. */
static const struct {
    chance wins;    /* the chance of winning the present cave */
    chance forgoes; /* the share of later kills that a fuller quiver would have made */
} quivers[] = {
    {0, CERTAIN},
    {PER_MILLE(950), PER_MILLE(500)},
    {PER_MILLE(975), PER_MILLE(300)},
    {PER_MILLE(985), PER_MILLE(170)},
    {PER_MILLE(990), PER_MILLE(70)},
    {PER_MILLE(992), 0},
};

chance kill_worth(const struct beliefs *beliefs, int arrows)
{
    chance forgone = quivers[min64(arrows, COUNT(quivers) - 1)].forgoes;
    return CERTAIN - forgone / CAVES_FORESEEN * beliefs->caves_ahead;
}

chance quiver_worth(const struct beliefs *beliefs, int arrows)
{
    return chance_both(quivers[min64(arrows, COUNT(quivers) - 1)].wins,
                       kill_worth(beliefs, arrows));
}
