/* Lists the fields of the state and of the view. */
#include "core/games/crawl/rules.h"

enum { LAST_SQUARE = SQUARES - 1, MAX_ENERGY = 3 * NORMAL_SPEED, MAX_FERTILITY = 8 };

/* Lists a member of each of `count` structs, or of the one struct for a count of ONE. */
enum { ONE = -1 };
#define EACH(first, count, member, min, max)                                                     \
    list_member(list, &(first)->member, sizeof(first)->member, sizeof *(first), count, min, max, \
                path, #member)
#define FIELD(object, member, min, max) EACH(object, ONE, member, min, max)

static void list_member(struct karst_fields *list, const void *first, size_t size, size_t stride,
                        int count, int64_t min, int64_t max, const char *path, const char *member)
{
    if (count == ONE)
        karst_list(list, first, size, ONE, min, max, "%s%s%s", path, *path ? "." : "", member);
    else
        karst_list_members(list, first, size, stride, count, min, max, member, "%s", path);
}

static void list_creatures(struct karst_fields *list, const struct crawl_creature *creatures,
                           int count, const char *path)
{
    EACH(creatures, count, kind, 0, crawl_monster_kind_count - 1);
    EACH(creatures, count, mood, 0, MOOD_PEACEFUL);
    EACH(creatures, count, energy, 0, MAX_ENERGY);
    EACH(creatures, count, fertility, 0, MAX_FERTILITY);
    EACH(creatures, count, health, 0, MAX_HEALTH);
    EACH(creatures, count, max_health, 0, MAX_HEALTH);
    EACH(creatures, count, square, 0, LAST_SQUARE);
    EACH(creatures, count, goal, 0, LAST_SQUARE);
    /* The spare timers are listed too, so that a new condition leaves this list as it is. */
    for (int effect = 0; effect < MAX_CONDITIONS; effect++) {
        char name[24];
        struct karst_text text = KARST_TEXT(name);
        if (effect < CONDITIONS)
            karst_say(&text, "%s", crawl_effects[effect].name);
        else
            karst_say(&text, "spare%d", effect);
        list_member(list, &creatures->timers[effect], 1, sizeof *creatures, count, 0,
                    effect < CONDITIONS ? UINT8_MAX : 0, path, name);
    }
}

static void list_items(struct karst_fields *list, const struct crawl_item *items, int count,
                       const char *path)
{
    EACH(items, count, kind, 0, crawl_item_kind_count - 1);
    EACH(items, count, bonus, -MAX_BONUS, MAX_BONUS);
    EACH(items, count, flags, 0, ITEM_FLAGS);
    EACH(items, count, carrier, 0, MAX_MONSTERS);
    EACH(items, count, count, 0, MAX_STACK);
    EACH(items, count, square, 0, LAST_SQUARE);
}

static void list_squares(struct karst_fields *list, const struct crawl_squares *set,
                         const char *path, const char *name)
{
    KARST_ARRAY(list, set->words, SQUARE_WORDS, INT64_MIN, INT64_MAX, "%s%s", path, name);
}

static void list_level(struct karst_fields *list, const struct crawl_level *level, int number)
{
    char path[32];
    karst_say((struct karst_text[]){KARST_TEXT(path)}, "levels[%d]", number);
    FIELD(level, is_made, 0, 1);
    FIELD(level, flags, 0, LEVEL_FLAGS);
    FIELD(level, is_explored, 0, 1);
    FIELD(level, item_count, 0, MAX_FLOOR_ITEMS);
    KARST_ARRAY(list, level->name, LEVEL_NAME_SIZE, 0, UINT8_MAX, "%s.name", path);
    KARST_ARRAY(list, level->greeting, GREETING_SIZE, 0, UINT8_MAX, "%s.greeting", path);
    KARST_ARRAY(list, level->terrain, SQUARES, 0, TERRAIN_KINDS - 1, "%s.terrain", path);
    KARST_ARRAY(list, level->known, SQUARES, 0, TERRAIN_KINDS - 1, "%s.known", path);
    KARST_ARRAY(list, level->known_items, SQUARES, 0, crawl_item_kind_count - 1, "%s.known_items",
                path);
    list_squares(list, &level->lit, path, ".lit");
    list_squares(list, &level->unvisited, path, ".unvisited");
    karst_say((struct karst_text[]){KARST_TEXT(path)}, "levels[%d].monsters", number);
    list_creatures(list, level->monsters, MAX_MONSTERS, path);
    karst_say((struct karst_text[]){KARST_TEXT(path)}, "levels[%d].items", number);
    list_items(list, level->items, MAX_FLOOR_ITEMS, path);
}

void crawl_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct crawl *game = state;
    const struct crawl_hero *hero = &game->hero;
    const char *path = "";
    FIELD(game, time, 0, MAX_TIME);
    FIELD(game, steps, 0, MAX_TIME);
    FIELD(game, outcome, KARST_PLAYING, CRAWL_TIME);
    FIELD(game, cause, 0, CAUSE_HUNGER);
    FIELD(game, level, 0, LEVELS - 1);
    FIELD(game, depth, 1, MAX_DEPTH);
    FIELD(game, deepest, 1, MAIN_LEVELS);
    FIELD(game, may_choose_role, 0, 1);

    path = "hero";
    list_creatures(list, &hero->body, ONE, path);
    FIELD(hero, role, 0, ROLES - 1);
    FIELD(hero, level, 1, MAX_HERO_LEVEL);
    FIELD(hero, strength, 0, MAX_STRENGTH);
    FIELD(hero, food, 0, MAX_FOOD);
    FIELD(hero, healing, 0, HEALING_TURNS - 1);
    FIELD(hero, poisoner, 0, CAUSE_HUNGER);
    FIELD(hero, experience, 0, MAX_TALLY);
    FIELD(hero, gold, 0, MAX_TALLY);
    FIELD(hero, kills, 0, MAX_TALLY);
    KARST_ARRAY(list, hero->trail, TRAIL_LENGTH, 0, LAST_SQUARE, "hero.trail");
    list_items(list, hero->pack, PACK_SLOTS, "hero.pack");

    KARST_ARRAY(list, game->looks, MAX_ITEM_KINDS, 0, crawl_item_kind_count - 1, "looks");
    KARST_ARRAY(list, game->meanings, MAX_ITEM_KINDS, 0, crawl_item_kind_count - 1, "meanings");
    size_t size;
    int levels = karst_file(setup, CRAWL_SET_LEVEL, &size) ? 1 : LEVELS;
    for (int number = 0; number < levels; number++)
        list_level(list, &game->levels[number], number);
}

