#include "core/games/crawl/terrain.h"

#include <string.h>

enum { CLEAR = PASS_FLY | PASS_SIGHT, GROUND = PASS_WALK | CLEAR };

#define TRAP(name, colour, least_depth, ...) \
    name, '^', colour, GROUND, TERRAIN_FLOOR, {__VA_ARGS__}, .depth = least_depth

const struct crawl_terrain_kind crawl_terrains[TERRAIN_KINDS] = {
    [TERRAIN_UNSEEN] = {"darkness", ' ', .colour = COLOUR_DARK},
    [TERRAIN_ROCK] = {"rock", ' ', .colour = COLOUR_BROWN},
    [TERRAIN_WALL] = {"wall", '|', .colour = COLOUR_GREY},
    [TERRAIN_FLOOR] = {"floor", '.', COLOUR_GREY, .passage = GROUND},
    [TERRAIN_CORRIDOR] = {"corridor", '#', COLOUR_GREY, .passage = GROUND},
    [TERRAIN_DOORWAY] = {"doorway", '.', COLOUR_BROWN, .passage = GROUND},
    [TERRAIN_OPEN_DOOR] = {"open door", '\'', COLOUR_BROWN, .passage = GROUND},
    [TERRAIN_CLOSED_DOOR] = {"closed door", '+', COLOUR_BROWN, .passage = PASS_OPEN},
    [TERRAIN_LOCKED_DOOR] = {"locked door", '+', COLOUR_RED, PASS_FORCE,
                             .guise = TERRAIN_CLOSED_DOOR},
    [TERRAIN_SECRET_DOOR] = {"secret door", '+', COLOUR_DARK, PASS_SEARCH, .guise = TERRAIN_WALL},
    [TERRAIN_STAIRS_UP] = {"stairway up", '<', COLOUR_WHITE, .passage = GROUND},
    [TERRAIN_STAIRS_DOWN] = {"stairway down", '>', COLOUR_WHITE, .passage = GROUND},
    [TERRAIN_CAVE_MOUTH] = {"cave mouth", '>', COLOUR_YELLOW, .passage = GROUND},
    [TERRAIN_FOUNTAIN] = {"fountain", '{', COLOUR_CYAN, .passage = GROUND},
    [TERRAIN_WATER] = {"deep water", '~', COLOUR_BLUE, .passage = PASS_SWIM | CLEAR},
    [TERRAIN_CHASM] = {"chasm", ':', COLOUR_DARK, .passage = CLEAR},
    [TERRAIN_BARS] = {"iron grating", '#', COLOUR_CYAN, .passage = PASS_SIGHT},
    [TERRAIN_BOULDER] = {"boulder", '0', COLOUR_WHITE, .passage = PASS_BREAK},
    [TERRAIN_RUBBLE] = {"rubble", ',', COLOUR_GREY, .passage = GROUND},
    [TERRAIN_MOSS] = {"moss", ',', COLOUR_GREEN, .passage = GROUND},
    [TERRAIN_COLUMN] = {"column", '8', .colour = COLOUR_GREY},
    [TERRAIN_FIRST_TRAP] = {TRAP("deadfall", COLOUR_GREY, 1, EFFECT_WOUND, 1, 6)},
    {TRAP("snare", COLOUR_BROWN, 1, EFFECT_HOLD, 2, 3)},
    {TRAP("bell wire", COLOUR_YELLOW, 2, EFFECT_ALARM, 1, 1)},
    {TRAP("needle trap", COLOUR_GREEN, 3, EFFECT_POISON, 2, 4)},
    {TRAP("sinkhole", COLOUR_DARK, 3, EFFECT_FALL, 1, 1)},
    {TRAP("spore vent", COLOUR_PINK, 4, EFFECT_CONFUSE, 2, 5)},
    {TRAP("wandering stone", COLOUR_VIOLET, 5, EFFECT_TELEPORT, 1, 1)},
    {TRAP("acid drip", COLOUR_CYAN, 7, EFFECT_CORRODE, 2, 4)},
    {TRAP("flame jet", COLOUR_ORANGE, 9, EFFECT_BURN, 3, 6)},
};

int crawl_find_terrain(const uint8_t *terrain, int kind)
{
    const uint8_t *found = memchr(terrain, kind, SQUARES);
    return found ? (int)(found - terrain) : NOWHERE;
}
