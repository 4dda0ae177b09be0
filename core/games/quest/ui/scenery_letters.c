/* The land in letters, and on the chart. */
#include "core/games/quest/land/hash.h"
#include "core/games/quest/ui/scenery.h"

/* A terminal's paper is the ground's colour darkened, so that figures stand out on it. */
static const struct {
    const char *glyphs;
    int32_t rgb;
    uint8_t named;
} grounds[GROUNDS] = {
    [VOID] = {"  ", 0x000000, KARST_UNCOLOURED},
    [PALE_CLIFF] = {"▒▒", 0xb0adb5, KARST_UNCOLOURED},
    [RED_CLIFF] = {"▒▒", 0xa85c3c, KARST_RED},
    [DARK_CLIFF] = {"▒▒", 0x5a5568, KARST_UNCOLOURED},
    [DEEP_SEA] = {"≈ ", 0x25609c, KARST_BLUE},
    [WATER] = {"~ ", 0x3f93c8, KARST_BLUE},
    [LAVA] = {"≈≈", 0xf5652a, KARST_RED},
    [FLOORBOARDS] = {"_ ", 0xa87448, KARST_YELLOW},
    [FLAGSTONES] = {"· ", 0x6a6072, KARST_UNCOLOURED},
    [SANDSTONE] = {"· ", 0xdcb884, KARST_YELLOW},
    [SETTS] = {"· ", 0x7c7c94, KARST_UNCOLOURED},
    [COBBLES] = {"· ", 0xb8b2a8, KARST_UNCOLOURED},
    [TILLED] = {"--", 0x7a5034, KARST_YELLOW},
    [DIRT_ROAD] = {"· ", 0xc9a066, KARST_YELLOW},
    [GRAVEL_ROAD] = {"· ", 0x928a90, KARST_UNCOLOURED},
    [CLAY_ROAD] = {"· ", 0xc08850, KARST_YELLOW},
    [ASH_ROAD] = {"· ", 0x7a6c70, KARST_UNCOLOURED},
    [SHINGLE] = {". ", 0xcfc0a0, KARST_YELLOW},
    [SAND] = {". ", 0xf0dca0, KARST_YELLOW},
    [HARDPAN] = {". ", 0xd4a062, KARST_YELLOW},
    [DUNES] = {". ", 0xe8bf78, KARST_YELLOW},
    [BASALT] = {". ", 0x4a4050, KARST_RED},
    [CLINKER] = {". ", 0x3a2e3e, KARST_RED},
    [CAVE_FLOOR] = {". ", 0x565470, KARST_UNCOLOURED},
    [CAVE_MOSS] = {". ", 0x3c6670, KARST_CYAN},
    [GRASS] = {". ", 0x6fb04c, KARST_GREEN},
    [MEADOW] = {". ", 0x80bc52, KARST_GREEN},
    [WOODLAND] = {". ", 0x4c9046, KARST_GREEN},
    [WILDWOOD] = {". ", 0x2f683c, KARST_GREEN},
    [DUSK_GRASS] = {". ", 0x52706a, KARST_CYAN},
    [HEATH] = {". ", 0x54566e, KARST_MAGENTA},
    [CRAG] = {"░░", 0x62566a, KARST_UNCOLOURED},
    [MESA] = {"░░", 0xd88c54, KARST_RED},
};

enum tint { LEAFY, WOODEN, STONY, FIERY, GOLDEN, ARCANE, WATERY, TINTS };

static const struct {
    int32_t rgb;
    uint8_t named;
} tints[TINTS] = {
    [LEAFY] = {0x80d060, KARST_GREEN},      [WOODEN] = {0xb08858, KARST_YELLOW},
    [STONY] = {0xa09ca8, KARST_UNCOLOURED}, [FIERY] = {0xe07038, KARST_RED},
    [GOLDEN] = {0xf0d060, KARST_YELLOW},    [ARCANE] = {0xc890e0, KARST_MAGENTA},
    [WATERY] = {0x68c0e0, KARST_CYAN},
};

