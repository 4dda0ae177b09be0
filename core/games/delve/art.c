#include "core/games/delve/art.h"

const int32_t delve_adjective_colours[DELVE_ADJECTIVES] = {
    0xffaf1f, /* amber */
    0x4fb4ff, /* azure */
    0xf2ecdc, /* chalk */
    0x4a66f0, /* cobalt */
    0xc8743c, /* copper */
    0xff8575, /* coral */
    0xd42c48, /* garnet */
    0x3fd68c, /* jade */
    0xc9a5ff, /* lilac */
    0x7fa03c, /* moss */
    0xb048a8, /* plum */
    0xa4b0c0, /* silver */
    0xeeea48, /* sulphur */
    0x1fb0b0, /* teal */
};

/* A sheet holds shapes side by side, from `first` on, with a space between them. */
struct sprite_sheet {
    int first;
    const char *large[DELVE_LARGE];
    const char *small[DELVE_SMALL];
};

/* clang-format off */
static const struct sprite_sheet sheets[] = {
    {DELVE_SHAPE_FLOOR,
     {"........",
      "........",
      "........",
      "........",
      "....#...",
      "........",
      "........",
      "........"},
     {"....",
      "....",
      "..#.",
      "...."}},
    {1,
    /* dirk     sabre    claymore hatchet  sickle   pike     cleaver */
     {"........ .......+ ...+#... ...-.#+. ..+###.. .......+ .######+",
      ".....+#. ......+# ...+#... ..####+. .+#...#. .....+#. .#.####+",
      "....+##. ......+# ...+#... ..####+. +#...... ....+##. .######+",
      "...+##.. .....+#. ...+#... ...-.#+. +#...... ....-#.. .######+",
      ".-.##... .-.++#.. ...+#... ...-.... .+#..... ...-.... .######+",
      "..--.... ..-##... .------. ...-.... ..##-... ..-..... .--.....",
      ".---.... .-.-.... ...--... ...-.... ....--.. .-...... .--.....",
      "--..-... -....... ...##... ...-.... .....--. -....... .--....."},
     {".... ...+ .+.. .##+ .##. ..#+ ###+",
      "..+. ...# .#.. .-#+ +..# ..## ###+",
      ".#.. .##. ---. .-.. .#.. .-.. -...",
      "-... --.. .#.. .-.. ..-- -... -..."}},
    {8,
    /* longbow  recurve  crossbow catapult */
     {"..##.... .#...... ...++... .#....#.",
      "..+.#... ..###... .######. .#+..+#.",
      "..+..#.. ..+..#.. #..--..# .#.++.#.",
      "..+..-.. ..+.-... +..--..+ .##..##.",
      "..+..-.. ..+.-... .++--++. ..####..",
      "..+..#.. ..+..#.. ...--... ...##...",
      "..+.#... ..###... ...--... ...--...",
      "..##.... .#...... ...--... ...--..."},
     {".##. ###. .##. #++#",
      ".+.# .+.# #--# #..#",
      ".+.# .+.# .--. .##.",
      ".##. ###. .--. .--."}},
    {12,
    /* wand     crook    sceptre  dowser */
     {".....+.. ..+###.. ...+#... #......#",
      "....+++. .+#..##. ..+###.. .#....#.",
      ".....+.. .##..##. ..####.. .##..##.",
      "....#... .....##. ...--... ..#..#..",
      "...#.... ....##.. ..####.. ...##...",
      "..#..... ....#-.. ...--... ...##...",
      ".-...... ....#-.. ...--... ...##...",
      "-....... ....#-.. ...##... ...++..."},
     {"..++ .##. .++. #..#",
      "..++ +..# .##. .##.",
      ".#.. ..#. .-.. .#..",
      "#... ..#. .-.. .+.."}},
    {16,
    /* buckler  shield   helm     hauberk  cloak    gauntlet boot */
     {"........ ++++++++ ...++... .##..##. ...##... ..+.+.+. .++++...",
      "..+###.. ###--### ..+###.. +######+ ..#--#.. ..#.#.#. .####...",
      ".+#####. #------# .+#####. ##-#-### ..#++#.. ..#####. .###-...",
      ".##++#-. ###--### .######. #.#-#-.# .######. +.#####. .####...",
      ".##++#-. ###--### .#.##.#. ..-#-#.. .##--##. ######-. .###-...",
      ".#####-. .##--##. .######. ..#-#-.. ###--### .####-.. .######.",
      "..#---.. ..####.. .##..##. ..-#-#.. ###--### ..----.. .######+",
      "........ ...##... .--..--. .######. +#+--+#+ .++++++. .--.----"},
     {".##. ++++ .++. #..# .++. .+.+ ++..",
      "#++# #--# #### #### .##. +### ##..",
      "#++# #### #..# .##. #--# .### ####",
      ".##. .##. #..# .--. #--# .--. ----"}},
    {23,
    /* ring     locket   bell     key      feather  lantern  fossil */
     {"...++... .-....-. ...--... ........ .....+#+ ...--... ..+###..",
      "..++++.. .-....-. ..+###.. ........ ....+#-# ..-..-.. .+----#.",
      "...##... ..-..-.. ..+###.. .##..... ...+#-## ..####.. +-.###-#",
      "..#..#.. ...--... .+#####. #..#++++ ..+#-##. .#.++.#. #-#--#-#",
      ".#....#. ..+###.. .+#####. #..#.#.# ..#-##.. .#++++#. #-#-##-#",
      ".#....#. ..#+##.. ######## .##..#.# ..-##... .#.++.#. #-#---#.",
      "..#..#.. ..####.. ...--... ........ .-...... .######. #--###..",
      "...##... ...##... ........ ........ -....... ..----.. .###...."},
     {".++. -..- .++. .... ..#+ .--. .##.",
      "#..# .--. .##. ##++ .### #++# #-+#",
      "#..# .+#. #### ##.# .##. #++# #-#.",
      ".##. .##. .--. .... -... #### .###"}},
    {DELVE_SHAPE_RAT,
    /* rat      goblin   hound    ogre     player */
     {"........ ........ ........ ..####.+ ..####..",
      "........ #.####.# .#.....# ..+##+.+ .######.",
      "........ ##+##+## ###....# ..#--#.+ ..++++..",
      ".+...... .######. #+#####. .######- ..++++..",
      ".####..+ ..#--#.. #######. #######- .######.",
      "#-####.+ .-####-. ..#####. #.####.. +.####.+",
      "######+. ...--... ..#-.#-. ..----.. ..-..-..",
      ".-..-... ..#..#.. ..#-.#-. .##..##. .--..--."},
     {".... #..# #... #++# .++.",
      ".... +##+ +### #### ####",
      "+##. .##. .### #### .##.",
      "###- .--. .-.- #..# -..-"}},
    {DELVE_SHAPE_WALL,
    /* wall     rubble   shrine   coin */
     {"+++-++++ ........ ...+.... ........",
      "###-#### ...++... ...++... ........",
      "###-#### ..+###.. ..++++.. ....++#.",
      "-------- ..###-.. ...++... ....---.",
      "+++++++- .+---++. .######. .++#++#.",
      "#######- +##-+##- ..#--#.. .------.",
      "#######- ###-###- ..#--#.. .++#++#.",
      "-------- -------. .######. .------."},
     {"###- .... .++. ....",
      "---- .+#. #### .+#.",
      "#-## +#-# .##. .##.",
      "---- #--- #### ...."}},
};
/* clang-format on */

