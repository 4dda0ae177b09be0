/* What holds for every seed of Crawl. CRAWL_SEEDS says how many to try. */
#include "core/bot.h"
#include "core/games/crawl/rules.h"
#include "tests/support/games.h"

static uint64_t seed_count(void)
{
    const char *count = getenv("CRAWL_SEEDS");
    return count ? strtoull(count, NULL, 10) : TEST_SANITIZED ? 2 : 8;
}

static void obey(struct run *run, struct crawl_command command)
{
    struct step step = {.kind = STEP_TURN};
    crawl_encode(command, &step.inputs[0]);
    assert_ok(run_apply(run, &step, &test_error));
}

static void keep_alive(struct crawl *game)
{
    game->hero.body.health = game->hero.body.max_health = MAX_HEALTH;
    game->hero.food = FOOD_FULL / 2;
    crawl_update_view(game);
}

/* A bot's move, for a hero who cannot die. Every so often a wizard takes it to the next level. */
static void tour(struct run *run, const char *bot_name, int moves_a_level)
{
    struct crawl *game = run->state;
    keep_alive(game);
    int level = (int)(run->turn + 1) / moves_a_level;
    if ((run->turn + 1) % moves_a_level == 0) {
        obey(run, (struct crawl_command){VERB_WIZARD_LEVEL, .number = 1 + level % LEVELS});
        return;
    }
    struct step step = {.kind = STEP_TURN};
    struct agent agent;
    assert_ok(agent_seat(&agent, karst_bot_named(&crawl_game, bot_name), "", &run->setup, 0,
                         &test_error));
    assert_ok(agent_choose(&agent, run, &step.inputs[0], &test_error));
    agent_close(&agent);
    assert_ok(run_apply(run, &step, &test_error));
}

/* ---- Every level can be finished ------------------------------------------------------------- */

enum { THE_PRIZE = -2, DAYLIGHT = -1 }; /* goals, beside the number of a level */

static bool has_reached(const struct crawl *game, int goal)
{
    return goal == THE_PRIZE  ? game->view.has_prize
           : goal == DAYLIGHT ? game->outcome == CRAWL_WON
                              : game->level == goal;
}

/* Travels to the prize or the stairs if the player knows a way there, which may be through a locked
 * door, and explores if not. */
static struct crawl_command next_command(const struct crawl_view *view, int verb, int goal)
{
    int stairs = verb == VERB_UP ? TERRAIN_STAIRS_UP : TERRAIN_STAIRS_DOWN;
    int square = crawl_find_terrain(view->terrain, stairs);
    if (goal == THE_PRIZE && view->level == MAIN_LEVELS - 1) {
        square = crawl_find_terrain(view->items, ITEM_PRIZE);
        verb = VERB_PICKUP;
    }
    struct crawl_squares reach =
        crawl_reachable(view->terrain, PASS_WALK | PASS_OPEN | PASS_FORCE, view->hero.square);
    if (!squares_have(&reach, square))
        return (struct crawl_command){.verb = VERB_EXPLORE};
    return (struct crawl_command){square == view->hero.square ? verb : VERB_TRAVEL,
                                  .square = square};
}

/* With no monster about, "explore" and the stairs must be all that it takes. */
static bool get_to(struct run *run, int verb, int goal)
{
    struct crawl *game = run->state;
    for (int move = 0; move < 5000 && !has_reached(game, goal) && is_playing(game); move++) {
        FOR_EACH_MONSTER (monster, game)
            crawl_dismiss(game, monster);
        game->noticed = 0;
        for (int slot = PACK_SLOTS / 2; slot < PACK_SLOTS && !game->view.has_prize; slot++)
            game->hero.pack[slot] = (struct crawl_item){0};
        keep_alive(game);
        obey(run, next_command(&game->view, verb, goal));
    }
    return has_reached(game, goal);
}

