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
static const struct quest_tile legend[128] = {
    ['['] = {.prop = PANELLING}, [';'] = {FLAGSTONES}, ['_'] = {FLOORBOARDS}, ['g'] = {GRASS},
    ['~'] = {WATER}, ['%'] = {LAVA}, ['='] = {WATER, PLANKS}, ['/'] = {LAVA, STONE_BRIDGE},
    ['w'] = {TILLED, WHEAT}, ['c'] = {TILLED, CABBAGES}, ['q'] = {WATER, LILY_PAD},
    ['U'] = {WATER, BOAT},

    ['*'] = {.prop = FLOWERS}, ['\''] = {.prop = TOADSTOOLS}, ['`'] = {.prop = BONES},
    [')'] = {.prop = REEDS}, ['r'] = {.prop = CARPET}, ['&'] = {.prop = PLINTH},
    ['A'] = {.prop = ARCHWAY}, ['0'] = {.prop = PORTAL}, ['v'] = {.prop = WAY_OUT},
    ['M'] = {.prop = CAVE_MOUTH}, ['H'] = {.prop = COTTAGE}, ['F'] = {.prop = FORGE},
    ['C'] = {.prop = CRYPT}, ['O'] = {.prop = OAK}, ['Y'] = {.prop = YEW}, ['P'] = {.prop = PALM},
    ['D'] = {.prop = DEAD_TREE}, ['b'] = {.prop = BUSH}, ['s'] = {.prop = STUMP},
    ['l'] = {.prop = LOG_PILE}, ['G'] = {.prop = GIANT_TOADSTOOL}, ['o'] = {.prop = BOULDER},
    ['j'] = {.prop = STALAGMITE}, ['y'] = {.prop = CRYSTAL}, ['R'] = {.prop = RIBCAGE},
    ['n'] = {.prop = MENHIR}, ['I'] = {.prop = PILLAR}, ['i'] = {.prop = BROKEN_PILLAR},
    ['t'] = {.prop = HEADSTONE}, ['+'] = {.prop = FENCE}, ['-'] = {.prop = LOW_WALL},
    ['#'] = {.prop = RAMPART}, ['|'] = {.prop = HOUSE_WALL}, ['T'] = {.prop = TOWER},
    ['Z'] = {.prop = WATCHTOWER},
    ['W'] = {.prop = FOUNTAIN}, ['S'] = {.prop = STALL}, ['V'] = {.prop = TENT},
    ['K'] = {.prop = LIME_KILN}, ['u'] = {.prop = BOAT}, ['h'] = {.prop = HAYSTACK},
    ['8'] = {.prop = BARREL}, ['x'] = {.prop = CRATE}, ['>'] = {.prop = SIGNPOST},
    ['L'] = {.prop = LAMP_POST}, ['a'] = {.prop = ANVIL}, ['f'] = {.prop = CAMPFIRE},
    ['B'] = {.prop = BRAZIER}, ['Q'] = {.prop = THRONE}, ['d'] = {.prop = DINING_TABLE},
    ['e'] = {.prop = BED}, ['k'] = {.prop = BOOKCASE}, ['E'] = {.prop = HEARTH},
};

/* The tiles that a prop takes to each side of its own, and to the north. */
static const struct { uint8_t aside, behind; } footprints[PROPS] = {
    [COTTAGE] = {2, 2}, [FORGE] = {2, 2}, [CRYPT] = {2, 2}, [TOWER] = {1, 1},
    [WATCHTOWER] = {1, 1}, [FOUNTAIN] = {1, 1},
    [STALL] = {1, 0}, [TENT] = {1, 1}, [LIME_KILN] = {1, 1}, [BOAT] = {1, 0}, [RIBCAGE] = {1, 0},
    [THRONE] = {1, 0}, [BED] = {0, 1},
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

static void press_row(struct press *press, const char *row, struct quest_spot middle, uint8_t floor)
{
    struct quest_draft *draft = press->draft;
    const struct quest_soil *soil = &quest_soils[quest_band_at(draft, middle.x, middle.y)];
    int width = (int)strlen(row);
    uint8_t last = floor;
    for (int i = 0; i < width; i++) {
        struct quest_spot spot = SPOT(middle.x + (i - width / 2) * draft->side, middle.y);
        struct quest_tile *tile = &draft->land->tiles[spot.y][spot.x];
        struct quest_tile written = legend[(int)row[i]];
        if (row[i] == ' ' || row[i] == '.')
            last = floor;
        if (row[i] == ' ')
            continue;
        if (row[i] == ',')
            written.ground = soil->road;
        if (row[i] == ':')
            written.ground = soil->paving;
        if (quest_is_footing(written.ground) && !written.prop)
            last = written.ground;
        if (written.ground || last)
            tile->ground = written.ground ? written.ground : last;
        else if (tile->ground == WILDWOOD && written.prop < PORTAL)
            tile->ground = WOODLAND;
        draft->claims[spot.y][spot.x] = BUILT_ON;
        if (strchr("@m", row[i]) &&
            (tile[-draft->side].prop == PLANKS || tile[-draft->side].prop == CARPET))
            written.prop = tile[-draft->side].prop;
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
