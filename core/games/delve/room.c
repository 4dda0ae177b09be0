/* Building a room. The order of the draws here is part of the rules. */
#include <string.h>

#include "core/games/delve/state.h"

enum { COIN_PERCENT = 30, BLADE_PERCENT = 62, BOW_PERCENT = 20 };
enum { TIER_DIE = 1000, TIER_GAIN_A_ROOM = 6, FINE_FROM = 720, RARE_FROM = 940, NAMED_FROM = 985 };

/* A whole percentage is thrown on a d100, so that a sweep of them keeps to the same dice. */
static struct delve_chance chance_from(struct karst_value value)
{
    uint32_t die = 100 % value.out_of == 0 ? 100 : value.out_of;
    return (struct delve_chance){(uint32_t)value.number * (die / value.out_of), die};
}

void delve_take_settings(struct delve *state, const struct karst_setup *setup)
{
    const struct karst_value *settings = setup->settings;
    state->seen.depth = (uint8_t)settings[DELVE_SET_DEPTH].number;
    state->seen.monster_slots = (uint8_t)delve_monster_slots(setup);
    state->monsters = (uint8_t)settings[DELVE_SET_MONSTERS].number;
    state->extra_health = (int16_t)(settings[DELVE_SET_HEALTH].number - 100);
    state->extra_damage = (int16_t)(settings[DELVE_SET_DAMAGE].number - 100);
    state->loot_chance = chance_from(settings[DELVE_SET_LOOT]);
    state->shrine_chance = chance_from(settings[DELVE_SET_SHRINES]);
}

static delve_squares largest_region(delve_squares floor)
{
    delve_squares largest = 0;
    while (grid_count(floor) > grid_count(largest)) {
        delve_squares region = grid_flood(grid_first(floor), floor);
        if (grid_count(region) > grid_count(largest))
            largest = region;
        floor &= ~region;
    }
    return largest;
}

/* Floor that is cut off from the largest region counts as rubble. */
void delve_derive_walls(struct delve *state)
{
    struct delve_view *seen = &state->seen;
    delve_squares floor = GRID_ALL;
    for (int i = 0; i < DELVE_RUBBLE; i++)
        floor &= ~grid_at(state->rubble[i]);
    seen->open = largest_region(floor);

    memset(seen->walls, true, sizeof seen->walls);
    for (int y = 1; y <= GRID_ROWS; y++)
        memset(&seen->walls[y][1], false, GRID_COLUMNS);
    for (delve_squares stone = GRID_ALL & ~seen->open; stone; stone &= stone - 1) {
        struct delve_place place = grid_place(stone);
        seen->walls[place.y][place.x] = true;
    }
}

static void scatter_rubble(const struct delve_turn *turn)
{
    for (int i = 0; i < DELVE_RUBBLE; i++)
        turn->state->rubble[i] = grid_place(UINT64_C(1) << karst_below(turn->dice, GRID_SQUARES));
    delve_derive_walls(turn->state);
}

/* Counts past the squares that are taken, which are far fewer than the vacant ones. */
static delve_squares any_vacant_square(const struct delve_turn *turn)
{
    delve_squares vacant = grid_vacant(turn->seen);
    delve_squares square = UINT64_C(1) << karst_below(turn->dice, grid_count(vacant));
    for (delve_squares taken = GRID_ALL & ~vacant; taken; taken &= taken - 1)
        square <<= grid_first(taken) <= square;
    return square;
}

static void stand(struct delve_actor *actor, delve_squares square)
{
    struct delve_place place = grid_place(square);
    actor->x = place.x;
    actor->y = place.y;
    actor->at = square;
}

static enum delve_kind roll_kind(struct karst_dice *dice)
{
    static const enum delve_kind alike[] = {DELVE_BLADE, DELVE_ARMOUR, DELVE_CHARM};
    enum delve_kind kind = alike[karst_below(dice, COUNT(alike))];
    if (kind != DELVE_BLADE)
        return kind;
    uint32_t roll = karst_below(dice, 100);
    if (roll < BLADE_PERCENT)
        return DELVE_BLADE;
    return roll < BLADE_PERCENT + BOW_PERCENT ? DELVE_BOW : DELVE_ROD;
}

