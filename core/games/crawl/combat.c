/* The hero's blows, and the monsters' attacks. */
#include "core/games/crawl/rules.h"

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
    return (int)karst_below(turn->dice, 100) < crawl_hit_percent(accuracy, armour);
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

/* A condition is not renewed while it lasts, so that nobody is held or put to sleep for ever. */
static bool is_under(const struct crawl_creature *creature, struct crawl_power power)
{
    return power.effect < CONDITIONS && creature->timers[power.effect];
}

bool crawl_monster_attacks(struct crawl_turn *turn, struct crawl_creature *monster,
                           const struct crawl_attack *attack)
{
    struct crawl_creature *hero = &turn->game->hero.body;
    struct crawl_source source = {monster, CAUSE_MONSTER + monster->kind};
    struct crawl_power power = attack->power;
    int manner = attack->manner;
    bool is_for_itself = manner == MANNER_CAST && crawl_effects[power.effect].is_welcome;
    struct crawl_creature *target = is_for_itself ? monster : hero;
    if ((is_under(target, power) && manner != MANNER_BURST) ||
        (manner == MANNER_GAZE && hero->timers[EFFECT_BLIND]))
        return false;

    bool may_miss = manner < MANNER_BURST || (manner >= MANNER_SHOOT && manner < MANNER_GAZE);
    int accuracy = kind_of(monster)->level - (monster->timers[EFFECT_BLIND] ? UNSEEN_PENALTY : 0);
    if (may_miss && !crawl_hits(turn, accuracy, hero)) {
        TELL(turn, DODGED, .who = monster, .detail = manner);
        return false;
    }
    if (power.effect == EFFECT_WOUND) {
        int damage = with_might(monster, crawl_roll(turn->dice, power.count, power.sides));
        TELL(turn, ATTACKED, .who = monster, .number = damage, .detail = manner);
        crawl_hurt(turn, hero, damage, source.cause);
    } else {
        TELL(turn, ATTACKED, .who = monster, .detail = manner);
        crawl_affect(turn, target, power, source);
    }
    if (manner == MANNER_BURST)
        crawl_dismiss(turn->game, monster);
    return true;
}

void crawl_monster_fights(struct crawl_turn *turn, struct crawl_creature *monster)
{
    struct crawl_creature *hero = &turn->game->hero.body;
    const struct crawl_attack *attacks = kind_of(monster)->attacks;
    int square = monster->square;
    bool has_hit = false;
    /* A thief is gone once it has stolen, and a monster that bursts is no more. */
    for (int i = 0; i < MAX_ATTACKS && monster->square == square && is_playing(turn->game); i++) {
        struct crawl_power power = attacks[i].power;
        if (power.count == 0 || attacks[i].manner >= MANNER_RETALIATE)
            continue;
        if (i == 0 || power.effect == EFFECT_WOUND)
            has_hit = crawl_monster_attacks(turn, monster, &attacks[i]);
        else if (has_hit && !is_under(hero, power) && one_in(turn, 2))
            crawl_affect(turn, hero, power,
                         (struct crawl_source){monster, CAUSE_MONSTER + monster->kind});
    }
}
