/* The table of Quest's screen, and the picture as a whole. */
#include "core/games/quest/ui/ui.h"

#include "core/games/quest/townsfolk.h"
#include "core/games/quest/ui/drawing.h"
#include "core/games/quest/ui/scenery.h"
#include "quest_data.inc"

/* The middle of a room that fits on the screen, and otherwise the hero. */
static int centre(int hero, int first, int length, int shown)
{
    return length <= shown ? first + length / 2 : hero;
}

static bool open_viewport(const struct quest_drawing *drawing, struct karst_viewport *viewport)
{
    struct quest_pose pose = quest_hero_pose(drawing->view, drawing->view->seat);
    const struct quest_zone *zone = &drawing->view->sight.zone;
    struct karst_camera camera = {.width = 30 * TILE,
                                  .height = 14 * TILE,
                                  .least_width = 9 * TILE,
                                  .least_height = 7 * TILE,
                                  .most_width = SHOWN_ACROSS * TILE,
                                  .most_height = SHOWN_DOWN * TILE,
                                  .taps = {KEY_FIRST_TILE, KEYS_A_ROW, TILE, TILE}};
    /* Where to look depends on how much is shown, which the first opening tells. */
    if (!karst_open_viewport(drawing->box, &camera, viewport))
        return false;
    camera.x = centre(pose.x, zone->x * TILE, zone->width * TILE, viewport->shown.width);
    camera.y =
        centre(pose.y, zone->y * TILE, zone->height * TILE, viewport->shown.height - 2 * TILE);
    return karst_open_viewport(drawing->box, &camera, viewport);
}

/* Tiles to the west or the north of the map have no key, so they are left out. */
static void offer_taps(struct karst_box box, struct quest_spot corner)
{
    int x = corner.x > 0 ? corner.x : 0, y = corner.y > 0 ? corner.y : 0;
    karst_cut_left(&box, 2 * (x - corner.x));
    karst_cut_top(&box, y - corner.y);
    karst_grid_button(box,
                      (struct karst_grid){KEY_FIRST_TILE + y * KEYS_A_ROW + x, KEYS_A_ROW, 2, 1},
                      "The world");
}

static void draw_in_letters(struct quest_drawing *drawing)
{
    const struct quest_sight *sight = &drawing->view->sight;
    struct karst_box box = drawing->box, foot = karst_cut_bottom(&box, 2);
    int across = box.width / 2 < SHOWN_ACROSS ? box.width / 2 : SHOWN_ACROSS;
    int down = box.height < SHOWN_DOWN ? box.height : SHOWN_DOWN;
    int left = SIGHT_ACROSS - across / 2, top = SIGHT_DOWN - down / 2;
    box = karst_inset(box, (box.width - 2 * across) / 2, box.height - down, 2 * across, down);
    drawing->box = box;
    drawing->corner =
        (struct quest_spot){(int16_t)(sight->corner.x + left), (int16_t)(sight->corner.y + top)};
    for (int row = 0; row < down; row++) {
        struct karst_pen pen = {box, 0, row};
        for (int column = 0; column < across; column++) {
            struct quest_letters letters =
                quest_tile_letters(sight, left + column, top + row, karst_has_colours(box));
            karst_write(&pen, letters.ink, "%s", letters.glyphs);
        }
    }
    offer_taps(box, drawing->corner);
    quest_draw_cast(drawing);
    quest_draw_letter_bar(drawing, karst_inset(foot, box.x - foot.x, 0, foot.width, foot.height));
}

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    struct karst_viewport viewport;
    struct quest_drawing drawing = {frame,         frame->view, quest_own_hero(frame->view),
                                    frame->memory, box,         .viewport = NULL};
    if (open_viewport(&drawing, &viewport)) {
        drawing.viewport = &viewport;
        quest_place_scenery(&viewport, &drawing.view->sight);
        quest_draw_cast(&drawing);
        if (frame->turn > 0 || frame->is_asked || !frame->is_live) /* not behind the first screen */
            quest_draw_pixel_bar(&drawing);
    } else {
        draw_in_letters(&drawing);
    }
    quest_draw_panel(&drawing);
    quest_make_sounds(&drawing);
}