static void list_seen_items(struct karst_fields *list, const struct crawl_seen_item *items,
                            int count, const char *path)
{
    EACH(items, count, look, 0, crawl_item_kind_count - 1);
    EACH(items, count, kind, 0, crawl_item_kind_count - 1);
    EACH(items, count, bonus, -MAX_BONUS, MAX_BONUS);
    EACH(items, count, flags, 0, ITEM_FLAGS);
    EACH(items, count, count, 0, MAX_STACK);
}

static void list_seen_hero(struct karst_fields *list, const struct crawl_seen_hero *hero)
{
    enum { MAX_ABILITY = 9999 };
    const char *path = "hero";
    FIELD(hero, role, 0, ROLES - 1);
    FIELD(hero, level, 1, MAX_HERO_LEVEL);
    FIELD(hero, strength, 0, MAX_STRENGTH);
    FIELD(hero, health, 0, MAX_HEALTH);
    FIELD(hero, max_health, 0, MAX_HEALTH);
    FIELD(hero, armour, -MAX_ABILITY, MAX_ABILITY);
    FIELD(hero, accuracy, -MAX_ABILITY, MAX_ABILITY);
    FIELD(hero, damage, -MAX_ABILITY, MAX_ABILITY);
    FIELD(hero, food, 0, MAX_FOOD);
    FIELD(hero, square, 0, LAST_SQUARE);
    FIELD(hero, conditions, 0, UINT16_MAX);
    FIELD(hero, weight, 0, INT32_MAX);
    FIELD(hero, capacity, 0, INT32_MAX);
    FIELD(hero, experience, 0, MAX_TALLY);
    FIELD(hero, next_level_at, 0, MAX_TALLY);
    FIELD(hero, gold, 0, MAX_TALLY);
    FIELD(hero, kills, 0, MAX_TALLY);
    FIELD(hero, score, 0, INT32_MAX);
    FIELD(hero, traits, 0, UINT32_MAX);
}

void crawl_view_fields(const void *view, const struct karst_setup *setup, struct karst_fields *list)
{
    (void)setup;
    const struct crawl_view *seen = view;
    const char *path = "";
    list_seen_hero(list, &seen->hero);
    FIELD(seen, time, 0, MAX_TIME);
    FIELD(seen, outcome, KARST_PLAYING, CRAWL_TIME);
    FIELD(seen, cause, 0, CAUSE_HUNGER);
    FIELD(seen, level, 0, LEVELS - 1);
    FIELD(seen, depth, 1, MAX_DEPTH);
    FIELD(seen, deepest, 1, MAIN_LEVELS);
    FIELD(seen, rules, 1, UINT8_MAX);
    FIELD(seen, may_choose_role, 0, 1);
    FIELD(seen, has_prize, 0, 1);
    FIELD(seen, is_own_level, 0, 1);
    FIELD(seen, is_explored, 0, 1);
    FIELD(seen, monster_count, 0, MAX_MONSTERS);
    FIELD(seen, underfoot_count, 0, MAX_UNDERFOOT);
    KARST_ARRAY(list, seen->level_name, LEVEL_NAME_SIZE, 0, UINT8_MAX, "level_name");
    KARST_ARRAY(list, seen->terrain, SQUARES, 0, TERRAIN_KINDS - 1, "terrain");
    KARST_ARRAY(list, seen->items, SQUARES, 0, crawl_item_kind_count - 1, "items");
    KARST_ARRAY(list, seen->meanings, MAX_ITEM_KINDS, 0, crawl_item_kind_count - 1, "meanings");
    list_squares(list, &seen->in_sight, path, "in_sight");
    list_squares(list, &seen->unvisited, path, "unvisited");
    list_seen_items(list, seen->underfoot, MAX_UNDERFOOT, "underfoot");
    list_seen_items(list, seen->pack, PACK_SLOTS, "pack");

    path = "monsters";
    EACH(seen->monsters, MAX_MONSTERS, kind, 0, crawl_monster_kind_count - 1);
    EACH(seen->monsters, MAX_MONSTERS, mood, 0, MOOD_PEACEFUL);
    EACH(seen->monsters, MAX_MONSTERS, is_in_line, 0, 1);
    EACH(seen->monsters, MAX_MONSTERS, health, 0, HEALTH_SHARES);
    EACH(seen->monsters, MAX_MONSTERS, square, 0, LAST_SQUARE);
    EACH(seen->monsters, MAX_MONSTERS, conditions, 0, UINT16_MAX);
}
