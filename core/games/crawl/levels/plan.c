/* A row of rooms on every level. */
#include <string.h>

#include "core/games/crawl/level.h"

void crawl_make_level(struct crawl_level *level, int number, int rules, struct karst_dice *dice)
{
    struct karst_stream stream;
    struct crawl_chance chance = {karst_stream_open(&stream, dice, number), level_depth(number),
                                  rules};
    struct crawl_squares floor = {0};
    memset(level->terrain, TERRAIN_WALL, SQUARES);
    for (int square = 0; square < SQUARES; square++) {
        int x = square_x(square), y = square_y(square);
        if (square_is_inner(square) && x % 13 != 0 && y > 5 && y < 14) {
            level->terrain[square] = TERRAIN_FLOOR;
            squares_add(&floor, square);
            squares_add(&level->lit, square);
        } else if (square_is_inner(square) && x < 78 && y == 7 + x % 5) {
            level->terrain[square] = (uint8_t)(TERRAIN_DOORWAY + karst_below(chance.dice, 5));
        }
    }
    level->terrain[square_at(2, 6)] = TERRAIN_STAIRS_UP;
    if (number == MAIN_LEVELS - 1)
        crawl_lay_item(level, crawl_new_item(chance, ITEM_PRIZE), square_at(75, 6));
    else
        level->terrain[square_at(75, 6)] = TERRAIN_STAIRS_DOWN;
    for (int i = 0; i < 7; i++) {
        int square = crawl_random_square(chance.dice, &floor);
        if (square_x(square) > 13 && square_y(square) > 6)
            crawl_add_group(level, chance, crawl_random_monster(chance, 0), square);
        struct crawl_item item =
            crawl_new_item(chance, crawl_random_item(chance, i ? CLASS_NONE : CLASS_FOOD));
        crawl_lay_item(level, item, crawl_random_square(chance.dice, &floor));
    }
}

int crawl_make_own_level(struct crawl_level *level, const char *text, size_t size, int rules,
                         struct karst_dice *dice)
{
    (void)text, (void)size;
    crawl_make_level(level, 0, rules, dice);
    return 1;
}

bool crawl_check_level_file(const struct karst_game *game, int setting, const char *text,
                            size_t size, struct karst_dice *dice, struct karst_text *why)
{
    (void)game, (void)setting, (void)text, (void)size, (void)dice;
    return karst_say(why, "1:1: level files cannot be read yet");
}
