/* Lists the fields of the state and of the view, and validates a state that has been restored. */
#include "core/games/delve/state.h"
#include "core/text.h"

enum { MAX_HEALTH = 20, MAX_CHARM = 13, MAX_GUARD = 10, MAX_REACH = 4 };

/* The view has the state's public fields, and also the fields that are `derived` from them. */
struct field_builder {
    struct karst_fields *list;
    bool derived;
    char prefix[KARST_MAX_PATH + 1]; /* how the next paths begin */
};

#define PREFIX(builder, ...) karst_say((struct karst_text[]){TEXT((builder)->prefix)}, __VA_ARGS__)
#define MEMBER(builder, object, name, max) \
    KARST_FIELD((builder)->list, (object)->name, 0, max, "%s." #name, (builder)->prefix)

static void list_item(struct field_builder *builder, const struct delve_item *item)
{
    if (builder->derived)
        MEMBER(builder, item, kind, DELVE_CHARM);
    MEMBER(builder, item, noun, DELVE_NOUNS);
    MEMBER(builder, item, adjective, DELVE_ADJECTIVES - 1);
    MEMBER(builder, item, tier, DELVE_NAMED);
}

static void list_place(struct field_builder *builder, const struct delve_place *place)
{
    MEMBER(builder, place, x, GRID_COLUMNS);
    MEMBER(builder, place, y, GRID_ROWS);
}

static void list_actor(struct field_builder *builder, const struct delve_actor *actor,
                       bool is_player, int index, const struct karst_setup *setup)
{
    int extra = is_player ? 0 : (int)max64(setup->settings[DELVE_SET_HEALTH].number - 100, 0);
    int max_hp = delve_raise(MAX_HEALTH, extra) + MAX_CHARM;
    const char *side = is_player ? "players" : "monsters";
    PREFIX(builder, "%s[%d]", side, index);
    if (!is_player)
        MEMBER(builder, actor, species, DELVE_OGRE);
    MEMBER(builder, actor, x, GRID_COLUMNS);
    MEMBER(builder, actor, y, GRID_ROWS);
    MEMBER(builder, actor, hp, max_hp);
    MEMBER(builder, actor, coin, DELVE_MAX_COIN);
    if (is_player) {
        MEMBER(builder, actor, gone, 1);
        MEMBER(builder, actor, kills, UINT8_MAX);
        MEMBER(builder, actor, rooms, DELVE_MAX_DEPTH);
    }
    if (builder->derived) {
        MEMBER(builder, actor, max_hp, max_hp);
        MEMBER(builder, actor, guard, MAX_GUARD);
        MEMBER(builder, actor, reach, MAX_REACH);
        MEMBER(builder, actor, held, DELVE_PACK);
    }
    for (int slot = 0; slot < DELVE_PACK; slot++) {
        PREFIX(builder, "%s[%d].pack[%d]", side, index, slot);
        list_item(builder, &actor->pack[slot]);
    }
}

static void list_seen(struct field_builder *builder, const struct delve_view *seen,
                      const struct karst_setup *setup)
{
    struct karst_fields *list = builder->list;
    int monsters = delve_monster_slots(setup);
    KARST_FIELD(list, seen->room, 1, setup->settings[DELVE_SET_DEPTH].number, "room");
    KARST_FIELD(list, seen->turn, 0, DELVE_ROOM_TURNS, "room_turn");
    KARST_FIELD(list, seen->choosing, 0, 1, "choosing");
    KARST_FIELD(list, seen->outcome, KARST_PLAYING, DELVE_WIPED, "outcome");
    for (int i = 0; i < setup->seats; i++)
        list_actor(builder, &seen->players[i], true, i, setup);
    for (int i = 0; i < monsters; i++)
        list_actor(builder, &seen->monsters[i], false, i, setup);
    PREFIX(builder, "shrine");
    list_place(builder, &seen->shrine);
    for (int i = 0; i < DELVE_FLOOR_SLOTS(setup->seats, monsters); i++) {
        PREFIX(builder, "floor[%d]", i);
        list_place(builder, &seen->floor[i].place);
        list_item(builder, &seen->floor[i].item);
        MEMBER(builder, &seen->floor[i].item, fresh, 1);
    }
    for (int i = 0; i < DELVE_PURSE_SLOTS(setup->seats, monsters); i++) {
        PREFIX(builder, "purses[%d]", i);
        list_place(builder, &seen->purses[i].place);
        MEMBER(builder, &seen->purses[i], coin, DELVE_MAX_COIN);
    }
}

void delve_view_fields(const void *view, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct delve_view *seen = view;
    list_seen(&(struct field_builder){.list = list, .derived = true}, seen, setup);
    for (int y = 0; y < DELVE_HEIGHT; y++)
        KARST_ARRAY(list, seen->walls[y], DELVE_WIDTH, 0, 1, "walls[%d]", y);
}

void delve_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct delve *delve = state;
    struct field_builder builder = {.list = list};
    list_seen(&builder, &delve->seen, setup);
    for (int i = 0; i < delve_monster_slots(setup); i++) {
        PREFIX(&builder, "monsters[%d].loot", i);
        list_item(&builder, &delve->loot[i].item);
        MEMBER(&builder, &delve->loot[i], coin, DELVE_RICHEST_LOOT);
    }
    for (int i = 0; i < DELVE_RUBBLE; i++) {
        KARST_FIELD(list, delve->rubble[i].x, 1, GRID_COLUMNS, "rubble[%d].x", i);
        KARST_FIELD(list, delve->rubble[i].y, 1, GRID_ROWS, "rubble[%d].y", i);
    }
    KARST_FIELD(list, delve->rare_made, 0, UINT8_MAX, "made.rare");
    KARST_FIELD(list, delve->named_made, 0, UINT8_MAX, "made.named");
    KARST_FIELD(list, delve->shrines_made, 0, UINT8_MAX, "made.shrines");
}

