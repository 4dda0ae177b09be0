/* The passing of time. Each turn is upkeep, then the monsters, then what the hero sees; the hero
 * acts whenever there are NORMAL_SPEED speed points in hand. */
#include "core/games/crawl/rules.h"

enum { WANDERER_TURNS = 220, PURSUER_TURNS = 15, RESTLESS_TURNS = 80, STARVING_TURNS = 4 };

static int speed_of(const struct crawl *game, const struct crawl_creature *creature)
{
    int speed = kind_of(creature)->speed;
    if (is_hero(creature) && game->gear.weight > crawl_capacity(game))
        speed = speed * 3 / 4;
    if (creature->timers[EFFECT_HASTE])
        speed *= 2;
    return creature->timers[EFFECT_SLOW] ? speed / 2 : speed;
}

static bool has_conditions(const struct crawl_creature *creature)
{
    unsigned any = 0;
    for (int effect = 0; effect < MAX_CONDITIONS; effect++)
        any |= creature->timers[effect];
    return any;
}

static void run_conditions(struct crawl_turn *turn, struct crawl_creature *creature)
{
    if (creature->timers[EFFECT_MEND])
        heal(creature, 1 + creature->max_health / 25);
    if (creature->timers[EFFECT_POISON])
        crawl_hurt(turn, creature, 1 + turn->game->depth / 8, turn->game->hero.poisoner);
    for (int effect = 0; effect < CONDITIONS; effect++)
        if (creature->timers[effect] && --creature->timers[effect] == 0 && is_hero(creature) &&
            is_playing(turn->game))
            TELL(turn, RECOVERED, .detail = effect);
}

static void digest(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_hero *hero = &game->hero;
    int eaten = game->gear.traits & RAVENOUS ? 2 : game->gear.traits & FRUGAL ? game->time % 2 : 1;
    crawl_feed(turn, -eaten);
    if (hero->food == 0 && game->time % STARVING_TURNS == 0)
        crawl_hurt(turn, &hero->body, 1 + hero->level / 4, CAUSE_HUNGER);
}

static void hero_upkeep(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_hero *hero = &game->hero;
    if (hero->food >= FOOD_WEAK && !hero->body.timers[EFFECT_POISON]) {
        int healing =
            hero->healing + hero->body.max_health * (game->gear.traits & REGENERATES ? 2 : 1);
        heal(&hero->body, healing / HEALING_TURNS);
        hero->healing = (uint16_t)(healing % HEALING_TURNS);
    }
    digest(turn);
    if (has_conditions(&hero->body) && is_playing(game))
        run_conditions(turn, &hero->body);
    if (game->gear.traits & RESTLESS && is_playing(game) && one_in(turn, RESTLESS_TURNS))
        crawl_affect(turn, &hero->body, (struct crawl_power){EFFECT_TELEPORT, 1, 1},
                     (struct crawl_source){0});
    if (!hero->body.timers[EFFECT_SLEEP])
        hero->body.energy = (uint8_t)(hero->body.energy + speed_of(game, &hero->body));
}

/* Now and then a monster turns up out of sight. Whoever has the prize is hunted by deeper ones. */
static void admit_wanderer(struct crawl_turn *turn)
{
    enum { TRIES = 30, PURSUER_RANGE = 14 };
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    bool is_pursuit = game->gear.has_prize;
    if (game->time % (is_pursuit ? PURSUER_TURNS : WANDERER_TURNS) != 0 ||
        level->flags & LEVEL_NO_WANDERERS)
        return;
    struct crawl_chance chance = chance_of(turn);
    if (is_pursuit)
        chance.depth = (chance.depth + 2 * MAIN_LEVELS) / 3;
    for (int try = 0; try < TRIES; try++) {
        int square = (int)karst_below(turn->dice, SQUARES);
        if (!crawl_is_free_for(game, MONSTER_HERO, square) || squares_have(&game->rays, square) ||
            (is_pursuit && square_distance(square, game->hero.body.square) > PURSUER_RANGE))
            continue;
        struct crawl_creature *monster =
            crawl_add_monster(level, chance, crawl_random_monster(chance, 0), square);
        if (monster) {
            monster->mood = is_pursuit ? MOOD_HUNTING : MOOD_WANDERING;
            monster->goal = is_pursuit ? game->hero.body.square : monster->square;
            crawl_index_monsters(game);
        }
        return;
    }
}

static void monster_turn(struct crawl_turn *turn, struct crawl_creature *monster)
{
    enum { MENDING_TURNS = 8 };
    struct crawl *game = turn->game;
    const struct crawl_monster_kind *kind = kind_of(monster);
    if (monster->health < monster->max_health &&
        (kind->traits & REGENERATES || game->time % MENDING_TURNS == 0))
        heal(monster, 1 + kind->level / 6);
    if (has_conditions(monster))
        run_conditions(turn, monster);
    if (monster->kind == MONSTER_NONE || monster->timers[EFFECT_SLEEP])
        return;
    if (monster->mood == MOOD_DOZING) {
        if (squares_have(&game->rays, monster->square))
            crawl_monster_stirs(turn, monster);
        return;
    }
    int energy = monster->energy + speed_of(game, monster);
    monster->energy = (uint8_t)(energy % NORMAL_SPEED);
    for (; energy >= NORMAL_SPEED && monster->kind && is_playing(game); energy -= NORMAL_SPEED)
        crawl_monster_acts(turn, monster);
}

void crawl_pass_time(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_creature *hero = &game->hero.body;
    game->steps += game->steps < MAX_TIME;
    /* The hero has the first move on a level, so that it is met as it was made. */
    if (!turn->has_arrived)
        hero->energy = (uint8_t)(hero->timers[EFFECT_SLEEP] ? 0 : hero->energy - NORMAL_SPEED);
    while (hero->energy < NORMAL_SPEED && is_playing(game)) {
        game->time++;
        hero_upkeep(turn);
        FOR_EACH_MONSTER (monster, game) {
            if (game->rays_are_stale)
                crawl_look(game);
            if (is_playing(game))
                monster_turn(turn, monster);
        }
        if (hero->timers[EFFECT_SLEEP])
            hero->energy = 0;
        if (game->rays_are_stale)
            crawl_look(game);
        admit_wanderer(turn);
        if (game->time >= (game->max_time ? game->max_time : MAX_TIME))
            crawl_end_game(turn, CRAWL_TIME, 0);
    }
    crawl_perceive(turn);
}
