/* A turn of Delve: the players act, the monsters act, and then the room may end. */
#include "core/games/delve/state.h"

/* ---- What players and monsters both do ------------------------------------------------------- */

/* `side` is the squares of the actor's side. */
static void walk(struct delve_actor *actor, int direction, delve_squares *side)
{
    static const int8_t east[DELVE_DIRECTIONS] = {[DELVE_EAST] = 1, [DELVE_WEST] = -1};
    static const int8_t south[DELVE_DIRECTIONS] = {[DELVE_SOUTH] = 1, [DELVE_NORTH] = -1};
    delve_squares to = grid_shift(actor->at, direction);
    *side ^= actor->at | to;
    actor->at = to;
    actor->x = (uint8_t)(actor->x + east[direction]);
    actor->y = (uint8_t)(actor->y + south[direction]);
}

static void gather(const struct delve_turn *turn, struct delve_actor *actor)
{
    if (actor->at & (turn->seen->items_at | turn->seen->coin_at))
        delve_take(turn, actor);
}

/* Returns the damage, which is 0 for a miss. Both dice are thrown whatever the first shows. */
static int strike(struct karst_dice *dice, struct delve_weapon weapon, struct delve_actor *target)
{
    bool hits = weapon.kind == DELVE_ROD || 1 + karst_below(dice, DELVE_GUARD_DIE) > target->guard;
    int damage = hits * (1 + (int)karst_below(dice, weapon.die));
    target->hp = (uint8_t)max64(target->hp - damage, 0);
    return damage;
}

static void remove_player(struct delve_view *seen, int seat)
{
    seen->standing &= (uint8_t)~seat_bit(seat);
    seen->players_at &= ~seen->players[seat].at;
    seen->players[seat].at = 0;
}

/* ---- Players --------------------------------------------------------------------------------- */

static void pray(const struct delve_turn *turn, int seat)
{
    struct delve_actor *player = &turn->seen->players[seat];
    int mended = delve_mendable(player);
    player->hp += (uint8_t)mended;
    player->coin -= (uint16_t)(mended * DELVE_SHRINE_PRICE);
    if (mended > 0) {
        turn->seen->shrine = (struct delve_place){0};
        turn->seen->shrine_at = 0;
    }
    DELVE_EMIT(turn, DELVE_PRAYED, seat, mended, player->hp, player->hp < player->max_hp);
}

static int species_on(const struct delve_view *seen, delve_squares square)
{
    if (square & seen->monsters_at)
        return seen->monsters[grid_who(seen->monsters, seen->prowling, square)].species;
    return square & seen->players_at ? DELVE_PLAYER : DELVE_NOBODY;
}

static void player_moves(const struct delve_turn *turn, int seat, int direction)
{
    struct delve_view *seen = turn->seen;
    struct delve_actor *player = &seen->players[seat];
    delve_squares to = grid_shift(player->at, direction);
    if (!(to & grid_vacant(seen))) {
        DELVE_EMIT(turn, DELVE_BLOCKED, seat, direction, species_on(seen, to));
        return;
    }
    walk(player, direction, &seen->players_at);
    DELVE_EMIT(turn, DELVE_WALKED, seat, player->x, player->y);
    gather(turn, player);
    if (to & seen->shrine_at)
        pray(turn, seat);
}

static void player_attacks(const struct delve_turn *turn, int seat, int direction)
{
    struct delve_view *seen = turn->seen;
    struct delve_actor *player = &seen->players[seat];
    struct grid_target target = grid_aim(seen, player, direction);
    if (!(target.at & seen->monsters_at)) {
        if (target.at)
            DELVE_EMIT(turn, DELVE_HELD, seat, grid_who(seen->players, seen->standing, target.at));
        else
            DELVE_EMIT(turn, DELVE_SWUNG, seat, direction);
        return;
    }
    int index = grid_who(seen->monsters, seen->prowling, target.at);
    struct delve_actor *monster = &seen->monsters[index];
    struct delve_weapon weapon = delve_weapon_for(player, target.distance);
    int damage = strike(turn->dice, weapon, monster);
    DELVE_EMIT(turn, monster->hp > 0 ? DELVE_STRUCK : DELVE_SLEW, seat, index, monster->species,
               damage, monster->hp, weapon.kind, target.distance);
    if (monster->hp > 0)
        return;
    delve_spill(turn, monster, &turn->state->loot[index]);
    seen->prowling &= (uint8_t)~seat_bit(index);
    seen->monsters_at &= ~monster->at;
    monster->at = 0;
    player->kills++;
}

static void player_acts(const struct delve_turn *turn, int seat, int action)
{
    if (action < DELVE_ATTACK)
        player_moves(turn, seat, action - DELVE_MOVE);
    else if (action < DELVE_DROP)
        player_attacks(turn, seat, action - DELVE_ATTACK);
    else if (action == DELVE_DROP)
        delve_drop(turn, seat);
    else if (action != DELVE_WAIT)
        DELVE_EMIT(turn, DELVE_WAITED, seat, action);
}

/* ---- Monsters -------------------------------------------------------------------------------- */

static void monster_attacks(const struct delve_turn *turn, int index, int seat)
{
    const struct delve_actor *monster = &turn->seen->monsters[index];
    struct delve_actor *player = &turn->seen->players[seat];
    struct delve_weapon weapon = delve_weapon_for(monster, 1);
    int damage = strike(turn->dice, weapon, player);
    DELVE_EMIT(turn, player->hp > 0 ? DELVE_MAULED : DELVE_FELL, seat, index, monster->species,
               damage, player->hp, weapon.kind, 1);
    if (player->hp > 0)
        return;
    delve_spill(turn, player, &(struct delve_loot){0});
    remove_player(turn->seen, seat);
}

