/* The players' heroes: their orders, and what comes of walking about. */
#include <string.h>

#include "core/games/quest/route.h"
#include "core/games/quest/rules.h"
#include "core/games/quest/sight.h"

enum {
    MEND_TURNS = 2 * TURNS_A_SECOND,
    MEND_SHARES = 25,
    TOUCH_DISTANCE = 3, /* of a checkpoint */
    CHARTED_ACROSS = 3, /* squares of the chart, to either side */
    CHARTED_DOWN = 2,
};

/* ---- Arriving on a tile ---------------------------------------------------------------------- */

static void chart(uint64_t seen[CHART_HEIGHT], struct quest_spot spot)
{
    uint64_t squares = (UINT64_C(2) << 2 * CHARTED_ACROSS) - 1;
    squares =
        squares << spot.x / CHART_SCALE >> CHARTED_ACROSS & ((UINT64_C(1) << CHART_WIDTH) - 1);
    int middle = spot.y / CHART_SCALE;
    for (int row = middle - CHARTED_DOWN; row <= middle + CHARTED_DOWN; row++)
        if (row >= 0 && row < CHART_HEIGHT && spot.y < COUNTRY_HEIGHT)
            seen[row] |= squares;
}

static void arrive(const struct quest_turn *turn, int seat)
{
    static const enum quest_feat feat_for[REGIONS] = {
        [SHORE] = FEAT_SHORE, [FOREST] = FEAT_FOREST, [GRAVEYARD] = FEAT_GRAVEYARD,
        [CAVES] = FEAT_CAVES, [DESERT] = FEAT_DESERT, [LAVA_FIELDS] = FEAT_LAVA_FIELDS,
        [LAIR] = FEAT_LAIR};
    const struct quest_land *land = &turn->game->land;
    struct quest_hero *hero = &turn->game->heroes[seat];
    struct quest_spot spot = hero->body.spot;
    chart(turn->game->seen[seat], spot);
    enum quest_region region = quest_region_at(land, spot);
    if (region != hero->region) {
        hero->region = (uint8_t)region;
        KARST_EMIT(turn->events, QUEST_ENTERED, seat, 1U << seat, region);
        if (region != VILLAGE)
            quest_award(turn, seat, feat_for[region]);
    }
    for (int i = 0; i < CHECKPOINTS; i++) {
        if (quest_distance(spot, land->checkpoints[i]) <= TOUCH_DISTANCE && i != hero->checkpoint &&
            quest_zone_has(quest_zone_at(land, spot), land->checkpoints[i])) {
            hero->checkpoint = (uint8_t)i;
            KARST_EMIT(turn->events, QUEST_LIT, seat, 1U << seat, i);
        }
    }
}

/* Heroes stand up side by side, and near enough to the checkpoint that no monster notices them. */
static void stand_up(const struct quest_turn *turn, int seat)
{
    static const int steps[HEROES][2] = {{SOUTH, EAST},  {SOUTH, WEST},  {SOUTH, NO_WAY},
                                         {SOUTH, SOUTH}, {EAST, NO_WAY}, {WEST, NO_WAY},
                                         {EAST, EAST},   {WEST, WEST}};
    const struct quest_land *land = &turn->game->land;
    struct quest_hero *hero = &turn->game->heroes[seat];
    struct quest_spot spot = quest_next_spot(land->checkpoints[hero->checkpoint], SOUTH);
    for (int i = 0; i < 2 && steps[seat][i] != NO_WAY; i++)
        if (!quest_is_blocked(land, quest_next_spot(spot, steps[seat][i])))
            spot = quest_next_spot(spot, steps[seat][i]);
    hero->body =
        (struct quest_body){spot, .health = (uint16_t)quest_full_health(hero), .facing = SOUTH};
    hero->order = STANDING;
    hero->opened = 0;
    arrive(turn, seat);
}

void quest_seat_hero(const struct quest_turn *turn, int seat)
{
    struct quest *game = turn->game;
    game->heroes[seat] = (struct quest_hero){.is_here = true,
                                             .is_new = true,
                                             .weapon = 1,
                                             .armour = 1,
                                             .checkpoint = AT_SQUARE,
                                             .region = REGIONS};
    memset(game->seen[seat], 0, sizeof game->seen[seat]);
    for (int i = 0; i < MONSTERS; i++)
        game->grudges[i][seat] = 0;
    stand_up(turn, seat);
}

/* ---- Orders ---------------------------------------------------------------------------------- */

