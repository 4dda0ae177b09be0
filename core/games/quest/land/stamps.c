/* In a stamp, a space leaves a tile as it is, and a full stop keeps it bare. A comma is the
 * region's road, and a colon its paving. A prop or a mark stands on the last ground that its row
 * named. The marks are:
 *
 *     @ a person    $ a chest    & a hidden chest    ! a checkpoint
 *     m a monster, which guards the stamp's hidden chest if it has one
 *     ^ the start of a trail to the road, and ? of a hidden one
 */
#include "core/games/quest/land/stamps.h"

#include <string.h>

/* clang-format off */
static const struct quest_tile ground_legend[128] = {
    [';'] = {.ground = FLAGSTONES}, ['_'] = {.ground = FLOORBOARDS}, ['g'] = {.ground = GRASS},
    ['~'] = {.ground = WATER},      ['%'] = {.ground = LAVA},        ['='] = {WATER, PLANKS},
    ['/'] = {LAVA, STONE_BRIDGE},   ['w'] = {TILLED, WHEAT},         ['c'] = {TILLED, CABBAGES},
    ['q'] = {WATER, LILY_PAD},      ['U'] = {WATER, BOAT},
};

static const uint8_t prop_legend[128] = {
    ['*'] = FLOWERS,                [')'] = REEDS,                  ['\''] = TOADSTOOLS,
    ['`'] = BONES,                  ['r'] = CARPET,                 ['&'] = PLINTH,
    ['A'] = ARCHWAY,                ['0'] = PORTAL,                 ['v'] = WAY_OUT,
    ['M'] = CAVE_MOUTH,             ['H'] = TILED_HOUSE,            ['J'] = THATCHED_HOUSE,
    ['N'] = SLATED_HOUSE,           ['F'] = FORGE,                  ['C'] = CRYPT,
    ['O'] = OAK,                    ['Y'] = YEW,                    ['P'] = PALM,
    ['D'] = DEAD_TREE,              ['b'] = BUSH,                   ['s'] = STUMP,
    ['l'] = LOG_PILE,               ['G'] = GIANT_TOADSTOOL,        ['o'] = BOULDER,
    ['j'] = STALAGMITE,             ['y'] = CRYSTAL,                ['R'] = RIBCAGE,
    ['n'] = MENHIR,                 ['I'] = PILLAR,                 ['i'] = BROKEN_PILLAR,
    ['t'] = HEADSTONE,              ['X'] = STATUE,                 ['+'] = FENCE,
    ['-'] = LOW_WALL,               ['#'] = RAMPART,                ['|'] = HOUSE_WALL,
    ['['] = PANELLING,              ['T'] = TOWER,                  ['Z'] = WATCHTOWER,
    ['W'] = FOUNTAIN,               ['S'] = STALL,                  ['V'] = TENT,
    ['K'] = LIME_KILN,              ['u'] = BOAT,                   ['h'] = HAYSTACK,
    ['p'] = BENCH,                  ['8'] = BARREL,                 ['x'] = CRATE,
    ['>'] = SIGNPOST,               ['L'] = LAMP_POST,              ['a'] = ANVIL,
    ['f'] = CAMPFIRE,               ['B'] = BRAZIER,                ['Q'] = THRONE,
    ['d'] = DINING_TABLE,           ['e'] = BED,                    ['k'] = BOOKCASE,
    ['E'] = HEARTH,
};

/* The tiles that a prop takes to each side of its own, and to the north. */
static const struct { uint8_t aside, behind; } footprints[PROPS] = {
    [TILED_HOUSE] = {2, 2},         [THATCHED_HOUSE] = {2, 2},      [SLATED_HOUSE] = {2, 2},
    [FORGE] = {2, 2},               [CRYPT] = {2, 2},               [TOWER] = {1, 1},
    [WATCHTOWER] = {1, 1},          [FOUNTAIN] = {1, 1},            [TENT] = {1, 1},
    [LIME_KILN] = {1, 1},           [STALL] = {1, 0},               [BOAT] = {1, 0},
    [RIBCAGE] = {1, 0},             [THRONE] = {1, 0},              [BED] = {0, 1},
};
/* clang-format on */

/* A stamp that is being pressed. */
struct press {
    struct quest_draft *draft;
    const uint8_t *role; /* of the next mark */
    uint8_t guarded;
};

static void add_haven(struct quest_draft *draft, struct quest_spot spot)
{
    draft->havens[draft->haven_count++] = spot;
}

