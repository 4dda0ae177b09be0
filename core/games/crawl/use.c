/* Using items: eating, drinking, reading, applying, zapping and throwing. */
#include "core/games/crawl/rules.h"

static struct crawl_source source_of(struct crawl *game, const struct crawl_item *item)
{
    return (struct crawl_source){&game->hero.body, CAUSE_ITEM + item->kind};
}

/* Both of an item's powers. True if the player saw either. */
static bool work_on(struct crawl_turn *turn, const struct crawl_item *item,
                    struct crawl_creature *target)
{
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    bool first = crawl_affect(turn, target, kind->power, source_of(turn->game, item));
    bool second = crawl_affect(turn, target, kind->extra, source_of(turn->game, item));
    return first || second;
}

/* On its user, or on every monster in sight. */
static void work_around(struct crawl_turn *turn, const struct crawl_item *item)
{
    struct crawl *game = turn->game;
    turn->is_disturbed = false;
    if (crawl_item_kinds[item->kind].reach != REACH_SIGHT) {
        work_on(turn, item, &game->hero.body);
    } else {
        FOR_EACH_MONSTER (monster, game)
            if (squares_have(&game->rays, monster->square) && monster->mood != MOOD_PEACEFUL)
                work_on(turn, item, monster);
    }
    if (!turn->is_disturbed)
        TELL(turn, FIZZLED, 0);
}

static void learn(struct crawl_turn *turn, struct crawl_item *item)
{
    struct crawl *game = turn->game;
    if (game->meanings[game->looks[item->kind]] != ITEM_NONE)
        return;
    crawl_identify(game, item);
    TELL(turn, LEARNT, .item = item);
}

void crawl_consume(struct crawl_turn *turn, int slot)
{
    struct crawl_item item = crawl_take_from_pack(turn->game, slot, 1);
    int class = crawl_item_kinds[item.kind].class;
    crawl_tell(turn,
               class == CLASS_FOOD     ? EVENT_ATE
               : class == CLASS_POTION ? EVENT_QUAFFED
                                       : EVENT_READ,
               (struct crawl_news){.item = &item});
    /* It is known before it works, so that a scroll of insight does not pick its own kind. */
    struct crawl *game = turn->game;
    bool was_known = game->meanings[game->looks[item.kind]] != ITEM_NONE;
    crawl_identify(game, &item);
    work_around(turn, &item);
    if (!was_known && is_playing(game))
        TELL(turn, LEARNT, .item = &item);
}

void crawl_apply_tool(struct crawl_turn *turn, int slot)
{
    struct crawl_item *tool = &turn->game->hero.pack[slot], used = *tool;
    TELL(turn, APPLIED, .item = tool);
    if (--tool->bonus <= 0)
        crawl_take_from_pack(turn->game, slot, 1);
    work_around(turn, &used);
    if (used.bonus <= 1 && is_playing(turn->game))
        TELL(turn, EXHAUSTED, .item = &used);
}

/* The flight is shown only as far as the player can see it. */
static void tell_flight(struct crawl_turn *turn, int direction, int end, int effect)
{
    const struct crawl *game = turn->game;
    int square = game->hero.body.square;
    while (square != end && squares_have(&game->view.in_sight, square_next(square, direction)))
        square = square_next(square, direction);
    TELL(turn, FLEW, .number = square, .detail = effect);
}

static bool dig(struct crawl_turn *turn, int direction)
{
    struct crawl *game = turn->game;
    const struct crawl_level *level = this_level(game);
    int square = square_next(game->hero.body.square, direction);
    bool is_seen = false;
    for (int i = 0; i < WAND_RANGE && square_is_inner(square); i++) {
        int terrain = level->terrain[square];
        if (!terrain_allows(terrain, PASS_SIGHT)) {
            if (level->flags & LEVEL_NO_DIGGING)
                break;
            is_seen |= squares_have(&game->view.in_sight, square);
            crawl_set_terrain(game, square,
                              terrain == TERRAIN_ROCK ? TERRAIN_CORRIDOR : TERRAIN_RUBBLE);
        }
        square = square_next(square, direction);
    }
    if (is_seen)
        TELL(turn, AFFECTED, .who = &game->hero.body, .detail = EFFECT_DIG);
    return is_seen;
}

static bool cast_bolt(struct crawl_turn *turn, const struct crawl_item *wand, int direction)
{
    struct crawl *game = turn->game;
    const struct crawl_item_kind *kind = &crawl_item_kinds[wand->kind];
    int square = game->hero.body.square;
    /* Fire, frost and lightning can be seen for what they are, even if they hit nothing. */
    bool is_seen = kind->power.effect >= EFFECT_BURN && kind->power.effect <= EFFECT_SHOCK;
    for (int i = 0; i < WAND_RANGE; i++) {
        if (!terrain_allows(this_level(game)->terrain[square_next(square, direction)], PASS_FLY))
            break;
        square = square_next(square, direction);
        struct crawl_creature *monster = monster_at(game, square);
        if (monster)
            is_seen |= work_on(turn, wand, monster);
        if (monster && kind->reach == REACH_ONE)
            break;
    }
    if (is_seen)
        tell_flight(turn, direction, square, kind->power.effect);
    return is_seen;
}

