#include "core/games/delve/ui/json.h"

#include "core/games/delve/art.h"
#include "core/games/delve/ui/keys.h"
#include "core/text.h"

static void say_picture(struct karst_text *text, const char *key, struct delve_picture picture)
{
    karst_say(text, "\"%s\":[%d,\"#%06x\"]", key, picture.shape, (unsigned)picture.colour);
}

/* Opens an object in a list of which `*count` are written. */
static void open_entry(struct karst_text *text, int *count)
{
    karst_say(text, "%s{", (*count)++ ? "," : "");
}

/* The rest of an object that has been opened. */
static void say_item(struct karst_text *text, const struct delve_item *item)
{
    karst_say(text, "\"name\":\"");
    delve_item_name(item, text);
    karst_say(text, "\",\"effect\":\"");
    delve_item_effect(item, text);
    karst_say(text, "\",\"tier\":\"%s\",", delve_tiers[item->tier]);
    say_picture(text, "sprite", delve_item_picture(item));
    karst_say(text, "}");
}

static void say_actor(struct karst_text *text, int *count, const struct delve_actor *actor,
                      struct delve_picture picture)
{
    open_entry(text, count);
    karst_say(text, "\"species\":\"%s\",\"present\":%s,\"x\":%d,\"y\":%d,",
              delve_species[actor->species].name, actor->at ? "true" : "false", actor->x, actor->y);
    karst_say(text, "\"hp\":%d,\"max_hp\":%d,\"coin\":%d,\"reach\":%d,\"pack\":[", actor->hp,
              actor->max_hp, actor->coin, actor->reach);
    for (int slot = 0, said = 0; slot < actor->held; slot++) {
        open_entry(text, &said);
        say_item(text, &actor->pack[slot]);
    }
    karst_say(text, "],");
    say_picture(text, "sprite", picture);
    karst_say(text, "}");
}

static void open_thing(struct karst_text *text, int *count, struct delve_place place)
{
    open_entry(text, count);
    karst_say(text, "\"x\":%d,\"y\":%d,", place.x, place.y);
}

/* What lies on the floor, from the bottom up. */
static void say_things(struct karst_text *text, const struct delve_view *view)
{
    int said = 0;
    if (view->shrine_at) {
        open_thing(text, &said, view->shrine);
        say_picture(text, "sprite", delve_scenery_picture(DELVE_SEE_SHRINE));
        karst_say(text, ",\"name\":\"shrine\"}");
    }
    for (int i = 0; i < view->purse_count; i++) {
        int coin = view->purses[i].coin;
        open_thing(text, &said, view->purses[i].place);
        say_picture(text, "sprite", delve_scenery_picture(DELVE_SEE_COIN));
        karst_say(text, ",\"name\":\"%d coin%s\"}", coin, text_plural(coin));
    }
    for (int i = view->floor_count - 1; i >= 0; i--) {
        open_thing(text, &said, view->floor[i].place);
        say_item(text, &view->floor[i].item);
    }
}

/* Rows of # for wall, % for rubble and . for floor. */
static void say_ground(struct karst_text *text, const struct delve_view *view)
{
    char letters[DELVE_HEIGHT][DELVE_WIDTH + 1];
    delve_letters(view, letters);
    for (int y = 0; y < DELVE_HEIGHT; y++) {
        for (char *letter = letters[y]; *letter; letter++)
            if (*letter != '#' && *letter != '%')
                *letter = '.';
        karst_say(text, "%s\"%s\"", y ? "," : "", letters[y]);
    }
}

/* The percentages are those of the settings. */
static void say_figures(struct karst_text *text, int species, int64_t health, int64_t damage)
{
    const struct delve_species_facts *facts = &delve_species[species];
    karst_say(text, "health %d, d%d", delve_raise(facts->health, (int)health - 100),
              delve_raise(facts->die, (int)damage - 100));
}

