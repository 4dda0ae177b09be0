/* Wounds and deaths, and the anger that they cause. */
#include "core/games/crawl/rules.h"

void crawl_provoke(struct crawl *game, struct crawl_creature *monster)
{
    monster->mood = MOOD_HUNTING;
    monster->goal = game->hero.body.square;
}

void crawl_make_noise(struct crawl *game, int distance)
{
    FOR_EACH_MONSTER (monster, game)
        if (monster->mood != MOOD_PEACEFUL &&
            square_distance(monster->square, game->hero.body.square) <= distance)
            crawl_provoke(game, monster);
}

static void kill(struct crawl_turn *turn, struct crawl_creature *monster, int cause)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    const struct crawl_monster_kind *kind = kind_of(monster);
    int event = cause == CAUSE_MONSTER + MONSTER_HERO ? EVENT_KILLED : EVENT_PERISHED;
    if (event == EVENT_KILLED || crawl_can_see(game, monster))
        crawl_tell(turn, kind->traits & UNIQUE ? EVENT_SLEW : event,
                   (struct crawl_news){.who = monster});
    if (kind->traits & EDIBLE && terrain_allows(level->terrain[monster->square], PASS_WALK) &&
        one_in(turn, 5))
        crawl_lay_item(level, (struct crawl_item){ITEM_MEAT, .count = 1}, monster->square);
    crawl_dismiss(game, monster);
    game->hero.kills = lesser(game->hero.kills + 1, MAX_TALLY);
    crawl_gain_experience(turn, (1 + kind->level * kind->level) / (kind->traits & SPLITS ? 4 : 1));
}

void crawl_hurt(struct crawl_turn *turn, struct crawl_creature *target, int amount, int cause)
{
    int before = target->health, danger = target->max_health / 3;
    target->health = (int16_t)greater(0, before - amount);
    target->timers[EFFECT_SLEEP] = 0;
    if (!is_hero(target)) {
        if (target->health == 0)
            kill(turn, target, cause);
        return;
    }
    turn->is_disturbed |= cause == CAUSE_HUNGER || target->health <= danger;
    if (target->health == 0)
        crawl_end_game(turn, CRAWL_DIED, cause);
    else if (before > danger && target->health <= danger)
        TELL(turn, BLED, 0);
}
