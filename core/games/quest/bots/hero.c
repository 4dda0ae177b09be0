/* The bot `hero`. It has no memory: its gear says where to hunt, and the clock says near which
 * checkpoint. */
#include "core/games/quest/bots/hero.h"

#include "core/games/quest/rules.h"
#include "core/games/quest/view.h"
#include "core/karst_loop.h"

enum {
    THINK_TURNS = 4, /* a fifth of a second */
    PATROL_TURNS = 25 * TURNS_A_SECOND,
    FETCH_DISTANCE = 12,
    HELP_DISTANCE = 8,
    RESTED_PERCENT = 70,
    BAND = 3, /* heroes that together need no potion against the king */
    UNDECIDED = QUEST_VERBS,
};

static const struct quest_command undecided = {.verb = (enum quest_verb)UNDECIDED};

static struct quest_command target(int id)
{
    return (struct quest_command){DO_TARGET, {id}};
}

static struct quest_command go(const struct quest_view *view, int checkpoint)
{
    struct quest_spot spot = quest_next_spot(view->checkpoints[checkpoint], SOUTH);
    return (struct quest_command){DO_GO, {spot.x, spot.y}};
}

/* ---- Judging --------------------------------------------------------------------------------- */

/* In halves of a point of health. */
static int usual_damage(int weapon, int armour)
{
    return 15 * weapon - 4 * armour > 3 ? 15 * weapon - 4 * armour : 3;
}

/* The health that it would take to fell a monster alone. */
static int cost_of(const struct quest_hero *hero, const struct quest_seen_monster *seen)
{
    const struct quest_monster_kind *kind = &quest_monster_kinds[seen->species];
    int blows = 2 * seen->monster.body.health / usual_damage(hero->weapon, kind->armour) + 1;
    int exposed_ms = blows * HERO_BLOW_MS - hero->blaze_turns * TURN_MS;
    return exposed_ms > 0
               ? exposed_ms * usual_damage(kind->weapon, hero->armour) / 2 / kind->blow_ms
               : 0;
}

static bool has_better_gear(const struct quest_hero *hero, enum quest_species species)
{
    for (int i = 0; i < MAX_DROPS; i++) {
        enum quest_item item = quest_monster_kinds[species].drops[i].item;
        if (item >= FIRST_WEAPON && quest_wants(hero, item))
            return true;
    }
    return false;
}

/* The checkpoints near which it should be, with this gear. */
static struct quest_stretch {
    int first, count;
} hunting_ground(const struct quest_hero *hero)
{
    if (hero->weapon < 2)
        return (struct quest_stretch){AT_SQUARE, 1};
    if (hero->weapon < 3 && hero->armour < 2)
        return (struct quest_stretch){AT_SHORE, 2};
    if (hero->armour < 2)
        return (struct quest_stretch){AT_FOREST, 3};
    if (hero->weapon < 3 || hero->armour < 3)
        return (struct quest_stretch){AT_GRAVEYARD, 3};
    if (hero->weapon < 4 || hero->armour < 4)
        return (struct quest_stretch){AT_DESERT, 3};
    if (hero->weapon < 6 || hero->armour < 5)
        return (struct quest_stretch){AT_LAVA_FIELDS, 3};
    return (struct quest_stretch){AT_THRONE, 1};
}

static int band_around(const struct quest_view *view, struct quest_spot spot)
{
    int count = 0;
    for (const struct quest_hero *hero = view->heroes; hero < view->heroes + HEROES; hero++)
        count += quest_is_alive(hero) && quest_is_in_sight(hero->body.spot, spot);
    return count;
}

/* ---- Choosing, in the order of what matters most --------------------------------------------- */

static struct quest_command fetch(const struct quest_view *view, bool is_hunted)
{
    const struct quest_hero *hero = quest_own_hero(view);
    int lacking = quest_full_health(hero) - hero->body.health;
    for (const struct quest_thing *thing = view->things; thing < view->things + view->thing_count;
         thing++) {
        int distance = quest_distance(hero->body.spot, thing->spot);
        bool is_wanted_item = thing->id >= FIRST_ITEM_ID && quest_wants(hero, thing->kind) &&
                              (thing->kind >= FIRE_POTION || lacking >= 20);
        bool is_shut_chest =
            thing->id >= FIRST_CHEST_ID && thing->id < FIRST_ITEM_ID && !thing->kind && !is_hunted;
        /* A chest by the throne is kept until the hero is fit to use what is in it. */
        bool is_kept = hero->region == LAIR && lacking > 20;
        if ((is_wanted_item || (is_shut_chest && !is_kept)) &&
            distance <= (is_hunted ? FETCH_DISTANCE / 3 : FETCH_DISTANCE))
            return target(thing->id);
    }
    return undecided;
}

/* It fights the hunter that is quickest to fell, or runs back down the road if it would lose. */
static struct quest_command defend(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view);
    const struct quest_seen_monster *weakest = NULL;
    int cost = 0;
    for (const struct quest_seen_monster *seen = view->monsters;
         seen < view->monsters + view->monster_count; seen++) {
        if (seen->monster.foe != view->seat)
            continue;
        cost += cost_of(hero, seen);
        if (!weakest || seen->monster.body.health < weakest->monster.body.health)
            weakest = seen;
    }
    if (!weakest)
        return undecided;
    if (cost < hero->body.health || 2 * hero->body.health > quest_full_health(hero))
        return target(weakest->id);
    if (hero->order == GOING)
        return (struct quest_command){DO_NOTHING, {0}};
    int nearest = quest_nearest_checkpoint(view);
    return go(view, nearest < AT_SQUARE ? AT_NORTH_GATE : nearest - 2);
}