/* Down to the prize; through the caverns and back; and up from the bottom. */
static bool can_finish(struct run *run, uint64_t seed)
{
    test_restart(run, seed);
    if (!get_to(run, VERB_DOWN, THE_PRIZE))
        return false;
    obey(run, (struct crawl_command){VERB_WIZARD_LEVEL, .number = MAIN_LEVELS + 1});
    if (!get_to(run, VERB_DOWN, LEVELS - 1) || !get_to(run, VERB_UP, CAVE_MOUTH_DEPTH - 1))
        return false;
    obey(run, (struct crawl_command){VERB_WIZARD_LEVEL, .number = MAIN_LEVELS});
    return get_to(run, VERB_UP, DAYLIGHT);
}

TEST(exploring_and_taking_the_stairs_finishes_every_level)
{
    struct run *run = test_run(&crawl_game, "max_turns=0", 1, 0);
    int stuck = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        if (!can_finish(run, seed)) {
            print_error("seed %d is stuck\n", (int)seed);
            stuck++;
        }
    }
    assert_int_equal(stuck, 0);
}

TEST(seeds_with_a_rare_turn_of_events_can_be_finished)
{
    struct run *run = test_run(&crawl_game, "max_turns=0", 1, 0);
    /* A trap carries the hero past a locked door, which is then the only way back. */
    assert_true(can_finish(run, 1156));
    assert_true(can_finish(run, 1596));
    /* "explore" stops on the cave mouth, where "down" would leave the way to the prize. */
    assert_true(can_finish(run, 5106));
    assert_true(can_finish(run, 8730));
}

TEST(a_level_with_no_way_down_would_be_noticed)
{
    struct run *run = test_run(&crawl_game, "max_turns=0", 1, 0);
    struct crawl_level *level = this_level(run->state);
    int stairs = crawl_find_terrain(level->terrain, TERRAIN_STAIRS_DOWN);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        level->terrain[square_next(stairs, direction)] = TERRAIN_WALL;
    assert_false(get_to(run, VERB_DOWN, 1));
}

/* ---- A seed is a dungeon --------------------------------------------------------------------- */

/* Of the level that the hero has just come to, without the monsters that came along. */
static uint64_t fingerprint(const struct crawl *game)
{
    const struct crawl_level *level = &game->levels[game->level];
    uint64_t hash = short_hash(0, level->terrain, SQUARES);
    hash = short_hash(hash, &level->lit, sizeof level->lit);
    hash = short_hash(hash, level->items, sizeof level->items);
    hash = short_hash(hash, game->looks, sizeof game->looks);
    for (int i = 0; i < MAX_MONSTERS; i++)
        if (level->monsters[i].kind && level->monsters[i].goal != game->hero.body.square)
            hash = short_hash(hash, &level->monsters[i], sizeof level->monsters[i]);
    return hash;
}

static void meet_levels(struct run *run, uint64_t seed, const char *bot, int moves,
                        uint64_t *prints)
{
    test_restart(run, seed);
    const struct crawl *game = run->state;
    memset(prints, 0, LEVELS * sizeof *prints);
    for (; (int)run->turn < LEVELS * moves && is_playing(game); tour(run, bot, moves))
        if (!prints[game->level])
            prints[game->level] = fingerprint(game);
}

TEST(two_bots_meet_the_same_levels_and_another_seed_does_not)
{
    struct run *run = test_run(&crawl_game, "max_turns=0", 1, 0);
    uint64_t first[LEVELS], second[LEVELS], last_seed[LEVELS] = {0};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        meet_levels(run, seed, "explorer", 40, first);
        meet_levels(run, seed, "random", 25, second);
        for (int level = 0; level < LEVELS; level++)
            if (!first[level] || first[level] != second[level] || first[level] == last_seed[level])
                fail_msg("seed %d, level %d", (int)seed, level);
        memcpy(last_seed, first, sizeof first);
    }
}

/* ---- Sight ----------------------------------------------------------------------------------- */

static int floor_of(int numerator, int denominator)
{
    return (numerator + 1000 * denominator) / denominator - 1000;
}

/* The reference: one ray, followed a step at a time. Where it passes exactly between two squares,
 * rounding up and rounding down give one each. */