static void roll_loot(const struct delve_turn *turn, int health, struct delve_loot *loot)
{
    struct karst_dice *dice = turn->dice;
    if (karst_below(dice, turn->state->loot_chance.die) >= turn->state->loot_chance.faces)
        return;
    int luck = (int)karst_below(dice, TIER_DIE) + health;
    luck += TIER_GAIN_A_ROOM * (turn->seen->room - 1);
    int tier = (luck >= FINE_FROM) + (luck >= RARE_FROM) + (luck >= NAMED_FROM);
    if (karst_below(dice, 100) < COIN_PERCENT) {
        loot->coin = (uint16_t)(1 + karst_below(dice, DELVE_COIN_DIE) + tier * DELVE_COIN_A_TIER);
        return;
    }
    enum delve_kind kind = roll_kind(dice);
    const struct delve_kind_facts *facts = &delve_kinds[kind];
    loot->item = (struct delve_item){.kind = (uint8_t)kind, .tier = (uint8_t)tier, .fresh = true};
    loot->item.adjective = (uint8_t)karst_below(dice, DELVE_ADJECTIVES);
    loot->item.noun = (uint8_t)(facts->first_noun + karst_below(dice, facts->nouns));
    if (tier == DELVE_RARE)
        turn->state->rare_made++;
    if (tier == DELVE_NAMED)
        turn->state->named_made++;
}

static void place_monster(const struct delve_turn *turn, int index)
{
    struct delve_view *seen = turn->seen;
    struct delve_actor *monster = &seen->monsters[index];
    stand(monster, any_vacant_square(turn));
    seen->monsters_at |= monster->at;
    seen->prowling |= (uint8_t)seat_bit(index);

    uint32_t weakest = (uint32_t)min64(DELVE_RAT + (seen->room - 1) / 2, DELVE_OGRE);
    monster->species = (uint8_t)(weakest + karst_below(turn->dice, DELVE_OGRE + 1 - weakest));
    monster->extra_health = turn->state->extra_health;
    monster->extra_damage = turn->state->extra_damage;
    delve_derive_stats(monster);
    monster->hp = monster->max_hp;
    roll_loot(turn, delve_species[monster->species].health, &turn->state->loot[index]);
}

static void place_players(struct delve_view *seen)
{
    for (int seat = 0; seat < seen->seats; seat++) {
        struct delve_actor *player = &seen->players[seat];
        player->x = player->y = 0;
        if (seats_have(seen->standing, seat)) {
            stand(player, grid_first(grid_vacant(seen)));
            seen->players_at |= player->at;
            player->rooms = seen->room;
        }
    }
}

static void place_shrine(const struct delve_turn *turn)
{
    if (karst_below(turn->dice, turn->state->shrine_chance.die) >= turn->state->shrine_chance.faces)
        return;
    turn->seen->shrine_at = any_vacant_square(turn);
    turn->seen->shrine = grid_place(turn->seen->shrine_at);
    turn->state->shrines_made++;
}

static void announce(const struct delve_view *seen, struct karst_events *events)
{
    struct delve_args list = {3, {seen->room, seen->depth, seen->shrine_at != 0}};
    FOR_EACH_SEAT (index, seen->prowling)
        list.args[list.count++] = seen->monsters[index].species;
    karst_emit(events, DELVE_ENTERED, -1, KARST_EVERYONE, list.args, list.count);

    int32_t letters[DELVE_HEIGHT * DELVE_WIDTH];
    for (int i = 0; i < (int)COUNT(letters); i++)
        letters[i] = (unsigned char)delve_look(seen, i % DELVE_WIDTH, i / DELVE_WIDTH).letter;
    karst_emit(events, DELVE_MAPPED, -1, KARST_EVERYONE, letters, (int)COUNT(letters));
}

/* Clears everything from the previous room except the players. */
static void leave_behind(struct delve *state)
{
    struct delve_view *seen = &state->seen;
    memset(seen->monsters, 0, sizeof seen->monsters);
    memset(state->loot, 0, sizeof state->loot);
    memset(seen->floor, 0, sizeof seen->floor);
    memset(seen->purses, 0, sizeof seen->purses);
    seen->floor_count = seen->purse_count = seen->turn = 0;
    seen->players_at = seen->items_at = seen->coin_at = seen->shrine_at = 0;
    seen->shrine = (struct delve_place){0};
    seen->choosing = false;
}

void delve_enter(const struct delve_turn *turn)
{
    struct delve_view *seen = turn->seen;
    if (seen->room++ > 0)
        leave_behind(turn->state);
    scatter_rubble(turn);
    place_players(seen);
    int monsters = turn->state->monsters ? turn->state->monsters : seats_count(seen->standing);
    for (int index = 0; index < monsters; index++)
        place_monster(turn, index);
    place_shrine(turn);
    if (turn->events)
        announce(seen, turn->events);
}
