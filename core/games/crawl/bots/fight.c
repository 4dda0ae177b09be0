/* The explorer's fighting: judging monsters, and then attacking, using something or fleeing. */
#include "core/games/crawl/bots/choice.h"

enum { NEAR = 7, UNSEEN_LEVEL = 6, HURT_PERCENT = 55 };

/* The monsters that must be dealt with, and what they are likely to do. */
struct crawl_battle {
    const struct crawl_seen_monster *nearest, *weakest_at_hand;
    int damage_a_turn; /* from those that are about to strike */
    int cost;          /* the health that it would take to kill them all */
    bool can_outrun, are_stuck;
};

static int distance_to(const struct crawl_view *view, const struct crawl_seen_monster *monster)
{
    return square_distance(view->hero.square, monster->square);
}

static bool has_ranged_attack(const struct crawl_monster_kind *kind)
{
    for (int i = 0; i < MAX_ATTACKS; i++)
        if (kind->attacks[i].manner >= MANNER_SHOOT && kind->attacks[i].manner < MANNER_GAZE)
            return true;
    return false;
}

/* In a turn at the hero's side, on average. */
static int damage_from(const struct crawl_view *view, const struct crawl_seen_monster *monster)
{
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[monster->kind];
    if (monster->kind == MONSTER_NONE)
        return 1 + view->depth / 2;
    int doubled = 0;
    for (int i = 0; i < MAX_ATTACKS; i++) {
        struct crawl_power power = kind->attacks[i].power;
        bool harms = power.effect == EFFECT_POISON ||
                     (power.effect >= EFFECT_WOUND && power.effect < EFFECT_HEAL);
        if (harms && (i == 0 || kind->attacks[i].manner < MANNER_SHOOT))
            doubled += double_mean(power);
    }
    int percent = crawl_hit_percent(kind->level, view->hero.armour);
    return 1 + doubled * percent * greater(kind->speed, NORMAL_SPEED) / (200 * NORMAL_SPEED);
}

static int blows_to_kill(const struct crawl_choice *choice,
                         const struct crawl_seen_monster *monster)
{
    const struct crawl_view *view = choice->view;
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[monster->kind];
    int doubled = 4, level = monster->kind == MONSTER_NONE ? UNSEEN_LEVEL : kind->level;
    FOR_EACH_SLOT (slot, choice)
        if (view->pack[slot].flags & ITEM_IN_USE &&
            crawl_item_kinds[view->pack[slot].look].slot == SLOT_HAND)
            doubled = double_mean(crawl_item_kinds[view->pack[slot].look].power);
    int blow = greater(1, doubled / 2 + view->hero.damage) *
               crawl_hit_percent(view->hero.accuracy, kind->armour);
    return 1 + 100 * (1 + 9 * level / 2) * monster->health / HEALTH_SHARES / blow;
}

static bool is_fleeing(const struct crawl_seen_monster *monster)
{
    return conditions_have(monster->conditions, EFFECT_FRIGHTEN) ||
           (crawl_monster_kinds[monster->kind].traits & FLEES && monster->health <= 2);
}

static bool is_foe(const struct crawl_view *view, const struct crawl_seen_monster *monster)
{
    int distance = distance_to(view, monster);
    if (monster->mood == MOOD_PEACEFUL || !monster->is_in_line || distance > NEAR)
        return false;
    bool shoots =
        monster->mood == MOOD_HUNTING && has_ranged_attack(&crawl_monster_kinds[monster->kind]);
    return distance == 1 ||
           ((crawl_is_threat(monster, view->hero.square) || shoots) && !is_fleeing(monster));
}