/* ---- Fields that came from outside ----------------------------------------------------------- */

/* The coin and items in the whole game. They must still fit their fields in every later turn. */
struct totals {
    int coin, items;
};

/* Lists have no gaps and their empty slots are zeros, so that one position has one hash. */
static bool restore_item(struct delve_item *item, int slot, uint8_t *count, struct totals *totals)
{
    item->kind = (uint8_t)delve_kind_of(item->noun);
    if (!item->noun)
        return !item->adjective && !item->tier && !item->fresh;
    totals->items++;
    return slot == (*count)++;
}

static bool is_nowhere(struct delve_place place)
{
    return place.x == 0 && place.y == 0;
}

static bool restore_actor(const struct delve_view *seen, struct delve_actor *actor,
                          struct totals *totals)
{
    actor->held = 0;
    for (int slot = 0; slot < DELVE_PACK; slot++)
        if (!restore_item(&actor->pack[slot], slot, &actor->held, totals))
            return false;
    totals->coin += actor->coin;
    delve_derive_stats(actor);
    if (actor->species == DELVE_NOBODY) {
        actor->reach = 0;
        if (actor->x || actor->y || actor->coin || actor->held)
            return false;
    }
    bool in_room = actor->hp > 0 && !actor->gone;
    actor->at = in_room ? grid_square(actor->x, actor->y) : 0;
    return actor->hp <= actor->max_hp && (!in_room || actor->at & grid_vacant(seen));
}

static bool restore_actors(struct delve *state, struct totals *totals)
{
    struct delve_view *seen = &state->seen;
    seen->players_at = seen->monsters_at = 0;
    seen->standing = seen->prowling = 0;
    for (int i = 0; i < seen->seats; i++) {
        struct delve_actor *player = &seen->players[i];
        if (!restore_actor(seen, player, totals))
            return false;
        seen->players_at |= player->at;
        seen->standing |= (uint8_t)((player->at != 0) << i);
    }
    for (int i = 0; i < seen->monster_slots; i++) {
        struct delve_actor *monster = &seen->monsters[i];
        bool exists = monster->species != DELVE_NOBODY;
        monster->extra_health = (int16_t)(exists * state->extra_health);
        monster->extra_damage = (int16_t)(exists * state->extra_damage);
        if (!restore_actor(seen, monster, totals))
            return false;
        seen->monsters_at |= monster->at;
        seen->prowling |= (uint8_t)((monster->at != 0) << i);

        struct delve_loot *loot = &state->loot[i];
        loot->item.fresh = loot->item.noun != 0;
        totals->coin += loot->coin;
        if (!restore_item(&loot->item, 0, &(uint8_t){0}, totals))
            return false;
    }
    return true;
}

static bool restore_floor(struct delve_view *seen, struct totals *totals)
{
    seen->items_at = seen->coin_at = 0;
    seen->floor_count = seen->purse_count = 0;
    for (int i = 0; i < DELVE_FLOOR_SLOTS(seen->seats, seen->monster_slots); i++) {
        struct delve_lying *lying = &seen->floor[i];
        delve_squares at = grid_at(lying->place) & seen->open;
        if (!restore_item(&lying->item, i, &seen->floor_count, totals) ||
            (lying->item.noun ? !at : !is_nowhere(lying->place)))
            return false;
        seen->items_at |= at;
    }
    for (int i = 0; i < DELVE_PURSE_SLOTS(seen->seats, seen->monster_slots); i++) {
        const struct delve_purse *purse = &seen->purses[i];
        delve_squares at = grid_at(purse->place) & seen->open & ~seen->coin_at;
        if (purse->coin ? !at || i != seen->purse_count++ : !is_nowhere(purse->place))
            return false;
        seen->coin_at |= at;
        totals->coin += purse->coin;
    }
    seen->shrine_at = grid_at(seen->shrine) & seen->open;
    return seen->shrine_at || is_nowhere(seen->shrine);
}

static bool has_room_for(const struct delve_view *seen, const struct totals *totals)
{
    int coin_to_come = (seen->depth - seen->room) * seen->monster_slots * DELVE_RICHEST_LOOT;
    int purses_to_come = seats_count(seen->standing) + seats_count(seen->prowling);
    return totals->items <= DELVE_FLOOR_SLOTS(seen->seats, seen->monster_slots) &&
           totals->coin + coin_to_come <= DELVE_MAX_COIN &&
           seen->purse_count + purses_to_come <=
               DELVE_PURSE_SLOTS(seen->seats, seen->monster_slots);
}

static bool can_go_on(const struct delve_view *seen)
{
    if (seen->choosing)
        return seen->standing && !seen->prowling && seen->room < seen->depth;
    return seen->standing && seen->turn < DELVE_ROOM_TURNS;
}

bool delve_restore(void *state)
{
    struct delve *delve = state;
    struct delve_view *seen = &delve->seen;
    struct totals totals = {0};
    delve_derive_walls(delve);
    return restore_actors(delve, &totals) && restore_floor(seen, &totals) &&
           has_room_for(seen, &totals) && (seen->outcome != KARST_PLAYING || can_go_on(seen));
}
