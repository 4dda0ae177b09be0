/* What monsters do. One with nothing to do naps, for longer if no hero is near, and a nap costs a
 * turn almost nothing. */
#include <string.h>

#include "core/games/quest/route.h"
#include "core/games/quest/rules.h"
#include "core/games/quest/sight.h"

enum {
    LEASH = 50,  /* tiles from home */
    OUTRUN = 12, /* tiles from its foe */
    DETOUR = 24, /* steps that a hunter will go out of its way */
    SHORT_NAP = 3,
    LONG_NAP = 24,
    WATCHED_DISTANCE = SIGHT_ACROSS + SIGHT_DOWN,
    NAPS_A_STROLL = 12,
};

static const struct quest_monster_kind *kind_of(const struct quest *game, int index)
{
    return &quest_monster_kinds[game->land.posts[index].species];
}

void quest_post_monster(struct quest *game, int index)
{
    struct quest_body body = {game->land.posts[index].home,
                              .health = (uint16_t)kind_of(game, index)->health, .facing = SOUTH};
    game->monsters[index] =
        (struct quest_monster){body, (uint16_t)(index % LONG_NAP), RESTING, NOBODY};
}

static bool walk(struct quest *game, int index, struct quest_spot goal, int detour)
{
    struct quest_monster *monster = &game->monsters[index];
    int way = quest_next_step(&game->land, &monster->body, goal, detour);
    if (way == NO_WAY || quest_is_blocked(&game->land, quest_next_spot(monster->body.spot, way)))
        return false;
    quest_take_step(&monster->body, way,
                    kind_of(game, index)->step_ms * (monster->mood == ROAMING ? 2 : 1));
    return true;
}

/* ---- At peace -------------------------------------------------------------------------------- */

/* Gives the distance to the nearest hero, and starts a fight if that is near enough. */
static int look_about(struct quest *game, int index)
{
    struct quest_monster *monster = &game->monsters[index];
    int nearest = 0, least = LAND_TILES;
    for (int seat = 0; seat < HEROES; seat++) {
        int distance = quest_distance(monster->body.spot, game->heroes[seat].body.spot);
        if (distance < least && quest_is_alive(&game->heroes[seat])) {
            nearest = seat;
            least = distance;
        }
    }
    if (kind_of(game, index)->notice > 0 && least <= kind_of(game, index)->notice) {
        game->grudges[index][nearest] = 1;
        monster->foe = (uint8_t)nearest;
        quest_rouse(monster);
    }
    return least;
}

static void begin_stroll(const struct quest_turn *turn, int index)
{
    const struct quest_post *post = &turn->game->land.posts[index];
    struct quest_monster *monster = &turn->game->monsters[index];
    int across = (int)karst_below(turn->dice, 2 * post->roams + 1U) - post->roams;
    int down = (int)karst_below(turn->dice, 2 * post->roams + 1U) - post->roams;
    struct quest_spot goal = {(int16_t)(post->home.x + across), (int16_t)(post->home.y + down)};
    if (quest_distance(goal, post->home) <= post->roams &&
        quest_zone_has(quest_zone_at(&turn->game->land, post->home), goal)) {
        monster->mood = ROAMING;
        monster->body.goal = goal;
        monster->body.route = 0;
    }
}

static void keep_peace(const struct quest_turn *turn, int index)
{
    struct quest *game = turn->game;
    struct quest_monster *monster = &game->monsters[index];
    bool is_watched = look_about(game, index) <= WATCHED_DISTANCE;
    if (monster->mood == RESTING && is_watched && game->land.posts[index].roams > 0 &&
        karst_below(turn->dice, NAPS_A_STROLL) == 0)
        begin_stroll(turn, index);
    if (monster->mood == ROAMING && !walk(game, index, monster->body.goal, 0))
        monster->mood = RESTING;
    if (monster->mood == RESTING)
        monster->nap_turns = is_watched ? SHORT_NAP : LONG_NAP;
}

static void go_home(struct quest *game, int index)
{
    struct quest_monster *monster = &game->monsters[index];
    if (!walk(game, index, game->land.posts[index].home, ANY_DETOUR)) {
        monster->mood = RESTING;
        monster->body.facing = SOUTH;
    }
}

/* ---- Hunting --------------------------------------------------------------------------------- */