static bool is_worth_fighting(const struct quest_view *view, const struct quest_seen_monster *seen)
{
    const struct quest_hero *hero = quest_own_hero(view);
    const struct quest_monster *monster = &seen->monster;
    if (monster->body.health == 0 || monster->mood == GOING_HOME)
        return false;
    if (seen->species == KILN_KING)
        return cost_of(hero, seen) < hero->body.health || monster->foe != NOBODY ||
               band_around(view, monster->body.spot) >= BAND;
    if (monster->foe != NOBODY)
        return quest_distance(hero->body.spot, monster->body.spot) <= HELP_DISTANCE;
    return hero->weapon > 1 && cost_of(hero, seen) < hero->body.health &&
           (has_better_gear(hero, seen->species) ||
            (seen->species == WARDEN && !hero->blaze_turns && hero->checkpoint == AT_THRONE));
}

static struct quest_command attack(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view);
    int best = -1, least = LAND_TILES;
    for (const struct quest_seen_monster *seen = view->monsters;
         seen < view->monsters + view->monster_count; seen++) {
        int distance = quest_distance(hero->body.spot, seen->monster.body.spot);
        distance = seen->species == KILN_KING ? 0 : distance;
        if (distance < least && is_worth_fighting(view, seen)) {
            best = seen->id;
            least = distance;
        }
    }
    return best < 0 ? undecided : target(best);
}

/* Heroes with the same hunting ground follow the first of them. */
static struct quest_command follow(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view), *leader = view->heroes;
    while (leader < hero &&
           (!quest_is_alive(leader) || hunting_ground(leader).first != hunting_ground(hero).first))
        leader++;
    struct quest_spot spot = leader->body.spot;
    if (quest_distance(hero->body.spot, spot) <= HELP_DISTANCE ||
        !quest_is_in_sight(hero->body.spot, spot))
        return undecided;
    return (struct quest_command){hero->order == GOING ? DO_NOTHING : DO_GO, {spot.x, spot.y}};
}

/* One checkpoint at a time, which keeps it on the road. */
static struct quest_command travel(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view);
    struct quest_stretch ground = hunting_ground(hero);
    int goal = ground.first + (int)(view->turn / PATROL_TURNS % (uint32_t)ground.count);
    int nearest = quest_nearest_checkpoint(view);
    struct quest_command command = go(view, nearest + (goal > nearest) - (goal < nearest));
    struct quest_spot spot = {(int16_t)command.numbers[0], (int16_t)command.numbers[1]};
    bool is_content = hero->order == GOING || quest_distance(hero->body.spot, spot) <= 1;
    return is_content ? (struct quest_command){DO_NOTHING, {0}} : command;
}

static struct quest_command decide(const struct quest_view *view)
{
    const struct quest_hero *hero = quest_own_hero(view);
    if (hero->body.health == 0)
        return (struct quest_command){DO_REVIVE, {0}};
    struct quest_command defence = defend(view);
    bool is_hunted = defence.verb != undecided.verb;
    struct quest_command command = fetch(view, is_hunted);
    if (command.verb != undecided.verb || is_hunted)
        return command.verb != undecided.verb ? command : defence;
    if (hero->order == TARGETING)
        return (struct quest_command){DO_NOTHING, {0}};
    if (100 * hero->body.health < RESTED_PERCENT * quest_full_health(hero) && !hero->blaze_turns)
        return (struct quest_command){hero->order == STANDING ? DO_NOTHING : DO_STOP, {0}};
    command = follow(view);
    command = command.verb != undecided.verb ? command : attack(view);
    return command.verb != undecided.verb ? command : travel(view);
}

static struct karst_input think(const struct quest_view *view, int seat)
{
    const struct quest_hero *hero = &view->heroes[seat];
    struct quest_command command = decide(view);
    bool is_at_it =
        command.verb == DO_TARGET && hero->order == TARGETING && hero->target == command.numbers[0];
    return is_at_it ? (struct karst_input){0} : quest_encode(command);
}

static bool is_time_to_think(struct karst_dice *dice)
{
    return karst_below(dice, THINK_TURNS) == 0;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)error;
    input->size = 0;
    if (is_time_to_think(dice))
        *input = think(view, seat);
    return KARST_OK;
}

/* ---- Simulating ------------------------------------------------------------------------------ */

static enum karst_status choose_from_state(void *memory, const void *state, int seat,
                                           struct karst_dice *dice, struct karst_input *input,
                                           struct karst_error *error)
{
    (void)memory, (void)error;
    if (is_time_to_think(dice)) {
        struct quest_view view;
        quest_observe(state, seat, &view);
        *input = think(&view, seat);
    }
    return KARST_OK;
}

/* Eight views cost far more than a turn, so this makes one only for a hero that is thinking. */
static size_t loop(struct karst_batch *batch)
{
    struct karst_game unobserved = *batch->setup->game;
    if (unobserved.observe != quest_observe || batch->bot->choose != choose)
        return 0;
    unobserved.observe = NULL;
    return karst_loop_games(batch, &unobserved, choose_from_state, NULL);
}

const struct karst_bot quest_hero_bot = {
    sizeof(struct karst_bot), "hero",
    "gears up, retreats to mend, keeps with its fellows and goes for the Kiln King",
    .choose = choose, .loop = loop};
