/* The veteran bot, which plays to survive.
 *
 * Monsters are predictable, and cannot step and strike in the same turn. So the veteran lets them
 * walk into its reach and strikes first. When a blow could kill it, it keeps one step ahead of them
 * until its friends have won or the room's time is up. All of its arithmetic is in integers. */
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/state.h"

enum { CERTAIN = 1000, STAY = DELVE_DIRECTIONS };

/* These were tuned over some thousands of games for each value. */
enum {
    MAX_RISK = 200, /* of CERTAIN, in one exchange of blows */
    LOOKAHEAD_TURNS = 8,
    MAX_SEPARATING_TURNS = 30, /* after this, it fights several monsters at once */
    DETOUR_STEPS = 2,          /* for loot, during a fight */
    STURDY_HEALTH = 8,         /* enough that a friend will stand and fight */
    SHRINE_WORTH = 3,          /* the least health that is worth the walk and the coin */
    FIT_HEALTH = 12,           /* the health needed to descend with no haul */
    HAUL_A_POINT = 8,          /* it needs a point more for each this much haul */
};

/* ---- Odds ------------------------------------------------------------------------------------ */

static int chance_to_hit(struct delve_weapon weapon, const struct delve_actor *target)
{
    int misses = weapon.kind == DELVE_ROD ? 0 : target->guard;
    return CERTAIN - CERTAIN * misses / DELVE_GUARD_DIE;
}

/* The chance that one blow from an adjacent square does at least this much damage. */
static int chance_to_deal(const struct delve_actor *attacker, const struct delve_actor *target,
                          int damage)
{
    struct delve_weapon weapon = delve_weapon_for(attacker, 1);
    int faces = (int)max64(0, min64(weapon.die, weapon.die - damage + 1));
    return chance_to_hit(weapon, target) * faces / weapon.die;
}

/* Roughly the chance of dying in one exchange of blows with a set of monsters. */
static int risk_of_fighting(const struct delve_view *seen, const struct delve_actor *me,
                            unsigned foes)
{
    int risk = 0;
    FOR_EACH_SEAT (i, foes) {
        const struct delve_actor *foe = &seen->monsters[i];
        int survives = CERTAIN - chance_to_deal(me, foe, foe->hp);
        risk += survives * chance_to_deal(foe, me, me->hp) / CERTAIN;
    }
    return risk;
}

static unsigned monsters_beside(const struct delve_view *seen, delve_squares square)
{
    unsigned beside = 0;
    FOR_EACH_SEAT (i, seen->prowling)
        beside |= (unsigned)((grid_around(square) & seen->monsters[i].at) != 0) << i;
    return beside;
}

/* ---- Looking ahead --------------------------------------------------------------------------- */

/* The room as it would be if friends stood still and every monster came for us. */
struct chase {
    delve_squares me, vacant;
    unsigned prowling;
    delve_squares monsters[DELVE_MAX_MONSTERS];
};

static struct chase chase_from(const struct delve_view *seen, const struct delve_actor *me)
{
    struct chase chase = {me->at, grid_vacant(seen), seen->prowling, {0}};
    FOR_EACH_SEAT (i, seen->prowling)
        chase.monsters[i] = seen->monsters[i].at;
    return chase;
}

static bool step_if_vacant(struct chase *chase, delve_squares *who, int direction)
{
    delve_squares to = grid_shift(*who, direction) & chase->vacant;
    if (to) {
        chase->vacant ^= *who | to;
        *who = to;
    }
    return to != 0;
}

/* Plays a turn in which we step or STAY. False if we cannot, or would be struck. */
static bool chase_turn(struct chase *chase, int way)
{
    if (way != STAY && !step_if_vacant(chase, &chase->me, way))
        return false;
    struct delve_place me = grid_place(chase->me);
    FOR_EACH_SEAT (i, chase->prowling) {
        delve_squares *monster = &chase->monsters[i];
        if (*monster & grid_around(chase->me))
            return false;
        struct delve_place it = grid_place(*monster);
        int direction = grid_approach(*monster, me.x - it.x, me.y - it.y, chase->vacant);
        if (direction != GRID_NO_WAY)
            step_if_vacant(chase, monster, direction);
    }
    return true;
}

/* How many turns, up to `turns`, we can avoid being struck if we begin with `way`. */
static int safe_turns(struct chase chase, int way, int turns)
{
    if (turns == 0 || !chase_turn(&chase, way))
        return 0;
    int longest = 0;
    for (int next = STAY; next >= 0 && longest < turns - 1; next--)
        longest = (int)max64(longest, safe_turns(chase, next, turns - 1));
    return 1 + longest;
}

/* Returns the way that keeps us safe for longest, which is `preferred` on a tie, or GRID_NO_WAY if
 * we are cornered. */
