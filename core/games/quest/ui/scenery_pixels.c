/* The land in pixels.
 *
 * Ground is drawn in cells that lie half a tile off the map's grid, so that the four corners of a
 * cell are the middles of four tiles. A cell is filled with the lowest of their grounds, and each
 * higher one is laid over it in the shape of the corners that are at least as high. One set of
 * shapes thus makes the edge between any two grounds. Props are drawn on the grid itself. */
#include "core/games/quest/land/hash.h"
#include "core/games/quest/ui/art.h"
#include "core/games/quest/ui/scenery.h"
#include "core/games/quest/ui/scenery_looks.h"

enum { NORTH_WEST = 1, NORTH_EAST = 2, SOUTH_WEST = 4, SOUTH_EAST = 8, CORNERS = 4 };
enum { EDGE_SHAPES = 8, JOINED_SHAPES = 4 };

/* For each set of corners, which part of an edge's sprite covers them. */
static const struct {
    uint8_t part, looks;
} shapes[1 << CORNERS] = {
    [NORTH_WEST] = {0, 0},
    [NORTH_EAST] = {0, KARST_MIRRORED},
    [SOUTH_WEST] = {1, 0},
    [SOUTH_EAST] = {1, KARST_MIRRORED},
    [NORTH_WEST | NORTH_EAST] = {2, 0},
    [SOUTH_WEST | SOUTH_EAST] = {3, 0},
    [NORTH_WEST | SOUTH_WEST] = {4, 0},
    [NORTH_EAST | SOUTH_EAST] = {4, KARST_MIRRORED},
    [NORTH_WEST | NORTH_EAST | SOUTH_WEST] = {5, 0},
    [NORTH_WEST | NORTH_EAST | SOUTH_EAST] = {5, KARST_MIRRORED},
    [NORTH_WEST | SOUTH_WEST | SOUTH_EAST] = {6, 0},
    [NORTH_EAST | SOUTH_WEST | SOUTH_EAST] = {6, KARST_MIRRORED},
    [NORTH_WEST | SOUTH_EAST] = {7, 0},
    [NORTH_EAST | SOUTH_WEST] = {7, KARST_MIRRORED},
};

/* A tile of the map that is being drawn. */
struct place {
    const struct karst_viewport *viewport;
    const struct quest_sight *sight;
    int x, y;
    uint32_t hash;
};

static int within(int value, int limit)
{
    return value < 0 ? 0 : value < limit ? value : limit - 1;
}

/* Beyond the sight, the land is taken to go on as it was. */
static struct quest_tile tile_by(const struct place *place, int across, int down)
{
    const struct quest_sight *sight = place->sight;
    return sight->tiles[within(place->y + down - sight->corner.y, SIGHT_HEIGHT)]
                       [within(place->x + across - sight->corner.x, SIGHT_WIDTH)];
}

/* One of the equal parts of a sprite, counted from the top. */
static struct karst_sprite part_of(const struct karst_sprite *whole, int part, int parts)
{
    struct karst_sprite sprite = *whole;
    sprite.height /= parts;
    sprite.rows += (ptrdiff_t)part * sprite.height;
    return sprite;
}

static int variant_of(const struct place *place, const struct karst_sprite *sprite)
{
    return (int)(place->hash >> 8) % sprite->frames;
}

/* ---- Ground ---------------------------------------------------------------------------------- */

static int height_of(enum quest_ground ground)
{
    return ground == VOID ? GROUNDS : (int)ground;
}

static bool is_liquid(enum quest_ground ground)
{
    return ground >= DEEP_SEA && ground <= LAVA;
}

static void place_in_cell(const struct place *place, struct karst_sprite sprite,
                          const struct karst_swatch *palette, int frame, unsigned looks)
{
    sprite.palette = palette;
    karst_place(place->viewport,
                (struct karst_figure){sprite, KARST_GROUND, .x = place->x * TILE - TILE / 2,
                                      .y = place->y * TILE - TILE / 2, .frame = frame,
                                      .looks = looks});
}

static void fill_cell(const struct place *place, enum quest_ground ground)
{
    const struct quest_ground_look *look = &quest_ground_looks[ground];
    int parts = look->texture->height / TILE;
    int quarter = (int)((unsigned)place->x % 2 + (unsigned)place->y % 2 * 2);
    place_in_cell(place, part_of(look->texture, quarter % parts, parts), look->palette,
                  is_liquid(ground) ? KARST_EVERY_FRAME : variant_of(place, look->texture),
                  parts == 1 && place->hash & 1 ? KARST_MIRRORED : 0);
}

/* The colours of the foam or the glow where ground ends above a liquid; or NULL. */
static const struct karst_swatch *wash_between(enum quest_ground lower, enum quest_ground upper)
{
    if (!is_liquid(lower) || is_liquid(upper))
        return NULL;
    if (lower == LAVA)
        return quest_palette_wash_lava;
    return upper == SAND || upper == SHINGLE ? quest_palette_wash_surf : quest_palette_wash_bank;
}