static void add_door(struct quest_draft *draft, struct quest_spot spot, int link)
{
    enum quest_prop prop = draft->land->tiles[spot.y][spot.x].prop;
    struct quest_door *pair = &draft->land->doors[link + link];
    int end = pair[0].from.y != 0;
    pair[end].from = spot;
    pair[end].is_portal = prop == PORTAL;
    pair[!end].to = SPOT(spot.x, spot.y + (prop == WAY_OUT ? -1 : 1));
    add_haven(draft, pair[!end].to);
}

static void press_mark(struct press *press, char mark, struct quest_spot spot)
{
    struct quest_draft *draft = press->draft;
    struct quest_land *land = draft->land;
    if (mark == '@')
        land->people[*press->role++] = spot;
    if (mark == '!')
        land->checkpoints[*press->role++] = spot;
    if (mark == '&')
        press->guarded = *press->role;
    if (mark == '$' || mark == '&')
        land->chests[*press->role++].spot = spot;
    if (mark == 'm') {
        uint8_t species = *press->role++;
        int post = species == KILN_KING ? MONSTERS - 1 : draft->post_count++;
        land->posts[post] = (struct quest_post){spot, species, 0, press->guarded};
    }
    if (mark == '@' || mark == '!')
        add_haven(draft, spot);
    if (strchr("@!$&", mark)) {
        quest_keep_clear(draft, spot, 2);
        draft->claims[spot.y][spot.x] = STOOD_ON;
    }
    if ((mark == '^' || mark == '?') && spot.y < COUNTRY_HEIGHT) {
        draft->trails[draft->trail_count++] = (struct quest_trail){spot, mark == '?'};
        draft->claims[spot.y][spot.x] = KEPT_CLEAR;
    }
}

static void press_prop(struct press *press, enum quest_prop prop, struct quest_spot spot)
{
    struct quest_tile(*tiles)[LAND_WIDTH] = press->draft->land->tiles;
    for (int y = spot.y - footprints[prop].behind; y <= spot.y; y++)
        for (int x = spot.x - footprints[prop].aside; x <= spot.x + footprints[prop].aside; x++)
            tiles[y][x].prop = BULK;
    tiles[spot.y][spot.x].prop = (uint8_t)prop;
    if (quest_is_door(prop))
        add_door(press->draft, spot, *press->role++);
}

/* Its ground is VOID if the character names none. */
static struct quest_tile meaning_of(const struct quest_draft *draft, char character,
                                    struct quest_spot spot)
{
    const struct quest_soil *soil = &quest_soils[quest_band_at(draft, spot.x, spot.y)];
    struct quest_tile tile = ground_legend[(int)character];
    uint8_t before = draft->land->tiles[spot.y][spot.x - draft->side].prop;
    if (character == ',' || character == ':')
        tile.ground = character == ',' ? soil->road : soil->paving;
    if (prop_legend[(int)character])
        tile.prop = prop_legend[(int)character];
    if ((character == '@' || character == 'm') && (before == PLANKS || before == CARPET))
        tile.prop = before;
    return tile;
}

static void press_row(struct press *press, const char *row, struct quest_spot middle, uint8_t floor)
{
    struct quest_draft *draft = press->draft;
    int width = (int)strlen(row);
    uint8_t last = floor;
    for (int i = 0; i < width; i++) {
        if (row[i] == ' ' || row[i] == '.')
            last = floor;
        if (row[i] == ' ')
            continue;
        struct quest_spot spot = SPOT(middle.x + (i - width / 2) * draft->side, middle.y);
        struct quest_tile *tile = &draft->land->tiles[spot.y][spot.x];
        struct quest_tile written = meaning_of(draft, row[i], spot);
        if (quest_is_footing(written.ground) && !written.prop)
            last = written.ground;
        if (written.ground || last)
            tile->ground = written.ground ? written.ground : last;
        else if (tile->ground == WILDWOOD && written.prop < PORTAL)
            tile->ground = WOODLAND;
        draft->claims[spot.y][spot.x] = BUILT_ON;
        if (written.prop)
            press_prop(press, written.prop, spot);
        press_mark(press, row[i], spot);
    }
}

void quest_press_stamp(struct quest_draft *draft, const struct quest_stamp *stamp,
                       struct quest_spot top, const struct quest_roles *roles)
{
    struct press press = {draft, roles->of_mark, NO_CHEST};
    for (int row = 0; row < stamp->height; row++)
        press_row(&press, stamp->rows[row], SPOT(top.x, top.y + row), stamp->floor);
}
