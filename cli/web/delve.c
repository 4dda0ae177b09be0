/* A room of Delve, for the page: every thing in it with its name and its picture. */
#include "cli/web/painter.h"
#include "core/games/delve/art.h"
#include "core/text.h"

static json_t *json_of_picture(struct delve_picture picture)
{
    return json_pack("[i, o]", picture.shape, json_sprintf("#%06x", (unsigned)picture.colour));
}

static json_t *json_of_item(const struct delve_item *item)
{
    char name[64], effect[64];
    struct karst_text name_text = TEXT(name), effect_text = TEXT(effect);
    delve_item_name(item, &name_text);
    delve_item_effect(item, &effect_text);
    return json_pack("{s:s, s:s, s:s, s:o}", "name", name, "effect", effect, "tier",
                     delve_tiers[item->tier], "sprite", json_of_picture(delve_item_picture(item)));
}

static json_t *json_of_actor(const struct delve_actor *actor, struct delve_picture picture)
{
    json_t *pack = json_array();
    for (int slot = 0; slot < actor->held; slot++)
        json_array_append_new(pack, json_of_item(&actor->pack[slot]));
    return json_pack("{s:s, s:b, s:i, s:i, s:i, s:i, s:i, s:i, s:o, s:o}", "species",
                     delve_species[actor->species].name, "present", actor->at != 0, "x", actor->x,
                     "y", actor->y, "hp", actor->hp, "max_hp", actor->max_hp, "coin", actor->coin,
                     "reach", actor->reach, "pack", pack, "sprite", json_of_picture(picture));
}

static void add_thing(json_t *things, struct delve_place place, json_t *thing)
{
    json_object_set_new(thing, "x", json_integer(place.x));
    json_object_set_new(thing, "y", json_integer(place.y));
    json_array_append_new(things, thing);
}

static json_t *json_of_scenery(json_t *name, enum delve_sight sight)
{
    return json_pack("{s:o, s:o}", "name", name, "sprite",
                     json_of_picture(delve_scenery_picture(sight)));
}

/* What lies on the floor, from the bottom up. */
static json_t *json_of_things(const struct delve_view *view)
{
    json_t *things = json_array();
    if (view->shrine_at)
        add_thing(things, view->shrine, json_of_scenery(json_string("shrine"), DELVE_SEE_SHRINE));
    for (int i = 0; i < view->purse_count; i++) {
        int coin = view->purses[i].coin;
        add_thing(
            things, view->purses[i].place,
            json_of_scenery(json_sprintf("%d coin%s", coin, text_plural(coin)), DELVE_SEE_COIN));
    }
    for (int i = view->floor_count - 1; i >= 0; i--)
        add_thing(things, view->floor[i].place, json_of_item(&view->floor[i].item));
    return things;
}

/* Rows of # for wall, % for rubble and . for floor. */
static json_t *json_of_ground(const struct delve_view *view)
{
    char letters[DELVE_HEIGHT][DELVE_WIDTH + 1];
    delve_letters(view, letters);
    json_t *rows = json_array();
    for (int y = 0; y < DELVE_HEIGHT; y++) {
        for (char *letter = letters[y]; *letter; letter++)
            if (*letter != '#' && *letter != '%')
                *letter = '.';
        json_array_append_new(rows, json_string(letters[y]));
    }
    return rows;
}

static json_t *paint(const void *memory, const void *observed)
{
    (void)memory;
    const struct delve_view *view = observed;
    json_t *players = json_array(), *monsters = json_array();
    for (int i = 0; i < view->seats; i++) {
        const struct delve_actor *monster = &view->monsters[i];
        json_array_append_new(players, json_of_actor(&view->players[i], delve_player_picture(i)));
        if (monster->species != DELVE_NOBODY)
            json_array_append_new(monsters,
                                  json_of_actor(monster, delve_monster_picture(monster->species)));
    }
    return json_pack("{s:i, s:i, s:i, s:b, s:o, s:o, s:o, s:o}", "room", view->room, "depth",
                     view->depth, "turns_left", DELVE_ROOM_TURNS - view->turn, "choosing",
                     view->choosing, "ground", json_of_ground(view), "things", json_of_things(view),
                     "players", players, "monsters", monsters);
}

static json_t *art(void)
{
    json_t *shapes = json_array();
    for (int shape = 0; shape < DELVE_SHAPES; shape++) {
        json_t *rows = json_array();
        for (int y = 0; y < DELVE_LARGE; y++)
            json_array_append_new(
                rows, json_stringn(delve_shape_row(shape, DELVE_LARGE, y), DELVE_LARGE));
        json_array_append_new(shapes, rows);
    }
    return json_pack("{s:o, s:o, s:o}", "shapes", shapes, "wall",
                     json_of_picture(delve_scenery_picture(DELVE_SEE_WALL)), "rubble",
                     json_of_picture(delve_scenery_picture(DELVE_SEE_RUBBLE)));
}

const struct painter delve_painter = {
    .game = &delve_game,
    .paint = paint,
    .art = art,
    .pictured = 1U << DELVE_MAPPED,
};