/* No letter of the alphabet is used, since those are monsters and people. */
static const struct {
    const char *glyphs;
    uint8_t tint;
} props[PROPS] = {
    [FLOWERS] = {"' ", GOLDEN},
    [TUFT] = {", ", LEAFY},
    [FERN] = {"\" ", LEAFY},
    [REEDS] = {"\"'", LEAFY},
    [PEBBLES] = {" .", STONY},
    [SHELLS] = {" ,", STONY},
    [TOADSTOOLS] = {".,", FIERY},
    [BONES] = {"-.", STONY},
    [DUNE_CREST] = {"~-", WOODEN},
    [DRIFTWOOD] = {"-.", WOODEN},
    [MIST] = {"  ", STONY},
    [PUDDLE] = {" ~", WATERY},
    [EMBERS] = {" .", FIERY},
    [LILY_PAD] = {"~•", LEAFY},
    [CABBAGES] = {",,", LEAFY},
    [WHEAT] = {"\"\"", WOODEN},
    [CARPET] = {"::", FIERY},
    [PLINTH] = {"__", GOLDEN},
    [ARCHWAY] = {"· ", STONY},
    [PLANKS] = {"==", WOODEN},
    [STONE_BRIDGE] = {"==", STONY},
    [STAIRS] = {"==", STONY},
    [PORTAL] = {"()", ARCANE},
    [WAY_OUT] = {"↓↓", GOLDEN},
    [CAVE_MOUTH] = {"↑↑", GOLDEN},
    [THATCHED_HOUSE] = {"↑↑", GOLDEN},
    [SLATED_HOUSE] = {"↑↑", GOLDEN},
    [TILED_HOUSE] = {"↑↑", GOLDEN},
    [FORGE] = {"↑↑", GOLDEN},
    [CRYPT] = {"↑↑", GOLDEN},
    [BULK] = {"▒▒", WOODEN},
    [OAK] = {"{}", LEAFY},
    [YEW] = {"/\\", LEAFY},
    [PALM] = {"}{", LEAFY},
    [DEAD_TREE] = {"}{", WOODEN},
    [BUSH] = {"%%", LEAFY},
    [STUMP] = {"╭╮", WOODEN},
    [LOG_PILE] = {"##", WOODEN},
    [GIANT_TOADSTOOL] = {"╭╮", FIERY},
    [CACTUS] = {"└┤", LEAFY},
    [BOULDER] = {"╭╮", STONY},
    [STALAGMITE] = {"/\\", STONY},
    [CRYSTAL] = {"<>", WATERY},
    [BASALT_STACK] = {"┌┐", STONY},
    [VENT] = {"/\\", FIERY},
    [RIBCAGE] = {"((", STONY},
    [MENHIR] = {"┌┐", STONY},
    [PILLAR] = {"][", STONY},
    [BROKEN_PILLAR] = {"][", STONY},
    [HEADSTONE] = {"┼ ", STONY},
    [STATUE] = {"┌┐", STONY},
    [BENCH] = {"┬┬", WOODEN},
    [FENCE] = {"┼┼", WOODEN},
    [LOW_WALL] = {"##", STONY},
    [RAMPART] = {"██", STONY},
    [PANELLING] = {"▒▒", WOODEN},
    [HOUSE_WALL] = {"██", WOODEN},
    [WATCHTOWER] = {"▒▒", WOODEN},
    [TOWER] = {"▒▒", WOODEN},
    [FOUNTAIN] = {"≈≈", WATERY},
    [STALL] = {"┬┬", FIERY},
    [TENT] = {"/\\", WOODEN},
    [LIME_KILN] = {"^^", FIERY},
    [BOAT] = {"__", WOODEN},
    [HAYSTACK] = {"/\\", GOLDEN},
    [BARREL] = {"##", WOODEN},
    [CRATE] = {"##", WOODEN},
    [SIGNPOST] = {"├→", WOODEN},
    [LAMP_POST] = {"│'", GOLDEN},
    [ANVIL] = {"┬─", STONY},
    [CAMPFIRE] = {"^^", FIERY},
    [BRAZIER] = {"^^", FIERY},
    [THRONE] = {"└┘", GOLDEN},
    [DINING_TABLE] = {"┬┬", WOODEN},
    [BED] = {"└┘", WOODEN},
    [BOOKCASE] = {"├┤", WOODEN},
    [HEARTH] = {"^^", FIERY},
};

static int32_t darkened(int32_t rgb, int eighths)
{
    int32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (rgb >> shift & 0xff) * eighths / 8 << shift;
    return result;
}

struct quest_letters quest_tile_letters(const struct quest_sight *sight, int column, int row,
                                        bool has_colours)
{
    struct quest_tile tile = sight->tiles[row][column];
    const char *glyphs = grounds[tile.ground].glyphs;
    int32_t rgb = darkened(grounds[tile.ground].rgb, tile.ground == LAVA ? 8 : 5);
    int32_t named = grounds[tile.ground].named;
    bool is_wild = tile.ground > ASH_ROAD && tile.ground < MESA;
    if (is_wild && quest_hash_at(0, sight->corner.x + column, sight->corner.y + row) % 6)
        glyphs = "  ";
    if (tile.prop) {
        glyphs = props[tile.prop].glyphs;
        rgb = darkened(tints[props[tile.prop].tint].rgb, tile.prop < CARPET ? 6 : 8);
        named = tints[props[tile.prop].tint].named;
    }
    unsigned style = quest_is_door(tile.prop) ? KARST_BOLD : 0;
    if (!has_colours)
        return (struct quest_letters){
            glyphs, KARST_INK(named, quest_is_walkable(tile) ? KARST_DIM : style)};
    /* Of 256 colours, the nearest to any darker green or blue would be a grey. */
    int32_t paper = grounds[tile.ground].named == KARST_GREEN ? 0x005f00
                    : grounds[tile.ground].named == KARST_BLUE
                        ? 0x00005f
                        : darkened(grounds[tile.ground].rgb, tile.ground == LAVA ? 4 : 2);
    return (struct quest_letters){glyphs, {KARST_RGB(rgb), style, KARST_RGB(paper)}};
}

int32_t quest_chart_colour(enum quest_ground ground)
{
    return grounds[ground].rgb;
}
