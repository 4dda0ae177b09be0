/* What a monster does with its move. */
#include "core/games/crawl/rules.h"

enum { DARK_SIGHT = 7, DARK_AIM = 3, SHOT_RANGE = 7, BREEDING_TURNS = 12 };

/* Sight is symmetric, so the hero's rays serve every monster. They see better in the dark. */
static bool notices_hero(const struct crawl *game, const struct crawl_creature *monster)
{
    const struct crawl_creature *hero = &game->hero.body;
    if (!squares_have(&game->rays, monster->square))
        return false;
    int distance = square_distance(monster->square, hero->square);
    bool is_hidden = hero->timers[EFFECT_VANISH] && !(kind_of(monster)->traits & SEES_UNSEEN);
    if (is_hidden || monster->timers[EFFECT_BLIND])
        return distance == 1;
    return distance <= DARK_SIGHT || squares_have(&game->levels[game->level].lit, hero->square);
}

void crawl_monster_stirs(struct crawl_turn *turn, struct crawl_creature *monster)
{
    struct crawl *game = turn->game;
    uint32_t traits = game->gear.traits;
    int times = (traits & STEALTHY ? 12 : 4) / (traits & NOISY ? 2 : 1);
    if (!notices_hero(game, monster) || !one_in(turn, times))
        return;
    crawl_provoke(game, monster);
    if (crawl_can_see(game, monster) && !(kind_of(monster)->traits & ROOTED))
        TELL(turn, WOKE, .who = monster);
}

/* ---- Moving ---------------------------------------------------------------------------------- */

static bool can_enter(const struct crawl *game, const struct crawl_creature *monster, int square)
{
    return crawl_is_free_for(game, monster->kind, square) ||
           (game->levels[game->level].terrain[square] == TERRAIN_CLOSED_DOOR &&
            kind_of(monster)->traits & OPENS_DOORS);
}

static bool move_to(struct crawl_turn *turn, struct crawl_creature *monster, int square)
{
    struct crawl *game = turn->game;
    if (square == NOWHERE || kind_of(monster)->traits & ROOTED || monster->timers[EFFECT_HOLD])
        return false;
    if (this_level(game)->terrain[square] != TERRAIN_CLOSED_DOOR) {
        crawl_put(game, monster, square);
        return true;
    }
    crawl_set_terrain(game, square, TERRAIN_OPEN_DOOR);
    if (squares_have(&game->view.in_sight, square) && monster->mood != MOOD_PEACEFUL)
        TELL(turn, CREAKED, 0);
    crawl_look(game);
    return true;
}

static int squared_distance(int a, int b)
{
    int dx = square_x(a) - square_x(b), dy = square_y(a) - square_y(b);
    return dx * dx + dy * dy;
}

enum { TOWARDS = 1, AWAY = -1 };

/* Takes the step that gains most, if any gains. */
static bool step(struct crawl_turn *turn, struct crawl_creature *monster, int way, int target)
{
    int best = NOWHERE, least = way * squared_distance(monster->square, target);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = square_next(monster->square, direction);
        int distance = way * squared_distance(next, target);
        if (distance < least && can_enter(turn->game, monster, next)) {
            best = next;
            least = distance;
        }
    }
    return move_to(turn, monster, best);
}

/* Goes on at random, and turns back only at a dead end. */
static void wander(struct crawl_turn *turn, struct crawl_creature *monster)
{
    int first = (int)karst_below(turn->dice, DIRECTIONS), best = NOWHERE, most = -1;
    for (int i = 0; i < DIRECTIONS && most < 2; i++) {
        int next = square_next(monster->square, (first + i) % DIRECTIONS);
        if (can_enter(turn->game, monster, next) && square_distance(next, monster->goal) > most) {
            best = next;
            most = square_distance(next, monster->goal);
        }
    }
    monster->goal = monster->square;
    move_to(turn, monster, best);
}

/* Out of sight it follows the hero's trail, or else goes to where it last noticed the hero. */
static void track(struct crawl_turn *turn, struct crawl_creature *monster)
{
    const uint16_t *trail = turn->game->hero.trail;
    for (int i = 0; i < TRAIL_LENGTH && trail[i] != NOWHERE && trail[i] != monster->square; i++) {
        if (square_distance(trail[i], monster->square) == 1) {
            monster->goal = trail[i];
            break;
        }
    }
    if (!step(turn, monster, TOWARDS, monster->goal) && one_in(turn, 3))
        monster->mood = MOOD_WANDERING;
}