void delve_json(const struct karst_frame *frame, struct karst_text *text)
{
    const struct delve_view *view = frame->view;
    karst_say(text, "{\"seat\":%d,", frame->seat);
    karst_say(text, "\"room\":%d,\"depth\":%d,\"turns_left\":%d,\"choosing\":%s,\"ground\":[",
              view->room, view->depth, DELVE_ROOM_TURNS - view->turn,
              view->choosing ? "true" : "false");
    say_ground(text, view);
    karst_say(text, "],\"things\":[");
    say_things(text, view);
    karst_say(text, "],\"players\":[");
    for (int seat = 0, said = 0; seat < view->seats; seat++)
        say_actor(text, &said, &view->players[seat], delve_player_picture(seat));
    karst_say(text, "],\"monsters\":[");
    for (int i = 0, said = 0; i < view->monster_slots; i++) {
        const struct delve_actor *monster = &view->monsters[i];
        if (monster->species != DELVE_NOBODY)
            say_actor(text, &said, monster, delve_monster_picture(monster->species));
    }
    karst_say(text, "],\"figures\":[");
    const struct karst_value *settings = frame->setup->settings;
    for (int species = DELVE_RAT; species <= DELVE_OGRE; species++) {
        karst_say(text, "%s\"", species > DELVE_RAT ? "," : "");
        say_figures(text, species, settings[DELVE_SET_HEALTH].number,
                    settings[DELVE_SET_DAMAGE].number);
        karst_say(text, "\"");
    }
    karst_say(text, "]}");
}

/* Opens an entry of the legend, up to the first character of its "effect". */
static void open_legend(struct karst_text *text, int *count, struct delve_picture picture,
                        const char *name)
{
    open_entry(text, count);
    say_picture(text, "sprite", picture);
    karst_say(text, ",\"name\":\"%s\",\"effect\":\"", name);
}

static void say_legend(struct karst_text *text)
{
    int said = 0;
    for (int species = DELVE_RAT; species <= DELVE_OGRE; species++) {
        open_legend(text, &said, delve_monster_picture(species), delve_species[species].name);
        say_figures(text, species, 100, 100);
        karst_say(text, "\"}");
    }
    for (int kind = DELVE_BLADE; kind < DELVE_KINDS; kind++) {
        struct delve_item item = {.noun = delve_kinds[kind].first_noun, .kind = (uint8_t)kind};
        open_legend(text, &said, delve_item_picture(&item), delve_kinds[kind].name);
        delve_item_effect(&item, text);
        karst_say(text, "\"}");
    }
    open_legend(text, &said, delve_scenery_picture(DELVE_SEE_COIN), "coin");
    karst_say(text, "adds to your haul\"}");
    open_legend(text, &said, delve_scenery_picture(DELVE_SEE_SHRINE), "shrine");
    karst_say(text, "mends you, for coin\"}");
    open_legend(text, &said, delve_scenery_picture(DELVE_SEE_RUBBLE), "rubble");
    karst_say(text, "blocks steps and shots\"}");
}

void delve_art_json(struct karst_text *text)
{
    karst_say(text, "{\"shapes\":[");
    for (int shape = 0; shape < DELVE_SHAPES; shape++) {
        struct karst_sprite sprite = delve_sprite(shape, DELVE_LARGE);
        karst_say(text, "%s[", shape ? "," : "");
        for (int y = 0; y < sprite.height; y++)
            karst_say(text, "%s\"%.*s\"", y ? "," : "", sprite.width, sprite.rows[y] + sprite.left);
        karst_say(text, "]");
    }
    karst_say(text, "],\"square_key\":%d,\"legend\":[", DELVE_KEY_SQUARE);
    say_legend(text);
    karst_say(text, "],");
    say_picture(text, "wall", delve_scenery_picture(DELVE_SEE_WALL));
    karst_say(text, ",");
    say_picture(text, "rubble", delve_scenery_picture(DELVE_SEE_RUBBLE));
    karst_say(text, "}");
}