struct karst_sprite delve_sprite(int shape, int size)
{
    const struct sprite_sheet *sheet = &sheets[COUNT(sheets) - 1];
    while (shape < sheet->first)
        sheet--;
    return (struct karst_sprite){size == DELVE_SMALL ? sheet->small : sheet->large, size, size,
                                 .left = (shape - sheet->first) * (size + 1)};
}

struct delve_picture delve_item_picture(const struct delve_item *item)
{
    return (struct delve_picture){item->noun, delve_adjective_colours[item->adjective]};
}

struct delve_picture delve_player_picture(int seat)
{
    static const int32_t colours[DELVE_MAX_PLAYERS] = {0x56c8ff, 0xffd75f, 0xff8fd0, 0xf0f0f0};
    return (struct delve_picture){DELVE_SHAPE_PLAYER, colours[seat]};
}

struct delve_picture delve_monster_picture(int species)
{
    static const int32_t colours[] = {
        [DELVE_RAT] = 0xb09484,
        [DELVE_GOBLIN] = 0x6cc24a,
        [DELVE_HOUND] = 0xe08a3c,
        [DELVE_OGRE] = 0xe0504a,
    };
    return (struct delve_picture){DELVE_SHAPE_RAT + species - DELVE_RAT, colours[species]};
}

struct delve_picture delve_scenery_picture(enum delve_sight sight)
{
    static const struct delve_picture scenery[] = {
        [DELVE_SEE_FLOOR] = {DELVE_SHAPE_FLOOR, 0x44444c},
        [DELVE_SEE_WALL] = {DELVE_SHAPE_WALL, 0x585c68},
        [DELVE_SEE_RUBBLE] = {DELVE_SHAPE_RUBBLE, 0x7c746c},
        [DELVE_SEE_SHRINE] = {DELVE_SHAPE_SHRINE, 0x78e0d8},
        [DELVE_SEE_COIN] = {DELVE_SHAPE_COIN, 0xffcc33},
    };
    return scenery[sight];
}

struct delve_picture delve_square_picture(const struct delve_view *view, int x, int y)
{
    struct delve_square square = delve_look(view, x, y);
    switch (square.sight) {
    case DELVE_SEE_PLAYER:
        return delve_player_picture(square.index);
    case DELVE_SEE_MONSTER:
        return delve_monster_picture(view->monsters[square.index].species);
    case DELVE_SEE_ITEM:
        return delve_item_picture(&view->floor[square.index].item);
    default:
        return delve_scenery_picture(square.sight);
    }
}