static void bring(const struct quest_turn *turn, int seat, const int32_t *numbers)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    hero->weapon = (uint8_t)numbers[0];
    hero->armour = (uint8_t)numbers[1];
    hero->checkpoint = (uint8_t)numbers[2];
    hero->feats = (uint32_t)numbers[3];
    stand_up(turn, seat);
}

static void revive(const struct quest_turn *turn, int seat)
{
    const struct quest_hero *hero = &turn->game->heroes[seat];
    stand_up(turn, seat);
    TELL_NEARBY(turn, QUEST_REVIVED, seat, hero->checkpoint);
    if (hero->deaths >= REVIVALS_FOR_FEAT)
        quest_award(turn, seat, FEAT_REVIVALS);
}

static void aim(struct quest_hero *hero, int id)
{
    hero->order = id < 0 ? STANDING : TARGETING;
    hero->target = id < 0 ? 0 : (uint16_t)id;
}

void quest_obey(const struct quest_turn *turn, int seat, struct quest_command command)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    if (command.verb == DO_NOTHING)
        return;
    hero->is_new = false;
    hero->body.route = 0;
    if (command.verb == DO_BRING) {
        bring(turn, seat, command.numbers);
    } else if (command.verb == DO_REVIVE) {
        revive(turn, seat);
    } else if (!quest_is_alive(hero) || command.verb == DO_STOP) {
        hero->order = STANDING;
    } else if (command.verb == DO_WALK) {
        hero->order = WALKING;
        hero->way = (uint8_t)command.numbers[0];
    } else if (command.verb == DO_GO) {
        hero->order = GOING;
        hero->body.goal =
            (struct quest_spot){(int16_t)command.numbers[0], (int16_t)command.numbers[1]};
    } else {
        aim(hero,
            command.verb == DO_ACT ? quest_nearest_target(turn->game, seat) : command.numbers[0]);
    }
}

/* ---- Carrying them out ----------------------------------------------------------------------- */

static void try_door(const struct quest_turn *turn, int seat, struct quest_spot spot)
{
    const struct quest_land *land = &turn->game->land;
    struct quest_hero *hero = &turn->game->heroes[seat];
    for (const struct quest_door *door = land->doors; door < land->doors + land->door_count;
         door++) {
        if (quest_distance(door->from, spot) > 0)
            continue;
        hero->body.spot = door->to;
        hero->body.route = 0;
        hero->order = STANDING;
        KARST_EMIT(turn->events, QUEST_PASSED, seat, 1U << seat, door->is_portal);
        if (door->is_portal)
            quest_award(turn, seat, FEAT_PORTAL);
        arrive(turn, seat);
        return;
    }
}

/* An order to walk stands against a wall, but any other ends there. */
static void step(const struct quest_turn *turn, int seat, int way)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    struct quest_body *body = &hero->body;
    if (way != NO_WAY && !quest_is_blocked(&turn->game->land, quest_next_spot(body->spot, way))) {
        quest_take_step(body, way, HERO_STEP_MS);
        arrive(turn, seat);
        return;
    }
    hero->order = hero->order == WALKING ? WALKING : STANDING;
    if (way != NO_WAY) {
        body->facing = (uint8_t)way;
        try_door(turn, seat, quest_next_spot(body->spot, way));
    }
}

static void pursue(const struct quest_turn *turn, int seat)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    struct quest_spot spot;
    if (!quest_find_target(turn->game, seat, hero->target, &spot)) {
        hero->order = STANDING;
        return;
    }
    int distance = quest_distance(hero->body.spot, spot);
    if (distance > 1 || hero->target >= FIRST_ITEM_ID) {
        step(turn, seat, quest_next_step(&turn->game->land, &hero->body, spot, ANY_DETOUR));
        return;
    }
    if (distance > 0)
        hero->body.facing = (uint8_t)quest_way_to(hero->body.spot, spot);
    if (quest_meet_target(turn, seat, hero->target))
        hero->order = STANDING;
}

void quest_move_hero(const struct quest_turn *turn, int seat)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    struct quest_body *body = &hero->body;
    if (quest_is_steady(body) && quest_is_alive(hero)) {
        if (hero->order == WALKING)
            step(turn, seat, hero->way);
        else if (hero->order == GOING)
            step(turn, seat, quest_next_step(&turn->game->land, body, body->goal, ANY_DETOUR));
        else if (hero->order == TARGETING)
            pursue(turn, seat);
    }
    quest_pass_turn(body);
    if (hero->blaze_turns > 0)
        hero->blaze_turns--;
    if (quest_is_alive(hero) && ++hero->calm_turns >= MEND_TURNS) {
        hero->calm_turns = 0;
        quest_mend(hero, quest_full_health(hero) / MEND_SHARES);
    }
}