/* ---- Attacking ------------------------------------------------------------------------------- */

static bool has_clear_shot(const struct crawl *game, const struct crawl_creature *monster)
{
    int hero = game->hero.body.square, direction = crawl_direction_to(monster->square, hero);
    if (direction == NO_DIRECTION || square_distance(monster->square, hero) > SHOT_RANGE)
        return false;
    int square = square_next(monster->square, direction);
    while (square != hero && !game->occupants[square] &&
           terrain_allows(game->levels[game->level].terrain[square], PASS_FLY))
        square = square_next(square, direction);
    return square == hero;
}

/* Perhaps uses one of the attacks that work from afar. It does not do so from deep in the dark,
 * where the player could not tell what to do about it. */
static bool attack_from_afar(struct crawl_turn *turn, struct crawl_creature *monster, int distance)
{
    struct crawl *game = turn->game;
    const struct crawl_monster_kind *kind = kind_of(monster);
    if (distance > DARK_AIM && !(kind->traits & GLOWS) &&
        !squares_have(&this_level(game)->lit, monster->square))
        return false;
    bool can_fight_at_hand = kind->attacks[0].manner < MANNER_RETALIATE;
    for (int i = 0; i < MAX_ATTACKS; i++) {
        const struct crawl_attack *attack = &kind->attacks[i];
        bool is_aimed = attack->manner < MANNER_GAZE;
        if (attack->manner < MANNER_SHOOT ||
            (is_aimed &&
             ((distance == 1 && can_fight_at_hand) || !has_clear_shot(game, monster))) ||
            !one_in(turn, is_aimed ? 2 : 6))
            continue;
        crawl_monster_attacks(turn, monster, attack);
        return true;
    }
    return false;
}

static void hunt(struct crawl_turn *turn, struct crawl_creature *monster)
{
    struct crawl *game = turn->game;
    uint32_t traits = kind_of(monster)->traits;
    int hero = game->hero.body.square, distance = square_distance(monster->square, hero);
    bool flees = monster->timers[EFFECT_FRIGHTEN] ||
                 (traits & FLEES && monster->health * 3 < monster->max_health);
    if (flees && (step(turn, monster, AWAY, hero) || distance > 1))
        return;
    if (traits & BREEDS && one_in(turn, BREEDING_TURNS) &&
        crawl_multiply(game, monster, monster->max_health)) {
        if (crawl_can_see(game, monster))
            TELL(turn, BRED, .who = monster);
    } else if (attack_from_afar(turn, monster, distance)) {
        return;
    } else if (distance == 1) {
        crawl_monster_fights(turn, monster);
    } else if (traits & KEEPS_DISTANCE && distance <= DARK_AIM && !one_in(turn, 3)) {
        if (distance == 2)
            step(turn, monster, AWAY, hero);
    } else if (!step(turn, monster, TOWARDS, hero)) {
        track(turn, monster);
        crawl_provoke(game, monster);
    }
}

void crawl_monster_acts(struct crawl_turn *turn, struct crawl_creature *monster)
{
    struct crawl *game = turn->game;
    bool is_peaceful = monster->mood == MOOD_PEACEFUL;
    bool has_noticed = !is_peaceful && notices_hero(game, monster);
    if (has_noticed)
        crawl_provoke(game, monster);

    bool strays = (monster->timers[EFFECT_CONFUSE] && !one_in(turn, 4)) ||
                  (kind_of(monster)->traits & ERRATIC && one_in(turn, 3));
    if (strays || (is_peaceful && one_in(turn, 4))) {
        int next = square_next(monster->square, (int)karst_below(turn->dice, DIRECTIONS));
        if (crawl_is_free_for(game, monster->kind, next))
            move_to(turn, monster, next);
    } else if (has_noticed) {
        hunt(turn, monster);
    } else if (monster->mood == MOOD_HUNTING && !monster->timers[EFFECT_FRIGHTEN]) {
        track(turn, monster);
    } else if (!is_peaceful) {
        wander(turn, monster);
    }
}
