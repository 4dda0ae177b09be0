#include "tests/support/arena.h"

struct run *arena_run;
struct crawl *arena;

void arena_draw(const char *rows)
{
    static const char signs[] = "|.,#+LS@>0~^{";
    static const uint8_t terrains[] = {
        TERRAIN_WALL,        TERRAIN_FLOOR,       TERRAIN_FLOOR,       TERRAIN_CORRIDOR,
        TERRAIN_CLOSED_DOOR, TERRAIN_LOCKED_DOOR, TERRAIN_SECRET_DOOR, TERRAIN_STAIRS_UP,
        TERRAIN_STAIRS_DOWN, TERRAIN_BOULDER,     TERRAIN_WATER,       TERRAIN_FIRST_TRAP,
        TERRAIN_FOUNTAIN};
    arena_run = test_run(&crawl_game, "role=warden", 1, 1);
    arena = arena_run->state;
    struct crawl_level *level = this_level(arena);
    *level = (struct crawl_level){.is_made = true, .flags = LEVEL_NO_WANDERERS};
    memset(level->terrain, TERRAIN_ROCK, SQUARES);
    for (int square = 0; *rows; rows++) {
        const char *sign = strchr(signs, *rows);
        if (sign)
            level->terrain[square] = terrains[sign - signs];
        if (strchr(".@>0~^{", *rows))
            squares_add(&level->lit, square);
        if (*rows == '@')
            arena->hero.body.square = (uint16_t)square;
        square = *rows == '\n' ? square_at(0, square_y(square) + 1) : square + 1;
    }
    require(crawl_restore(arena));
    crawl_perceive(&(struct crawl_turn){.game = arena});
}

void arena_hall(void)
{
    arena_draw("||||||||||||||||||||||\n"
               "|....................|\n"
               "|....................|\n"
               "|....................|\n"
               "|@...................|\n"
               "|....................|\n"
               "|....................|\n"
               "|...................>|\n"
               "||||||||||||||||||||||\n");
}

struct crawl_creature *arena_monster(const char *name, int x, int y, int mood)
{
    struct karst_dice dice = karst_dice_open(1, 1);
    struct crawl_creature *monster = this_level(arena)->monsters;
    while (monster->kind != MONSTER_NONE)
        monster++;
    require(crawl_monster_named(name));
    *monster = crawl_new_monster(&dice, crawl_monster_named(name), square_at(x, y));
    monster->mood = (uint8_t)mood;
    return monster;
}

static struct crawl_item item_named(const char *name)
{
    int kind = crawl_item_named(name);
    require(kind != ITEM_NONE);
    bool has_charges = look_class(kind) == CLASS_WAND || look_class(kind) == CLASS_TOOL;
    return (struct crawl_item){(uint8_t)kind, has_charges ? 2 : 0, .count = 1};
}

struct crawl_item *arena_lay(const char *name, int x, int y)
{
    struct crawl_level *level = this_level(arena);
    require(crawl_lay_item(level, item_named(name), square_at(x, y)));
    return &level->items[level->item_count - 1];
}

struct crawl_item *arena_give(const char *name)
{
    arena->hero.pack[pack_slot('z')] = item_named(name);
    return &arena->hero.pack[pack_slot('z')];
}

void arena_toughen(void)
{
    arena->hero.body.health = arena->hero.body.max_health = MAX_HEALTH;
}

const char *arena_play(const char *line)
{
    require(crawl_restore(arena));
    if (test_type(arena_run, line) != KARST_OK)
        return test_format("%s", test_error.message);
    char said[16384];
    struct karst_text text = TEXT(said);
    for (int i = 0; i < arena_run->events->count; i++) {
        size_t before = text.length;
        crawl_words(&arena_run->events->list[i], NULL, 1, &text);
        karst_say(&text, text.length > before ? "\n" : "");
    }
    assert_lacks(said, "{");
    assert_lacks(said, "(null)");
    return test_format("%s", said);
}

void arena_play_until(const char *line, const char *said)
{
    for (int try = 0; try < 200; try++)
        if (strstr(arena_play(line), said))
            return;
    fail_msg("\"%s\" never led to \"%s\"", line, said);
}
