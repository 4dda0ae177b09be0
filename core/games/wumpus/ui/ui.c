#include "core/games/wumpus/ui/ui.h"

#include <string.h>

#include "core/games/wumpus/state.h"
#include "core/games/wumpus/ui/json.h"
#include "core/text.h"
#include "wumpus_page.inc"

static void begin(void *memory, const struct karst_setup *setup)
{
    chart_begin(&((struct hunt *)memory)->chart, setup);
}

static void move_on(void *memory)
{
    ((struct hunt *)memory)->shows_last = false;
}

static bool follow(void *memory, const struct karst_event *event)
{
    struct hunt *hunt = memory;
    if (event->kind == WUMPUS_DEALT && hunt->chart.ending != KARST_PLAYING) {
        hunt->last = hunt->chart;
        hunt->shows_last = true;
    }
    chart_on_event(&hunt->chart, event);
    return false;
}

static enum karst_key_use press(void *memory, const struct karst_frame *frame, int key,
                                struct karst_input *input)
{
    (void)frame, (void)key, (void)input;
    move_on(memory);
    return KARST_KEY_IGNORED;
}

static void confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                    struct karst_text *question)
{
    int own_room = ((const struct wumpus_view *)frame->view)->room;
    if (input->bytes[0] == WUMPUS_CLIMB && !is_typed)
        karst_say(question, "Climb out? That ends the game%s.",
                  frame->setup->seats > 1 ? " for every hunter" : "");
    for (int i = 0; input->bytes[0] == WUMPUS_SHOOT && i < wumpus_input_count(input); i++)
        if (wumpus_input_room(input, i) == own_room && !question->length)
            karst_say(question, "You are standing in room %d, so the arrow may kill you. Shoot?",
                      own_room);
}

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    const struct hunt *hunt = frame->memory;
    const struct wumpus_view *view = frame->view;
    if (hunt->shows_last) {
        karst_say(text, "the last cave, revealed");
        return;
    }
    if (frame->setup->seats > 1)
        karst_say(text, "%s · ", frame->names[view->seat]);
    karst_say(text, "%u kill%s · %d arrow%s", (unsigned)view->kills, text_plural(view->kills),
              view->arrows, text_plural(view->arrows));
}

static void measure(const struct karst_frame *frame, struct karst_box room, int *width, int *height)
{
    enum { LOG_WIDTH = 29, LOG_HEIGHT = 6, WIDEST = 68, NEARBY_HEIGHT = 5 };
    const struct chart *chart = &((const struct hunt *)frame->memory)->chart;
    *width = room.width;
    *height = room.height;
    if (room.width >= RINGS_LEAST_WIDTH + LOG_WIDTH)
        *width = (int)max64(RINGS_LEAST_WIDTH, min64(room.width * 9 / 16 - 1, WIDEST));
    else if (!chart->rules.random_cave && room.width >= RINGS_LEAST_WIDTH &&
             room.height >= RINGS_LEAST_HEIGHT + LOG_HEIGHT)
        *height = (int)max64(RINGS_LEAST_HEIGHT + 1, room.height / 2);
    else
        *height = (int)max64(min64(NEARBY_HEIGHT, room.height - 3), room.height / 3);
}

/* Picks out the draft's rooms, or else the last arrow's, and warns of a step that has no tunnel. */
static void plot(struct map *map, const char *draft, struct karst_text *warning)
{
    const struct chart *chart = map->chart;
    struct karst_input input = {0};
    if (!draft[0] || wumpus_parse(draft, &input, NULL) != KARST_PARSED) {
        for (; map->path_length < chart->flight_length; map->path_length++)
            map->path[map->path_length] = chart->flight[map->path_length];
        return;
    }
    bool shoots = input.bytes[0] == WUMPUS_SHOOT;
    for (int i = 0, from = chart->room; i < wumpus_input_count(&input) && !warning->length; i++) {
        const struct room *room = &chart->cave.rooms[from];
        int to = wumpus_input_room(&input, i);
        if (to < 1 || to > chart->rules.rooms)
            karst_say(warning, "There is no room %d.", to);
        else if (i == chart->rules.range)
            karst_say(warning, "An arrow flies %d room%s at most.", i, text_plural(i));
        else if (room->exit_count > 0 && !room_leads_to(room, to))
            karst_say(warning, "No tunnel from %d to %d%s.", from, to, shoots ? ": it strays" : "");
        else
            from = map->path[map->path_length++] = to;
        if (shoots && to == chart->room && !warning->length)
            karst_say(warning, "You are standing in room %d.", to);
    }
}