static void monster_acts(const struct delve_turn *turn, int index)
{
    struct delve_view *seen = turn->seen;
    struct delve_actor *monster = &seen->monsters[index];
    int seat = grid_nearest(seen->players, seen->standing, monster);
    const struct delve_actor *prey = &seen->players[seat];
    int dx = prey->x - monster->x, dy = prey->y - monster->y;
    if (abs(dx) + abs(dy) == 1) {
        monster_attacks(turn, index, seat);
        return;
    }
    int direction = grid_approach(monster->at, dx, dy, grid_vacant(seen));
    if (direction == GRID_NO_WAY)
        return;
    walk(monster, direction, &seen->monsters_at);
    DELVE_EMIT(turn, DELVE_PROWLED, -1, index, monster->species, monster->x, monster->y);
    gather(turn, monster);
}

/* ---- The end of a room ----------------------------------------------------------------------- */

static void end_game(const struct delve_turn *turn, enum delve_outcome outcome)
{
    struct delve_view *seen = turn->seen;
    seen->outcome = (int8_t)outcome;
    seen->choosing = false;
    if (!turn->events)
        return;
    DELVE_EMIT(turn, DELVE_ENDED, -1, (int32_t)outcome, seen->room, seen->depth);
    for (int seat = 0; seat < seen->seats; seat++) {
        const struct delve_actor *player = &seen->players[seat];
        struct delve_args list = {2, {delve_haul_worth(player), player->coin}};
        delve_args_add(&list, player->pack, player->held);
        if (player->hp > 0)
            karst_emit(turn->events, DELVE_HAULED, seat, KARST_EVERYONE, list.args, list.count);
    }
}

/* If everybody said descend or leave, that settles the room and the turn. */
static bool party_chooses(const struct delve_turn *turn, const struct karst_input *inputs)
{
    struct delve_view *seen = turn->seen;
    bool descends = seen->room < seen->depth;
    FOR_EACH_SEAT (seat, seen->standing) {
        if (inputs[seat].bytes[0] < DELVE_DESCEND)
            return false;
        descends &= inputs[seat].bytes[0] == DELVE_DESCEND;
    }
    if (!descends) {
        end_game(turn, DELVE_CLEARED);
        return true;
    }
    FOR_EACH_SEAT (seat, seen->standing) {
        struct delve_actor *player = &seen->players[seat];
        player->hp = (uint8_t)min64(player->hp + DELVE_STAIRS_MEND, player->max_hp);
    }
    delve_enter(turn);
    return true;
}

static bool worth_staying(const struct delve_view *seen)
{
    if (seen->prowling || seen->items_at || seen->coin_at)
        return true;
    if (seen->room < seen->depth && seen->shrine_at)
        FOR_EACH_SEAT (seat, seen->standing)
            if (delve_mendable(&seen->players[seat]) > 0)
                return true;
    return false;
}

static void close_turn(const struct delve_turn *turn, bool was_quiet)
{
    struct delve_view *seen = turn->seen;
    seen->turn++;
    if (!seen->standing) {
        end_game(turn, DELVE_WIPED);
    } else if (seen->turn < DELVE_ROOM_TURNS && worth_staying(seen)) {
        if (!seen->prowling && !was_quiet)
            DELVE_EMIT(turn, DELVE_QUIET, -1, seen->room < seen->depth);
    } else if (seen->prowling || seen->room == seen->depth) {
        end_game(turn, seen->prowling ? DELVE_WITHDREW : DELVE_CLEARED);
    } else {
        seen->choosing = true;
        DELVE_EMIT(turn, DELVE_STAIRS, -1, seen->room);
    }
}

/* ---- The table's functions ------------------------------------------------------------------- */

static struct delve_turn turn_of(struct delve *state, struct karst_dice *dice,
                                 struct karst_events *events)
{
    return (struct delve_turn){state, &state->seen, dice, events};
}

void delve_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                 struct karst_events *events)
{
    const struct delve_turn turn = turn_of(state, dice, events);
    struct delve_view *seen = turn.seen;
    seen->seats = (uint8_t)setup->seats;
    delve_take_settings(state, setup);
    seen->outcome = KARST_PLAYING;
    seen->standing = (uint8_t)seats_below(setup->seats);
    for (int seat = 0; seat < setup->seats; seat++) {
        struct delve_actor *player = &seen->players[seat];
        player->species = DELVE_PLAYER;
        delve_derive_stats(player);
        player->hp = player->max_hp;
    }
    delve_enter(&turn);
}

unsigned delve_due(const void *state)
{
    return ((const struct delve *)state)->seen.standing;
}

int delve_outcome(const void *state)
{
    return ((const struct delve *)state)->seen.outcome;
}

void delve_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                 struct karst_events *events)
{
    const struct delve_turn turn = turn_of(state, dice, events);
    const struct delve_view *seen = turn.seen;
    bool was_quiet = !seen->prowling;
    if (was_quiet && party_chooses(&turn, inputs))
        return;
    FOR_EACH_SEAT (seat, seen->standing)
        player_acts(&turn, seat, inputs[seat].bytes[0]);
    FOR_EACH_SEAT (index, seen->prowling)
        if (seen->standing)
            monster_acts(&turn, index);
    close_turn(&turn, was_quiet);
}

void delve_leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    const struct delve_turn turn = turn_of(state, dice, events);
    struct delve_view *seen = turn.seen;
    seen->players[seat].gone = true;
    remove_player(seen, seat);
    DELVE_EMIT(&turn, DELVE_PARTED, seat, seen->room);
    if (!seen->standing)
        end_game(&turn, seen->prowling ? DELVE_WITHDREW : DELVE_CLEARED);
}
