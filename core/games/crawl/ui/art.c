#include "core/games/crawl/ui/art.h"

#include "core/games/crawl/view.h"

/* clang-format off */
static const char *const dry_well[2 * ART_ROWS] = {
    "                    **  ",
    "          ^^^^     **** ",
    "        ^^^^^^^^   **** ",
    "      ^^^^^^^^^^^^  **  ",
    "    ^^^^^^^^^^^^^^^^    ",
    "   vvvvvvvvvvvvvvvvvv   ",
    "     |            |     ",
    "     |============|==   ",
    "     |     :      | =   ",
    "     |     :      | ==  ",
    "     |    HHH     |     ",
    "     |    HHH     |     ",
    "     |            |     ",
    "    OOOOOOOOOOOOOOOO    ",
    "    OOOOOOOOOOOOOOOO    ",
    "    ooo.oooo.oooo.oo    ",
    "    ooo.oooo.oooo.oo    ",
    "    ................    ",
    "    o.oooo.oooo.oooo  | ",
    " |  o.oooo.oooo.oooo || ",
    "____________.___________",
    "___._____._____.____.___",
};

static const char *const full_well[2 * ART_ROWS] = {
    "                    **  ",
    "          ^^^^     **** ",
    "        ^^^^^^^^   **** ",
    "      ^^^^^^^^^^^^  **  ",
    "    ^^^^^^^^^^^^^^^^    ",
    "   vvvvvvvvvvvvvvvvvv   ",
    "     |            |     ",
    "     | '   @@   ' |     ",
    "     |    @@@@    |     ",
    "     |  ' @@@@ '  |     ",
    "     |     @@     |     ",
    "     |  ~ ~~~~ ~  |     ",
    "    ~~~~~~~~~~~~~~~~    ",
    "   ~O~~OOO~~~OOO~~OO~   ",
    "   ~OO~OOOO~~OOO~OOO~   ",
    "  ~ oo~oooo~~ooo~.oo ~  ",
    "  ~ ooo.ooo~oooo~.oo ~  ",
    "*   .......~........   *",
    "\" ~ o.oooo.~ooo.oooo ~ \"",
    "\" ~ o.oooo.~ooo.oooo ~ \"",
    "\"\"~~~\"\"\"\"~~~~~\"\"\"\"\"~~~\"\"",
    "\"\"\"\"~~\"\"\"\"\"~~~~~\"\"\"\"\"\"\"\"",
};

/* A miner's hat, and a candle that has gone out. */
static const char *const cairn[2 * ART_ROWS] = {
    ".... ..       :    .....",
    " ..   .      :      ... ",
    " ..          :       .. ",
    " .            :      .  ",
    "             :       .  ",
    "             ^          ",
    "            @@@         ",
    "            @@@         ",
    "        HHHH@@@@        ",
    "       HHHHH@@@H        ",
    "       HHHHHH@HH        ",
    "       |||||||||        ",
    "     HHHHHHHHHHHHH      ",
    "        OOOOOOO         ",
    "       OOOoooooo        ",
    "      ..oooooo...       ",
    "     OOOO...OOOOOo      ",
    "    OOoooo.OOoooooo     ",
    "   ..oooo...oooooo...   ",
    "  OOOO..OOOOO....OOOOo  ",
    " OOoooo.Oooooo.OOoooooo ",
    "........................",
};
/* clang-format on */

static const struct karst_swatch palette[] = {
    {'*', 0xffd75f}, {'^', 0xd75f37}, {'v', 0x873a20},  {'|', 0x875f2f},
    {'=', 0xaf8750}, {':', 0x9e9e9e}, {'H', 0xd7a55f},  {'O', 0xb2b2b2},
    {'o', 0x808080}, {'.', 0x444444}, {'_', 0xaf8f5f},  {'~', 0x3fa7ff},
    {'@', 0xf4f4e4}, {'"', 0x4faf3f}, {'\'', 0xd7ffff}, {0},
};

/* Without pixels, every other row of characters still makes the picture. */
void crawl_draw_art(struct karst_box box, int outcome)
{
    const char *const *rows = outcome == CRAWL_WON    ? full_well
                              : outcome == CRAWL_DIED ? cairn
                                                      : dry_well;
    if (karst_has_pixels(box))
        karst_sprite(box,
                     &(struct karst_sprite){rows, ART_COLUMNS, 2 * ART_ROWS, .palette = palette},
                     KARST_PLAIN, 0);
    else
        for (int y = 0; y < ART_ROWS; y++)
            karst_write(KARST_PEN(box, 0, y), KARST_PLAIN, "%s", rows[2 * y + 1]);
}