/* Whoever has hurt it most, of those that it can still get at. */
static int choose_foe(const struct quest *game, int index)
{
    const struct quest_spot home = game->land.posts[index].home;
    const uint16_t *grudges = game->grudges[index];
    int foe = NOBODY;
    for (int seat = 0; seat < HEROES; seat++) {
        struct quest_spot spot = game->heroes[seat].body.spot;
        if (grudges[seat] > (foe == NOBODY ? 0 : grudges[foe]) &&
            quest_is_alive(&game->heroes[seat]) && quest_distance(spot, home) <= LEASH &&
            quest_distance(game->monsters[index].body.spot, spot) <= OUTRUN &&
            quest_zone_has(quest_zone_at(&game->land, home), spot))
            foe = seat;
    }
    return foe;
}

/* It is whole again at once, so that nobody wears it down by running away. */
static void give_up(const struct quest_turn *turn, int index)
{
    struct quest *game = turn->game;
    struct quest_monster *monster = &game->monsters[index];
    for (int seat = 0; seat < HEROES; seat++)
        if (game->grudges[index][seat] > 0 && quest_is_alive(&game->heroes[seat]) &&
            quest_distance(monster->body.spot, game->heroes[seat].body.spot) >
                kind_of(game, index)->notice)
            quest_award(turn, seat, FEAT_ESCAPE);
    memset(game->grudges[index], 0, sizeof game->grudges[index]);
    monster->body.health = (uint16_t)kind_of(game, index)->health;
    monster->mood = GOING_HOME;
    monster->foe = NOBODY;
}

/* Of two that stand on one tile, the first keeps it. */
static bool is_free(const struct quest *game, int index, struct quest_spot spot)
{
    bool is_there = quest_distance(game->monsters[index].body.spot, spot) == 0;
    for (int i = 0; i < (is_there ? index : MONSTERS); i++)
        if (game->monsters[i].mood == HUNTING &&
            quest_distance(game->monsters[i].body.spot, spot) == 0)
            return false;
    return !quest_is_blocked(&game->land, spot);
}

/* The nearest free side of a hero; false if there is none. */
static bool choose_side(const struct quest *game, int index, struct quest_spot hero,
                        struct quest_spot *side)
{
    struct quest_spot own = game->monsters[index].body.spot;
    int least = LAND_TILES;
    for (int way = 0; way < WAYS; way++) {
        struct quest_spot spot = quest_next_spot(hero, way);
        if (quest_distance(own, spot) < least && is_free(game, index, spot)) {
            least = quest_distance(own, spot);
            *side = spot;
        }
    }
    return least < LAND_TILES;
}

static void hunt(const struct quest_turn *turn, int index)
{
    struct quest *game = turn->game;
    struct quest_monster *monster = &game->monsters[index];
    struct quest_body *body = &monster->body;
    monster->foe = (uint8_t)choose_foe(game, index);
    if (monster->foe == NOBODY) {
        give_up(turn, index);
        return;
    }
    struct quest_hero *hero = &game->heroes[monster->foe];
    struct quest_spot side = body->spot;
    int distance = quest_distance(body->spot, hero->body.spot);
    if (distance == 1)
        body->facing = (uint8_t)quest_way_to(body->spot, hero->body.spot);
    bool is_waiting = distance == 1 && body->reload_ms > 0;
    if (!is_waiting && !choose_side(game, index, hero->body.spot, &side)) {
        monster->nap_turns = SHORT_NAP;
    } else if (body->reload_ms == 0 && (distance == 0 || quest_distance(body->spot, side) == 0)) {
        /* It does not step aside first, since a hero on its tile could follow each step. */
        quest_strike_hero(turn, index, monster->foe);
    } else if (!is_waiting && !walk(game, index, side, DETOUR)) {
        give_up(turn, index);
        return;
    }
    hero->calm_turns = 0;
}

static void move_monster(const struct quest_turn *turn, int index)
{
    struct quest_monster *monster = &turn->game->monsters[index];
    if (monster->body.health == 0)
        quest_post_monster(turn->game, index);
    else if (monster->mood == HUNTING)
        hunt(turn, index);
    else if (monster->mood == GOING_HOME)
        go_home(turn->game, index);
    else
        keep_peace(turn, index);
}

void quest_move_monsters(const struct quest_turn *turn)
{
    for (int index = 0; index < MONSTERS; index++) {
        struct quest_monster *monster = &turn->game->monsters[index];
        if (monster->nap_turns > 0)
            monster->nap_turns--;
        else if (quest_is_steady(&monster->body))
            move_monster(turn, index);
        if (monster->body.stride_ms | monster->body.reload_ms)
            quest_pass_turn(&monster->body);
    }
}