static struct crawl_battle size_up(const struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    struct crawl_battle battle = {.can_outrun = !hero_is(choice, EFFECT_HOLD), .are_stuck = true};
    int blows = 0, fewest = 0;
    for (int i = 0; i < view->monster_count; i++) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        const struct crawl_monster_kind *kind = &crawl_monster_kinds[monster->kind];
        if (!is_foe(view, monster))
            continue;
        int needed = blows_to_kill(choice, monster), distance = distance_to(view, monster);
        bool is_awake =
            monster->mood != MOOD_DOZING && !conditions_have(monster->conditions, EFFECT_SLEEP);
        if (!battle.nearest)
            battle.nearest = monster;
        if (distance == 1 && (!battle.weakest_at_hand || needed - 100 * is_awake < fewest)) {
            battle.weakest_at_hand = monster;
            fewest = needed - 100 * is_awake;
        }
        blows += needed;
        battle.cost += (blows + needed) / 2 * damage_from(view, monster);
        if (is_awake && (distance <= 2 || has_ranged_attack(kind)))
            battle.damage_a_turn += damage_from(view, monster);
        battle.can_outrun &=
            kind->speed > 0 && kind->speed < NORMAL_SPEED && !has_ranged_attack(kind);
        battle.are_stuck &= kind->traits & (ROOTED | STAYS_IN_WATER) && !has_ranged_attack(kind);
    }
    return battle;
}

/* Steps to an open square that has no foe beside it. */
static bool step_clear(struct crawl_choice *choice, const char *reason)
{
    const struct crawl_view *view = choice->view;
    int best = NO_DIRECTION, most = 1;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int square = square_next(view->hero.square, direction), room = NEAR;
        for (int i = 0; i < view->monster_count; i++)
            if (view->monsters[i].mood != MOOD_PEACEFUL)
                room = lesser(room, square_distance(square, view->monsters[i].square));
        if (room > most && terrain_allows(view->terrain[square], PASS_WALK)) {
            best = direction;
            most = room;
        }
    }
    return best != NO_DIRECTION && !hero_is(choice, EFFECT_HOLD) &&
           crawl_choose(choice, (struct crawl_command){VERB_MOVE, .direction = best}, reason);
}

/* Whether an item's power would do a monster any harm that it has not had already. */
static bool would_harm(const struct crawl_item_kind *kind, const struct crawl_seen_monster *monster)
{
    const struct crawl_effect_kind *effect = &crawl_effects[kind->power.effect];
    return kind->power.count && kind->power.effect <= EFFECT_CORRODE && !effect->is_welcome &&
           !(crawl_monster_kinds[monster->kind].traits & effect->resisted_by) &&
           !(kind->power.effect < CONDITIONS && monster->conditions);
}

/* The strongest wand, bad potion or scroll. */
static bool use_magic(struct crawl_choice *choice, const struct crawl_battle *battle)
{
    const struct crawl_view *view = choice->view;
    int direction = crawl_aim(view, NEAR), most = 0;
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_item_kind *kind = &crawl_item_kinds[view->pack[slot].kind];
        bool is_aimed = kind->class == CLASS_WAND || kind->class == CLASS_POTION;
        if (is_aimed ? direction == NO_DIRECTION : kind->reach != REACH_SIGHT)
            continue;
        int verb = kind->class == CLASS_POTION ? VERB_THROW : crawl_verb_for(&view->pack[slot]);
        int strength = double_mean(kind->power);
        bool is_feeble = kind->power.effect >= EFFECT_WOUND && battle->weakest_at_hand &&
                         strength < 2 * view->hero.level;
        if (strength > most && !is_feeble &&
            would_harm(kind, is_aimed ? crawl_first_in_line(view, VERB_THROW, direction)
                                      : battle->nearest) &&
            crawl_choose(choice,
                         (struct crawl_command){verb, slot, .direction = is_aimed ? direction : 0},
                         "This fight looks hard, so it is worth spending something."))
            most = strength;
    }
    return most > 0;
}

static bool shoot(struct crawl_choice *choice)
{
    struct crawl_command shot;
    return crawl_best_shot(choice->view, &shot, NULL) &&
           crawl_choose(choice, shot, "It is in line, and not yet at hand.");
}