static bool ray_is_clear(const uint8_t *terrain, int from, int to)
{
    int steps = square_distance(from, to);
    for (int step = 1; step < steps; step++) {
        int x = 2 * (square_x(from) * (steps - step) + square_x(to) * step) + steps;
        int y = 2 * (square_y(from) * (steps - step) + square_y(to) * step) + steps;
        int up = square_at(floor_of(x, 2 * steps), floor_of(y, 2 * steps));
        int down = square_at(floor_of(x - 1, 2 * steps), floor_of(y - 1, 2 * steps));
        if (!terrain_allows(terrain[up], PASS_SIGHT) && !terrain_allows(terrain[down], PASS_SIGHT))
            return false;
    }
    return true;
}

static void check_sight_from(const uint8_t *terrain, int from)
{
    struct crawl_squares rays, back;
    crawl_cast_rays(terrain, from, &rays);
    for (int to = 0; to < SQUARES; to++) {
        if (squares_have(&rays, to) != ray_is_clear(terrain, from, to))
            fail_msg("the ray from %d to %d", from, to);
        if (squares_have(&rays, to) && terrain_allows(terrain[to], PASS_SIGHT) && to % 4 == 0) {
            crawl_cast_rays(terrain, to, &back);
            require(squares_have(&back, from));
        }
    }
}

TEST(sight_is_symmetric_and_agrees_with_a_plain_reference)
{
    struct run *run = test_run(&crawl_game, "", 1, 0);
    struct crawl *game = run->state;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        test_restart(run, seed);
        struct karst_dice dice = karst_dice_open(seed, 0);
        for (int number = 1; number <= LEVELS; number++) {
            obey(run, (struct crawl_command){VERB_WIZARD_LEVEL, .number = number});
            uint8_t terrain[SQUARES];
            memcpy(terrain, this_level(game)->terrain, SQUARES);
            /* Scattered columns make the hardest cases. */
            for (int square = 0; square < SQUARES && number % 8 == 0; square++)
                if (square_is_inner(square))
                    terrain[square] = karst_below(&dice, number) ? TERRAIN_FLOOR : TERRAIN_COLUMN;
            int from = NOWHERE;
            while (!terrain_allows(terrain[from], PASS_SIGHT))
                from = (int)karst_below(&dice, SQUARES);
            check_sight_from(terrain, from);
        }
    }
}

TEST(growing_a_set_adds_just_the_neighbours)
{
    for (int square = 0; square < SQUARES; square++) {
        struct crawl_squares set = {0};
        squares_add(&set, square);
        if (!square_is_inner(square))
            continue;
        crawl_squares_grow(&set);
        assert_int_equal(crawl_squares_count(&set), 1 + DIRECTIONS);
        FOR_EACH_SQUARE (other, &set)
            require(square_distance(square, other) <= 1);
    }
}

/* ---- A view holds no secret ------------------------------------------------------------------ */

static bool is_unknown(const struct crawl *game, int kind)
{
    return crawl_item_kinds[kind].name && game->meanings[game->looks[kind]] == ITEM_NONE;
}

static void change_items(struct crawl *game, struct crawl_item *items, int count,
                         const uint8_t *swap)
{
    for (struct crawl_item *item = items; item < items + count; item++) {
        bool is_hidden = !(crawl_see_item(game, item).flags & ITEM_KNOWN);
        if (item->kind && is_hidden && !crawl_classes[look_class(item->kind)].stacks) {
            item->bonus ^= 1;
            item->flags ^= ITEM_CURSED;
        }
        item->kind = swap[item->kind];
    }
}

/* Neighbouring kinds that are both unidentified change places, under the same looks. */
static void change_secret_items(struct crawl *game)
{
    uint8_t swap[MAX_ITEM_KINDS] = {0}, looks[MAX_ITEM_KINDS];
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++) {
        swap[kind] = (uint8_t)kind;
        if (swap[kind - 1] == kind - 1 && look_class(kind) == look_class(kind - 1) &&
            is_unknown(game, kind) && is_unknown(game, kind - 1)) {
            swap[kind] = (uint8_t)(kind - 1);
            swap[kind - 1] = (uint8_t)kind;
        }
    }
    change_items(game, game->hero.pack, PACK_SLOTS, swap);
    change_items(game, this_level(game)->items, this_level(game)->item_count, swap);
    memcpy(looks, game->looks, sizeof looks);
    for (int kind = 0; kind < crawl_item_kind_count; kind++)
        game->looks[swap[kind]] = looks[kind];
}