static int flee(const struct delve_view *seen, const struct delve_actor *me, int preferred)
{
    struct chase chase = chase_from(seen, me);
    int turns = (int)min64(LOOKAHEAD_TURNS, DELVE_ROOM_TURNS - seen->turn);
    int longest = preferred == GRID_NO_WAY ? 0 : safe_turns(chase, preferred, turns);
    int best = longest > 0 ? preferred : GRID_NO_WAY;
    for (int way = STAY; way >= 0 && longest < turns; way--) {
        int safe = safe_turns(chase, way, turns);
        if (safe > longest) {
            longest = safe;
            best = way;
        }
    }
    return best;
}

/* Every square that our weapons could hit. */
static delve_squares within_reach(const struct chase *chase, int reach)
{
    delve_squares covered = 0;
    for (int direction = 0; direction < DELVE_DIRECTIONS; direction++) {
        delve_squares square = chase->me;
        for (int distance = 1; distance <= reach; distance++) {
            square = grid_shift(square, direction);
            covered |= square;
            square &= chase->vacant;
        }
    }
    return covered;
}

/* The way after which a monster walks into our reach, and fewest are beside us; or GRID_NO_WAY. */
static int ambush(const struct delve_view *seen, const struct delve_actor *me)
{
    int best = GRID_NO_WAY, fewest = DELVE_MAX_MONSTERS + 1;
    for (int way = STAY; way >= 0; way--) {
        struct chase chase = chase_from(seen, me);
        if (!chase_turn(&chase, way))
            continue;
        delve_squares monsters = 0;
        FOR_EACH_SEAT (i, seen->prowling) {
            const struct delve_actor *monster = &seen->monsters[i];
            int prey = grid_nearest(seen->players, seen->standing, monster);
            monsters |= &seen->players[prey] == me ? chase.monsters[i] : 0;
        }
        int crowd = grid_count(monsters & grid_around(chase.me));
        if (monsters & within_reach(&chase, me->reach) && crowd < fewest) {
            fewest = crowd;
            best = way;
        }
    }
    return best;
}

/* ---- A fight --------------------------------------------------------------------------------- */

static int action_for(int way)
{
    return way == STAY || way == GRID_NO_WAY ? DELVE_WAIT : DELVE_MOVE + way;
}

static delve_squares piles_near(const struct delve_view *seen, const struct delve_actor *me)
{
    delve_squares near = me->at;
    for (int steps = 0; steps < DETOUR_STEPS; steps++)
        near |= grid_around(near) & grid_vacant(seen);
    return near & delver_piles(seen, me);
}

/* The way to a shrine or some loot, which a wounded player prefers when it flees. */
static int way_to_relief(const struct delve_view *seen, const struct delve_actor *me)
{
    bool prays = seen->shrine_at && delve_mendable(me) >= SHRINE_WORTH;
    return delver_route(seen, me, prays ? seen->shrine_at : delver_piles(seen, me));
}

/* The monsters that would strike a friend rather than us: ties go to the lower seat. */
static unsigned monsters_kept_busy(const struct delve_view *seen, const struct delve_actor *me)
{
    unsigned busy = 0;
    for (const struct delve_actor *ally = seen->players; ally < me; ally++)
        busy |= ally->hp >= STURDY_HEALTH ? monsters_beside(seen, ally->at) : 0;
    return busy;
}

static bool should_back_off(const struct delve_view *seen, const struct delve_actor *me)
{
    unsigned idle = ~monsters_kept_busy(seen, me);
    unsigned beside = monsters_beside(seen, me->at) & idle;
    unsigned nearest = seat_bit(grid_nearest(seen->monsters, seen->prowling, me)) & idle;
    bool mobbed = seats_count(beside) > 1 && seen->turn < MAX_SEPARATING_TURNS;
    return mobbed || risk_of_fighting(seen, me, beside | nearest) > MAX_RISK;
}

static int fight(const struct delve_view *seen, const struct delve_actor *me)
{
    int target = delver_target(seen, me);
    if (should_back_off(seen, me)) {
        bool has_shot = target != GRID_NO_WAY;
        int way = flee(seen, me, has_shot ? STAY : way_to_relief(seen, me));
        if (way != GRID_NO_WAY && !(way == STAY && has_shot))
            return action_for(way);
    }
    if (target != GRID_NO_WAY)
        return DELVE_ATTACK + target;

    int way = delver_route(seen, me, piles_near(seen, me));
    if (way == GRID_NO_WAY)
        way = ambush(seen, me);
    return action_for(way == GRID_NO_WAY ? delver_route(seen, me, seen->monsters_at) : way);
}

/* ---- Afterwards ------------------------------------------------------------------------------ */

/* The piles with something that beats our best of its kind, or the item that we would drop. A full
 * pack always holds two of some kind, so dropping never weakens us. */