void crawl_zap(struct crawl_turn *turn, int slot, int direction)
{
    struct crawl_item *wand = &turn->game->hero.pack[slot];
    TELL(turn, ZAPPED, .item = wand);
    if (wand->bonus <= 0) {
        wand->flags |= ITEM_KNOWN;
        TELL(turn, EXHAUSTED, .item = wand);
        return;
    }
    wand->bonus--;
    turn->is_disturbed = false;
    bool digs = crawl_item_kinds[wand->kind].power.effect == EFFECT_DIG;
    if (digs ? dig(turn, direction) : cast_bolt(turn, wand, direction))
        learn(turn, wand);
    else if (!turn->is_disturbed)
        TELL(turn, FIZZLED, 0);
}

/* The wielded launcher, if it shoots this missile. */
static const struct crawl_item *launcher_for(const struct crawl *game,
                                             const struct crawl_item *item)
{
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    if (game->gear.launcher < 0 || kind->class != CLASS_MISSILE)
        return NULL;
    const struct crawl_item *launcher = &game->hero.pack[game->gear.launcher];
    return crawl_item_kinds[launcher->kind].ammunition == kind->ammunition ? launcher : NULL;
}

static int missile_damage(struct crawl_turn *turn, const struct crawl_item *item)
{
    const struct crawl *game = turn->game;
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    const struct crawl_item *launcher = launcher_for(game, item);
    if (kind->class != CLASS_MISSILE && kind->slot != SLOT_HAND)
        return 1;
    int damage = crawl_roll(turn->dice, kind->power.count, kind->power.sides);
    if (launcher) {
        struct crawl_power power = crawl_item_kinds[launcher->kind].power;
        damage += crawl_roll(turn->dice, power.count, power.sides) + launcher->bonus;
    }
    damage += item->bonus + game->hero.level / 3 + crawl_roles[game->hero.role].marksmanship;
    return greater(1, damage);
}

/* False if it misses, and flies on. */
static bool strike_with(struct crawl_turn *turn, struct crawl_item *item,
                        struct crawl_creature *monster)
{
    struct crawl *game = turn->game;
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    int accuracy = crawl_hero_accuracy(game) + crawl_roles[game->hero.role].marksmanship;
    bool is_seen = crawl_can_see(game, monster);
    bool hits = kind->class == CLASS_POTION || crawl_hits(turn, accuracy, monster);
    crawl_provoke(game, monster);
    if (kind->class == CLASS_POTION) {
        TELL(turn, SHATTERED, .item = item);
        if (work_on(turn, item, monster))
            learn(turn, item);
        item->count = 0;
    } else if (hits) {
        int damage = missile_damage(turn, item);
        TELL(turn, PIERCED, .who = monster, .item = item);
        crawl_hurt(turn, monster, damage, CAUSE_ITEM + item->kind);
        if (kind->class == CLASS_MISSILE) {
            crawl_affect(turn, monster, kind->extra, source_of(game, item));
            item->count = one_in(turn, kind->extra.count ? 2 : 8) ? 0 : 1;
        }
    } else if (is_seen) {
        TELL(turn, WHISTLED, .who = monster, .item = item);
    }
    return hits;
}

void crawl_throw(struct crawl_turn *turn, int slot, int direction)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    struct crawl_item item = crawl_take_from_pack(game, slot, 1);
    int square = game->hero.body.square;
    turn->is_disturbed = false;
    for (int i = 0; i < THROW_RANGE; i++) {
        if (!terrain_allows(level->terrain[square_next(square, direction)], PASS_FLY))
            break;
        square = square_next(square, direction);
        struct crawl_creature *monster = monster_at(game, square);
        if (monster && strike_with(turn, &item, monster))
            break;
    }
    tell_flight(turn, direction, square, EFFECT_WOUND);
    if (item.count == 0)
        return;
    if (crawl_item_kinds[item.kind].class == CLASS_POTION)
        TELL(turn, SHATTERED, .item = &item);
    else if (!terrain_allows(level->terrain[square], PASS_WALK) ||
             !crawl_lay_item(level, item, square))
        TELL(turn, VANISHED, .item = &item);
    else if (!turn->is_disturbed)
        TELL(turn, THREW, .item = &item);
}

void crawl_drink(struct crawl_turn *turn)
{
    static const struct crawl_power waters[] = {
        {EFFECT_HEAL, 6, 6},       {EFFECT_HEAL, 6, 6},     {EFFECT_FEED, 15, 1},
        {EFFECT_TOUGHEN, 1, 2},    {EFFECT_UNCURSE, 1, 1},  {EFFECT_SENSE, 20, 6},
        {EFFECT_FIND_ITEMS, 1, 1}, {EFFECT_IDENTIFY, 1, 1}, {EFFECT_POISON, 2, 4},
        {EFFECT_CONFUSE, 3, 4},    {EFFECT_SUMMON, 1, 2},   {EFFECT_TELEPORT, 1, 1},
    };
    struct crawl *game = turn->game;
    int square = game->hero.body.square;
    TELL(turn, DRANK, 0);
    if (one_in(turn, 2)) {
        crawl_set_terrain(game, square, TERRAIN_FLOOR);
        TELL(turn, DRIED, 0);
    }
    struct crawl_power water = waters[karst_below(turn->dice, LENGTH(waters))];
    crawl_affect(turn, &game->hero.body, water,
                 (struct crawl_source){.cause = CAUSE_TERRAIN + TERRAIN_FOUNTAIN});
}