static void change_secret_terrain(struct crawl *game)
{
    struct crawl_level *level = this_level(game);
    for (int square = 0; square < SQUARES; square++) {
        uint8_t *terrain = &level->terrain[square];
        bool is_far =
            !squares_have(&game->rays, square) && !squares_have(&game->view.in_sight, square);
        if (!square_is_inner(square) || level->known[square] == TERRAIN_LOCKED_DOOR ||
            level->known[square] >= TERRAIN_FIRST_TRAP)
            continue;
        if (crawl_terrains[*terrain].guise)
            *terrain = crawl_terrains[*terrain].guise;
        else if (*terrain == TERRAIN_FLOOR)
            *terrain = is_far ? TERRAIN_FOUNTAIN : TERRAIN_FIRST_TRAP;
        else if (*terrain == TERRAIN_WALL || *terrain == TERRAIN_CLOSED_DOOR)
            *terrain = *terrain == TERRAIN_WALL ? TERRAIN_SECRET_DOOR : TERRAIN_LOCKED_DOOR;
    }
    for (int i = 0; i < level->item_count; i++)
        if (!squares_have(&game->view.in_sight, level->items[i].square))
            level->items[i] = (struct crawl_item){
                ITEM_GOLD, .count = 7,
                .square = MAP_WIDTH + 1 + (game->hero.body.square == MAP_WIDTH + 1)};
}

static void change_secret_monsters(struct crawl *game)
{
    struct crawl_creature changed[MAX_MONSTERS] = {0};
    FOR_EACH_MONSTER (monster, game) {
        const struct crawl_seen_monster *seen = crawl_seen_at(&game->view, monster->square);
        if (!seen)
            continue;
        struct crawl_creature *other =
            &changed[MAX_MONSTERS - 1 - (monster - this_level(game)->monsters)];
        *other = *monster;
        other->goal = other->energy = other->fertility = 0;
        if (seen->kind == MONSTER_NONE)
            other->health = 1;
    }
    memcpy(this_level(game)->monsters, changed, sizeof changed);
    for (int effect = 0; effect < CONDITIONS; effect++)
        game->hero.body.timers[effect] = game->hero.body.timers[effect] ? UINT8_MAX : 0;
}

static bool have_one_view(const struct run *run, const struct crawl *a, const struct crawl *b)
{
    static uint8_t bytes[2][100000];
    static struct karst_fields fields;
    if (!fields.count)
        assert_ok(fields_open_view(&fields, &run->setup, &test_error));
    require(fields_encoded_max(&fields) <= sizeof bytes[0]);
    size_t size = fields_encode(&fields, &a->view, bytes[0]) - bytes[0];
    fields_encode(&fields, &b->view, bytes[1]);
    return memcmp(bytes[0], bytes[1], size) == 0;
}

TEST(states_that_differ_only_in_secrets_give_the_same_view)
{
    static struct crawl other;
    struct run *run = test_run(&crawl_game, "max_turns=0", 1, 0);
    const struct crawl *game = run->state;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        test_restart(run, seed);
        while (run->turn < 600 && is_playing(game)) {
            do
                tour(run, run->turn % 4 ? "explorer" : "random", 60);
            while (run->turn % 23 != 0 && is_playing(game));
            other = *game;
            change_secret_items(&other);
            change_secret_terrain(&other);
            change_secret_monsters(&other);
            for (int level = 0; level < LEVELS; level++)
                if (level != other.level)
                    memset(&other.levels[level], 0, sizeof other.levels[level]);
            memset(&other.view, 0, sizeof other.view);
            if (!crawl_restore(&other) || !have_one_view(run, game, &other))
                fail_msg("seed %d, turn %u", (int)seed, run->turn);

            /* The comparison can fail: the player does know what is underfoot. */
            crawl_lay_item(this_level(&other), (struct crawl_item){ITEM_PRIZE, .count = 1},
                           other.hero.body.square);
            require(crawl_restore(&other) && !have_one_view(run, game, &other));
        }
    }
}