static void place_edge(const struct place *place, enum quest_ground lower, enum quest_ground upper,
                       unsigned corners)
{
    const struct quest_ground_look *look = &quest_ground_looks[upper];
    const struct karst_swatch *wash = wash_between(lower, upper);
    bool is_soft = look->fades && lower + 1 == upper;
    const struct karst_sprite *edge = is_soft ? &quest_art_edge_soft : look->edge;
    int part = shapes[corners].part;
    unsigned looks = shapes[corners].looks;
    if (wash)
        place_in_cell(place, part_of(&quest_art_edge_wash, part, EDGE_SHAPES), wash,
                      KARST_EVERY_FRAME, looks);
    place_in_cell(place, part_of(edge, part, EDGE_SHAPES), look->palette, variant_of(place, edge),
                  looks);
    for (int coat = 0; quest_is_cliff(lower) && coat < quest_art_edge_shade.frames; coat++)
        place_in_cell(place, part_of(&quest_art_edge_shade, part, EDGE_SHAPES),
                      quest_palette_scenery, coat, looks);
}

/* The cell whose middle is the tile's top left corner. */
static void place_ground(const struct place *place)
{
    enum quest_ground grounds[CORNERS], lower = VOID;
    for (int i = 0; i < CORNERS; i++) {
        grounds[i] = tile_by(place, i % 2 - 1, i / 2 - 1).ground;
        lower = height_of(grounds[i]) < height_of(lower) ? grounds[i] : lower;
    }
    fill_cell(place, lower);
    for (int layer = 1; layer < CORNERS; layer++) {
        enum quest_ground upper = VOID;
        unsigned corners = 0;
        for (int i = 0; i < CORNERS; i++) {
            if (height_of(grounds[i]) > height_of(lower)) {
                corners |= 1U << i;
                upper = height_of(grounds[i]) < height_of(upper) ? grounds[i] : upper;
            }
        }
        if (!corners)
            return;
        place_edge(place, lower, upper, corners);
        lower = upper;
    }
}

/* ---- Props ----------------------------------------------------------------------------------- */

/* 1 if the tile before this one has the same prop, and 2 more if the tile after it has. */
static int joins_along(const struct place *place, int across, int down)
{
    uint8_t prop = tile_by(place, 0, 0).prop;
    return (tile_by(place, -across, -down).prop == prop) +
           2 * (tile_by(place, across, down).prop == prop);
}

static void place_prop(const struct place *place)
{
    struct quest_tile tile = tile_by(place, 0, 0);
    const struct quest_prop_look *look = &quest_prop_looks[tile.prop];
    if (!look->sprite)
        return;
    struct karst_figure figure = {
        .sprite = *look->sprite,
        .layer = look->habits & PROP_LIES_FLAT ? KARST_GROUND : KARST_STANDING,
        .x = place->x * TILE + TILE / 2,
        .y = (place->y + 1) * TILE,
        .frame = look->habits & PROP_MOVES ? KARST_EVERY_FRAME : variant_of(place, look->sprite),
    };
    if (look->habits & PROP_JOINS) {
        figure.sprite = part_of(look->sprite, joins_along(place, 0, 1), JOINED_SHAPES);
        figure.frame = joins_along(place, 1, 0);
    }
    if (look->palette)
        figure.sprite.palette = look->palette;
    if (look->habits & PROP_IS_LOCAL)
        figure.sprite.palette = quest_ground_looks[tile.ground].flora;
    figure.left = -figure.sprite.width / 2;
    figure.top = -figure.sprite.height;
    if (look->habits & PROP_STRAYS) {
        figure.left += (int)(place->hash >> 16) % 5 - 2;
        figure.top += (int)(place->hash >> 24) % 3 - 1;
    }
    karst_place(place->viewport, figure);
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* The tiles that are in sight and in the viewport's scenery, and `extra` more to the east and the
 * south. */
static void place_each(const struct karst_viewport *viewport, const struct quest_sight *sight,
                       int extra, void (*place_one)(const struct place *))
{
    struct karst_rect area = viewport->scenery;
    int left = area.x / TILE - sight->corner.x, top = area.y / TILE - sight->corner.y;
    int right = within(left + area.width / TILE - 1, SIGHT_WIDTH) + extra;
    int bottom = within(top + area.height / TILE - 1, SIGHT_HEIGHT) + extra;
    for (int row = within(top, SIGHT_HEIGHT); row <= bottom; row++) {
        for (int column = within(left, SIGHT_WIDTH); column <= right; column++) {
            int x = sight->corner.x + column, y = sight->corner.y + row;
            place_one(&(struct place){viewport, sight, x, y, quest_hash_at(0, x, y)});
        }
    }
}

void quest_place_scenery(const struct karst_viewport *viewport, const struct quest_sight *sight)
{
    place_each(viewport, sight, 1, place_ground);
    place_each(viewport, sight, 0, place_prop);
}