static bool save_life(struct crawl_choice *choice, const struct crawl_battle *battle)
{
    const struct crawl_view *view = choice->view;
    const char *reason = "Another blow or two could kill you.";
    bool is_hopeless = battle->cost > view->hero.max_health;
    uint64_t escapes = EFFECT_BIT(TELEPORT) | (view->has_prize ? 0 : EFFECT_BIT(FALL));
    if (is_hopeless && crawl_choose_effect(choice, escapes, reason))
        return true;
    FOR_EACH_SLOT (slot, choice) {
        struct crawl_power power = crawl_item_kinds[view->pack[slot].kind].power;
        if (power.effect == EFFECT_HEAL && double_mean(power) > 3 * battle->damage_a_turn &&
            crawl_choose(choice,
                         (struct crawl_command){crawl_verb_for(&view->pack[slot]), .slot = slot},
                         reason))
            return true;
    }
    return crawl_choose_effect(choice, escapes | EFFECT_BIT(BLINK), reason) ||
           (battle->can_outrun && step_clear(choice, "It is slower than you, and you are hurt.")) ||
           use_magic(choice, battle) || crawl_choose_unknown(choice, CLASS_POTION, 0, reason) ||
           crawl_choose_unknown(choice, CLASS_SCROLL, 0, reason);
}

static bool close_with(struct crawl_choice *choice, const struct crawl_seen_monster *monster,
                       const char *reason)
{
    return crawl_knows_way(choice->view, monster->square) &&
           crawl_choose(choice, (struct crawl_command){VERB_TRAVEL, .square = monster->square},
                        reason);
}

bool crawl_choose_in_danger(struct crawl_choice *choice)
{
    enum { PATIENCE = 4 };
    const struct crawl_view *view = choice->view;
    struct crawl_battle battle = size_up(choice);
    if (!battle.nearest)
        return false;
    const struct crawl_seen_monster *target = battle.weakest_at_hand;
    bool is_hurt =
        health_percent(view) < HURT_PERCENT || view->hero.health < 4 * battle.damage_a_turn;
    if (battle.are_stuck && is_hurt && step_clear(choice, "It cannot follow you."))
        return true;
    if (view->hero.health <= 2 * battle.damage_a_turn && save_life(choice, &battle))
        return true;

    uint64_t boons = EFFECT_BIT(HASTE) | EFFECT_BIT(MIGHT) | EFFECT_BIT(SHIELD) | EFFECT_BIT(MEND);
    bool is_hard = 3 * battle.cost > 2 * view->hero.health;
    int direction = crawl_aim(view, NEAR);
    if ((is_hard && use_magic(choice, &battle)) ||
        (battle.cost > view->hero.health && battle.damage_a_turn &&
         crawl_choose_effect(choice, boons, "You would lose this fight as you are.")) ||
        (direction != NO_DIRECTION && !is_hard &&
         crawl_choose_unknown(choice, CLASS_WAND, direction,
                              "A wand shows what it is on a monster.")))
        return true;
    if (target) {
        direction = crawl_direction_to(view->hero.square, target->square);
        return crawl_choose(choice, (struct crawl_command){VERB_MOVE, .direction = direction},
                            "The quickest kill is the best defence.");
    }
    /* It does not wait on every turn, since the monster may have no way to come. */
    const struct crawl_monster_kind *kind = &crawl_monster_kinds[battle.nearest->kind];
    bool is_coming = battle.nearest->mood == MOOD_HUNTING && !has_ranged_attack(kind) &&
                     !(kind->traits & KEEPS_DISTANCE) && view->time % PATIENCE != 0;
    return shoot(choice) ||
           (is_coming && crawl_choose(choice, (struct crawl_command){.verb = VERB_WAIT},
                                      "Let it come to you, and you will strike first.")) ||
           close_with(choice, battle.nearest, "It has to be faced.");
}

bool crawl_choose_easy_prey(struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    for (int i = 0; i < view->monster_count && !view->has_prize; i++) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        if (monster->mood == MOOD_DOZING && monster->is_in_line && distance_to(view, monster) > 1 &&
            !(crawl_monster_kinds[monster->kind].traits & (ROOTED | STAYS_IN_WATER)) &&
            2 * blows_to_kill(choice, monster) * damage_from(view, monster) < view->hero.health &&
            close_with(choice, monster, "A sleeper is cheap experience."))
            return true;
    }
    return false;
}
