/* The effects that work on any creature. */
#include "core/games/crawl/rules.h"

enum { ALARM_RANGE = 30, TRANSFORM_DEPTHS = 5 };

static void corrode_armour(struct crawl_turn *turn)
{
    enum { WORST = -2 };
    struct crawl_item *armour = crawl_random_gear(turn, 1 << CLASS_ARMOUR);
    if (armour && armour->bonus > WORST && one_in(turn, 2)) {
        armour->bonus--;
        crawl_update_gear(turn->game);
        TELL(turn, PITTED, .item = armour);
    }
}

static void summon(struct crawl_turn *turn, int count)
{
    struct crawl *game = turn->game;
    struct crawl_chance chance = chance_of(turn);
    chance.depth = greater(1, chance.depth * 2 / 3);
    for (int i = 0; i < count; i++) {
        int kind = crawl_random_monster(chance, 0);
        struct crawl_creature monster = crawl_new_monster(turn->dice, kind, NOWHERE);
        crawl_provoke(game, &monster);
        crawl_spawn_near(game, monster, game->hero.body.square);
    }
}

static void transform(struct crawl_turn *turn, struct crawl_creature *monster)
{
    struct crawl_chance chance = chance_of(turn);
    chance.depth += 1 - (int)karst_below(turn->dice, TRANSFORM_DEPTHS);
    int kind = crawl_random_monster(chance, 0);
    *monster = crawl_new_monster(turn->dice, kind, monster->square);
    crawl_provoke(turn->game, monster);
}

static bool resists(struct crawl *game, const struct crawl_creature *target, int effect)
{
    uint32_t traits = traits_of(game, target);
    if (effect == EFFECT_TRANSFORM)
        return is_hero(target) || traits & UNIQUE ||
               !terrain_allows(this_level(game)->terrain[target->square], PASS_WALK);
    if (effect == EFFECT_TELEPORT)
        return this_level(game)->flags & LEVEL_NO_TELEPORT;
    return traits & crawl_effects[effect].resisted_by;
}

static void apply(struct crawl_turn *turn, struct crawl_creature *target, int effect, int amount,
                  struct crawl_source source)
{
    struct crawl *game = turn->game;
    switch (effect) {
    case EFFECT_HEAL:
        heal(target, amount);
        break;
    case EFFECT_CURE:
        for (int condition = 0; condition < CONDITIONS; condition++)
            if (!crawl_effects[condition].is_welcome)
                target->timers[condition] = 0;
        break;
    case EFFECT_TELEPORT:
    case EFFECT_BLINK:
        crawl_displace(turn, target, effect == EFFECT_BLINK);
        break;
    case EFFECT_TRANSFORM:
        transform(turn, target);
        break;
    case EFFECT_SUMMON:
        summon(turn, amount);
        break;
    case EFFECT_ALARM:
        crawl_make_noise(game, ALARM_RANGE);
        break;
    default:
        if (effect == EFFECT_DRAIN && source.creature)
            heal(source.creature, lesser(amount, target->health));
        if (effect == EFFECT_CORRODE && is_hero(target))
            corrode_armour(turn);
        crawl_hurt(turn, target, amount, source.cause);
    }
}

bool crawl_affect(struct crawl_turn *turn, struct crawl_creature *target, struct crawl_power power,
                  struct crawl_source source)
{
    struct crawl *game = turn->game;
    int effect = power.effect;
    if (power.count == 0 || target->kind == MONSTER_NONE || !is_playing(game))
        return false;
    int amount = crawl_roll(turn->dice, power.count, power.sides);
    if (effect >= EFFECT_STEAL_GOLD)
        return is_hero(target) && crawl_affect_hero(turn, effect, amount, source);

    bool is_seen = crawl_can_see(game, target), is_resisted = resists(game, target, effect);
    if (source.creature && is_hero(source.creature) && !is_hero(target))
        crawl_provoke(game, target);
    /* What was resisted is left out, since it would tell an unknown wand or potion. */
    if (is_seen && is_resisted)
        TELL(turn, RESISTED, .who = target, .detail = effect == EFFECT_TELEPORT);
    else if (is_seen)
        TELL(turn, AFFECTED, .who = target, .number = amount, .detail = effect);
    if (is_resisted)
        return false;
    if (effect >= CONDITIONS) {
        apply(turn, target, effect, amount, source);
        return is_seen;
    }
    /* A condition is counted down before its first turn, which the 1 makes up for. */
    bool is_hardy = !crawl_effects[effect].is_welcome && traits_of(game, target) & UNIQUE;
    int turns = 1 + (is_hardy ? amount / 3 : amount);
    target->timers[effect] = (uint8_t)lesser(target->timers[effect] + turns, UINT8_MAX);
    if (effect == EFFECT_POISON && is_hero(target))
        game->hero.poisoner = (uint16_t)source.cause;
    return is_seen;
}