static delve_squares piles_worth_a_swap(const struct delve_view *seen, const struct delve_actor *me)
{
    if (me->held < DELVE_PACK)
        return 0;
    int best[DELVE_KINDS] = {0}, spare_tier = me->pack[delve_least_useful(me)].tier;
    for (int i = 0; i < me->held; i++)
        best[me->pack[i].kind] = (int)max64(best[me->pack[i].kind], delve_power(&me->pack[i]));
    delve_squares piles = 0;
    for (int i = 0; i < seen->floor_count; i++) {
        const struct delve_item *item = &seen->floor[i].item;
        if (item->tier > spare_tier || delve_power(item) > best[item->kind])
            piles |= grid_at(seen->floor[i].place);
    }
    return piles & grid_vacant(seen);
}

/* The shrine serves one player: whoever it would do most for, beyond what the stairs mend. */
static bool needs_shrine(const struct delve_view *seen, const struct delve_actor *me)
{
    const struct delve_actor *neediest = NULL;
    int most_gained = SHRINE_WORTH - 1;
    FOR_EACH_SEAT (seat, seen->standing) {
        const struct delve_actor *player = &seen->players[seat];
        int lasting = player->max_hp - player->hp - DELVE_STAIRS_MEND;
        int gained = (int)min64(delve_mendable(player), lasting);
        if (gained > most_gained) {
            most_gained = gained;
            neediest = player;
        }
    }
    return neediest == me && seen->room < seen->depth;
}

/* Every veteran of a party comes to the same answer. */
static int descend_or_leave(const struct delve_view *seen)
{
    int spare_health = 0;
    FOR_EACH_SEAT (seat, seen->standing) {
        const struct delve_actor *player = &seen->players[seat];
        spare_health += (int)min64(player->hp + DELVE_STAIRS_MEND, player->max_hp);
        spare_health -= FIT_HEALTH + delve_haul_worth(player) / HAUL_A_POINT;
    }
    return spare_health >= 0 && seen->room < seen->depth ? DELVE_DESCEND : DELVE_LEAVE;
}

static int after_fight(const struct delve_view *seen, const struct delve_actor *me)
{
    delve_squares swaps = piles_worth_a_swap(seen, me);
    if (swaps & grid_around(me->at))
        return DELVE_DROP;
    int way = delver_route(seen, me, swaps | delver_piles(seen, me));
    if (way == GRID_NO_WAY && needs_shrine(seen, me))
        way = delver_route(seen, me, seen->shrine_at & grid_vacant(seen));
    return way == GRID_NO_WAY ? descend_or_leave(seen) : action_for(way);
}

static enum karst_status veteran(void *memory, const void *view, int seat, struct karst_dice *dice,
                                 struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)dice, (void)error;
    const struct delve_view *seen = view;
    const struct delve_actor *me = &seen->players[seat];
    if (seen->choosing)
        delve_input(input, descend_or_leave(seen));
    else
        delve_input(input, seen->prowling ? fight(seen, me) : after_fight(seen, me));
    return KARST_OK;
}

static void advise(void *memory, const void *view, struct karst_text *text)
{
    const struct delve_view *seen = view;
    const struct delve_actor *me = &seen->players[*(const int *)memory];
    if (seen->prowling) {
        int nearest = grid_nearest(seen->monsters, seen->prowling, me);
        int risk = risk_of_fighting(seen, me, monsters_beside(seen, me->at) | seat_bit(nearest));
        karst_say(text, "The nearest monster is the %s. ",
                  delve_species[seen->monsters[nearest].species].name);
        if (risk == 0)
            karst_say(text, "One exchange of blows is unlikely to kill you.");
        else
            karst_say(text, "One exchange of blows kills you about %d times in 100.",
                      (int)max64(1, min64(risk, CERTAIN) * 100 / CERTAIN));
    } else if (!seen->choosing && after_fight(seen, me) < DELVE_DESCEND) {
        karst_say(text, "No monster lives, and there is still something worth having here.");
    } else if (seen->room < seen->depth) {
        karst_say(text, "The party %s the health to risk its haul on another room.",
                  descend_or_leave(seen) == DELVE_DESCEND ? "has" : "lacks");
    }
}

/* Its memory is its seat, which only advise() is not told. */
static enum karst_status open_veteran(void *memory, const struct karst_setup *setup, int seat,
                                      const char *argument, struct karst_error *error)
{
    (void)setup, (void)argument, (void)error;
    *(int *)memory = seat;
    return KARST_OK;
}

KARST_LOOP(veteran_loop, delve_engine, veteran)

const struct karst_bot veteran_bot = {sizeof veteran_bot,
                                      "veteran",
                                      "strikes first, flees when hurt, and knows when to go home",
                                      .memory_size = sizeof(int),
                                      .open = open_veteran,
                                      .choose = veteran,
                                      .loop = veteran_loop,
                                      .advise = advise};