static void draw_legend(struct karst_box box)
{
    struct karst_pen pen = {box, 1, 0};
    karst_write(&pen, KARST_INK(KARST_GREEN, 0), "@");
    karst_write(&pen, KARST_FAINT, " you  ");
    karst_write(&pen, KARST_INK(KARST_GREEN, 0), "[ ]");
    karst_write(&pen, KARST_FAINT, " visited  ? perhaps  ! surely");
    pen = (struct karst_pen){box, 1, 1};
    for (int i = 0; i < HAZARDS; i++) {
        karst_write(&pen, KARST_INK(map_hazards[i].colour, 0), "%c", map_hazards[i].letter);
        karst_write(&pen, KARST_FAINT, " %s  ", map_hazards[i].name);
    }
}

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    enum { LEGEND_ROWS = 2, ROOMY_RINGS = 17 };
    const struct hunt *hunt = frame->memory;
    struct chart chart = hunt->shows_last ? hunt->last : map_current_chart(frame);
    struct map map = {.chart = &chart};
    char note[128];
    struct karst_text text = TEXT(note);
    plot(&map, frame->draft, &text);
    if (frame->setup->seats > 1 && strncmp(frame->draft, "climb", strlen("climb")) == 0)
        karst_say(&text, "That ends the game for everybody.");
    else if (hunt->shows_last && frame->is_asked)
        karst_say(&text, "Any key shows the next cave.");

    if (box.height > ROOMY_RINGS + LEGEND_ROWS)
        draw_legend(karst_cut_bottom(&box, LEGEND_ROWS));
    bool has_rings = !chart.rules.random_cave && box.width >= RINGS_LEAST_WIDTH &&
                     box.height > RINGS_LEAST_HEIGHT;
    if (has_rings || note[0])
        karst_write(KARST_PEN(karst_cut_bottom(&box, 1), 1, 0), KARST_INK(KARST_YELLOW, KARST_BOLD),
                    "%s", note);
    if (has_rings)
        rings_draw(&map, box);
    else
        nearby_draw(&map, box);
}

static const char *hints(const struct karst_frame *frame)
{
    return frame->setup->seats > 1 ? "5 move to 5\ts 2 3 4 shoot\tclimb end it for all"
                                   : "5 move to 5\ts 2 3 4 shoot\tclimb end the hunt";
}

static const struct karst_skin skins[] = {{"map", false}, {"1973", true}, {0}};

const struct karst_ui wumpus_ui = {
    .size = sizeof(struct karst_ui),
    .draw = draw,
    .measure = measure,
    .caption = caption,
    .key = press,
    .confirm = confirm,
    .hints = hints,
    .memory_size = sizeof(struct hunt),
    .begin = begin,
    .next_turn = move_on,
    .event = follow,
    .skins = skins,
    .is_text_game = true,
    .script = wumpus_page_script,
    .style = wumpus_page_style,
    .markup = wumpus_page_markup,
    .script_skin = "remaster",
    .json = wumpus_json,
    .keys = "  5 Enter       move to room 5\n"
            "  s 2 3 Enter   shoot through rooms 2 and 3; the map follows as you type\n"
            "  Esc           rub out what you have typed, or abandon a shot\n",
    .legend = "THE MAP\n"
              "  @12 you   [12] visited   >12< on the path\n"
              "  W? P? B?      a warning of wumpus, pit or bats could have come from here\n"
              "  W! P! B!      it is here\n\n",
};
