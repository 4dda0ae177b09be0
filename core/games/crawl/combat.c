/* Blows, wounds and deaths. */
#include "core/games/crawl/state.h"

enum { SHIELD_ARMOUR_OF_MONSTERS = 6, UNSEEN_PENALTY = 4, FIGHT_NOISE = 3 };

static bool is_helpless(const struct crawl_creature *creature)
{
    return creature->timers[EFFECT_SLEEP] || (!is_hero(creature) && creature->mood == MOOD_DOZING);
}

bool crawl_hits(struct crawl_turn *turn, int accuracy, const struct crawl_creature *target)
{
    if (is_helpless(target))
        return true;
    int armour = is_hero(target)
                     ? crawl_hero_armour(turn->game)
                     : kind_of(target)->armour +
                           (target->timers[EFFECT_SHIELD] ? SHIELD_ARMOUR_OF_MONSTERS : 0);
    if (!crawl_can_see(turn->game, target) || (is_hero(target) && target->timers[EFFECT_VANISH]))
        armour += UNSEEN_PENALTY;
    return (int)karst_below(turn->dice, 100) < clamped(72 + 4 * (accuracy - armour), 15, 95);
}

void crawl_heal(struct crawl_creature *creature, int amount)
{
    creature->health = (int16_t)lesser(creature->health + amount, creature->max_health);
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

/* What a monster does about a blow that has not killed it. */
static void answer_blow(struct crawl_turn *turn, struct crawl_creature *monster, int before)
{
    const struct crawl_monster_kind *kind = kind_of(monster);
    for (int i = 0; i < MAX_ATTACKS; i++)
        if (kind->attacks[i].manner == MANNER_RETALIATE)
            crawl_monster_attacks(turn, monster, &kind->attacks[i]);
    if (kind->traits & SPLITS && monster->health > 1 &&
        crawl_multiply(turn->game, monster, (monster->health + 1) / 2)) {
        monster->health = (int16_t)((monster->health + 1) / 2);
        TELL(turn, SPLIT, .who = monster);
    }
    if (kind->traits & FLEES && monster->health * 3 < monster->max_health &&
        before * 3 >= monster->max_health)
        TELL(turn, FLED, .who = monster);
}

static int with_might(const struct crawl_creature *attacker, int damage)
{
    return greater(1, attacker->timers[EFFECT_MIGHT] ? damage * 3 / 2 : damage);
}

void crawl_hero_attacks(struct crawl_turn *turn, struct crawl_creature *monster)
{
    static const struct crawl_item_kind fist = {.power = {EFFECT_WOUND, 1, 3}};
    struct crawl *game = turn->game;
    struct crawl_source source = {&game->hero.body, CAUSE_MONSTER + MONSTER_HERO};
    const struct crawl_item_kind *weapon =
        game->gear.weapon < 0 ? &fist : &crawl_item_kinds[game->hero.pack[game->gear.weapon].kind];
    bool is_ambush = is_helpless(monster),
         hits = crawl_hits(turn, crawl_hero_accuracy(game), monster);
    crawl_provoke(game, monster);
    if (!(game->gear.traits & STEALTHY))
        crawl_make_noise(game, FIGHT_NOISE);
    if (!hits) {
        TELL(turn, MISSED, .who = monster);
        return;
    }
    int damage = crawl_roll(turn->dice, weapon->power.count, weapon->power.sides);
    damage = with_might(source.creature, damage + crawl_hero_damage(game)) * (is_ambush ? 2 : 1);
    int before = monster->health;
    if (is_ambush || damage < before)
        crawl_tell(turn, is_ambush ? EVENT_AMBUSHED : EVENT_HIT,
                   (struct crawl_news){.who = monster, .number = damage});
    crawl_hurt(turn, monster, damage, source.cause);
    crawl_affect(turn, monster, weapon->extra, source);
    if (monster->kind != MONSTER_NONE)
        answer_blow(turn, monster, before);
}

void crawl_monster_attacks(struct crawl_turn *turn, struct crawl_creature *monster,
                           const struct crawl_attack *attack)
{
    struct crawl *game = turn->game;
    struct crawl_creature *hero = &game->hero.body;
    struct crawl_source source = {monster, CAUSE_MONSTER + monster->kind};
    struct crawl_power power = attack->power;
    int manner = attack->manner;
    bool may_miss = manner < MANNER_BURST || (manner >= MANNER_SHOOT && manner < MANNER_GAZE);
    bool is_for_itself = manner == MANNER_CAST && crawl_effects[power.effect].is_welcome;
    bool is_under_it =
        power.effect < CONDITIONS && (is_for_itself ? monster : hero)->timers[power.effect];
    /* A condition is not renewed while it lasts, so that nobody is held or put to sleep for ever.
     */
    if ((is_under_it && manner != MANNER_BURST) ||
        (manner == MANNER_GAZE && hero->timers[EFFECT_BLIND]))
        return;
    int accuracy = kind_of(monster)->level - (monster->timers[EFFECT_BLIND] ? UNSEEN_PENALTY : 0);
    bool is_rider = power.effect < CONDITIONS && manner < MANNER_BURST;
    if (is_rider && !one_in(turn, 2))
        return;
    if (may_miss && !crawl_hits(turn, accuracy, hero)) {
        if (!is_rider)
            TELL(turn, DODGED, .who = monster, .detail = manner);
        return;
    }
    if (power.effect == EFFECT_WOUND) {
        int damage = with_might(monster, crawl_roll(turn->dice, power.count, power.sides));
        TELL(turn, ATTACKED, .who = monster, .number = damage, .detail = manner);
        crawl_hurt(turn, hero, damage, source.cause);
    } else {
        TELL(turn, ATTACKED, .who = monster, .detail = manner);
        crawl_affect(turn, is_for_itself ? monster : hero, power, source);
    }
    if (manner == MANNER_BURST)
        crawl_dismiss(game, monster);
}