/* ---- In words -------------------------------------------------------------------------------- */

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    const struct quest_view *view = frame->view;
    const struct quest_hero *hero = quest_own_hero(view);
    karst_say(text, "%s in %s, health %d of %d", frame->names[view->seat],
              quest_region_names[hero->region], hero->body.health, quest_full_health(hero));
}

static void describe_thing(struct karst_text *text, const char *name, struct quest_spot spot,
                           int id)
{
    karst_say(text, "\n  %-16s at %d %d, target %d", name, spot.x, spot.y, id);
}

static void describe_doors(const struct quest_sight *sight, struct karst_text *text)
{
    for (int i = 0; i < SIGHT_WIDTH * SIGHT_HEIGHT; i++) {
        enum quest_prop prop = sight->tiles[i / SIGHT_WIDTH][i % SIGHT_WIDTH].prop;
        if (quest_is_door(prop))
            karst_say(text, "\n  %-16s at %d %d",
                      prop == PORTAL       ? "portal"
                      : prop == WAY_OUT    ? "way out"
                      : prop == CAVE_MOUTH ? "cave"
                                           : "door",
                      sight->corner.x + i % SIGHT_WIDTH, sight->corner.y + i / SIGHT_WIDTH);
    }
}

static void describe(const struct karst_frame *frame, struct karst_text *text)
{
    enum { NEAR = 14 };
    const struct quest_view *view = frame->view;
    const struct quest_hero *hero = quest_own_hero(view);
    int next = quest_nearest_checkpoint(view) + 1;
    caption(frame, text);
    karst_say(text, ", at %d %d, with %s and %s.", hero->body.spot.x, hero->body.spot.y,
              quest_item_names[WEAPON(hero->weapon)], quest_item_names[ARMOUR(hero->armour)]);
    if (next < AT_CAVES)
        karst_say(text, "\nThe road north leads to a beacon at %d %d.", view->checkpoints[next].x,
                  view->checkpoints[next].y);
    describe_doors(&view->sight, text);
    for (const struct quest_seen_monster *seen = view->monsters;
         seen < view->monsters + view->monster_count; seen++)
        if (seen->monster.body.health > 0 &&
            quest_distance(hero->body.spot, seen->monster.body.spot) <= NEAR)
            describe_thing(text, quest_monster_kinds[seen->species].name, seen->monster.body.spot,
                           seen->id);
    for (const struct quest_thing *thing = view->things; thing < view->things + view->thing_count;
         thing++) {
        const char *name = thing->id >= FIRST_ITEM_ID ? quest_item_names[thing->kind]
                           : thing->id >= FIRST_CHEST_ID
                               ? (thing->kind ? "open chest" : "chest")
                               : quest_townsfolk[thing->id - FIRST_PERSON_ID].name;
        if (quest_distance(hero->body.spot, thing->spot) <= NEAR)
            describe_thing(text, name, thing->spot, thing->id);
    }
}

const struct karst_ui quest_ui = {
    .size = sizeof(struct karst_ui),
    .draw = draw,
    .fills_screen = true,
    .hides_inputs = true,
    .caption = caption,
    .describe = describe,
    .key = quest_key,
    .key_up = quest_key_up,
    .keys = "  arrows, WASD  walk; at a terminal, add Shift to keep going\n"
            "  click, tap    go there, fight it, talk to it, open it or fetch it\n"
            "  Space         the same for what is next to you, or a monster within 3 tiles\n"
            "  Esc           stop, or close what is open\n"
            "  m             the map\n"
            "  f             achievements\n"
            "  o             who is here, and which world this is\n",
    .memory_size = sizeof(struct quest_screen),
    .history = SPEECH_TURNS + 1,
    .next_turn = quest_screen_next_turn,
    .event = quest_screen_event,
    .chat = quest_screen_chat,
    .sounds = quest_sounds_txt,
};
